#pragma once

#include <windup/content/timing.hpp>
#include <windup/core/hash.hpp>
#include <windup/detail/actor/stored_fields.hpp>
#include <windup/detail/core/hints.hpp>
#include <windup/detail/core/rate.hpp>

namespace windup::detail {

/// The numbers are stored. The first three, which hold a skill's charges, differ only in their low
/// two bits.
enum class timer_kind : std::uint8_t {
    live = 0,
    snapshot = 1,
    steady = 2,
    group = 4,
    hold_repeat = 8,
    unused = 12
};

constexpr timer_kind kind_for(haste_mode haste) {
    return haste == haste_mode::live       ? timer_kind::live
           : haste == haste_mode::snapshot ? timer_kind::snapshot
                                           : timer_kind::steady;
}

/// One running timer: the spent charges of a skill, or a shared timer, which has one charge.
/// Nothing counts down. `owner_rate` is always the rate that has held since the last change.
struct cooldown_entry {
    /// When the charge under way is back, in microseconds. While paused, the work that is left.
    std::int64_t mark = long_ago.us();
    duration length{};
    std::uint32_t id = 0;
    rate pace = rate::normal;
    /// The work that rounding the deadline up added, kept so that a change of rate is exact.
    std::int32_t slack = 0;
    std::uint16_t missing = 0;
    /// Charges that are spent, but have not begun to come back.
    std::uint8_t reserved = 0;
    timer_kind kind = timer_kind::unused;

    [[nodiscard]] bool holds_charges() const { return is(id, timer_kind::live); }

    /// Any kind that holds charges matches the others.
    [[nodiscard]] bool is(std::uint32_t wanted_id, timer_kind wanted_kind) const {
        const auto other_role =
            (static_cast<unsigned>(kind) ^ static_cast<unsigned>(wanted_kind)) >> 2U;
        return ((id ^ wanted_id) | other_role) == 0;
    }

    /// When the charge under way is back, or when the last one came.
    [[nodiscard]] instant due() const {
        return pace == rate::paused ? never : instant::from_us(mark);
    }

    [[nodiscard]] std::int64_t work_left(instant now) const {
        return pace == rate::paused ? mark : (mark - now.us()) * per_us(pace) - slack;
    }

    [[nodiscard]] rate pace_under(rate owner_rate) const {
        if (kind == timer_kind::live) {
            return owner_rate;
        }
        return kind == timer_kind::snapshot ? or_normal(owner_rate) : rate::normal;
    }

    void run(instant from, std::int64_t work, rate new_pace) {
        pace = new_pace;
        mark = work;
        slack = 0;
        if (pace != rate::paused) {
            const duration time = time_for(work, pace);
            mark = (from + time).us();
            slack = static_cast<std::int32_t>(time.us() * per_us(pace) - work);
        }
    }

    WINDUP_INLINE void begin_charge(instant from, rate new_pace) {
        if (new_pace == rate::normal) {
            *this = {(from + length).us(), length, id, new_pace, 0, missing, reserved, kind};
        } else {
            run(from, work_of(length), new_pace);
        }
    }

    /// Counts in the charges that have come back by now.
    WINDUP_INLINE void settle(instant now, rate owner_rate) {
        if (missing != 0 && now >= due() && --missing != 0) {
            settle_later_charges(now, owner_rate);
        }
    }

    WINDUP_APART void settle_later_charges(instant now, rate owner_rate) {
        const rate next_pace = pace_under(owner_rate);
        const duration period = most(hastened(length, next_pace), duration::from_us(1));
        const auto more = least<std::int64_t>(missing, (now.us() - mark) / period.us());
        missing = static_cast<std::uint16_t>(missing - more);
        mark += period.us() * more;
        if (missing != 0) {
            begin_charge(due(), next_pace);
        }
    }

    [[nodiscard]] cooldown_entry settled(instant now, rate owner_rate) const {
        cooldown_entry copy = *this;
        copy.settle(now, owner_rate);
        return copy;
    }

