#pragma once

#include <windup/actor/detached_actor.hpp>
#include <windup/combat/event.hpp>
#include <windup/combat/state/source_memory.hpp>
#include <windup/content/content.hpp>
#include <windup/space/space.hpp>

#include <string_view>

namespace windup {

/// What an actor spawns with.
struct actor_def {
    team_id team = 1;
    std::int32_t level = 1;
    /// Its maximum, before modifiers. With none, an actor with a class has the progression's for
    /// its
    /// level, and any other has 100.
    std::optional<std::int32_t> health{};
    position at{};
    distance radius{};
    /// In metres a second.
    fixed speed = 5;
    /// Multiplies its radius, speed and reach, and its weapon's size.
    fixed scale = 1;
    /// Keys. With a class or a race it has a skill book, and knows only what that holds.
    std::string_view character_class{};
    std::string_view race{};
    std::string_view faction{};
    /// The experience that its killer gets.
    std::int32_t worth = 0;
    /// It has a skill book with all that its class and race allow, at full proficiency.
    bool fully_trained = false;
    /// It has a skill book even with no class or race, and so knows only what it is taught, its
    /// gear's skills and the basic attack. A client can control only an actor that has a book.
    bool taught_only = false;
    /// A number of the game's own, such as its entity. It is saved, and shown to clients.
    std::uint64_t entity = 0;
};

/// The new actor's id. It is null if the spawn was refused, and then `reason` says why.
struct spawned : actor_id {
    refusal reason = refusal::none;
};

/// One actor, whole, outside any world. Its times are on the clock of the world that it came from.
struct actor_state {
    /// The content that it was under.
    windup::content content;
    windup::body body{};
    /// For the library's own use.
    detail::detached_actor inner{};
    /// For the library's own use.
    detail::source_memory sources{};

    [[nodiscard]] actor_id id() const { return inner.record.id; }
};

namespace detail {

inline constexpr std::int32_t usual_health = 100;

constexpr refusal validate_level(std::int32_t level) {
    return level < 1 || level > limits::level ? refusal::bad_level : refusal::none;
}

constexpr refusal validate_health(std::int32_t maximum) {
    return maximum < 1 || maximum > limits::amount ? refusal::bad_health : refusal::none;
}

constexpr refusal validate_speed(fixed speed) {
    return speed < 0 || speed > limits::speed ? refusal::bad_speed : refusal::none;
}

constexpr refusal validate_place(position at) {
    return at.in_world() ? refusal::none : refusal::out_of_world;
}

constexpr refusal validate_base(std::uint32_t attribute, fixed base) {
    if (attribute == no_index || is_skills_own(attribute) || base > limits::amount ||
        base < -limits::amount) {
        return refusal::bad_attribute;
    }
    if (attribute == built_in::max_health) {
        return validate_health(static_cast<std::int32_t>(base.rounded()));
    }
    return attribute == built_in::speed ? validate_speed(base) : refusal::none;
}

} // namespace detail
} // namespace windup
