// A game that keeps its own positions, as floats, and lets windup run the skills.

#include <windup/windup.hpp>

#include <iostream>
#include <map>

using namespace windup::literals;

struct transform {
    double x = 0;
    double z = 0;
};

using scene = std::map<windup::actor_id, transform>;

struct scene_space : windup::space_defaults {
    scene* transforms = nullptr;

    [[nodiscard]] windup::position position_of(windup::actor_id id) const {
        const transform& at = transforms->at(id);
        return windup::position::from_metres(at.x, 0, at.z).value_or(windup::position{});
    }

    // A real game asks its broad phase. The world filters and sorts whatever it is given.
    void for_each_near(const windup::search& /*area*/, auto visit) const {
        for (const auto& entry : *transforms) {
            visit(entry.first);
        }
    }

    void push(windup::actor_id id, windup::offset by, windup::instant /*now*/) const {
        transforms->at(id).x += by.x.metres();
        transforms->at(id).z += by.z.metres();
    }
};

int main() {
    constexpr windup::skill_id shove{1};
    const auto content =
        windup::compile({.skills = {{.id = shove,
                                     .key = "shove",
                                     .level = 1,
                                     .reach = 2_m,
                                     .hits = {{.effects = {windup::push{3_m}}}}}}});

    scene transforms;
    windup::basic_world<scene_space> world{*content, {{}, &transforms}};
    const windup::actor_id hero = world.spawn({.team = 1});
    const windup::actor_id goblin = world.spawn({.team = 2});
    transforms[hero] = {0, 0};
    transforms[goblin] = {1.5, 0};

    world.submit(hero, windup::press{shove});
    world.step(50_ms);
    std::cout << "the goblin is at x = " << transforms[goblin].x << '\n';
}