    WINDUP_INLINE void spend(instant now, rate owner_rate) {
        settle(now, owner_rate);
        if (length > duration{} && missing++ == 0) {
            begin_charge(now, pace_under(owner_rate));
        }
    }

    void reduce(duration by, instant now, rate owner_rate) {
        settle(now, owner_rate);
        if (missing == 0) {
            return;
        }
        const std::int64_t over = work_of(by) - work_left(now);
        const std::int64_t each = most<std::int64_t>(work_of(length), 1);
        if (over < 0) {
            run(now, -over, pace);
        } else if (1 + over / each >= missing) {
            restore(now);
        } else {
            missing = static_cast<std::uint16_t>(missing - 1 - over / each);
            run(now, each - over % each, pace_under(owner_rate));
        }
    }

    /// With no charge on its way back, it takes one for this long.
    void lengthen(duration by, instant now, rate owner_rate) {
        settle(now, owner_rate);
        if (by > duration{}) {
            run(now,
                least(work_of(by) + (missing == 0 ? 0 : work_left(now)),
                      work_of(limits::longest_time)),
                missing == 0 ? pace_under(owner_rate) : pace);
            missing = most<std::uint16_t>(missing, 1);
        }
    }

    void restore(instant now) {
        missing = 0;
        run(least(now, due()), 0, rate::normal);
    }

    void change_rate(instant now, rate old_rate, rate new_rate) {
        settle(now, old_rate);
        if (kind == timer_kind::live && missing != 0) {
            run(now, work_left(now), new_rate);
        }
    }

    /// Gives the charges that have not begun to come back this length, which is above 0.
    WINDUP_APART void set_length(duration next, instant now, rate owner_rate) {
        settle(now, owner_rate);
        length = least(next, limits::longest_time);
    }

    /// Follows a changed definition. The charge under way keeps its time left, up to the new
    /// length if that has changed.
    WINDUP_APART void retune(const cooldown_spec& spec, instant now, rate owner_rate) {
        settle(now, owner_rate);
        const bool is_same =
            std::exchange(length, least(spec.length, limits::longest_time)) == spec.length;
        kind = kind_for(spec.haste);
        missing =
            static_cast<std::uint16_t>(clamped<std::int32_t>(spec.charges - reserved, 0, missing));
        if (missing == 0 || (length <= duration{} && !is_same)) {
            restore(now);
        } else {
            run(now, is_same ? work_left(now) : least(work_left(now), work_of(length)),
                kind == timer_kind::snapshot ? or_normal(pace) : pace_under(owner_rate));
        }
    }

    [[nodiscard]] bool is_sound(instant now) const {
        const bool paused = pace == rate::paused;
        const std::int64_t work =
            paused ? mark : saturating_product(saturating_sum(mark, -now.us()), per_us(pace));
        return (paused ? mark >= 0 : is_in_range(due()) && due() != never) &&
               slack <= per_us(pace) && (missing == 0 || !holds_charges() || work <= INT64_MAX / 2);
    }
};

constexpr void stored_fields(type_tag<cooldown_entry> /*type*/, auto visit) {
    visit(stored{1}, &cooldown_entry::mark);
    visit(stored{2, 0, limits::longest_time.us()}, &cooldown_entry::length);
    visit(stored{3}, &cooldown_entry::id);
    visit(stored_rate(4, rate::paused), &cooldown_entry::pace);
    visit(stored{5, 0}, &cooldown_entry::slack);
    visit(always_written({6}), &cooldown_entry::missing);
    visit(stored{7}, &cooldown_entry::reserved);
    visit(stored{8, 0, static_cast<std::int64_t>(timer_kind::unused)}, &cooldown_entry::kind);
}

/// Where in a list a timer is put whenever it is used, so that most searches read one entry. Any
/// size but 0 will do, though only a power of two makes every entry a home.
constexpr std::size_t home_index(std::uint32_t id, std::size_t list_size) {
    return id & (list_size - 1);
}

} // namespace windup::detail
