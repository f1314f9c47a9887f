#pragma once

#include <windup/combat/cast_end.hpp>

// Walks to a place. They end on a timer of their own, so no step can overshoot.

namespace windup::detail {

/// What walking, or ceasing to, means for a cast and a held skill. `actor.walk` is set already.
template <class Arena>
WINDUP_INLINE void follow_walk(Arena& arena, actor_record& actor, bool stops, duration late) {
    if (stops) {
        arena.actors.cold(actor).still_since = arena.now - late;
        wake(arena, actor);
    }
    if (actor.planted) {
        return;
    }
    if (actor.busy() && arena.skill_at(actor.casting).moving == moving_mode::cancels &&
        actor.walking()) {
        interrupt_cast(arena, actor);
    }
    update_motion(arena, actor);
}

inline event& tell_of_route(arena_base& arena, const actor_record& actor, event_kind kind) {
    return arena.emit(
        kind, actor.id,
        lineage::of_cast(actor.id, 0, {}).branch(++arena.actors.extras[actor].route.events));
}

/// Starts a route, or with `appended` adds to the one under way.
template <class Arena>
void walk_to(Arena& arena, actor_record& actor, position goal, distance notice, bool appended) {
    route& walk = arena.actors.extras_for(actor).route;
    const std::span<const note> later = arena.actors.extras.notes(actor, topic::waypoint);
    if (!appended || !walk.active) {
        clear_route(arena, actor);
        walk.goal = goal;
        walk.active = true;
    } else if (later.size() + 1 >= limits::waypoints) {
        tell_of_route(arena, actor, event_kind::limit_reached).reason = refusal::too_many_waypoints;
        return;
    } else {
        const note_key key{topic::waypoint, 0, later.empty() ? 0 : later.back().key.subject + 1};
        arena.actors.extras.write_note(actor,
                                       {key, goal.x.mm(), static_cast<std::int32_t>(goal.z.mm())});
    }
    walk.notice = most(notice, distance{});
    follow_jump(arena, actor);
    follow_walk(arena, actor, false, {});
}

/// The route's timer is due.
template <class Arena>
void run_route(Arena& arena, actor_record& actor) {
    constexpr distance close_enough = distance::from_mm(10);
    route& walk = arena.actors.extras[actor].route;
    if (walk.due != walk.arrives) {
        walk.due = walk.arrives;
        walk.notice = {};
        tell_of_route(arena, actor, event_kind::approaching);
        return;
    }
    arena.space.catch_up(actor.id, arena.now);
    const distance gap =
        length_of(on_ground(walk.goal) - on_ground(arena.space.position_of(actor.id)));
    const std::span<const note> later = arena.actors.extras.notes(actor, topic::waypoint);
    if (gap <= close_enough && !later.empty()) {
        walk.goal = at_height(kept_in_world({later.front().value, later.front().count}), {});
        arena.actors.extras.erase_note(actor, later.front().key);
        tell_of_route(arena, actor, event_kind::passed_waypoint);
    } else if (gap <= close_enough || gap + close_enough > walk.gap) {
        if (gap <= close_enough && walk.notice > distance{}) {
            tell_of_route(arena, actor, event_kind::approaching);
        }
        tell_of_route(arena, actor,
                      gap <= close_enough ? event_kind::arrived : event_kind::blocked);
        drop_route(arena, actor);
        actor.walk = {};
        follow_walk(arena, actor, true, {});
        return;
    }
    follow_jump(arena, actor);
}

} // namespace windup::detail
