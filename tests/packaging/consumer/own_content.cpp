#include "own_content.hpp"

windup::content own_content() {
    using namespace windup::literals;
    return *windup::compile(
        {.skills = {{.id = windup::skill_id{1},
                     .key = "kick",
                     .level = 1,
                     .reach = 2_m,
                     .hits = {{.effects = {windup::push{3_m}, windup::damage{10}}}}}}});
}
