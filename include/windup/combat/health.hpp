#pragma once

#include <windup/combat/cast_end.hpp>

namespace windup::detail {

template <class Arena>
void hurt(Arena& arena, actor_record& victim, fixed amount, const cause& why) {
    const std::int64_t dealt =
        arena.rules.damage(blow{why.source, victim.id, why.line.skill, amount});
    const auto lost = static_cast<std::int32_t>(clamped<std::int64_t>(dealt, 0, victim.health));
    victim.health -= lost;
    arena.emit(event_kind::damaged, victim.id, why.line, why.source).amount = lost;
    if (!victim.alive()) {
        arena.emit(event_kind::died, victim.id, why.line, why.source);
        let_go(arena, victim);
    }
}

inline void restore_health(arena_base& arena, actor_record& patient, fixed amount,
                           const cause& why) {
    const auto gained = static_cast<std::int32_t>(
        clamped<std::int64_t>(amount.rounded(), 0, patient.max_health - patient.health));
    patient.health += gained;
    arena.emit(event_kind::healed, patient.id, why.line, why.source).amount = gained;
}

inline void revive(arena_base& arena, actor_record& actor, const lineage& line) {
    actor.health = actor.max_health;
    arena.emit(event_kind::revived, actor.id, line).amount = actor.health;
    enable(arena, actor);
    wake_watchers(arena, actor.id);
}

} // namespace windup::detail
