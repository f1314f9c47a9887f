#pragma once

#include <windup/combat/arena.hpp>
#include <windup/space/grid_space.hpp>

// A large world does not fit in the cache, but it is known who acts next. So the loops over
// commands, timers and NPCs ask for what they will need a few turns ahead. An id here may be stale
// or null.

namespace windup::detail {

template <class Arena>
WINDUP_INLINE void prefetch_body(const Arena& arena, [[maybe_unused]] actor_id id) {
    if constexpr (in_grid_space<Arena>) {
        grid_access::prefetch(arena.space, id.slot());
    }
}

/// For one who is about to search around itself. Its slot must exist.
template <class Arena>
WINDUP_INLINE void prefetch_neighbours(const Arena& arena, [[maybe_unused]] actor_id id) {
    if constexpr (in_grid_space<Arena>) {
        grid_access::prefetch_around(arena.space, id.slot());
    }
}

/// For one who is about to act.
template <class Arena>
WINDUP_INLINE void prefetch_actor(const Arena& arena, actor_id id) {
    prefetch_whole(arena.actors.slots().data(), id.slot());
    prefetch_body(arena, id);
    if (arena.actors.extras.in_use()) {
        arena.actors.extras.prefetch_record(id.slot());
    }
}

/// For one who is about to be looked at or struck.
template <class Arena>
WINDUP_INLINE void prefetch_target(const Arena& arena, actor_id id) {
    prefetch(arena.actors.slots().data(), id.slot());
    prefetch_body(arena, id);
    if (arena.actors.extras.in_use()) {
        arena.actors.extras.prefetch_summary(id.slot());
    }
}

} // namespace windup::detail
