#pragma once

#include <windup/combat/schedule.hpp>

namespace windup::detail {

template <class Arena>
WINDUP_INLINE void prefetch_body(const Arena& arena, std::uint32_t slot) {
    if constexpr (requires { arena.space.prefetch(slot); }) {
        arena.space.prefetch(slot);
    }
}

/// In millionths of a metre a second: 0 while dead or held in place.
inline std::int64_t allowed_speed(const actor_record& actor) {
    return actor.planted || !actor.alive() ? 0 : actor.speed;
}

WINDUP_INLINE velocity velocity_of(const actor_record& actor) {
    const flat pm_per_s = in_millionths(actor.walk) * allowed_speed(actor);
    return {static_cast<std::int32_t>(pm_per_s.x / fixed::scale),
            static_cast<std::int32_t>(pm_per_s.z / fixed::scale)};
}

/// Derives the velocity again, after a change to anything that it depends on.
template <class Arena>
void refresh_motion(Arena& arena, actor_record& actor) {
    const velocity moving = velocity_of(actor);
    const bool in_motion = moving != velocity{};
    if (!in_motion && !actor.in_motion) {
        return;
    }
    if (in_motion) {
        actor.facing = facing::along(actor.walk);
    }
    arena.movers = arena.movers + (in_motion ? 1U : 0U) - (actor.in_motion ? 1U : 0U);
    actor.in_motion = in_motion;
    arena.space.set_velocity(actor.id, moving, arena.now);
    if (!arena.watchers.empty()) {
        wake_watchers(arena, actor.id);
    }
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

template <class Arena>
void push_away(Arena& arena, const actor_record& victim, distance length, const cause& why) {
    if (arena.actors.find(why.source) == nullptr) {
        return;
    }
    arena.space.catch_up(victim.id, arena.now);
    const flat by = with_length(between(arena, why.source, victim.id), length.mm());
    if (by != flat{}) {
        arena.space.push(victim.id, to_offset(by), arena.now);
        arena.emit(event_kind::pushed, victim.id, why.line, why.source);
        wake_watchers(arena, victim.id);
    }
}

} // namespace windup::detail
