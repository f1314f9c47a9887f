#pragma once

#include <windup/detail/combat/motion/motion.hpp>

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

    void add(instant at, position place) { extend({at, on_ground(place)}); }

    /// For an actor, which now has that velocity, and may have set off in the last `tick` with no
    /// event to tell of it. If it is further on than its velocities explain, it has just jumped.
    void add(instant at, position place, velocity now, duration tick) {
        if (!points.empty()) {
            const point last = points.back();
            const duration gap = at - last.at;
            const flat covered = mul_div(in_um_per_s(going_), gap.us(), 1'000'000'000);
            const flat begun = mul_div(in_um_per_s(now), least(gap, tick).us(), 1'000'000'000);
            if (length_of(on_ground(place) - last.spot) >
                most(length_of(covered), length_of(begun)) + least_jump) {
                extend({at, last.spot + covered});
            } else if (gap > tick * 2) {
                extend({at - tick, last.spot});
            }
        }
        going_ = now;
        add(at, place);
    }

    /// It goes on towards `ahead`, from when it was last seen.
    void coast_to(instant at, point ahead) {
        const point last = points.back();
        const std::int64_t time = (ahead.at - last.at).us();
        points.push_back({at, time <= 0
                                  ? last.spot
                                  : last.spot + mul_div(ahead.spot - last.spot,
                                                        least(time, (at - last.at).us()), time)});
    }

private:
    static constexpr double tolerance_mm = 20;
    static constexpr distance least_jump = distance::from_mm(300);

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

    velocity going_;
    /// Of the last stretch as it began, in millimetres a second.
    double speed_x_ = 0;
    double speed_z_ = 0;
};

} // namespace windup::detail::program
