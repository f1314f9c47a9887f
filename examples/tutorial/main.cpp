#include <windup/io/json.hpp>
#include <windup/windup.hpp>

#include <iostream>

using namespace windup::literals;

int main() {
    const auto content = windup::load_content("content.json");
    if (!content) {
        std::cerr << content.error();
        return 1;
    }

    windup::world world{*content};
    const windup::actor_id mage = world.spawn({.team = 1});
    const windup::actor_id goblin = world.spawn({.team = 2, .health = 55, .at = {.x = 8_m}});
    world.submit(mage, windup::hold{content->find_skill("firebolt")->id});

    while (world.find(goblin)->alive()) {
        for (const windup::event& event : world.step(50_ms)) {
            if (event.kind == windup::event_kind::damaged) {
                std::cout << "the goblin loses " << event.amount << " health\n";
            } else if (event.kind == windup::event_kind::died) {
                std::cout << "the goblin dies at " << event.at.seconds() << " s\n";
            }
        }
    }
}
