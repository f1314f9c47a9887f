#pragma once

#include <windup/windup.hpp>

namespace netsim {

using namespace windup;

inline constexpr skill_id jab{1};
inline constexpr skill_id swing{2};
inline constexpr skill_id bolt{3};
inline constexpr skill_id nova{4};

inline content_def skills() {
    const area_def around{.radius = 3_m};
    return {.resources = {{"mana", 100, 30}},
            .statuses = {{.id = status_id{1}, .key = "poised", .duration = 300_ms},
                         {.id = status_id{2}, .key = "stun", .tags = {"stunned"}, .duration = 1_s},
                         {.id = status_id{3},
                          .key = "chill",
                          .duration = 2_s,
                          .modifiers = {{.attribute = "speed", .percent = -40}}},
                         {.id = status_id{4}, .key = "hidden", .tags = {"unseen"}},
                         {.id = status_id{5}, .key = "true_sight", .tags = {"sees_unseen"}}},
            .skills = {
                {.id = jab,
                 .key = "jab",
                 .level = 1,
                 .cooldown = 500_ms,
                 .cost = {{"mana", 10}},
                 .cast = 200_ms,
                 .reach = 3_m,
                 .hits = {{.to = party::source, .effects = {apply_status{"poised"}}},
                          {.at = 100_ms, .effects = {damage{5}}}}},
                {.id = swing,
                 .key = "swing",
                 .level = 1,
                 .cooldown = 2_s,
                 .cast = 800_ms,
                 .reach = 3_m,
                 .hits = {{.at = 400_ms, .effects = {damage{15}, push{1_m}}}}},
                {.id = bolt,
                 .key = "bolt",
                 .level = 1,
                 .cooldown = 8_s,
                 .cast = 1_s,
                 .moving = moving_mode::free,
                 .reach = 15_m,
                 .hits = {{.at = 1_s,
                           .effects = {launch{.speed = 20,
                                              .range = 15_m,
                                              .effects = {damage{20}, apply_status{"chill"}}}}}}},
                {.id = nova,
                 .key = "nova",
                 .level = 1,
                 .cooldown = 12_s,
                 .cast = 1_s,
                 .target = target_mode::self,
                 .hits = {{.at = 500_ms, .area = around, .effects = {damage{25}}}}}}};
}

/// One of eight ways, at full speed.
inline direction compass(std::uint64_t point) {
    constexpr std::array<int, 8> along{1, 1, 0, -1, -1, -1, 0, 1};
    return {along[point % 8], along[(point + 6) % 8]};
}

} // namespace netsim
