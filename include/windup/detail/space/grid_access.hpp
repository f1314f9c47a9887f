#pragma once

#include <windup/detail/space/actor_grid.hpp>

namespace windup::detail {

/// The short cuts that the rules take in the grid space.
struct grid_access {
    WINDUP_INLINE static void gather(actor_grid& space, flat centre, flat reach, team_filter teams,
                                     duration ahead, buffer<std::uint32_t>& found) {
        space.gather(centre, reach, teams, ahead, found);
    }
    WINDUP_INLINE static const walker& walker_in(const actor_grid& space, std::uint32_t slot) {
        return space.walkers_[slot];
    }
    WINDUP_INLINE static flat ground_of(const actor_grid& space, std::uint32_t slot) {
        return space.ground_of(slot);
    }
    /// Calls `visit(slot, spot)` for those of the slots whose edge may be within reach.
    template <class Visit>
    WINDUP_INLINE static void sift(const actor_grid& space, const buffer<std::uint32_t>& members,
                                   flat centre, distance reach, Visit visit) {
        const distance widest = space.grid_.widest();
        const auto sift_by = [&](auto spot_of) WINDUP_INLINE_LAMBDA {
            for (const std::uint32_t slot : members) {
                if (const flat spot = spot_of(slot); within(spot - centre, reach, widest)) {
                    visit(slot, spot);
                }
            }
        };
        if (space.walking_.members.empty() && space.sprinting_.members.empty()) {
            sift_by([&](std::uint32_t slot) { return space.walkers_[slot].mm(); });
        } else {
            sift_by([&](std::uint32_t slot)
                        WINDUP_INLINE_LAMBDA { return space.ground_of_any(slot); });
        }
    }
    static bool has_sprinters(const actor_grid& space) { return !space.sprinting_.members.empty(); }
    WINDUP_INLINE static bool has_barriers(const actor_grid& space) {
        return space.barriers() != nullptr;
    }
    WINDUP_INLINE static distance elbow_room(const actor_grid& space, position at) {
        return space.grid_.elbow_room(on_ground(at));
    }
    WINDUP_INLINE static void prefetch(const actor_grid& space, std::uint32_t slot) {
        space.prefetch(slot);
    }
    WINDUP_INLINE static void prefetch_around(const actor_grid& space, std::uint32_t slot) {
        space.prefetch_around(slot);
    }
};

} // namespace windup::detail
