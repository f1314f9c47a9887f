#pragma once

#include <windup/actor/cooldown_rules.hpp>
#include <windup/combat/arena.hpp>

// An actor has one timer, for the first of its deadlines. Whatever moves one calls `reschedule`.

namespace windup::detail {

inline void reschedule(arena_base& arena, const actor_record& actor) {
    const cast_beat beat = actor.timer.peek();
    const phase next = beat.hit ? phase::hit : phase::finish;
    arena.timers.set(actor.id, {most(actor.busy() ? beat.at : actor.wake_at, arena.now),
                                actor.busy() ? next : phase::start});
}

/// Something has changed that may let the waiting press or the held skill start sooner.
inline void wake(arena_base& arena, actor_record& actor) {
    if (actor.busy() || !(actor.is_waiting() || actor.holding)) {
        return;
    }
    const instant ready =
        actor.is_waiting()
            ? ready_at(arena.actors.cooldowns(actor), arena.skill_at(actor.waiting).cooldown)
            : arena.now;
    actor.wake_at = least(actor.wake_at, most(ready, arena.now));
    reschedule(arena, actor);
}

/// The actor has gained something, so no late press may be dated before now.
inline void enable(arena_base& arena, actor_record& actor) {
    actor.able_since = arena.now;
    wake(arena, actor);
}

WINDUP_INLINE void set_watching(arena_base& arena, actor_record& actor, bool watching) {
    if (std::exchange(actor.watching, watching) == watching) {
        return;
    }
    if (watching) {
        arena.watchers.push_back(actor.id);
    } else {
        *std::find(arena.watchers.rbegin(), arena.watchers.rend(), actor.id) = arena.watchers.back();
        arena.watchers.pop_back();
    }
}

/// Wakes whoever waits for this actor to be in reach, or everyone who waits if it is null.
inline void wake_watchers(arena_base& arena, actor_id changed = {}) {
    std::erase_if(arena.watchers, [&](actor_id id) {
        actor_record& watcher = arena.actors[id];
        if (changed && id != changed && watcher.held.target.actor() != changed) {
            return false;
        }
        watcher.watching = false;
        wake(arena, watcher);
        return true;
    });
}

} // namespace windup::detail
