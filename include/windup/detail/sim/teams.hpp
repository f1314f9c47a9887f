#pragma once

// Changing sides, for the game, a `convert` or a status that `converts`.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/core/long_product.hpp>
#include <windup/detail/sim/operations.hpp>

namespace windup::detail {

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

/// Returns false, and changes nothing else, if it has a team to go back to, which it makes this
/// one.
inline bool is_free_to_join(simulation& sim, const actor_record& actor, team_id team) {
    const std::span<own_team> own = sim.actors.list<own_team>(actor);
    if (!own.empty()) {
        own.front().team = team;
    }
    return own.empty();
}

/// With its summons, and theirs.
inline void move_family(simulation& sim, actor_record& actor, team_id team) {
    // A chain of summons can be too long for the stack.
    const std::size_t first = sim.struck.size();
    sim.struck.add(actor.id);
    for (std::size_t i = first; i < sim.struck.size(); ++i) {
        if (actor_record& next = sim.actors[sim.struck[i]]; next.team != team) {
            change_team(sim, next, team);
            for_each_summon(sim, next, [&](const actor_record& each) {
                if (is_free_to_join(sim, each, team)) {
                    sim.struck.add(each.id);
                }
            });
        }
    }
    sim.struck.resize(first);
}

WINDUP_API void set_team(simulation& sim, actor_record& actor, team_id team) {
    if (is_free_to_join(sim, actor, team)) {
        move_family(sim, actor, team);
    }
}

/// A summon that joins another team for good is its owner's no longer.
inline void leave_owner_for(simulation& sim, actor_record& summon, team_id team) {
    const actor_record* owner = sim.actors.find(sim.actors.get<summon_state>(summon).owner);
    if (owner != nullptr && owner->team != team) {
        sim.actors.erase_if<owned_summon>(
            *owner, [&](const owned_summon& each) { return each.id == summon.id; });
        note_summon_changed(sim, summon);
        sim.actors.edit<summon_state>(summon).owner = {};
        note_appearance(sim, summon);
    }
}

WINDUP_API void check_team(simulation& sim, actor_record& actor) {
    sim.actors.edit<check_timers>(actor).team = never;
    const std::span<const own_team> kept = sim.actors.list<own_team>(actor);
    const team_id own = kept.empty() ? actor.team : kept.front().team;
    const status_instance* held = converting(sim, actor);
    const team_id team = held == nullptr ? own : held->from.team;
    leave_owner_for(sim, actor, own);
    sim.actors.clear<own_team>(actor);
    if (held != nullptr) {
        sim.actors.put(actor, own_team{own});
    }
    if (team == actor.team) {
        return;
    }
    sim.add_event(event_kind::changed_team, actor.id,
                  sim.outside_path(actor.id, event_kind::changed_team))
        .amount = static_cast<std::int32_t>(team.value);
    move_family(sim, actor, team);
}

} // namespace windup::detail
