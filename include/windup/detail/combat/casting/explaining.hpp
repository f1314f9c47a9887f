#pragma once

// Finds the cause behind a refusal. Whether there is one is for readiness.hpp alone to say.

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

/// Names the longest lasting of the statuses in force that pass `test(status)`.
template <class Test>
void blame_status(const simulation& sim, const actor_record& actor, refusal_info& info, Test test) {
    instant latest = long_ago;
    for (const status_instance& held : sim.actors.statuses(actor)) {
        const bool is_in_force = !held.is_suppressed || info.reason == refusal::condition;
        if (is_in_force && held.ends > latest && test(sim.status_of(held))) {
            latest = held.ends;
            info.status = sim.status_of(held).def->id;
            info.wait = time_until(latest, sim.now);
        }
    }
}

inline void explain_cooldown(const simulation& sim, const actor_record& actor, const skill& used,
                             instant ready, refusal_info& info) {
    if (const status_instance* on = instance_of_toggle(sim, actor, used)) {
        info.status = sim.status_of(*on).def->id;
        return;
    }
    for (std::size_t i = 0; i < used.cooldown.groups.size(); ++i) {
        if (timer_end(sim.actors.cooldowns(actor), used.cooldown.groups[i].id.value,
                      timer_kind::group) == ready) {
            info.group = used.def->groups[i].key;
        }
    }
}

inline void explain_cost(const simulation& sim, const skill_use& use, instant ready,
                         refusal_info& info) {
    if (const item_def* item = item_spent_by(sim, use.actor, use.used);
        item != nullptr && count_of_item(sim, use.actor, *item) == 0) {
        info.resource = item->key;
        info.short_by = 1;
        return;
    }
    for (const resource_cost& cost : use.used.cost) {
        const std::uint32_t index = cost.key.index();
        const std::int32_t amount = modified_cost(sim, use, cost);
        if (can_pay_at(sim, use.actor, index, amount) == ready) {
            info.resource = cost.key.key();
            info.short_by = amount - (index == health_index ? use.actor.health - 1
                                                            : resource_of(sim, use.actor, index));
            return;
        }
    }
}

WINDUP_RARE WINDUP_API refusal_info explain_condition(const simulation& sim,
                                                      const actor_record& actor,
                                                      const skill& used) {
    const skill_def& def = *used.def;
    refusal_info info{.reason = refusal::condition, .condition = used.conditions.back()};
    if (const auto* missing = unmet_need(sim, actor, def)) {
        info.label = missing->key();
        info.condition = used.conditions[as_size(missing - def.needs.data())];
    } else if (has_any(sim, actor, def.blocked_by)) {
        const auto* blocker =
            first_where(def.blocked_by, [&](const reference<status_label>& label) {
                return !label.is_left_out() && stacks_of(sim, actor, label.index()) != 0;
            });
        const std::size_t place = blocker == nullptr ? 0 : as_size(blocker - def.blocked_by.data());
        info.label = def.blocked_by[place].key();
        info.condition = used.conditions[def.needs.size() + place];
        blame_status(sim, actor, info, [&](const status& kind) {
            return kind.labels.is_picked_by(def.blocked_by) &&
                   (blocker == nullptr || kind.labels.has(blocker->index()));
        });
    }
    return info;
}

inline void explain_reach(const simulation& sim, const skill_use& use, aim asked,
                          refusal_info& info) {
    const std::optional<position> to = spot_seen(sim, use.actor, asked);
    if (!to || use.used.target == target_mode::marker) {
        return;
    }
    const skill_def& def = *use.used.def;
    const position from = position_of(sim, use.actor.id);
    const distance gap = gap_to(sim, use.used, asked, from, *to);
    const distance by = info.reason == refusal::too_close
                            ? evaluate(sim, use, def.min_reach) - gap
                            : most(gap - reach_of(sim, use), most(to->y - from.y, from.y - to->y) -
                                                                 evaluate(sim, use, def.height));
    info.off_by = most(by, distance::from_mm(1));
}

WINDUP_RARE WINDUP_API refusal_info explain_press(const simulation& sim, const actor_record& actor,
                                                  const skill* pressed, aim wanted) {
    refusal_info info{validate_press(sim, actor, pressed)};
    if (info.reason != refusal::none) {
        info.short_by = info.reason == refusal::level ? pressed->level - actor.level : 0;
        return info;
    }
    const skill& used = stage_of(sim, actor, *pressed);
    const use_result result = validate_use(sim, actor, used, wanted);
    return result.reason == refusal::none ? info : explain_use(sim, actor, used, wanted, result);
}

WINDUP_RARE WINDUP_API refusal_info explain_use(const simulation& sim, const actor_record& actor,
                                                const skill& used, aim wanted, use_result result) {
    refusal_info info{.reason = result.reason, .wait = time_until(result.from, sim.now)};
    const aim asked = as_compelled(sim, actor, used, wanted);
    switch (info.reason) {
    case refusal::stunned:
        blame_status(sim, actor, info,
                     [](const status& kind) { return kind.tags.has(built_in_tag::stunned); });
        break;
    case refusal::compelled:
        blame_status(sim, actor, info,
                     [](const status& kind) { return steers(kind.def->compels); });
        break;
    case refusal::silenced:
        blame_status(sim, actor, info,
                     [&](const status& kind) { return blocks_skill(sim, actor, *kind.def, used); });
        break;
    case refusal::locked_out:
        info.school = used.def->school.key();
        break;
    case refusal::cooldown:
        explain_cooldown(sim, actor, used, result.from, info);
        break;
    case refusal::cost:
        explain_cost(sim, {actor, used, asked.actor()}, result.from, info);
        break;
    case refusal::condition:
        return explain_condition(sim, actor, used);
    case refusal::out_of_reach:
    case refusal::too_close:
        explain_reach(sim, {actor, used, asked.actor()}, asked, info);
        break;
    default:
        break;
    }
    return info;
}

} // namespace windup::detail
