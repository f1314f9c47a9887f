#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

namespace windup::detail {

WINDUP_INLINE direction way_walked(const simulation& sim, const actor_record& actor) {
    return actor.summary.is_steered ? sim.actors.get<check_timers>(actor).steered : actor.walk;
}

WINDUP_HOT_API velocity velocity_of(const simulation& sim, const actor_record& actor) {
    if (const forced_move& forced = sim.actors.get<forced_move>(actor); forced.active()) {
        return forced.moving;
    }
    if (const route& walk = sim.actors.get<route>(actor);
        walk.active && !actor.summary.is_steered) {
        return walk.moving;
    }
    const flat pm_per_s = in_millionths(way_walked(sim, actor)) * allowed_speed(actor);
    return {static_cast<std::int32_t>(pm_per_s.x / fixed::scale),
            static_cast<std::int32_t>(pm_per_s.z / fixed::scale)};
}

WINDUP_API void turn_to(actor_record& actor, flat way) {
    if (way != flat{}) {
        actor.facing = facing::along(way);
    }
}

WINDUP_APART WINDUP_API void refresh_motion(simulation& sim, actor_record& actor) {
    if (sim.actors.get<route>(actor).active) {
        plan_route(sim, actor);
    }
    const velocity moving = velocity_of(sim, actor);
    const bool in_motion = moving != velocity{};
    if (!in_motion && !actor.in_motion) {
        return;
    }
    sim.movers = sim.movers + (in_motion ? 1U : 0U) - (actor.in_motion ? 1U : 0U);
    if (std::exchange(actor.in_motion, in_motion) != in_motion) {
        note_live_change(sim, actor);
        if (sim.tables().reads_history && !in_motion) {
            sim.actors.edit<check_timers>(actor).stopped = sim.now;
        }
    }
    if (set_velocity(sim, actor.id, moving)) {
        note_course(sim, actor);
        wake_sleepers(sim, actor, false);
        wake_passengers(sim, actor);
    }
    wake_watchers(sim, actor.id);
    if (in_motion && !sim.actors.get<forced_move>(actor).active()) {
        actor.facing = facing::along(way_walked(sim, actor));
        break_statuses_on_move(sim, actor);
    }
}

WINDUP_HOT_API void on_walk_changed(simulation& sim, actor_record& actor, bool stops,
                                    duration late) {
    if (stops) {
        actor.still_since = sim.now - late;
        wake_actor(sim, actor);
    }
    if (actor.held_by_cast) {
        return;
    }
    if (actor.busy() && sim.skill_at(actor.cast.skill).moving == moving_mode::cancels &&
        actor.walking()) {
        interrupt_cast(sim, actor);
    }
    refresh_motion(sim, actor);
}

WINDUP_HOT_API void set_walk(simulation& sim, actor_record& actor, direction way, duration late) {
    const bool stops = actor.walk && !way;
    actor.walk = way;
    drop_route(sim, actor);
    on_walk_changed(sim, actor, stops, late);
}

WINDUP_API void replan_route(simulation& sim, actor_record& actor) {
    if (sim.actors.get<route>(actor).active) {
        sim.actors.edit<route>(actor).speed = -1;
        refresh_motion(sim, actor);
    }
    wake_watchers(sim, actor.id);
}

WINDUP_API void note_appearance(simulation& sim, const actor_record& actor) {
    // It may be of a new team that shares a bit with one that is spared.
    sim.spared_by_lanes &= ~sim.teams.shared().bits();
    note_course(sim, actor);
    wake_sleepers(sim, actor, true);
}

WINDUP_API void note_jump(simulation& sim, actor_record& actor) {
    if (moves_in_steps(sim)) {
        forget_ahead(sim, actor.id);
    }
    note_appearance(sim, actor);
    wake_hunters(sim, actor.id);
    wake_passengers(sim, actor);
    replan_route(sim, actor);
}

} // namespace windup::detail
