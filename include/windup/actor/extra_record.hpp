#pragma once

#include <windup/actor/note.hpp>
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

/// A walk to a place. Later waypoints are notes.
struct route {
    position goal{};
    /// As last planned: for this speed, from this far off.
    velocity moving{};
    std::int32_t speed = -1;
    distance gap{};
    instant arrives = never;
    /// That, or else when it comes within `notice` of the last waypoint.
    instant due = never;
    /// 0 once that has been told.
    distance notice{};
    std::uint32_t events = 0;
    bool active = false;

    void hash_into(hasher& sum) const {
        sum.add(goal, moving, speed, gap, arrives, due, notice, events, active);
    }
};

/// Who an actor is. Indices are into the content.
struct character {
    std::uint32_t character_class = no_index;
    std::uint32_t race = no_index;
    std::uint32_t faction = no_index;
    /// What its killer gets.
    std::int32_t worth = 0;
    /// Towards the next level.
    std::int64_t experience = 0;
    fixed scale = 1;
    /// Whether it knows only what it has been given.
    bool has_book = false;
    /// Whether it needs no trainer and no practice.
    bool fully_trained = false;

    void hash_into(hasher& sum) const {
        sum.add(character_class, race, faction, worth, experience, scale, has_book, fully_trained);
    }
};

/// What an actor's statuses add up to.
struct status_summary {
    enum_set<built_in_tag> tags{};
    enum_set<trigger_event> listens{};
    enum_set<break_cause> breaks{};
    /// A bit for each attribute that has a modifier, by its index modulo 32.
    std::uint32_t modified = 0;
    bool absorbs = false;
    /// Whether any of them `blocks` skills, or is `immune_to` anything.
    bool blocks = false;
    bool wards = false;
    /// Whether any modifier is only for some skills.
    bool picks_skills = false;
};

/// The part of an actor that exists only once it has met something beyond plain casts.
struct alignas(64) extra_record {
    // What is read most often shares the first cache line. These four are derived.
    status_summary summary{};
    note_filter noted{};
    /// When its statuses next need its second timer, and when that is filed for.
    moment statuses_due{};
    moment due{};

    list_handle statuses{};
    list_handle notes{};
    /// How long ago the others were where it sees them.
    duration lag{};
    /// Derived: `cast_rate` and the next three attributes, unless a modifier picks skills.
    std::array<fixed, 4> factors{1, 1, 1, 1};
    character who{};
    shove forced{};
    /// The actor's own record has these with their modifiers.
    std::int32_t base_speed = 0;
    std::int32_t base_max_health = 0;
    detail::route route{};
    std::uint64_t last_serial = 0;
    cast_plan plan{};

    void hash_into(hasher& sum) const {
        sum.add(base_speed, base_max_health, last_serial, plan, forced, route, who, lag);
    }
};

} // namespace windup::detail
