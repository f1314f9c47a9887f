#pragma once

#include <windup/combat/prefetching.hpp>
#include <windup/combat/watching.hpp>

namespace windup::detail {

/// How long a distance takes at a speed in metres a second, which is above 0.
constexpr duration time_to_cover(distance length, fixed speed) {
    return duration::from_us(mul_div(length.mm(), 1'000'000'000, speed.millionths(), rounding::up));
}

inline distance length_of(flat mm) {
    return distance::from_mm(square_root(squared(mm)));
}

/// The time is above 0.
constexpr velocity velocity_over(flat mm, duration time) {
    const flat um_per_s = mul_div(mm, 1'000'000'000, time.us());
    return {static_cast<std::int32_t>(clamped<std::int64_t>(um_per_s.x, -INT32_MAX, INT32_MAX)),
            static_cast<std::int32_t>(clamped<std::int64_t>(um_per_s.z, -INT32_MAX, INT32_MAX))};
}

/// In millionths of a metre a second: 0 while it may not walk.
inline std::int64_t allowed_speed(const actor_record& actor) {
    return actor.planted || actor.stuck || !actor.alive() ? 0 : actor.speed;
}

WINDUP_INLINE velocity walking_velocity(const actor_record& actor) {
    const flat pm_per_s = in_millionths(actor.walk) * allowed_speed(actor);
    return {static_cast<std::int32_t>(pm_per_s.x / fixed::scale),
            static_cast<std::int32_t>(pm_per_s.z / fixed::scale)};
}

inline velocity velocity_of(const arena_base& arena, const actor_record& actor) {
    if (actor.has_extras) {
        const extra_record& extra = arena.actors.extras[actor];
        if (extra.forced.until != never || extra.route.active) {
            return extra.forced.until != never ? extra.forced.moving : extra.route.moving;
        }
    }
    return walking_velocity(actor);
}

inline bool is_broken_by(break_cause act, const arena_base& arena, const actor_record& actor,
                         const status_instance& held) {
    const status& kind = arena.status_of(held);
    return kind.breaks.has(act) && !held.passive && !has_any(arena, actor, kind.def->unless);
}

/// They end by their timer, at this same instant, so that no effect runs inside a change of motion.
WINDUP_APART inline void break_on_move(arena_base& arena, const actor_record& actor) {
    if (!arena.actors.extras.summary(actor).breaks.has(break_cause::move)) {
        return;
    }
    for (status_instance& held : arena.actors.extras.statuses(actor)) {
        if (is_broken_by(break_cause::move, arena, actor, held)) {
            held.broken = true;
            held.ends = arena.now;
        }
    }
    reschedule_statuses(arena, actor);
}

/// Works out the velocity that ends exactly on the waypoint, if the actor's speed has changed.
template <class Arena>
WINDUP_APART void plan_route(Arena& arena, actor_record& actor) {
    route& walk = arena.actors.extras[actor].route;
    const auto speed =
        static_cast<std::int32_t>(arena.actors.extras.is_shoved(actor) ? 0 : allowed_speed(actor));
    if (!walk.active || std::exchange(walk.speed, speed) == speed) {
        return;
    }
    arena.space.catch_up(actor.id, arena.now);
    const position from = arena.space.position_of(actor.id);
    const flat way = on_ground(walk.goal) - on_ground(from);
    // Rounded up, so that short legs gain nothing.
    walk.gap = way == flat{} ? distance{} : distance::from_mm(square_root(squared(way) - 1) + 1);
    actor.walk = direction::between(from, walk.goal);
    walk.moving = {};
    walk.due = walk.arrives = way == flat{} ? arena.now : never;
    if (speed != 0 && way != flat{}) {
        const duration time = time_to_cover(walk.gap, fixed::from_millionths(speed));
        walk.moving = velocity_over(way, time);
        walk.due = walk.arrives = arena.now + time;
        if (walk.notice > distance{} && arena.actors.extras.notes(actor, topic::waypoint).empty()) {
            walk.due = arena.now + time_to_cover(most(walk.gap - walk.notice, distance{}),
                                                 fixed::from_millionths(speed));
        }
    }
    reschedule_motion(arena, actor);
}

/// The actor has extras. The caller reschedules.
inline void clear_route(arena_base& arena, const actor_record& actor) {
    route& walk = arena.actors.extras[actor].route;
    walk = {.events = walk.events};
    arena.actors.extras.erase_notes(actor, topic::waypoint);
}

/// The caller derives the velocity again.
WINDUP_APART inline void drop_route(arena_base& arena, const actor_record& actor) {
    if (actor.has_extras && arena.actors.extras[actor].route.active) {
        clear_route(arena, actor);
        reschedule_motion(arena, actor);
    }
}

template <class Arena>
WINDUP_INLINE void set_motion(Arena& arena, actor_record& actor, velocity moving, bool by_walking) {
    const bool in_motion = moving != velocity{};
    if (!in_motion && !actor.in_motion) {
        return;
    }
    if (in_motion && by_walking) {
        actor.facing = facing::along(actor.walk);
    }
    arena.movers = arena.movers + (in_motion ? 1U : 0U) - (actor.in_motion ? 1U : 0U);
    actor.in_motion = in_motion;
    arena.space.set_velocity(actor.id, moving, arena.now);
    wake_watchers(arena, actor.id);
}

/// Derives the velocity again, after a change to anything that it depends on.
template <class Arena>
WINDUP_APART void refresh_motion(Arena& arena, actor_record& actor) {
    if (actor.has_extras) {
        plan_route(arena, actor);
    }
    const bool by_walking = !arena.actors.extras.is_shoved(actor);
    set_motion(arena, actor, velocity_of(arena, actor), by_walking);
    if (actor.in_motion && by_walking) {
        break_on_move(arena, actor);
    }
}

/// The same, with a short cut for the busiest callers.
template <class Arena>
WINDUP_INLINE void update_motion(Arena& arena, actor_record& actor) {
    if (actor.has_extras) [[unlikely]] {
        refresh_motion(arena, actor);
    } else {
        set_motion(arena, actor, walking_velocity(actor), true);
    }
}

/// The actor has been put somewhere else at once, or its route has changed.
template <class Arena>
void follow_jump(Arena& arena, actor_record& actor) {
    if (actor.has_extras && arena.actors.extras[actor].route.active) {
        arena.actors.extras[actor].route.speed = -1;
        refresh_motion(arena, actor);
    }
    wake_watchers(arena, actor.id);
}

/// From one actor to another, in millimetres, as they were last moved.
template <class Arena>
WINDUP_INLINE flat between(const Arena& arena, actor_id from, actor_id to) {
    return on_ground(arena.space.position_of(to)) - on_ground(arena.space.position_of(from));
}

inline void face(actor_record& actor, flat way) {
    if (way != flat{}) {
        actor.facing = facing::along(way);
    }
}

/// Ends a push, pull or dash that takes time, where the actor is now.
template <class Arena>
void end_shove(Arena& arena, actor_record& actor) {
    if (arena.actors.extras.is_shoved(actor)) {
        shove& forced = arena.actors.extras[actor].forced;
        forced = {.count = forced.count + (arena.now < forced.until ? 1U : 0U)};

        refresh_motion(arena, actor);
        reschedule_motion(arena, actor);
    }
}

} // namespace windup::detail
