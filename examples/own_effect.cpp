// An effect of the game's own, with its own JSON, added without touching the library.

#include <windup/io/json.hpp>
#include <windup/windup.hpp>

#include <iostream>

/// Moves a share of the gap in health from the one struck to the source.
struct even_out {
    static constexpr std::string_view keyword = "even_out";
    windup::formula share = 1;

    static void fields(auto visit) { visit("share", &even_out::share); }
};

struct game_rules : windup::default_rules {
    using effects = windup::own_effects<even_out>;

    static void perform(const even_out& effect, auto& scene) {
        if (const auto source = scene.source()) {
            const int gap = scene.target().health() - source->health();
            const windup::fixed moved = scene.evaluate(effect.share) * std::max(gap, 0) / 2;
            scene.give(scene.target().id(), windup::damage{moved});
            scene.give(source->id(), windup::heal{moved});
        }
    }
};

int main() {
    const auto content = windup::parse_content<game_rules>(R"({"format": 1, "skills": [
        {"id": 1, "key": "siphon", "level": 1, "reach": 5,
         "hits": [{"effects": [{"do": "even_out", "share": [0.5, 1]}]}]}]})");

    windup::basic_world<windup::grid_space, game_rules> world{*content};
    const auto witch = world.spawn({.team = 1, .health = 100});
    const auto ogre = world.spawn({.team = 2, .health = 200});
    world.give(witch, windup::damage{60});
    world.submit(witch, windup::press{windup::skill_id{1}});
    world.step({});
    std::cout << world.find(witch)->health() << " and " << world.find(ogre)->health() << '\n';
}
