#pragma once

#include <windup/detail/core/algorithms.hpp>
#include <windup/detail/core/ordered_queue.hpp>
#include <windup/detail/core/timing_wheel.hpp>

#include <span>

namespace windup::detail {

/// Sorts timers from one bucket of the wheel, latest first. Comparing costs a mispredicted branch
/// half of the time, so this is a radix sort over only the bits in which they differ.
inline void sort_latest_first(buffer<timer>& timers, buffer<timer>& spare) {
    if (timers.size() < 24) {
        sort_range(timers.begin(), timers.end(), [](timer a, timer b) { return b < a; });
        return;
    }
    const timer sample = timers.back();
    std::uint64_t owners_differ = 0;
    std::uint64_t moments_differ = 0;
    for (const timer& each : timers) {
        owners_differ |= each.owner.value ^ sample.owner.value;
        moments_differ |= each.when.key() ^ sample.when.key();
    }
    spare = timers;
    const auto sort_by = [&](std::uint64_t differing, auto bits_of) {
        constexpr unsigned widest = 7;
        while (differing != 0) {
            const int shift = std::countr_zero(differing);
            const std::uint64_t mask = differing >> shift & ((1U << widest) - 1);
            differing &= ~(mask << shift);
            std::array<std::uint32_t, 1U << widest> ends{};
            for (const timer& each : timers) {
                ++ends[as_size(bits_of(each) >> shift & mask)];
            }
            std::uint32_t total = 0;
            for (std::uint64_t digit = mask + 1; digit-- > 0;) {
                total += std::exchange(ends[as_size(digit)], total);
            }
            for (const timer& each : timers) {
                spare.begin()[ends[as_size(bits_of(each) >> shift & mask)]++] = each;
            }
            timers.swap(spare);
        }
    };
    sort_by(owners_differ >> actor_id::slot_bits,
            [](const timer& each) { return each.owner.value >> actor_id::slot_bits; });
    sort_by(moments_differ, [](const timer& each) { return each.when.key(); });
}

/// Timers in order. None can be cancelled: whoever pops one checks that it is still wanted.
class timer_queue {
public:
    void reserve(std::size_t timers) {
        wheel_.reserve(timers);
        opened_.reserve(timers / 16 + 64);
        spare_.reserve(timers / 16 + 64);
        added_.reserve(timers / 32 + 64);
    }

    /// It may leave out a few for each bucket of the wheel.
    [[nodiscard]] std::size_t rough_size() const {
        return wheel_.rough_size() + opened_.size() + added_.size();
    }

    void clear() {
        wheel_.clear();
        opened_.clear();
        while (!added_.empty()) {
            added_.drop_first();
        }
    }

    WINDUP_INLINE void add(moment when, actor_id owner) {
        none_before_ = least(none_before_, when.at());
        if (wheel_.has_passed(when.at())) {
            added_.add(when, owner);
        } else {
            wheel_.add({when, owner});
        }
    }

    /// No timer is due before this. It may be earlier than the first timer.
    [[nodiscard]] instant none_before() const { return none_before_; }

    /// Takes the first timer, if it is due by `limit`. So that the caller can prefetch, it calls
    /// `warn(timer, false)` for most timers well before their turn, and `warn(timer, true)` shortly
    /// before.
    template <class Warn>
    WINDUP_INLINE bool pop(instant limit, timer& first, Warn warn) {
        if (!added_.empty()) {
            first = added_.first();
            if (opened_.empty() || first < opened_.back()) {
                if (first.when.at() > limit) {
                    return pause_at(first);
                }
                if (const timer* soon = added_.ahead(short_notice)) {
                    warn(*soon, true);
                }
                added_.drop_first();
                return true;
            }
        } else if (opened_.empty()) {
            if (!open_next(limit)) {
                return false;
            }
            for (const timer& soon : std::span{opened_}.last(least(opened_.size(), long_notice))) {
                warn(soon, false);
            }
        }
        first = opened_.back();
        if (first.when.at() > limit) {
            return pause_at(first);
        }
        opened_.pop_back();
        if (opened_.size() >= long_notice) {
            warn(*(opened_.end() - long_notice), false);
            warn(*(opened_.end() - short_notice), true);
        }
        return true;
    }

private:
    static constexpr std::size_t short_notice = 5;
    static constexpr std::size_t long_notice = 12;

    bool pause_at(timer first) {
        none_before_ = first.when.at();
        added_.compact();
        return false;
    }

    bool open_next(instant limit) {
        while (opened_.empty()) {
            none_before_ = wheel_.next_opening();
            if (none_before_ > limit) {
                return false;
            }
            wheel_.open_next(opened_);
        }
        sort_latest_first(opened_, spare_);
        return true;
    }

    timing_wheel wheel_;
    /// The bucket that is open, latest first.
    buffer<timer> opened_;
    buffer<timer> spare_;
    /// Timers that were added for that bucket after it was opened.
    ordered_queue<timer> added_;
    instant none_before_ = never;
};

} // namespace windup::detail
