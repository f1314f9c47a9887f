#pragma once

// Fear and charm, which walk an actor at its own speed, whatever its commands.

#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

namespace windup::detail {

WINDUP_API void steer(simulation& sim, actor_record& actor) {
    const status_instance* held = compelling(sim, actor, true);
    const actor_record* source = held == nullptr ? nullptr : sim.actors.find(held->from.source);
    check_timers& timers = sim.actors.edit<check_timers>(actor);
    timers.steering = held == nullptr ? never : sim.now + check_timers::every;
    if (held == nullptr) {
        timers.steered = {};
    } else if (source != nullptr && source != &actor) {
        const position ours = position_of(sim, actor.id);
        const position theirs = position_of(sim, source->id);
        const flat way = on_ground(theirs) - on_ground(ours);
        const distance gap = length_of(way) - actor.radius - source->radius;
        if (sim.status_of(*held).def->compels == compulsion::flee) {
            timers.steered = way == flat{}
                                 ? direction::between({}, at_height(actor.facing.way(), {}))
                                 : direction::between(theirs, ours);
        } else if (gap <= distance::from_mm(10)) {
            timers.steered = {};
        } else {
            timers.steered = direction::between(ours, theirs);
            const fixed speed = fixed::from_millionths(most<std::int64_t>(allowed_speed(actor), 1));
            timers.steering = least(timers.steering, sim.now + time_to_cover(gap, speed));
        }
    }
    refresh_motion(sim, actor);
}

} // namespace windup::detail
