#pragma once

#include <windup/detail/space/shapes.hpp>

#include <cmath>
#include <vector>

namespace windup::detail::program {

/// A way over the ground, as the points between which it is straight and steady.
class track {
public:
    struct point {
        instant at{};
        flat spot{};
    };

    std::vector<point> points;

    /// After a gap of more than `tick`, it has stood still for all but the last tick of it.
    void add(instant at, position place, duration tick) {
        if (!points.empty() && at - points.back().at > tick * 2) {
            extend({at - tick, points.back().spot});
        }
        extend({at, on_ground(place)});
    }

    /// It goes on as it was going, from when it was last seen.
    void coast_to(instant at) {
        const point last = points.back();
        const point before = points[points.size() - least<std::size_t>(points.size(), 2)];
        const std::int64_t time = (last.at - before.at).us();
        points.push_back({at, time == 0 ? last.spot
                                        : last.spot + mul_div(last.spot - before.spot,
                                                              (at - last.at).us(), time)});
    }

private:
    static constexpr double tolerance_mm = 20;

    void extend(point next) {
        if (points.size() > 1) {
            const point& start = points[points.size() - 2];
            const double time = (next.at - start.at).seconds();
            const flat gone = next.spot - start.spot;
            if (std::hypot(static_cast<double>(gone.x) - speed_x_ * time,
                           static_cast<double>(gone.z) - speed_z_ * time) < tolerance_mm) {
                points.back() = next;
                return;
            }
        }
        if (!points.empty()) {
            // One that has jumped gets a speed that nothing can go on with.
            const double time = most((next.at - points.back().at).seconds(), 1e-9);
            speed_x_ = static_cast<double>(next.spot.x - points.back().spot.x) / time;
            speed_z_ = static_cast<double>(next.spot.z - points.back().spot.z) / time;
        }
        points.push_back(next);
    }

    /// Of the last stretch as it began, in millimetres a second.
    double speed_x_ = 0;
    double speed_z_ = 0;
};

} // namespace windup::detail::program
