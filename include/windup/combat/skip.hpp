#pragma once

#include <windup/content/status_def.hpp>
#include <windup/core/ids.hpp>
#include <windup/core/time.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace windup {

/// What a `skip` tells of.
enum class skip_kind : std::uint8_t {
    effect,  ///< `actor` is its source, and `other` its receiver.
    area,    ///< Or a projectile. `actor` is its source, and any `other` is left out.
    trigger, ///< `actor` is its holder, and `other` the other party.
    choice,  ///< `actor` was refused `skill`, or is an NPC that passed it over. `other` is its
             ///< target.
};

/// Something that did not happen, and why. A world gives these for the actors that it traces.
struct skip {
    instant at{};
    skip_kind kind{};
    /// Either may be null.
    actor_id actor{};
    actor_id other{};
    /// What it is a part of. Either may be null.
    skill_id skill{};
    status_id status{};
    /// As `apply ignite` or `circle`, or the key of a trigger's status or of an NPC's skill.
    std::string what{};
    /// In English, with the values that were read.
    std::string cause{};
    /// For a trigger.
    std::optional<trigger_event> on{};
    /// How many of its step's events came before it.
    std::size_t place = 0;
};

namespace detail {

constexpr auto keywords(type_tag<skip_kind> /*type*/) {
    return word_list("effect", "area", "trigger", "choice");
}

} // namespace detail
} // namespace windup
