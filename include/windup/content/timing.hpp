#pragma once

#include <windup/core/ids.hpp>
#include <windup/core/text.hpp>
#include <windup/core/time.hpp>

#include <vector>

namespace windup {

/// How a cooldown follows its owner's cooldown rate.
enum class haste_mode : std::uint8_t {
    live,     ///< As the rate changes. A rate of 0 or less pauses it.
    snapshot, ///< As the rate was when that charge began to come back.
    none,
};

/// A timer that several skills share, such as a global cooldown. A length of 0 only waits for it.
struct group_timer {
    group_id id{};
    duration length{};
};

/// Everything that limits how often a skill is used. Skills with one `id` share their charges.
struct cooldown_spec {
    skill_id id{};
    /// How long one charge takes to come back.
    duration length{};
    std::int32_t charges = 1;
    haste_mode haste = haste_mode::live;
    std::vector<group_timer> groups{};
};

/// When a hit lands, counted from the start of its cast.
struct hit_time {
    duration at{};
    duration every{};
    std::int32_t times = 1;
};

/// The timeline of a cast, for a `cast_timer`.
struct cast_spec {
    duration length{};
    std::vector<hit_time> hits{};
};

/// A hit or the finish of a cast, with the exact instant at which it was due.
struct cast_beat {
    instant at{};
    /// Otherwise it is the finish.
    bool is_hit = false;
    /// Which of the spec's hits it is.
    std::uint32_t hit = 0;
};

namespace detail {

constexpr auto keywords(type_tag<haste_mode> /*type*/) {
    return word_list("live", "snapshot", "none");
}

} // namespace detail
} // namespace windup
