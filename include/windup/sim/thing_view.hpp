#pragma once

#include <windup/combat/projectiles.hpp>

namespace windup {

/// A projectile or a zone, for drawing.
struct thing_info {
    /// As in the `amount` of its events.
    std::int32_t number = 0;
    actor_id source{};
    skill_id skill{};
    position at{};
    /// None for a round zone.
    direction heading{};
    /// One of these is null. The other lasts until the world next changes.
    const launch* projectile = nullptr;
    const windup::zone* zone = nullptr;
};

namespace detail {

/// Nothing for one that is over, or is a dash's.
inline std::optional<thing_info> info_of(const thing& each, instant now) {
    if (!each.what || std::holds_alternative<dash>(each.what->what)) {
        return std::nullopt;
    }
    const flat way = mul_div(each.heading, fixed::scale, heading_unit);
    const auto* flight = std::get_if<launch>(&each.what->what);
    return thing_info{static_cast<std::int32_t>(each.number & INT32_MAX),
                      each.why.source,
                      each.why.line.skill,
                      flight == nullptr ? each.from
                                        : spot_along(each, flown_by(each, *flight, now)),
                      {fixed::from_millionths(way.x), fixed::from_millionths(way.z)},
                      flight,
                      std::get_if<zone>(&each.what->what)};
}

} // namespace detail

} // namespace windup
