#pragma once

#include <windup/detail/space/ground.hpp>

namespace windup::detail {

/// Everything within `radius` of a segment, in mm: a wall, a round obstacle or a piece of shore.
/// Its tests are exact, which is why nothing can pass through it.
struct barrier {
    flat from{};
    flat to{};
    std::int64_t radius = 0;
    /// A shore stops only those on its left, so anyone in the water can walk out.
    bool shore = false;
};

/// Whether a point is nearer than `gap` to a segment.
constexpr bool nearer_than(flat point, flat from, flat to, std::int64_t gap) {
    const flat along = to - from;
    if (dot(point - from, along) <= 0) {
        return squared(point - from) < gap * gap;
    }
    if (dot(point - to, along) >= 0) {
        return squared(point - to) < gap * gap;
    }
    const std::uint64_t side = magnitude(cross(along, point - from));
    return wide_product(side, side) < wide_product(magnitude(gap * gap), magnitude(squared(along)));
}

constexpr bool on_opposite_sides(flat a, flat b, flat from, flat to) {
    const std::int64_t first = cross(to - from, a - from);
    const std::int64_t second = cross(to - from, b - from);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

/// Whether the point is beside the straight part, and not beyond an end.
constexpr bool beside(const barrier& shape, flat point) {
    const flat along = shape.to - shape.from;
    return dot(point - shape.from, along) > 0 && dot(point - shape.to, along) < 0;
}

/// Points from the barrier to the point, at any length. Zero on a wall's very line.
constexpr flat outward(const barrier& shape, flat point) {
    const flat along = shape.to - shape.from;
    if (!beside(shape, point)) {
        return point - (dot(point - shape.from, along) <= 0 ? shape.from : shape.to);
    }
    const std::int64_t side = cross(along, point - shape.from);
    if (side == 0 && !shape.shore) {
        return {};
    }
    return left_of(along) * (side < 0 ? -1 : 1);
}

/// Whether the barrier stops a circle on its way. One that overlaps it may still move away.
constexpr bool stops(const barrier& shape, flat start, flat end, std::int64_t radius) {
    const flat along = shape.to - shape.from;
    if (shape.shore && cross(along, start - shape.from) < 0) {
        return false;
    }
    const flat away = outward(shape, start);
    const bool on_corner = shape.shore && away == flat{};
    if (dot(on_corner ? left_of(along) : away, end - start) >= 0) {
        return false;
    }
    // A point keeps a millimetre off, so that it is never on both sides.
    const std::int64_t gap = most<std::int64_t>(shape.radius + radius, 1);
    return nearer_than(end, shape.from, shape.to, gap) ||
           nearer_than(start, shape.from, shape.to, gap) ||
           nearer_than(shape.from, start, end, gap) || nearer_than(shape.to, start, end, gap) ||
           (on_opposite_sides(start, end, shape.from, shape.to) &&
            on_opposite_sides(shape.from, shape.to, start, end));
}

} // namespace windup::detail
