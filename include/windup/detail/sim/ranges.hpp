#pragma once

// The ranges of what a game may ask of a world.

#include <windup/combat/event.hpp>
#include <windup/detail/content/built_in.hpp>

namespace windup::detail {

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

} // namespace windup::detail
