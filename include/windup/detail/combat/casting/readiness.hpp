#pragma once

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/modifier_total.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

WINDUP_HOT_API refusal validate_press(const simulation& sim, const actor_record& actor,
                                      const skill* pressed) {
    if (pressed == nullptr) {
        return refusal::unknown_skill;
    }
    if (!actor.alive()) {
        return refusal::dead;
    }
    if (actor.level < pressed->level) {
        return refusal::level;
    }
    if (!pressed->pressable) {
        return refusal::unusable;
    }
    return rank_of(sim, actor, *pressed) == 0 ? refusal::not_learned : refusal::none;
}

/// What the actor's statuses and lockouts forbid.
WINDUP_INLINE use_result validate_state(const simulation& sim, const actor_record& actor,
                                        const skill& used) {
    if (actor.has_tag(built_in_tag::stunned) && !used.def->while_stunned) {
        return {refusal::stunned};
    }
    if (actor.summary.is_steered && !used.def->while_stunned) {
        return {refusal::compelled};
    }
    if (is_silenced(sim, actor, used)) {
        return {refusal::silenced};
    }
    const auto* locked = sim.actors.entry<lockout>(actor, used.school);
    if (locked != nullptr && sim.now < locked->until) {
        return {refusal::locked_out, locked->until};
    }
    if (used.is_toggle && instance_of_toggle(sim, actor, used) != nullptr) {
        return {refusal::cooldown};
    }
    return {refusal::none, locked == nullptr ? long_ago : locked->until};
}

WINDUP_API const reference<status_label>*
unmet_need(const simulation& sim, const actor_record& actor, const skill_def& def) {
    return first_where(def.needs, [&](const reference<status_label>& label) {
        return (stacks_of(sim, actor, label.index()) != 0) == label.is_left_out();
    });
}

/// All else has allowed it `since` then.
WINDUP_APART inline use_result validate_conditions(const simulation& sim, const actor_record& actor,
                                                   const skill& used, actor_id target,
                                                   instant since) {
    const skill_def& def = *used.def;
    if (unmet_need(sim, actor, def) != nullptr || has_any(sim, actor, def.blocked_by) ||
        (def.when && evaluate(sim, *def.when, press_context(sim, actor, used, target)) == 0)) {
        return {refusal::condition, used.has_timed_if ? poll_after(sim.now) : never};
    }
    return {refusal::none, used.has_timed_if ? sim.now : since};
}

WINDUP_HOT_API use_result validate_use(const simulation& sim, const actor_record& actor,
                                       const skill& used, const aim& wanted, bool would_stop) {
    const aim asked = as_compelled(sim, actor, used, wanted);
    const use_result state = validate_state(sim, actor, used);
    if (state.reason != refusal::none) {
        return state;
    }
    if (!would_stop && is_refused_for_walking(sim, {actor, used, asked.actor()})) {
        return {refusal::moving};
    }
    const instant cooled = ready_time(sim, actor, used);
    if (cooled > sim.now) {
        return {refusal::cooldown, cooled};
    }
    const instant afforded = affordable_at(sim, {actor, used, asked.actor()});
    if (afforded > sim.now) {
        return {refusal::cost, afforded};
    }
    if (const refusal reason = validate_aim(sim, actor, used, asked); reason != refusal::none) {
        return {reason};
    }
    const instant since = most(state.from, most(cooled, afforded));
    return used.has_conditions ? validate_conditions(sim, actor, used, asked.actor(), since)
                               : use_result{refusal::none, since};
}

WINDUP_API instant repeat_time(const simulation& sim, const actor_record& actor,
                               const skill& pressed) {
    return timer_end(sim.actors.cooldowns(actor), skill_for_key(sim, actor, pressed).id.value,
                     timer_kind::hold_repeat);
}

WINDUP_API use_result validate_held(const simulation& sim, const actor_record& actor) {
    const skill& held = sim.skill_at(actor.held);
    if (const refusal reason = validate_press(sim, actor, &held); reason != refusal::none) {
        return {reason};
    }
    const instant repeat = repeat_time(sim, actor, held);
    if (repeat > sim.now) {
        return {refusal::cooldown, repeat};
    }
    use_result result = validate_use(sim, actor, stage_of(sim, actor, held), actor.held_aim);
    result.from = result.reason == refusal::none ? most(result.from, repeat)
                                                 : retry_time(sim, actor, held, result.from);
    // No timer can say when a formula will allow it.
    if ((result.reason == refusal::cost &&
         (stage_of(sim, actor, held).has_own_terms || sim.tables().has_live_modifiers)) ||
        (result.reason == refusal::condition && sim.tables().has_live_modifiers)) {
        result.from = least(result.from, latest_check(sim.now) + check_timers::every);
    }
    if (result.reason != refusal::none && actor.summary.swaps && sim.tables().has_timed_swaps) {
        result.from = least(result.from, poll_after(sim.now));
    }
    return result;
}

WINDUP_HOT_API instant date_of(const simulation& sim, const actor_record& actor, const skill& used,
                               instant allowed_from, duration late) {
    if (late == duration{}) {
        return sim.now;
    }
    const instant still = used.moving == moving_mode::cancels ? actor.still_since : long_ago;
    return most(most(sim.now - late, allowed_from), most(actor.able_since, still));
}

} // namespace windup::detail
