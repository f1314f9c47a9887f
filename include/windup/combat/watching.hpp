#pragma once

#include <windup/combat/schedule.hpp>

// An actor whose next skill waits only for its target is a watcher. No timer can say when it may
// start, so it tries again whenever it or the target changes, and after each step.

namespace windup::detail {

WINDUP_INLINE intent waiting_press(const arena_base& arena, const actor_record& actor) {
    return {actor.waiting, actor.waiting_is_aimed ? arena.actors.cold(actor).waiting_aim : aim{}};
}

/// Null if what the watcher wants to use points at no actor.
inline actor_id watched_by(const arena_base& arena, const actor_record& watcher) {
    const intent use = watcher.busy() && watcher.is_waiting() ? waiting_press(arena, watcher)
                                                              : arena.actors.cold(watcher).held;
    return use.target.actor();
}

/// Lists the watchers afresh, with room for at least this many more.
WINDUP_RARE inline void refile_watchers(arena_base& arena, std::size_t spare) {
    std::size_t count = 0;
    for (const actor_record& actor : arena.actors.slots()) {
        count += actor.watching ? 1U : 0U;
    }
    arena.watchers.reset(count + most(count, spare));
    for (const actor_record& actor : arena.actors.slots()) {
        if (actor.watching) {
            arena.watchers.add(actor.id, watched_by(arena, actor));
        }
    }
}

WINDUP_APART inline void start_watching(arena_base& arena, actor_record& actor) {
    actor.watching = true;
    if (arena.watchers.full()) {
        // Enough room that looking through every actor is rare.
        refile_watchers(arena, arena.actors.slots().size() / 32 + 1);
    } else {
        arena.watchers.add(actor.id, watched_by(arena, actor));
    }
}

WINDUP_INLINE void set_watching(arena_base& arena, actor_record& actor, bool watching) {
    if (watching) {
        start_watching(arena, actor);
    } else {
        actor.watching = false;
    }
}

inline void wake_watcher(arena_base& arena, actor_record& actor) {
    if (actor.watching) {
        actor.watching = false;
        wake(arena, actor);
    }
}

WINDUP_APART inline void wake_watchers_of(arena_base& arena, actor_id changed) {
    wake_watcher(arena, arena.actors[changed]);
    arena.watchers.take_watchers_of(changed, [&](std::uint32_t slot) {
        actor_record& watcher = arena.actors.slots()[slot];
        if (watched_by(arena, watcher).slot() == changed.slot()) {
            wake_watcher(arena, watcher);
        }
    });
}

/// Wakes this actor if it watches, and whoever watches it.
WINDUP_INLINE void wake_watchers(arena_base& arena, actor_id changed) {
    if (!arena.watchers.empty()) [[unlikely]] {
        wake_watchers_of(arena, changed);
    }
}

inline void wake_all_watchers(arena_base& arena) {
    arena.watchers.take_all(
        [&](std::uint32_t slot) { wake_watcher(arena, arena.actors.slots()[slot]); });
}

} // namespace windup::detail
