#pragma once

// Walks to a place. They end on a timer of their own, so no step can overshoot.

#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>

#include <span>
#include <utility>

namespace windup::detail {

WINDUP_APART WINDUP_API void plan_route(simulation& sim, actor_record& actor) {
    route& walk = sim.actors.edit<route>(actor);
    const auto speed = static_cast<std::int32_t>(sim.actors.get<forced_move>(actor).active() ||
                                                         actor.summary.is_steered
                                                     ? 0
                                                     : allowed_speed(actor));
    if (std::exchange(walk.speed, speed) == speed) {
        return;
    }
    catch_up(sim, actor.id);
    const position from = position_of(sim, actor.id);
    const flat way = on_ground(walk.goal) - on_ground(from);
    // Rounded up, so that short legs gain nothing.
    walk.gap = way == flat{} ? distance{} : distance::from_mm(square_root(squared(way) - 1) + 1);
    actor.walk = direction::between(from, walk.goal);
    walk.moving = {};
    walk.due = walk.arrives = way == flat{} ? sim.now : never;
    if (speed != 0 && way != flat{}) {
        const duration time = time_to_cover(walk.gap, fixed::from_millionths(speed));
        walk.moving = velocity_over(way, time);
        walk.due = walk.arrives = sim.now + time;
        if (walk.notice > distance{} && sim.actors.list<waypoint>(actor).empty()) {
            walk.due = sim.now + time_to_cover(most(walk.gap - walk.notice, distance{}),
                                               fixed::from_millionths(speed));
        }
    }
    reschedule_motion(sim, actor);
}

/// The caller reschedules.
inline void clear_route(simulation& sim, const actor_record& actor) {
    route& walk = sim.actors.edit<route>(actor);
    walk = {.events = walk.events};
    sim.actors.clear<waypoint>(actor);
}

WINDUP_HOT_API void drop_route(simulation& sim, const actor_record& actor) {
    if (sim.actors.get<route>(actor).active) {
        clear_route(sim, actor);
        reschedule_motion(sim, actor);
    }
}

inline event& emit_route_event(simulation& sim, const actor_record& actor, event_kind kind) {
    if (actor.has<npc_state>() && kind != event_kind::limit_reached) {
        note_route_event(sim, actor, kind);
    }
    return sim.add_event(
        kind, actor.id,
        causal_path::of_cast(actor.id, 0, {}).branch(++sim.actors.edit<route>(actor).events));
}

WINDUP_API void walk_to(simulation& sim, actor_record& actor, position goal, distance notice,
                        bool appended) {
    route& walk = sim.actors.edit<route>(actor);

    if (!appended || !walk.active) {
        clear_route(sim, actor);
        walk.goal = goal;
        walk.active = true;
    } else if (sim.actors.list<waypoint>(actor).size() + 1 >= limits::waypoints) {
        emit_route_event(sim, actor, event_kind::limit_reached).reason =
            refusal::too_many_waypoints;
        return;
    } else {
        sim.actors.put(actor, waypoint{{.x = goal.x, .z = goal.z}});
    }
    walk.notice = most(notice, distance{});
    replan_route(sim, actor);
    if (actor.busy()) {
        on_walk_changed(sim, actor, false, {});
    }
}

WINDUP_API void run_route(simulation& sim, actor_record& actor) {
    constexpr distance close_enough = distance::from_mm(10);
    route& walk = sim.actors.edit<route>(actor);
    if (walk.due != walk.arrives) {
        walk.due = walk.arrives;
        walk.notice = {};
        emit_route_event(sim, actor, event_kind::approaching);
        return;
    }
    catch_up(sim, actor.id);
    const distance gap = length_of(on_ground(walk.goal) - on_ground(position_of(sim, actor.id)));
    const std::span<const waypoint> later = sim.actors.list<waypoint>(actor);
    if (gap <= close_enough && !later.empty()) {
        walk.goal = later.front().at;
        sim.actors.erase(actor, later.front());
        emit_route_event(sim, actor, event_kind::passed_waypoint);
    } else if (gap <= close_enough || gap + close_enough > walk.gap) {
        if (gap <= close_enough && walk.notice > distance{}) {
            emit_route_event(sim, actor, event_kind::approaching);
        }
        emit_route_event(sim, actor,
                         gap <= close_enough ? event_kind::arrived : event_kind::blocked);
        drop_route(sim, actor);
        actor.walk = {};
        on_walk_changed(sim, actor, true, {});
        return;
    }
    replan_route(sim, actor);
}

} // namespace windup::detail
