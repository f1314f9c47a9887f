#pragma once

#include <windup/content/status_def.hpp>
#include <windup/core/list_pool.hpp>
#include <windup/core/moment.hpp>
#include <windup/core/rate.hpp>

namespace windup::detail {

/// How a cast's timing departs from its skill's.
struct cast_plan {
    instant began{};
    /// When the skill's own timeline starts: later than `began` after charging up or pushback.
    instant zero{};
    /// With modifiers, and before the cast rate.
    duration length{};
    fixed charge{};
    rate pace = rate::normal;
    std::int32_t rank = 1;
    std::int32_t pushbacks = 0;
    /// Whether it waits for a release.
    bool charging = false;

    /// When a point of a skill's timeline falls.
    [[nodiscard]] instant time_of(duration offset, duration written_length) const {
        if (offset < written_length) {
            offset = duration::from_us(
                mul_div(offset.us(), length.us(), written_length.us(), rounding::up));
        } else {
            offset = length;
        }
        return zero + hastened(offset, pace);
    }

    void hash_into(hasher& sum) const {
        sum.add(began, zero, length, charge, pace, rank, pushbacks, charging);
    }
};

/// A move that takes time, and overrides the walk.
struct shove {
    velocity moving{};
    instant until = never;
    /// Goes up whenever one starts or is cut short.
    std::uint32_t count = 0;
    bool is_dash = false;

    void hash_into(hasher& sum) const { sum.add(moving, until, count, is_dash); }
};

/// What an actor's statuses add up to.
struct status_summary {
    enum_set<built_in_tag> tags{};
    enum_set<trigger_event> listens{};
    enum_set<break_cause> breaks{};
    /// A bit for each attribute that has a modifier, by its index modulo 32.
    std::uint32_t modified = 0;
    bool absorbs = false;
};

/// The part of an actor that exists only once it has met something beyond plain casts.
struct extra_record {
    list_handle statuses{};
    list_handle notes{};
    /// The actor's own record has these with their modifiers.
    std::int32_t base_speed = 0;
    std::int32_t base_max_health = 0;
    std::uint64_t last_serial = 0;
    cast_plan plan{};
    shove forced{};

    // The rest is derived.
    status_summary summary{};
    /// The status timer that is filed.
    moment due{};

    void hash_into(hasher& sum) const {
        sum.add(base_speed, base_max_health, last_serial, plan, forced);
    }
};

} // namespace windup::detail
