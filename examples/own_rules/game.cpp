// A game that uses its own effects.

#include "rules.hpp"

#include <windup/io/json.hpp>

#include <iostream>

int main() {
    const auto content = windup::parse_content<game_rules>(R"({"format": 1, "skills": [
        {"id": 1, "key": "siphon", "level": 1, "reach": 5,
         "hits": [{"effects": [{"do": "even_out", "share": [0.5, 1]}]}]},
        {"id": 2, "key": "last_rites", "level": 1, "target": "point", "reach": 10,
         "hits": [{"effects": [{"do": "burst_corpses"}]}]}]})");

    windup::basic_world<windup::grid_space, game_rules> world{*content};
    const auto witch = world.spawn({.team = 1, .health = 100});
    const auto ogre = world.spawn({.team = 2, .health = 200});
    world.give(witch, windup::damage{60});
    world.submit(witch, windup::press{windup::skill_id{1}});
    world.step({});
    std::cout << world.find(witch)->health() << " and " << world.find(ogre)->health() << '\n';

    world.give(world.spawn({.team = 1, .at = {.x = 1_m}}), windup::damage{100});
    world.submit(witch, windup::press{windup::skill_id{2}, windup::position{.x = 4_m}});
    for (const windup::event& event : world.step(1_s)) {
        if (event.name == "burst") {
            std::cout << "a burst leaves " << world.find(ogre)->health() << '\n';
        }
    }
}
