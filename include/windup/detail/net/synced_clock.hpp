#pragma once

#include <windup/core/time.hpp>

#include <algorithm>
#include <vector>

namespace windup::detail {

/// A clock that keeps an offset from the local one, taken from the latest measurements.
///
/// It holds its pace while the offset is good enough, since each change of pace can cost a player a
/// frame of a cooldown.
class synced_clock {
public:
    static constexpr duration snap = 250_ms;

    /// How much of the measurements, in percent, the offset should be above.
    explicit synced_clock(std::size_t percentile) : percentile_{percentile} {}

    [[nodiscard]] bool has_samples() const { return !samples_.empty(); }
    [[nodiscard]] instant now() const { return now_; }

    void measure(duration offset) {
        if (samples_.size() == window) {
            samples_.erase(samples_.begin());
        }
        samples_.push_back(offset);
        // After a stall at either end, what was measured before it says nothing.
        outliers_ =
            magnitude((offset - measured_).us()) > magnitude(stall.us()) ? outliers_ + 1 : 0;
        if (outliers_ == 5 && samples_.size() > 5) {
            samples_.erase(samples_.begin(), samples_.end() - 5);
        }
        std::vector<duration> sorted = samples_;
        std::sort(sorted.begin(), sorted.end());
        measured_ = sorted[sorted.size() * percentile_ / 100];
    }

    /// Aims `beyond` past what was measured. It goes back only if it is out by more than `snap`.
    void advance(instant local, duration beyond) {
        const duration passed = local - std::exchange(local_, local);
        const duration error = measured_ + beyond - offset_;
        const std::uint64_t size = magnitude(error.us());
        steering_ = size > magnitude(tolerance.us()) || (steering_ && size != 0);
        if (!std::exchange(started_, true) || size > magnitude(snap.us())) {
            offset_ = offset_ + error;
        } else if (steering_) {
            const duration step = duration::from_us(passed.us() / 10);
            offset_ = offset_ + clamped(error, -step, step);
        }
        now_ = clamped(local + offset_, instant{}, instant::from_us(INT64_MAX / 4));
    }

private:
    static constexpr std::size_t window = 40;
    static constexpr duration tolerance = 15_ms;
    static constexpr duration stall = 1_s;

    std::size_t percentile_;
    std::vector<duration> samples_;
    duration measured_;
    /// How many of the latest samples in a row were far from that.
    std::uint64_t outliers_ = 0;
    duration offset_;
    instant local_;
    instant now_;
    bool started_ = false;
    bool steering_ = false;
};

} // namespace windup::detail
