#pragma once

#include <windup/space/geometry.hpp>

#include <bit>

namespace windup::detail {

/// Rings round a viewer, each twice as wide as the last. At the default view they end at 4, 8, 16
/// and 33 m, and the last has no end.
class distance_rings {
public:
    static constexpr std::uint32_t count = 5;

    explicit distance_rings(distance view)
        : shift_{static_cast<unsigned>(
              most(static_cast<int>(std::bit_width(magnitude(view.mm() * view.mm()))) - 8, 0))} {}

    [[nodiscard]] WINDUP_INLINE std::uint32_t of(std::int64_t gap_squared) const {
        const std::uint64_t scaled = static_cast<std::uint64_t>(gap_squared) >> shift_;
        return least(static_cast<std::uint32_t>(std::bit_width(2 * scaled + 1)) / 2, count - 1);
    }

private:
    unsigned shift_;
};

} // namespace windup::detail
