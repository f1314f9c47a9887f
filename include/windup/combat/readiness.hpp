#pragma once

#include <windup/combat/costs.hpp>
#include <windup/combat/targeting.hpp>

namespace windup::detail {

/// The reasons for which a press is refused even during a cast.
WINDUP_INLINE refusal judge_at_once(const arena_base& arena, const actor_record& actor,
                                    std::uint32_t skill_index) {
    if (skill_index == no_index) {
        return refusal::unknown_skill;
    }
    if (!actor.alive()) {
        return refusal::dead;
    }
    return actor.level < arena.skill_at(skill_index).level ? refusal::level : refusal::none;
}

struct verdict {
    refusal reason = refusal::none;
    /// With no reason, since when its timers and cost have allowed it. With one, when time alone
    /// lifts it.
    instant from = never;
};

/// Whether a free actor can start the skill now.
template <class Arena>
WINDUP_INLINE verdict judge(const Arena& arena, const actor_record& actor, const intent& use) {
    const skill& used = arena.skill_at(use.skill);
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
    if (const refusal reason = judge_aim(arena, actor, used, use.target); reason != refusal::none) {
        return {reason};
    }
    return {refusal::none, most(cooled, afforded)};
}

/// The date of a cast that is allowed now, and was asked for `late` ago.
WINDUP_INLINE instant date_of(const arena_base& arena, const actor_record& actor,
                              std::uint32_t skill_index, instant allowed_from, duration late) {
    if (late == duration{}) {
        return arena.now;
    }
    const bool needs_stillness = arena.skill_at(skill_index).moving == moving_mode::cancels;
    const instant still = needs_stillness ? arena.actors.cold(actor).still_since : long_ago;
    return most(most(arena.now - late, allowed_from), most(actor.able_since, still));
}

} // namespace windup::detail
