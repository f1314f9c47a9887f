#pragma once

#include <windup/combat/health.hpp>

// What each effect does to a living actor: one `perform` overload for each.

namespace windup::detail {

template <class Action>
fixed amount_at_level(const Action& action, std::int32_t level) {
    return action.amount +
           fixed::from_millionths(saturating_product(action.per_level.millionths(), level - 1));
}

template <class Arena>
void perform(Arena& arena, const damage& action, actor_record& struck, const cause& why) {
    hurt(arena, struck, amount_at_level(action, why.level), why);
}

template <class Arena>
void perform(Arena& arena, const heal& action, actor_record& struck, const cause& why) {
    restore_health(arena, struck, amount_at_level(action, why.level), why);
}

template <class Arena>
void perform(Arena& arena, const push& action, actor_record& struck, const cause& why) {
    push_away(arena, struck, action.distance, why);
}

template <class Arena>
void perform(Arena& arena, const interrupt& /*action*/, actor_record& struck,
             const cause& /*why*/) {
    interrupt_cast(arena, struck);
}

template <class Arena>
void perform(Arena& arena, const reduce_cooldown& action, actor_record& struck,
             const cause& /*why*/) {
    reduce_charges(arena.actors.edit_cooldowns(struck),
                   arena.skill_at(action.skill.index()).cooldown, action.by, arena.now,
                   struck.cooldown_rate);
    enable(arena, struck);
}

template <class Arena>
void perform(Arena& arena, const reset_cooldown& action, actor_record& struck,
             const cause& /*why*/) {
    reset_timer(arena.actors.edit_cooldowns(struck),
                arena.skill_at(action.skill.index()).cooldown.id.value, timer_kind::live,
                arena.now);
    enable(arena, struck);
}

/// Gives the effects in the order written. The dead get none.
template <class Arena>
void give_effects(Arena& arena, std::span<const effect> effects, actor_record& struck,
                  const cause& why) {
    const cause on_struck = why.branch(struck.id.value);
    for (std::size_t i = 0; i < effects.size() && struck.alive(); ++i) {
        std::visit([&](const auto& action) { perform(arena, action, struck, on_struck.branch(i)); },
                   effects[i].what);
    }
}

} // namespace windup::detail
