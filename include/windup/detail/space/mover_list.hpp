#pragma once

#include <windup/detail/core/buffer.hpp>
#include <windup/detail/space/ground.hpp>

namespace windup::detail {

/// In micrometres a second. Anyone faster is a sprinter, of whom there are usually few.
inline constexpr std::int64_t walking_pace = 8'000'000;

/// Actors on the move, who drift away from where a grid has them filed.
struct mover_list {
    buffer<std::uint32_t> members;
    /// Each is filed where it was at this instant or a later one.
    instant filed;
    /// None has been faster since then, in micrometres a second.
    std::int64_t fastest = 0;

    /// How far from where it is filed any of them can be by then, in millimetres.
    [[nodiscard]] WINDUP_INLINE std::int64_t drift_by(instant then) const {
        return members.empty() ? 0 : furthest_travel(fastest, then - filed);
    }
};

} // namespace windup::detail
