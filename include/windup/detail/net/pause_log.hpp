#pragma once

#include <windup/detail/net/snapshot_datagram.hpp>

#include <map>

namespace windup::detail {

/// How far pauses had put the world behind the server's clock, at each of its latest steps.
class pause_log {
public:
    void note(const snapshot_header& sent) {
        constexpr std::size_t most_kept = 1'024;
        steps_.emplace(sent.clock(), sent.held_back);
        if (sent.clock() == steps_.rbegin()->first) {
            time_scale_ = sent.time_scale;
        }
        if (steps_.size() > most_kept) {
            steps_.erase(steps_.begin());
        }
    }

    [[nodiscard]] fixed time_scale() const { return time_scale_; }

    /// Past the newest step, it takes the world to keep its pace. It forgets the steps long before.
    duration held_back_at(instant clock) {
        while (steps_.size() > 1 && std::next(steps_.begin())->first + 1_s < clock) {
            steps_.erase(steps_.begin());
        }
        const auto after = steps_.upper_bound(clock);
        if (after == steps_.begin()) {
            return steps_.empty() ? duration{} : after->second;
        }
        const auto [since, held] = *std::prev(after);
        const std::int64_t passed = (clock - since).us();
        return held +
               duration::from_us(
                   after == steps_.end()
                       ? mul_div(passed, fixed::scale - time_scale_.millionths(), fixed::scale)
                       : mul_div(passed, (after->second - held).us(), (after->first - since).us()));
    }

private:
    std::map<instant, duration> steps_;
    fixed time_scale_ = 1;
};

} // namespace windup::detail
