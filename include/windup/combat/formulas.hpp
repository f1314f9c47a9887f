#pragma once

#include <windup/combat/motion.hpp>

namespace windup::detail {

template <class Arena>
fixed read_actor(const Arena& arena, const formula_step& step, const cause& why) {
    const actor_record* actor =
        arena.actors.find(step.who == party::source ? why.source : why.struck);
    if (actor == nullptr) {
        return 0;
    }
    switch (step.op) {
    case formula_op::health_of:
        return actor->health;
    case formula_op::level_of:
        return actor->level;
    case formula_op::attribute_of:
        return attribute_of(arena, *actor, step.index, arena.content.find(why.line.skill));
    case formula_op::resource_of:
        return resource_of(arena, *actor, step.index);
    case formula_op::stacks_of:
        return stacks_of(arena, *actor, step.index);
    default:
        return arena.actors.find(why.source) == nullptr
                   ? fixed{}
                   : fixed{square_root(squared(between(arena, why.source, why.struck)))} / 1'000;
    }
}

/// Whatever is asked of someone who is not there is 0.
template <class Arena>
WINDUP_APART fixed read_variable(const Arena& arena, const formula_step& step, const cause& why) {
    switch (step.op) {
    case formula_op::level:
        return why.level;
    case formula_op::rank:
        return why.rank;
    case formula_op::stacks:
        return why.stacks;
    case formula_op::value:
        return why.value;
    case formula_op::charge:
        return why.charge;
    case formula_op::order:
        return why.order;
    case formula_op::event_amount:
        return why.event_amount;
    case formula_op::event_critical:
        return truth(why.event_critical);
    case formula_op::event_periodic:
        return truth(why.event_periodic);
    case formula_op::event_expired:
        return truth(why.event_expired);
    case formula_op::proficiency: {
        const actor_record* source = arena.actors.find(why.source);
        const skill* used = arena.content.find(why.line.skill);
        return source == nullptr || used == nullptr ? 0 : proficiency_of(arena, *source, *used);
    }
    case formula_op::last_amount:
        return why.last_amount;
    case formula_op::last_critical:
        return truth(why.last_critical);
    default:
        return read_actor(arena, step, why);
    }
}

template <class Arena>
WINDUP_INLINE fixed evaluate(const Arena& arena, const formula& amount, const cause& why) {
    return amount.evaluate(
        why.rank, [&](const formula_step& step) { return read_variable(arena, step, why); });
}

/// Rounded half up, and from 0 to the limit.
template <class Arena>
std::int32_t evaluate_count(const Arena& arena, const formula& amount, const cause& why,
                            std::int32_t limit = limits::amount) {
    return static_cast<std::int32_t>(
        clamped<std::int64_t>(evaluate(arena, amount, why).rounded(), 0, limit));
}

/// For anything with `when` and `chance`.
template <class Arena, class Terms>
WINDUP_INLINE bool comes_off(const Arena& arena, const Terms& terms, const cause& why) {
    constexpr std::uint64_t own_roll = UINT64_MAX;
    return (!terms.when || evaluate(arena, *terms.when, why) != 0) &&
           (!terms.chance || (!arena.is_guessing() && arena.dice_for(why.line).roll(own_roll) <
                                                          evaluate(arena, *terms.chance, why)));
}

} // namespace windup::detail
