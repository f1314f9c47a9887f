#pragma once

// A large world does not fit in the cache, but it is known who acts next. So the loops over
// commands, timers and NPCs ask for what they will need a few turns ahead. An id here may be stale
// or null.

#include <windup/combat/state/simulation.hpp>

namespace windup::detail {

/// In a smaller world, prefetching saves about what it costs.
inline bool outgrows_cache(const simulation& sim) {
    return sim.actors.slots().size() > 8'192;
}

/// For one who is about to act.
WINDUP_INLINE void prefetch_actor(const simulation& sim, actor_id id) {
    prefetch_whole(sim.actors.slots().data(), id.slot());
    grid_access::prefetch(sim.grid, id.slot());
}

/// For one who is about to be looked at, or aimed at.
WINDUP_INLINE void prefetch_target(const simulation& sim, actor_id id) {
    prefetch(sim.actors.slots().data(), id.slot());
    grid_access::prefetch(sim.grid, id.slot());
}

/// For one who is about to search around itself. Its slot must exist.
WINDUP_INLINE void prefetch_neighbours(const simulation& sim, actor_id id) {
    grid_access::prefetch_around(sim.grid, id.slot());
}

} // namespace windup::detail
