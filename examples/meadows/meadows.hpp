#pragma once

// The people of the Meadows. Their skills are in content.json.

#include <windup/windup.hpp>

namespace meadows {

inline constexpr windup::skill_id thrust{1};
inline constexpr windup::skill_id kick{2};
inline constexpr windup::skill_id second_wind{3};
inline constexpr windup::skill_id whirlwind{4};
inline constexpr windup::skill_id sword{5};

constexpr windup::actor_def player(std::int32_t level, windup::position at) {
    return {.team = 1, .level = level, .health = 100 + 20 * (level - 1), .at = at, .speed = 4};
}

constexpr windup::actor_def skeleton(windup::position at) {
    return {.team = 2, .health = 50, .at = at, .speed = 2};
}

} // namespace meadows
