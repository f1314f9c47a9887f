#include <windup/windup.hpp>

#include <iostream>

using namespace windup::literals;

int main() {
    constexpr windup::skill_id kick{1};
    // clang-format off
    const auto content = windup::compile({.skills = {{
        .id = kick, .key = "kick", .level = 2, .cooldown = 6_s, .cast = 2150_ms, .reach = 1.4_m,
        .hits = {{.at = 1200_ms, .effects = {windup::push{3_m}, windup::damage{10}}}},
    }}});
    // clang-format on

    windup::world world{*content};
    const auto alice = world.spawn({.team = 1, .level = 2});
    world.spawn({.team = 2, .health = 50, .at = {.x = 1_m}});

    world.submit(alice, windup::press{kick});
    for (const windup::event& event : world.step(3_s)) {
        std::cout << event.at.seconds() << " s: " << to_string(event.kind) << '\n';
    }
}
