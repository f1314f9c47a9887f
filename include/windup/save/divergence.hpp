#pragma once

#include <windup/core/ids.hpp>
#include <windup/core/text.hpp>
#include <windup/core/time.hpp>

namespace windup {

/// A part of a fight that two runs may disagree on. The first few are an actor's.
enum class state_field : std::uint8_t {
    health,
    position,
    motion, ///< Its walk, velocity and facing.
    cast,
    intent, ///< Its waiting press and its held skill.
    cooldowns,
    resources,
    statuses,
    level,  ///< And its experience.
    things, ///< Projectiles and zones.
    events,
    other, ///< Anything else in the checksum. Only a sync test gives it.
};

/// Where two runs of a fight first differ.
struct divergence {
    /// Counted from 1.
    std::uint64_t step = 0;
    /// The end of that step.
    instant at{};
    /// Null unless the field is an actor's.
    actor_id actor{};
    state_field field{};
};

/// As `step 41, ending at 2.05 s: health of actor #2`. Actors count from 1 in the order of
/// spawning.
std::string to_string(const divergence& found);

namespace detail {

constexpr auto keywords(type_tag<state_field> /*type*/) {
    return word_list("health", "position", "motion", "cast", "intent", "cooldowns", "resources",
                     "statuses", "level", "things", "events", "other");
}

} // namespace detail

} // namespace windup
