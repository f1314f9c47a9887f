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

inline void set_own_health(simulation& sim, actor_record& actor, std::int32_t maximum) {
    actor.base_max_health = maximum;
    if (actor.has<character>()) {
        sim.actors.edit<character>(actor).health_follows_level = false;
    }
}

WINDUP_API void set_base(simulation& sim, actor_record& actor, std::uint32_t attribute,
                         fixed base) {
    if (attribute == built_in::speed) {
        actor.base_speed = static_cast<std::int32_t>(base.millionths());
    } else if (attribute == built_in::max_health) {
        set_own_health(sim, actor, static_cast<std::int32_t>(base.rounded()));
    } else {
        sim.actors.put(actor, base_attribute{attribute, long_product{base}.to_four_decimals()});
    }
    settle_actor(sim, actor);
}

WINDUP_API void set_max_health(simulation& sim, actor_record& actor, std::int32_t maximum) {
    set_own_health(sim, actor, maximum);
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

/// The actor is on another team.
inline void change_team(simulation& sim, actor_record& actor, team_id team) {
    const team_id left = std::exchange(actor.team, team);
    if (actor.is_npc && !sim.actors.get<character>(actor).first_team) {
        sim.actors.edit<character>(actor).first_team = left;
    }
    sim.teams.add(team);
    if (sim.own_space == nullptr) {
        replace_body(sim, actor);
    } else {
        sim.teams.always_search(left);
        sim.history.drop_indices();
    }
    for (status_instance& held : sim.actors.statuses(actor)) {
        const actor_id source = held.from.source;
        if (source == actor.id || sim.owns(source, actor.id) || sim.owns(actor.id, source)) {
            held.from.team = team;
        }
    }
    if (sim.actors.get<check_timers>(actor).which_auras != 0) {
        check_auras_soon(sim, actor);
    }
    note_appearance(sim, actor);
    wake_hunters(sim, actor.id);
    if (actor.has<npc_state>() && actor.alive()) {
        think_by(sim, actor, sim.now);
    }
    mark_able_now(sim, actor);
    wake_watchers(sim, actor.id);
}

WINDUP_API void set_team(simulation& sim, actor_record& actor, team_id team) {
    // A chain of summons can be too long for the stack.
    const std::size_t first = sim.struck.size();
    sim.struck.add(actor.id);
    for (std::size_t i = first; i < sim.struck.size(); ++i) {
        if (actor_record& next = sim.actors[sim.struck[i]]; next.team != team) {
            change_team(sim, next, team);
            for_each_summon(sim, next, [&](const actor_record& each) { sim.struck.add(each.id); });
        }
    }
    sim.struck.resize(first);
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
