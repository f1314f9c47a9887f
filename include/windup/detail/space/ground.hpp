#pragma once

// Places as vectors on the ground.

#include <windup/space/geometry.hpp>

namespace windup::detail {

constexpr flat on_ground(position at) {
    return {at.x.mm(), at.z.mm()};
}

/// Each part must fit in 32 bits.
constexpr offset to_offset(flat mm) {
    return {same_bits<distance>(static_cast<std::int32_t>(mm.x)),
            same_bits<distance>(static_cast<std::int32_t>(mm.z))};
}

constexpr position at_height(flat mm, distance y) {
    return {to_offset(mm).x, y, to_offset(mm).z};
}

/// In these two, `per_mm` is how many of the point's units make a millimetre.
WINDUP_INLINE constexpr bool is_in_world(flat at, std::int64_t per_mm) {
    const auto edge = static_cast<std::uint64_t>(limits::coordinate_mm * per_mm);
    return static_cast<std::uint64_t>(at.x) + edge <= 2 * edge &&
           static_cast<std::uint64_t>(at.z) + edge <= 2 * edge;
}

WINDUP_INLINE constexpr flat kept_in_world(flat at, std::int64_t per_mm = 1) {
    const std::int64_t edge = limits::coordinate_mm * per_mm;
    return {clamped(at.x, -edge, edge), clamped(at.z, -edge, edge)};
}

/// Whether `between` is no longer than `reach + radius`.
constexpr bool within(flat between, distance reach, distance radius) {
    const std::int64_t span = reach.mm() + radius.mm();
    return squared(between) <= span * span;
}

constexpr bool is_within(position a, position b, distance range, distance radius = {}) {
    return within(on_ground(a) - on_ground(b), range, radius);
}

/// How far off a circle's edge is, compared exactly, with no root taken.
struct edge_gap {
    std::int64_t centre_squared = 0;
    distance radius{};

    friend constexpr std::strong_ordering operator<=>(const edge_gap& a, const edge_gap& b) {
        if (a.radius == b.radius) {
            return a.centre_squared <=> b.centre_squared;
        }
        return a.radius > b.radius ? larger_against(a, b) : 0 <=> larger_against(b, a);
    }

private:
    /// sqrt(a) against sqrt(b) + d, squared twice.
    static constexpr std::strong_ordering larger_against(const edge_gap& a, const edge_gap& b) {
        const std::int64_t extra = a.radius.mm() - b.radius.mm();
        const std::int64_t rest = a.centre_squared - b.centre_squared - extra * extra;
        if (rest < 0) {
            return std::strong_ordering::less;
        }
        return wide_product(magnitude(rest), magnitude(rest)) <=>
               wide_product(magnitude(4 * extra * extra), magnitude(b.centre_squared));
    }
};

constexpr flat in_um_per_s(velocity moving) {
    return {moving.x_um_per_s, moving.z_um_per_s};
}

/// No less than a vector's length, and at most an eighth more.
constexpr std::int64_t rough_length(flat a) {
    const std::uint64_t x = magnitude(a.x);
    const std::uint64_t z = magnitude(a.z);
    return static_cast<std::int64_t>(most(x, z) + (least(x, z) + 1) / 2);
}

/// No less than how far that speed goes in that time, in millimetres, and no more than the world is
/// wide.
constexpr std::int64_t furthest_travel(std::int64_t um_per_s, duration time) {
    return least<std::int64_t>(saturating_product(um_per_s, time.us()) / 1'000'000'000 + 2,
                               std::int64_t{2} * limits::coordinate_mm);
}

constexpr flat in_millionths(direction way) {
    return {way.x().millionths(), way.z().millionths()};
}

} // namespace windup::detail
