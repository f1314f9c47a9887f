#pragma once

// A large world does not fit in the cache, but it is known who acts next. So the loops over
// commands and timers ask for what they will need a few turns ahead. An id here may be stale
// or null.

#include <windup/detail/combat/state/simulation.hpp>

namespace windup::detail {

/// In a smaller world, prefetching saves about what it costs. NPCs have more to read.
inline bool outgrows_cache(const simulation& sim) {
    return sim.actors.records().size() > (sim.npcs.rules.is_directed ? 1'024 : 8'192);
}

/// For one who is about to act.
WINDUP_INLINE void prefetch_actor(const simulation& sim, actor_id id) {
    prefetch_whole(sim.actors.records().data(), id.slot());
    grid_access::prefetch(sim.grid, id.slot());
}

/// For one who is about to deal or take damage or healing. It reads no record.
WINDUP_INLINE void prefetch_components(const simulation& sim, actor_id id) {
    sim.actors.prefetch_component<list_of<status_instance>>(id);
    sim.actors.prefetch_component<status_counter>(id);
    sim.actors.prefetch_component<common_attributes>(id);
}

/// Follows that.
WINDUP_INLINE void prefetch_statuses(const simulation& sim, const actor_record& actor) {
    constexpr std::size_t few = 4;
    const std::span<const status_instance> all = sim.actors.statuses(actor);
    for (const status_instance& held : all.first(least(all.size(), few))) {
        prefetch(&held.status);
        prefetch(&held.agenda);
    }
}

/// For one who is about to search around itself. Its slot must exist.
WINDUP_INLINE void prefetch_neighbours(const simulation& sim, actor_id id) {
    grid_access::prefetch_around(sim.grid, id.slot());
}

} // namespace windup::detail
