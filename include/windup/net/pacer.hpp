#pragma once

#include <windup/core/time.hpp>

namespace windup {

/// Says when a fixed-rate loop should step. Steps are counted from the start, so it never drifts.
/// `now` is the time since any fixed moment, by a steady clock.
class pacer {
public:
    /// After a stall it runs up to `most_behind` late steps, and gives up the rest.
    pacer(duration tick, duration now, std::int64_t most_behind = 5)
        : tick_{detail::most(tick, 1_us)},
          most_behind_{detail::most<std::int64_t>(most_behind, 0)}, next_{now + tick_} {}

    /// Whether a step is due. If so, it counts as taken.
    bool take_step(duration now) {
        if (now < next_) {
            return false;
        }
        const std::int64_t excess =
            detail::most<std::int64_t>((now - next_).us() / tick_.us() - most_behind_, 0);
        skipped_ += excess;
        next_ = next_ + tick_ * (excess + 1);
        return true;
    }

    [[nodiscard]] duration until_next(duration now) const {
        return detail::most(next_ - now, duration{});
    }

    /// How many steps it has given up.
    [[nodiscard]] std::int64_t skipped() const { return skipped_; }

private:
    duration tick_;
    std::int64_t most_behind_;
    duration next_;
    std::int64_t skipped_ = 0;
};

} // namespace windup
