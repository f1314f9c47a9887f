#pragma once

// What a game does to an actor directly, beyond what progression covers.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/core/long_product.hpp>
#include <windup/detail/sim/operations.hpp>

namespace windup::detail {

WINDUP_API void place_actor(simulation& sim, actor_record& actor, position at) {
    place_body(sim, actor.id, at);
    ++actor.jumps;
    note_jump(sim, actor);
}

WINDUP_API void set_max_health(simulation& sim, actor_record& actor, std::int32_t maximum) {
    set_base(sim, actor, built_in::max_health, maximum);
    derive_numbers(sim, actor);
    note_live_change(sim, actor);
    wake_watchers(sim, actor.id);
}

WINDUP_API void replace_body(simulation& sim, const actor_record& actor) {
    const body same = body_at(sim, actor, body_of(sim, actor.id));
    remove_body(sim, actor.id);
    add_body(sim, actor.id, same);
    set_velocity(sim, actor.id, velocity_of(sim, actor));
    sim.history.drop_indices();
}

WINDUP_API void apply_from_outside(simulation& sim, aim to, const effect& given, actor_id source,
                                   const skill* credited) {
    sim.actors.have_a_slot();
    const actor_record* from = sim.actors.find(source);
    const auto* applies = std::get_if<apply_status>(&given.what);
    const causal_path path = sim.outside_path(
        to.actor(), sim.roll_id(source), given.what.index(),
        applies == nullptr ? status_id{} : sim.tables().def.statuses[applies->status.index()].id);
    effect_context context =
        from == nullptr ? effect_context{{source, path}} : context_from(*from, path);
    if (credited != nullptr) {
        context.path.skill = credited->id;
        context.rank = from == nullptr ? 1 : most(rank_of(sim, *from, *credited), 1);
    }
    apply_effects(sim, {&given, 1}, sim.actors.find(to.actor()),
                  to.point() ? placed_at(context, *to.point()) : context);
}

} // namespace windup::detail
