#pragma once

#include <windup/content/content.hpp>
#include <windup/space/shapes.hpp>

namespace windup {

/// Closed loops on the ground, as their corners.
using outline = std::vector<std::vector<position>>;

/// An area's edge. A ring has two loops, and a chain gives its first jump. With no heading, it
/// points along +z.
inline outline outline_of(const area_def& area, position centre, direction heading = {}) {
    using namespace detail;
    const flat ahead = heading_of(heading ? in_millionths(heading) : flat{0, 1});
    const auto corner = [&](flat way, std::int64_t along, std::int64_t aside = 0) {
        const flat reach =
            mul_div(way, along, heading_unit) + mul_div(left_of(way), aside, heading_unit);
        return at_height(kept_in_world(on_ground(centre) + reach), centre.y);
    };
    const auto arc = [&](distance radius, fixed degrees) {
        const std::int64_t sides = most<std::int64_t>(degrees.rounded() / 8, 1);
        std::vector<position> corners;
        for (std::int64_t i = 0; i < sides + (degrees < 360 ? 1 : 0); ++i) {
            corners.push_back(
                corner(turned(ahead, degrees * i / sides - degrees / 2), radius.mm()));
        }
        return corners;
    };
    if (area.shape == area_shape::line) {
        const std::int64_t half = area.width.mm() / 2;
        return {{corner(ahead, 0, -half), corner(ahead, area.length.mm(), -half),
                 corner(ahead, area.length.mm(), half), corner(ahead, 0, half)}};
    }
    const bool is_wedge = area.shape == area_shape::cone && area.angle < 360;
    outline loops{arc(area.radius.value_or(distance{}), is_wedge ? area.angle : 360)};
    if (is_wedge) {
        loops[0].push_back(centre);
    } else if (area.shape == area_shape::ring) {
        loops.push_back(arc(area.inner, 360));
    }
    return loops;
}

/// The area of a skill's first hit that has one, for a caster who aims at that spot. Empty if there
/// is none.
inline outline outline_of(const skill& used, position caster, position aimed) {
    for (const hit_def& hit : used.hits) {
        if (hit.area) {
            const bool on_caster = hit.area->centre == area_centre::source ||
                                   used.target == target_mode::self ||
                                   used.target == target_mode::direction;
            return outline_of(*hit.area, on_caster ? caster : aimed,
                              direction::between(caster, aimed));
        }
    }
    return {};
}

} // namespace windup
