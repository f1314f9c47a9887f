#include <windup/windup.hpp>

namespace engine {

windup::result<windup::content> make_content(std::int32_t level) {
    using namespace windup::literals;
    const windup::launch dart{
        .speed = 10, .range = 5_m, .effects = {windup::apply_status{"marked"}}};
    return windup::compile(
        {.statuses = {{.id = windup::status_id{1}, .key = "marked"}},
         .skills = {
             {.id = windup::skill_id{1},
              .key = "dart",
              .level = level,
              .cooldown = 1_s,
              .reach = 5_m,
              .hits = {{.effects = {dart}}}},
             {.id = windup::skill_id{2}, .key = "stare", .level = 1, .cast = 6_s, .reach = 40_m}}});
}

} // namespace engine
