#pragma once

#include <span>
#include <windup/content/timing.hpp>
#include <windup/detail/actor/stored_fields.hpp>
#include <windup/detail/core/hints.hpp>

namespace windup::detail {

/// A hit's time as it was worked out for one cast. A list of them ends with the cast's finish.
struct own_hit_time : hit_time {
    static constexpr std::uint32_t tag = 22;

    static bool is_used_by(const auto& tables) {
        return any_is(tables.skills, [](const auto& each) { return each.has_own_numbers; });
    }
};

constexpr void stored_fields(type_tag<hit_time> /*type*/, auto visit) {
    visit(stored{1, 0, limits::longest_time.us()}, &hit_time::at);
    visit(stored{2, 0, limits::longest_time.us()}, &hit_time::every);
    visit(stored{3, 0, limits::repeats}, &hit_time::times);
}

constexpr void stored_fields(type_tag<own_hit_time> /*type*/, auto visit) {
    visit(always_written({1}), as_base<hit_time>{});
}

/// A cast's length and its hits' times: those of its spec, or else its own, if it has one for each
/// hit. It refers to both.
class cast_times {
public:
    WINDUP_INLINE cast_times(const cast_spec& spec, std::span<const own_hit_time> own = {})
        : spec_{&spec}, own_{!own.empty() && own.size() - 1 == spec.hits.size() ? own.data()
                                                                                : nullptr} {}

    [[nodiscard]] bool is_own() const { return own_ != nullptr; }
    [[nodiscard]] std::size_t size() const { return spec_->hits.size(); }
    [[nodiscard]] const hit_time& hit(std::size_t i) const {
        return is_own() ? own_[i] : spec_->hits[i];
    }
    [[nodiscard]] duration length() const { return is_own() ? own_[size()].at : spec_->length; }

    /// No hit after this counts. A cast's own hits all do, and those past its end land there.
    [[nodiscard]] duration last() const { return is_own() ? limits::longest_time : spec_->length; }

    [[nodiscard]] const cast_spec& written() const { return *spec_; }

private:
    const cast_spec* spec_;
    const own_hit_time* own_;
};

/// How many of a hit's repeats fall before that point of its cast's own time.
WINDUP_INLINE std::int32_t repeats_before(const hit_time& hit, duration offset) {
    if (hit.at >= offset || hit.every <= duration{}) {
        return hit.at >= offset ? 0 : hit.times;
    }
    return static_cast<std::int32_t>(least<std::int64_t>(
        ((offset - hit.at).us() + hit.every.us() - 1) / hit.every.us(), hit.times));
}

/// The timeline of one cast, and how far it has got. A world and a `cast_timer` both keep one.
struct cast_progress {
    /// Values of `next_hit`.
    static constexpr std::uint32_t idle = UINT32_MAX;
    static constexpr std::uint32_t finish = UINT32_MAX - 1;
    static constexpr duration unmodified = limits::longest_time * 2;

    /// Derived: when the coming beat falls.
    instant due{};
    std::uint32_t next_hit = idle;
    rate pace = rate::normal;
    /// When the spec's own time 0 falls. Charging up and pushback make it later.
    instant zero{};
    /// When the coming beat falls in the spec's own time.
    duration next_offset{};
    /// In place of the spec's length, if modifiers changed that. The hits keep their share of it.
    duration modified_length = unmodified;

    void start(cast_times spec, instant at, rate new_pace, duration length = unmodified) {
        zero = at;
        pace = new_pace;
        modified_length = length == spec.length() ? unmodified : length;
        seek(spec, duration{}, 0);
    }

    /// Makes all that is still to come later by this much.
    void delay(duration by) {
        zero += by;
        due += by;
    }

    [[nodiscard]] bool active() const { return next_hit != idle; }
    [[nodiscard]] WINDUP_INLINE instant ends(cast_times spec) const {
        return time_of(spec, spec.length());
    }

    /// When a point of the spec's own time falls. One past its end falls at the end.
    [[nodiscard]] WINDUP_INLINE instant time_of(cast_times spec, duration offset) const {
        offset = least(offset, spec.length());
        return zero +
               hastened(modified_length == unmodified ? offset : stretched(spec, offset), pace);
    }

    /// The next beat, without taking it. The timeline must be active.
    [[nodiscard]] cast_beat peek() const { return {due, next_hit < finish, next_hit}; }

    /// Takes the next beat, due or not. The timeline must be active.
    WINDUP_INLINE void advance(cast_times spec) {
        if (next_hit < finish) {
            seek(spec, next_offset, next_hit + 1);
        } else {
            next_hit = idle;
        }
    }

    /// Carries on under a spec that may have changed, with the hits that are still to come.
    void retune(cast_times spec) {
        if (active()) {
            seek(spec, next_offset, next_hit);
        }
    }

    /// Goes back to the first beat. Those that are past are then overdue.
    void rewind(cast_times spec) { seek(spec, duration{}, 0); }

    /// How often the spec's hit with that index has been taken.
    [[nodiscard]] std::int32_t times_taken(const hit_time& hit, std::uint32_t index) const {
        return next_hit >= finish
                   ? hit.times
                   : repeats_before(hit, next_offset + duration::from_us(index < next_hit ? 1 : 0));
    }

    /// Tells the coming beat from every other of this cast, whatever the rate.
    [[nodiscard]] std::uint64_t beat_number() const {
        return static_cast<std::uint64_t>(next_offset.us()) * 1'024 + next_hit;
    }

    [[nodiscard]] bool is_sound(instant /*now*/) const { return zero != never && zero != long_ago; }

private:
    [[nodiscard]] WINDUP_APART duration stretched(cast_times spec, duration offset) const {
        return offset == spec.length()
                   ? modified_length
                   : duration::from_us(mul_div(offset.us(), modified_length.us(),
                                               spec.length().us(), rounding::up));
    }

    /// Finds the first hit after `from`, or at it with an index of `first_index` or more.
    WINDUP_INLINE void seek(cast_times spec, duration from, std::uint32_t first_index) {
        spec.is_own() ? seek_own(spec, from, first_index)
                      : seek_plain(spec.written(), from, first_index);
    }

    // Most casts have no times of their own, and are spared the test for them at each hit.
    WINDUP_INLINE void seek_plain(const cast_spec& spec, duration from, std::uint32_t first_index) {
        find_next({spec}, from, first_index);
    }
    WINDUP_RARE void seek_own(cast_times spec, duration from, std::uint32_t first_index) {
        find_next(spec, from, first_index);
    }

    WINDUP_INLINE void find_next(cast_times spec, duration from, std::uint32_t first_index) {
        next_offset = spec.last();
        next_hit = finish;
        for (auto i = static_cast<std::uint32_t>(spec.size()); i-- > 0;) {
            const hit_time& hit = spec.hit(i);
            const std::int32_t repeat =
                repeats_before(hit, from + duration::from_us(i < first_index ? 1 : 0));
            if (const duration at = hit.at + hit.every * repeat;
                repeat < hit.times && at <= next_offset) {
                next_offset = at;
                next_hit = i;
            }
        }
        due = time_of(spec, next_offset);
    }
};

constexpr void stored_fields(type_tag<cast_progress> /*type*/, auto visit) {
    visit(always_written({1}), &cast_progress::next_hit);
    visit(stored_rate(2, rate{1}), &cast_progress::pace);
    visit(always_written({3}), &cast_progress::zero);
    visit(always_written({4, 0, limits::longest_time.us()}), &cast_progress::next_offset);
    visit(stored{5, 0, cast_progress::unmodified.us()}, &cast_progress::modified_length);
}

} // namespace windup::detail
