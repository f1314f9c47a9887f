#pragma once

#include <windup/detail/actor/stored_fields.hpp>

namespace windup::detail {

/// A walk to a place, and then through the actor's later waypoints.
struct route {
    static constexpr std::uint32_t tag = 2;

    position goal{};
    /// The velocity that ends on the goal, and the speed and distance that it was planned for.
    velocity moving{};
    std::int32_t speed = -1;
    distance gap{};
    instant arrives = never;
    /// When it arrives, or before that, when it comes within `notice` of the last waypoint.
    instant due = never;
    /// 0 once the `approaching` event has been given.
    distance notice{};
    /// How many events the actor's routes have had, which keeps their ids apart.
    std::uint32_t events = 0;
    bool active = false;

    [[nodiscard]] bool is_sound(instant /*now*/) const { return active || due == never; }
};

constexpr void stored_fields(type_tag<route> /*type*/, auto visit) {
    visit(stored{1}, &route::goal);
    visit(stored{2}, &route::moving);
    visit(stored{3}, &route::speed);
    visit(stored{4}, &route::gap);
    visit(stored{5}, &route::arrives);
    visit(stored{6}, &route::due);
    visit(stored{7}, &route::notice);
    visit(stored{8}, &route::events);
    visit(stored{9}, &route::active);
}

/// A place that comes after the route's goal. It has no height.
struct waypoint {
    static constexpr std::uint32_t tag = 3;

    position at{};
};

constexpr void stored_fields(type_tag<waypoint> /*type*/, auto visit) {
    visit(stored{1}, &waypoint::at);
}

} // namespace windup::detail
