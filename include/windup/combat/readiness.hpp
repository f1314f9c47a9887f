#pragma once

#include <windup/combat/derive.hpp>
#include <windup/combat/formulas.hpp>
#include <windup/combat/targeting.hpp>

namespace windup::detail {

/// The reasons for which a press is refused even during a cast. `note_press` skips this, so a skill
/// that could be refused here must not be quiet.
WINDUP_INLINE refusal judge_at_once(const arena_base& arena, const actor_record& actor,
                                    const skill& used) {
    if (!actor.alive()) {
        return refusal::dead;
    }
    if (actor.level < used.level) {
        return refusal::level;
    }
    if (!needs_plan(actor, used)) {
        return refusal::none;
    }
    if (!used.pressable) {
        return refusal::unusable;
    }
    return rank_of(arena, actor, used) == 0 ? refusal::not_learned : refusal::none;
}

inline refusal judge_at_once(const arena_base& arena, const actor_record& actor,
                             std::uint32_t skill_index) {
    return skill_index == no_index ? refusal::unknown_skill
                                   : judge_at_once(arena, actor, arena.skill_at(skill_index));
}

struct verdict {
    refusal reason = refusal::none;
    /// With no reason, since when its timers and cost have allowed it. With one, when time alone
    /// lifts it.
    instant from = never;
};

/// What the actor's statuses and lockouts forbid.
WINDUP_APART inline verdict judge_state(const arena_base& arena, const actor_record& actor,
                                        const skill& used) {
    if (has_tag(arena, actor, built_in_tag::stunned) && !used.def->while_stunned) {
        return {refusal::stunned};
    }
    if (is_silenced(arena, actor, used)) {
        return {refusal::silenced};
    }
    const note* lockout =
        arena.actors.extras.find_note(actor, {topic::lockout, 0, used.inner.school});
    if (lockout != nullptr && arena.now < lockout->until()) {
        return {refusal::locked_out, lockout->until()};
    }
    if (used.def->toggle && first_instance(arena, actor, used.def->toggle.index()) != nullptr) {
        return {refusal::cooldown};
    }
    return {refusal::none, lockout == nullptr ? long_ago : lockout->until()};
}

template <class Arena>
WINDUP_APART bool meets_conditions(const Arena& arena, const actor_record& actor, const skill& used,
                                   aim asked) {
    const skill_def& def = *used.def;
    const auto lacks = [&](const reference<status_label>& label) {
        return stacks_of(arena, actor, label.index()) == 0;
    };
    if (any_is(def.needs, lacks) || has_any(arena, actor, def.blocked_by)) {
        return false;
    }
    cause why = cause_from(actor, {.skill = used.id});
    why.rank = rank_of(arena, actor, used);
    const bool on_self =
        used.target == target_mode::self || (used.target == target_mode::ally && !asked.actor());
    why.struck = on_self ? actor.id : asked.actor();
    return !def.when || evaluate(arena, *def.when, why) != 0;
}

/// Whether the actor could start the skill now, if it were free.
/// `Plain` promises that it needs no plan.
template <bool Plain = false, class Arena>
WINDUP_INLINE verdict judge(const Arena& arena, const actor_record& actor, const skill& used,
                            const aim& asked) {
    const verdict state = !Plain && actor.has_extras ? judge_state(arena, actor, used)
                                                     : verdict{refusal::none, long_ago};
    if (state.reason != refusal::none) {
        return state;
    }
    if (used.moving == moving_mode::cancels && actor.walking()) {
        return {refusal::moving};
    }
    const instant cooled = ready_at(arena.actors.cooldowns(actor), used.cooldown);
    if (cooled > arena.now) {
        return {refusal::cooldown, cooled};
    }
    const instant afforded = affordable_at(arena, actor, used);
    if (afforded > arena.now) {
        return {refusal::cost, afforded};
    }
    if (const refusal reason = judge_aim(arena, actor, used, asked); reason != refusal::none) {
        return {reason};
    }
    if (!Plain && !used.inner.plain && !meets_conditions(arena, actor, used, asked)) {
        return {refusal::condition};
    }
    return {refusal::none, most(state.from, most(cooled, afforded))};
}

/// As `judge`, for the skill that is held down, which has more to wait for.
template <class Arena>
verdict judge_held(const Arena& arena, const actor_record& actor) {
    const intent use = arena.actors.cold(actor).held;
    if (const refusal reason = judge_at_once(arena, actor, use.skill); reason != refusal::none) {
        return {reason};
    }
    const skill& key = skill_for_key(arena, actor, use.skill);
    const instant repeat =
        timer_end(arena.actors.cooldowns(actor), key.id.value, timer_kind::hold_repeat);
    if (repeat > arena.now) {
        return {refusal::cooldown, repeat};
    }
    verdict said = judge(arena, actor, stage_of(arena, actor, use.skill), use.target);
    if (said.reason == refusal::none) {
        said.from = most(said.from, repeat);
    } else if (const note* chain = open_combo(arena, actor, key);
               chain != nullptr && chain->until() < said.from) {
        said.from = chain->until() + duration::from_us(1);
    }
    return said;
}

/// The date of a cast that is allowed now, and was asked for `late` ago.
WINDUP_INLINE instant date_of(const arena_base& arena, const actor_record& actor, const skill& used,
                              instant allowed_from, duration late) {
    if (late == duration{}) {
        return arena.now;
    }
    const instant still =
        used.moving == moving_mode::cancels ? arena.actors.cold(actor).still_since : long_ago;
    return most(most(arena.now - late, allowed_from), most(actor.able_since, still));
}

} // namespace windup::detail
