#include <windup/windup.hpp>

int health_after_a_blow() {
    windup::world world{*windup::compile({})};
    const windup::actor_id hero = world.spawn({});
    world.give(hero, windup::damage{30});
    return world.find(hero)->health();
}
