#pragma once

#include <windup/content/timing.hpp>
#include <windup/core/hash.hpp>
#include <windup/core/hints.hpp>
#include <windup/core/rate.hpp>

namespace windup {

/// A hit or the finish of a cast, with the exact instant at which it was due.
struct cast_beat {
    instant at{};
    /// Otherwise it is the finish.
    bool is_hit = false;
    /// Which of the spec's hits it is.
    std::uint32_t hit = 0;
};

namespace detail {

struct timer_access;

/// Where one cast has got to. A world and a `cast_timer` both keep one.
class cast_progress {
public:
    void start(const cast_spec& spec, instant now, rate pace) {
        started_ = now;
        pace_ = pace;
        seek(spec, duration{}, 0);
    }

    /// Makes all that is still to come later by this much, as pushback does. `started` moves too.
    void delay(duration by) { started_ += by; }

    void stop() { *this = {}; }

    [[nodiscard]] bool active() const { return next_hit_ != idle; }
    [[nodiscard]] instant started() const { return started_; }
    [[nodiscard]] instant ends(const cast_spec& spec) const {
        return started_ + hastened(spec.length, pace_);
    }

    /// The next beat, without taking it. The timer must be active.
    [[nodiscard]] WINDUP_INLINE cast_beat peek() const {
        return {started_ + hastened(next_offset_, pace_), next_hit_ < finish, next_hit_};
    }

    /// Takes the next beat, due or not. The timer must be active.
    WINDUP_INLINE void advance(const cast_spec& spec) {
        if (next_hit_ < finish) {
            seek(spec, next_offset_, next_hit_ + 1);
        } else {
            next_hit_ = idle;
        }
    }

    /// Carries on under a changed spec, with the hits that are still to come.
    void retune(const cast_spec& spec) {
        if (active()) {
            seek(spec, next_offset_, next_hit_);
        }
    }

    /// When the coming beat falls in the spec's own time, before any rate or delay.
    [[nodiscard]] duration next_offset() const { return next_offset_; }

    /// Tells the coming beat from every other of this cast, whatever the rate.
    [[nodiscard]] std::uint64_t beat_number() const {
        return static_cast<std::uint64_t>(next_offset_.us()) * 1'024 + next_hit_;
    }

    void hash_into(hasher& sum) const {
        sum.add(active());
        if (active()) {
            sum.add(started_, next_offset_, pace_, next_hit_);
        }
    }

private:
    friend struct timer_access;

    static constexpr std::uint32_t idle = UINT32_MAX;
    static constexpr std::uint32_t finish = UINT32_MAX - 1;

    /// Finds the first hit after `from`, or at it with an index of `first_index` or more.
    WINDUP_INLINE void seek(const cast_spec& spec, duration from, std::uint32_t first_index) {
        if (spec.hits.size() != 1 || spec.hits[0].times != 1) {
            seek_among_many(spec, from, first_index);
            return;
        }
        const duration at = spec.hits[0].at;
        const bool is_ahead = (first_index == 0 ? at >= from : at > from) && at <= spec.length;
        next_offset_ = is_ahead ? at : spec.length;
        next_hit_ = is_ahead ? 0 : finish;
    }

    WINDUP_APART void seek_among_many(const cast_spec& spec, duration from,
                                      std::uint32_t first_index) {
        next_offset_ = spec.length;
        next_hit_ = finish;
        for (auto i = static_cast<std::uint32_t>(spec.hits.size()); i-- > 0;) {
            const hit_time& hit = spec.hits[i];
            const duration earliest = from + duration::from_us(i < first_index ? 1 : 0);
            std::int64_t repeat = 0;
            if (hit.at < earliest) {
                if (hit.every <= duration{}) {
                    continue;
                }
                repeat = ((earliest - hit.at).us() + hit.every.us() - 1) / hit.every.us();
            }
            if (const duration at = hit.at + hit.every * repeat;
                repeat < hit.times && at <= next_offset_) {
                next_offset_ = at;
                next_hit_ = i;
            }
        }
    }

    instant started_;
    duration next_offset_;
    rate pace_ = rate::normal;
    std::uint32_t next_hit_ = idle;
};

} // namespace detail

} // namespace windup
