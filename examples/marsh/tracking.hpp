#pragma once

// The list that the Tracking skill shows.

#include <windup/windup.hpp>

#include <cmath>
#include <numbers>

namespace marsh {

struct trail {
    windup::actor_id who{};
    int level = 1;
    double metres = 0;
    /// Clockwise from +z, seen from above with +x on the right.
    double bearing_degrees = 0;
};

struct trail_filter {
    int lowest_level = 1;
    int highest_level = windup::limits::level;
    /// Only those who are hostile to the tracker.
    bool enemies_only = false;
};

/// Nearest first. The range is 20 m, and 1 m more for each point of proficiency.
template <class World>
std::vector<trail> track(World& world, windup::actor_id tracker, const trail_filter& filter = {}) {
    const windup::skill* tracking = world.content().find_skill("tracking");
    const auto self = world.find(tracker);
    if (tracking == nullptr || !self || self->rank(tracking->id) == 0) {
        return {};
    }
    std::vector<windup::actor_id> around;
    world.find_near(
        tracker,
        windup::distance::from_mm((std::int64_t{20} + self->proficiency(tracking->id)) * 1'000),
        around);

    std::vector<trail> trails;
    for (const windup::actor_id id : around) {
        const auto other = *world.find(id);
        if (self->can_see(other) && other.level() >= filter.lowest_level &&
            other.level() <= filter.highest_level &&
            (!filter.enemies_only || self->regard_for(other) == windup::regard::hostile)) {
            const double east = (other.position().x - self->position().x).metres();
            const double north = (other.position().z - self->position().z).metres();
            const double degrees = std::atan2(east, north) * 180 / std::numbers::pi;
            trails.push_back(
                {id, other.level(), std::hypot(east, north), std::fmod(degrees + 360, 360)});
        }
    }
    std::stable_sort(trails.begin(), trails.end(),
                     [](const trail& a, const trail& b) { return a.metres < b.metres; });
    return trails;
}

} // namespace marsh
