#pragma once

// What a skill costs one actor, at its rank and with its modifiers.

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/modifier_total.hpp>
#include <windup/detail/combat/stats/stats.hpp>

namespace windup::detail {

WINDUP_HOT_API duration modified_time(const simulation& sim, const actor_record& actor,
                                      built_in::attribute which, duration written,
                                      const skill& used) {
    if (!is_modified(actor, which)) {
        return written;
    }
    const fixed ms =
        with_modifiers(sim, actor, which, fixed::from_millionths(written.us() * 1'000), &used);
    const duration time = duration::from_us(mul_div(ms.millionths(), 1, 1'000, rounding::up));
    return clamped(time, duration{}, limits::longest_time);
}

WINDUP_HOT_API duration written_cooldown(const simulation& sim, const actor_record& actor,
                                         const skill& owner) {
    return evaluate(sim, {actor, owner}, owner.def->cooldown);
}

/// All of an actor's cooldowns run at one rate, so a rate for chosen skills changes their length.
WINDUP_APART inline duration at_own_rate(const simulation& sim, const actor_record& actor,
                                         const skill& owner, duration length) {
    const fixed base = base_of(sim, actor, built_in::cooldown_rate);
    const auto rate_for = [&](const skill* used) {
        return per_us(
            to_rate(total_for({sim, actor, used, sim.now}, built_in::cooldown_rate, base, false)
                        .applied_to(base)));
    };
    const std::int64_t usual = rate_for(nullptr);
    return usual == 0 || owner.cooldown.haste == haste_mode::none
               ? length
               : least(duration::from_us(mul_div(length.us(), usual,
                                                 most<std::int64_t>(rate_for(&owner), 1),
                                                 rounding::up)),
                       limits::longest_time);
}

WINDUP_HOT_API cooldown_spec modified_cooldown(const simulation& sim, const actor_record& actor,
                                               const skill& used) {
    const skill& owner = sim.skill_at(used.cooldown_owner);
    const duration length = modified_time(sim, actor, built_in::skill_cooldown_ms,
                                          written_cooldown(sim, actor, owner), owner);
    return {owner.id,
            is_picked(actor, built_in::cooldown_rate) ? at_own_rate(sim, actor, owner, length)
                                                      : length,
            most_charges(sim, actor, used), used.cooldown.haste};
}

WINDUP_API std::int32_t modified_cost(const simulation& sim, const skill_use& use,
                                      const resource_cost& cost) {
    const std::int32_t written = evaluate(sim, use, cost.value);
    const fixed amount = with_modifiers(sim, use.actor, built_in::skill_cost, written,
                                        {&use.used, no_index, cost.key.index()});
    return static_cast<std::int32_t>(clamped<std::int64_t>(amount.rounded(), 0, INT32_MAX));
}

WINDUP_HOT_API rate cast_rate_of(const simulation& sim, const actor_record& actor,
                                 const skill& used) {
    return or_normal(to_rate(attribute_of(sim, actor, built_in::cast_rate, &used)));
}

WINDUP_API duration cast_length_of(const simulation& sim, const actor_record& actor,
                                   const skill& used) {
    const duration written = evaluate(sim, {actor, used}, used.def->cast);
    return hastened(modified_time(sim, actor, built_in::skill_cast_ms, written, used),
                    cast_rate_of(sim, actor, used));
}

WINDUP_RARE inline bool lacks_item(const simulation& sim, const actor_record& actor,
                                   const skill& used) {
    const item_def* item = item_spent_by(sim, actor, used);
    return item != nullptr && count_of_item(sim, actor, *item) == 0;
}

WINDUP_APART inline instant costs_met_at(const simulation& sim, const skill_use& use) {
    if (use.used.may_spend_item && lacks_item(sim, use.actor, use.used)) {
        return never;
    }
    instant ready = long_ago;
    for (const resource_cost& cost : use.used.cost) {
        ready = most(ready,
                     can_pay_at(sim, use.actor, cost.key.index(), modified_cost(sim, use, cost)));
    }
    return ready;
}

WINDUP_HOT_API instant affordable_at(const simulation& sim, const skill_use& use) {
    return use.used.has_costs ? costs_met_at(sim, use) : long_ago;
}

WINDUP_APART inline void pay_costs(simulation& sim, actor_record& actor, const skill_use& use,
                                   const causal_path& cast, instant as_of) {
    for (const resource_cost& cost : use.used.cost) {
        const std::int32_t amount = modified_cost(sim, use, cost);
        pay_cost(sim, actor, cost.key.index(), amount, as_of);
        if (sim.tables().reads_paid) {
            put_value(sim.sources.values,
                      {root_of(cast), value_key("paid", cost.key.key()), amount});
        }
    }
    if (const item_def* item =
            use.used.may_spend_item ? item_spent_by(sim, actor, use.used) : nullptr) {
        set_count(sim, actor, *item, count_of_item(sim, actor, *item) - 1, cast.branch(UINT64_MAX));
    }
}

WINDUP_API bool commit_cast(simulation& sim, actor_record& actor, const skill& used,
                            actor_id target, const causal_path& path, instant as_of) {
    const skill_use use{actor, used, target};
    // A skill used beside this cast may have taken the last of their shared charges.
    if (affordable_at(sim, use) > as_of || charges_in_hand(sim, actor, used, as_of) == 0) {
        return false;
    }
    const cooldown_spec spec = modified_cooldown(sim, actor, used);
    if (used.has_costs) {
        pay_costs(sim, actor, use, path, as_of);
    }
    if (used.is_toggle) {
        reserve_charge(sim.actors.edit_cooldowns(actor), spec, as_of, actor.cooldown_rate);
    } else {
        spend_charge(sim.actors.edit_cooldowns(actor), spec, as_of, actor.cooldown_rate);
    }
    return true;
}

WINDUP_API void release_toggle(simulation& sim, actor_record& actor, const skill& used) {
    release_charge(sim.actors.edit_cooldowns(actor), modified_cooldown(sim, actor, used), sim.now,
                   actor.cooldown_rate);
    mark_able_now(sim, actor);
}

} // namespace windup::detail
