#pragma once

#include <windup/detail/space/barrier.hpp>

namespace windup::detail {

/// The length of a heading: fine enough to be true to a millimetre across the world.
inline constexpr std::int64_t heading_unit = std::int64_t{1} << 30U;

inline flat heading_of(flat way) {
    return with_length(way, heading_unit);
}

/// In millimetres, rounded as `mul_div` does.
WINDUP_INLINE constexpr flat travel_along(flat heading, distance length) {
    const auto part = [length](std::int64_t unit) {
        const std::int64_t exact = unit * length.mm();
        return (exact + (exact < 0 ? -heading_unit : heading_unit) / 2) / heading_unit;
    };
    return {part(heading.x), part(heading.z)};
}

/// Turns a heading from +x towards +z.
constexpr flat turned(flat heading, fixed degrees) {
    constexpr std::int64_t right_angle = 90 * fixed::scale;
    constexpr std::int64_t half_pi = 1'686'629'713; // In heading units.
    std::int64_t angle = (degrees.millionths() % (4 * right_angle) + 4 * right_angle);
    for (; angle >= right_angle; angle -= right_angle) {
        heading = left_of(heading);
    }
    // The series of e^(ix), whose terms each turn a right angle further.
    const std::int64_t radians = mul_div(angle, half_pi, right_angle);
    flat total = heading;
    for (std::int64_t order = 1; heading != flat{}; ++order) {
        heading = mul_div(left_of(heading), radians, order * heading_unit);
        total = total + heading;
    }
    return total;
}

/// A point in millimetres, seen along a heading: x is ahead, and z is to the left.
constexpr flat seen_along(flat heading, flat point) {
    return rounded_quotient(flat{dot(heading, point), cross(heading, point)}, heading_unit);
}

// Each of these asks whether a circle touches a shape that starts at the origin and points along x.

constexpr bool touches_strip(flat centre, distance radius, distance length, distance width) {
    const auto side = static_cast<std::int64_t>(magnitude(centre.z));
    const flat outside{centre.x - clamped<std::int64_t>(centre.x, 0, length.mm()),
                       most<std::int64_t>(side - width.mm() / 2, 0)};
    return within(outside, {}, radius);
}

/// The circle is known to be within the cone's length. `edge` is the heading of its left side.
constexpr bool touches_cone(flat centre, distance radius, distance length, flat edge) {
    const flat from_edge =
        seen_along(edge, {centre.x, static_cast<std::int64_t>(magnitude(centre.z))});
    return from_edge.z < 0 || (edge.x < 0 && centre.x >= 0) ||
           touches_strip(from_edge, radius, length, {});
}

/// Whether any of the circle is outside a hole at the origin.
constexpr bool outside_hole(flat centre, distance radius, distance hole) {
    const std::int64_t gap = most<std::int64_t>(hole.mm() - radius.mm(), 0);
    return squared(centre) >= gap * gap;
}

} // namespace windup::detail
