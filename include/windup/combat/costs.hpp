#pragma once

#include <windup/combat/watching.hpp>

// What a skill costs one actor, at its rank and with its modifiers.

namespace windup::detail {

/// Whether the rules beyond those of a plain cast could matter.
WINDUP_INLINE bool needs_plan(const actor_record& actor, const skill& used) {
    return !used.inner.plain || actor.has_extras;
}

inline duration tuned_time(const arena_base& arena, const actor_record& actor,
                           built_in::attribute which, duration written, const skill& used) {
    const fixed ms =
        modified(arena, actor, which, fixed::from_millionths(written.us() * 1'000), &used);
    const duration time = duration::from_us(mul_div(ms.millionths(), 1, 1'000, rounding::up));
    return clamped(time, duration{}, limits::longest_time);
}

/// At the actor's rank, before modifiers.
inline duration written_cooldown(const arena_base& arena, const actor_record& actor,
                                 const skill& owner) {
    return owner.def->cooldown.at(rank_of(arena, actor, owner));
}

/// The skill's charges as this actor has them. It leaves out the groups.
inline cooldown_spec tuned_cooldown(const arena_base& arena, const actor_record& actor,
                                    const skill& used) {
    const skill& owner = arena.skill_at(used.inner.cooldown_owner);
    const duration written = written_cooldown(arena, actor, owner);
    return {owner.id, tuned_time(arena, actor, built_in::skill_cooldown_ms, written, owner),
            used.cooldown.charges, used.cooldown.haste};
}

inline std::int32_t tuned_cost(const arena_base& arena, const actor_record& actor,
                               const skill& used, const resource_cost& cost) {
    if (!actor.has_extras) {
        return cost.value.at(1);
    }
    const fixed amount = modified(arena, actor, built_in::skill_cost,
                                  cost.value.at(rank_of(arena, actor, used)), &used);
    return static_cast<std::int32_t>(clamped<std::int64_t>(amount.rounded(), 0, INT32_MAX));
}

/// The first instant at which the actor can pay for the skill. It may be past, or `never`.
WINDUP_INLINE instant affordable_at(const arena_base& arena, const actor_record& actor,
                                    const skill& used) {
    instant ready = long_ago;
    for (const resource_cost& cost : used.cost) {
        const std::uint32_t index = cost.key.index();
        ready = most(
            ready, arena.actors.resources(actor)[index].affords_at(
                       arena.tables().def.resources[index], tuned_cost(arena, actor, used, cost)));
    }
    return ready;
}

inline void change_resource(arena_base& arena, const actor_record& actor, std::uint32_t index,
                            std::int64_t by, instant as_of) {
    arena.actors.resources(actor)[index].change(arena.tables().def.resources[index], by, as_of);
}

WINDUP_APART inline void spend_tuned_charge(arena_base& arena, actor_record& actor,
                                            const skill& used, instant as_of) {
    const cooldown_spec spec = tuned_cooldown(arena, actor, used);
    if (used.def->toggle) {
        reserve_charge(arena.actors.edit_cooldowns(actor), spec, as_of, actor.cooldown_rate);
    } else {
        spend_charge(arena.actors.edit_cooldowns(actor), spec, as_of, actor.cooldown_rate);
    }
}

/// Pays the cost and spends the charge. If it cannot pay, it changes nothing and returns false.
WINDUP_INLINE bool commit(arena_base& arena, actor_record& actor, const skill& used,
                          instant as_of) {
    // A skill used beside this cast may have taken the last of their shared charges.
    if (affordable_at(arena, actor, used) > as_of ||
        (actor.has_extras && charges_left(arena.actors.cooldowns(actor), used.cooldown, as_of,
                                          actor.cooldown_rate) == 0)) {
        return false;
    }
    for (const resource_cost& cost : used.cost) {
        change_resource(arena, actor, cost.key.index(), -tuned_cost(arena, actor, used, cost),
                        as_of);
    }
    if (needs_plan(actor, used)) {
        spend_tuned_charge(arena, actor, used, as_of);
    } else {
        spend_charge(arena.actors.edit_cooldowns(actor), used.cooldown, as_of, actor.cooldown_rate);
    }
    return true;
}

/// Starts the cooldown that a toggle's commit held back.
inline void release_toggle(arena_base& arena, actor_record& actor, const skill& used) {
    release_charge(arena.actors.edit_cooldowns(actor), tuned_cooldown(arena, actor, used),
                   arena.now, actor.cooldown_rate);
    enable(arena, actor);
}

} // namespace windup::detail
