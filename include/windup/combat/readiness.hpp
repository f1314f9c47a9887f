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
    /// With no reason, since when the skill could have started. With one, when time alone lifts it.
    instant from = never;
};

/// Whether a free actor can start the skill now.
template <class Arena>
WINDUP_INLINE verdict judge(const Arena& arena, const actor_record& actor, const intent& use) {
    const skill& used = arena.skill_at(use.skill);
    const bool needs_stillness = used.moving == moving_mode::cancels;
    if (needs_stillness && actor.walking()) {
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
    const instant able = most(actor.able_since, needs_stillness ? actor.still_since : long_ago);
    return {refusal::none, most(able, most(cooled, afforded))};
}

} // namespace windup::detail
