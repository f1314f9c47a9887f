#pragma once

#include <windup/actor/cooldown_rules.hpp>
#include <windup/combat/arena.hpp>

// An actor's timer is for the first of its deadlines. Whatever moves one calls `reschedule`, and
// the timer that this outdates is recognised when it fires, since it no longer matches.

namespace windup::detail {

WINDUP_INLINE moment next_moment(const actor_record& actor, instant now) {
    if (!actor.busy()) {
        return {most(actor.wake_at, now), phase::start};
    }
    const cast_beat beat = actor.timer.peek();
    return {most(beat.at, now), beat.is_hit ? phase::hit : phase::finish};
}

/// How many timers may be filed, outdated ones included.
constexpr std::size_t most_timers(std::size_t slots) {
    return slots + slots / 4 + 64;
}

/// Drops outdated timers, which would otherwise pile up until they fell due.
WINDUP_RARE inline void reschedule_everyone(arena_base& arena) {
    arena.timers.clear();
    for (const actor_record& actor : arena.actors.slots()) {
        if (const moment next = next_moment(actor, arena.now); next != moment{}) {
            arena.timers.add(next, actor.id);
        }
    }
}

WINDUP_INLINE void reschedule(arena_base& arena, const actor_record& actor) {
    if (const moment next = next_moment(actor, arena.now); next != moment{}) {
        arena.timers.add(next, actor.id);
        if (arena.timers.size() > most_timers(arena.actors.slots().size())) {
            reschedule_everyone(arena);
        }
    }
}

/// Something has changed that may let the waiting press or the held skill start sooner.
inline void wake(arena_base& arena, actor_record& actor) {
    if (actor.busy() || !(actor.is_waiting() || actor.holding)) {
        return;
    }
    const instant ready = actor.is_waiting() ? ready_at(arena.actors.cooldowns(actor),
                                                        arena.skill_at(actor.waiting).cooldown)
                                             : arena.now;
    if (most(ready, arena.now) < actor.wake_at) {
        actor.wake_at = most(ready, arena.now);
        reschedule(arena, actor);
    }
}

/// The actor has gained something, so no late press may be dated before now.
inline void enable(arena_base& arena, actor_record& actor) {
    actor.able_since = arena.now;
    wake(arena, actor);
}

WINDUP_INLINE void set_watching(arena_base& arena, actor_record& actor, bool watching) {
    if (actor.watching == watching) {
        return;
    }
    actor.watching = watching;
    if (watching) {
        arena.watchers.push_back(actor.id);
    } else {
        *std::find(arena.watchers.rbegin(), arena.watchers.rend(), actor.id) =
            arena.watchers.back();
        arena.watchers.pop_back();
    }
}

/// Wakes whoever waits for this actor to be in reach, or everyone who waits if it is null.
inline void wake_watchers(arena_base& arena, actor_id changed = {}) {
    std::erase_if(arena.watchers, [&](actor_id id) {
        actor_record& watcher = arena.actors[id];
        if (changed && id != changed && arena.actors.cold(watcher).held.target.actor() != changed) {
            return false;
        }
        watcher.watching = false;
        wake(arena, watcher);
        return true;
    });
}

} // namespace windup::detail
