// Reads a view after the act that its argument names.

#include <windup/windup.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    const std::string_view act = argc == 2 ? argv[1] : "";
    windup::world fight{*windup::compile({})};
    windup::world other = fight;
    const windup::actor_id bystander = fight.spawn({});
    const windup::actor_id hero = fight.spawn({});
    const auto view = *fight.find(hero);
    if (act == "step") {
        fight.step({});
    } else if (act == "run_to") {
        fight.run_to({});
    } else if (act == "spawn") {
        fight.spawn({});
    } else if (act == "despawn") {
        fight.despawn(bystander);
    } else if (act == "assign") {
        fight = other;
    } else if (act == "move") {
        other = std::move(fight);
    } else {
        fight.give(hero, windup::damage{10});
    }
    std::printf("%d health\n", view.health());
}
