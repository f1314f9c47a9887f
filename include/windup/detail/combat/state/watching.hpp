#pragma once

// No timer can say when a skill that waits for its target may start. So its actor, a watcher, tries
// again whenever it or the target changes, and at each poll.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

/// Whom the skill that the watcher waits to use is aimed at, once any forced target is counted.
/// Null if that is no actor, and the watcher itself if that actor has left.
inline actor_id watched_by(const simulation& sim, const actor_record& watcher) {
    intent use = watcher.busy() ? watcher.next_intent() : intent{watcher.held, watcher.held_aim};
    if (watcher.summary.has_forced_target && use.skill != no_index) {
        use.target =
            as_compelled(sim, watcher, stage_of(sim, watcher, sim.skill_at(use.skill)), use.target);
    }
    const actor_id id = use.target.actor();
    return id && sim.actors.find(id) == nullptr ? watcher.id : id;
}

/// A forced target who is dead is watched as well, since they count again if they come back.
inline void file_watcher(simulation& sim, const actor_record& watcher) {
    const actor_id watched = watched_by(sim, watcher);
    sim.watchers.add(watcher.id.slot(), watched);
    if (watcher.summary.has_forced_target) {
        const status_instance* held = compelling(sim, watcher, false);
        if (held != nullptr && held->from.source != watched &&
            sim.actors.find(held->from.source) != nullptr) {
            sim.watchers.add(watcher.id.slot(), held->from.source);
        }
    }
}

WINDUP_RARE WINDUP_API void refile_watchers(simulation& sim, std::size_t spare) {
    std::size_t count = 0;
    for (const actor_record& actor : sim.actors.records()) {
        count += !actor.awaits_target ? 0U : actor.summary.has_forced_target ? 2U : 1U;
    }
    sim.watchers.reset(count + most(count, spare));
    for (const actor_record& actor : sim.actors.records()) {
        if (actor.awaits_target) {
            file_watcher(sim, actor);
        }
    }
}

WINDUP_APART inline void start_watching(simulation& sim, actor_record& actor) {
    actor.awaits_target = true;
    if (sim.watchers.room() < 2) {
        // Enough room that looking through every actor is rare.
        refile_watchers(sim, sim.actors.records().size() / 32 + 2);
    } else {
        file_watcher(sim, actor);
    }
}

WINDUP_HOT_API void set_awaits_target(simulation& sim, actor_record& actor, bool awaits_target) {
    if (awaits_target) {
        start_watching(sim, actor);
    } else {
        actor.awaits_target = false;
    }
}

WINDUP_API bool must_wait_for_poll(const simulation& sim, const actor_record& watcher) {
    if (!watcher.awaits_reach || first_poll_from(sim.now) == sim.now) {
        return false;
    }
    if (stage_of(sim, watcher, sim.skill_at(watcher.held)).has_timed_if) {
        return true;
    }
    if (moves_in_steps(sim)) {
        return false;
    }
    const actor_record* target = sim.actors.find(watched_by(sim, watcher));
    return watcher.in_motion || watcher.has<aim_lag>() || (target != nullptr && target->in_motion);
}

inline void wake_watcher(simulation& sim, actor_record& actor) {
    if (actor.awaits_target) {
        actor.awaits_target = false;
        wake_actor(sim, actor);
    }
}

WINDUP_APART inline void wake_watchers_of(simulation& sim, actor_id changed) {
    wake_watcher(sim, sim.actors[changed]);
    sim.watchers.take_watchers_of(changed, [&](std::uint32_t slot) {
        actor_record& watcher = sim.actors.records()[slot];
        // A forced target who has died or left is no longer the one watched.
        if (const actor_id id = watched_by(sim, watcher);
            id.slot() == changed.slot() || id == watcher.id || watcher.summary.has_forced_target) {
            wake_watcher(sim, watcher);
        }
    });
}

WINDUP_HOT_API void wake_watchers(simulation& sim, actor_id changed) {
    if (!sim.watchers.empty()) [[unlikely]] {
        wake_watchers_of(sim, changed);
    }
}

WINDUP_API void wake_all_watchers(simulation& sim) {
    sim.watchers.take_all(
        [&](std::uint32_t slot) { wake_watcher(sim, sim.actors.records()[slot]); });
}

} // namespace windup::detail
