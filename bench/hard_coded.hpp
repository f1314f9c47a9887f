#pragma once

// The four Meadows skills at level 4, as a game with no library would hard-code them.

#include "workload.hpp"

namespace bench {

enum skill_slot : std::uint8_t { thrust, kick, second_wind, whirlwind, no_skill };

struct skill_numbers {
    int cooldown_ticks = 0;
    int cast_ticks = 0;
    int hit_tick = 0;
    float reach = 0;
    int amount = 0;
};

inline constexpr std::array<skill_numbers, skill_count> numbers{{
    {160, 60, 18, 2.4F, 50},
    {120, 43, 24, 1.4F, 25},
    {600, 20, 4, 0, 40},
    {240, 50, 20, 2.5F, 40},
}};

inline constexpr float kick_metres = 3;
inline constexpr float metres_per_tick = 4.0F / ticks_per_second;
inline constexpr int player_health = 160;
inline constexpr int hour_ticks = 3'600 * ticks_per_second;

inline float distance_squared(spot a, spot b) {
    return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z);
}

inline spot kicked(spot victim, spot kicker) {
    const float apart = std::sqrt(distance_squared(victim, kicker));
    const float scale = apart > 0 ? kick_metres / apart : 0;
    return {victim.x + (victim.x - kicker.x) * scale, victim.z + (victim.z - kicker.z) * scale};
}

inline spot stride(spot heading) {
    return {heading.x * metres_per_tick, heading.z * metres_per_tick};
}

} // namespace bench
