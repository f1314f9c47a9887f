#pragma once

#include <windup/combat/combos.hpp>
#include <windup/combat/costs.hpp>

// Casts whose timing is not just as written: modifiers, charging up and pushback.

namespace windup::detail {

inline rate cast_rate_of(const arena_base& arena, const actor_record& actor, const skill& used) {
    return or_normal(to_rate(attribute_of(arena, actor, built_in::cast_rate, &used)));
}

/// Moves the coming beat to where the plan has it.
WINDUP_APART inline void follow_plan(const arena_base& arena, actor_record& actor) {
    const instant wanted = arena.actors.extras[actor].plan.time_of(
        actor.timer.next_offset(), arena.skill_at(actor.casting).cast.length);
    actor.timer.delay(wanted - actor.timer.peek().at);
}

inline void charge_until(cast_plan& plan, const charge_up_def& charging, instant released) {
    plan.zero = clamped(released, plan.began + charging.shortest,
                        plan.began + charging.longest.value_or(charging.full));
    plan.charge = fixed::from_millionths(mul_div(least(plan.zero - plan.began, charging.full).us(),
                                                 fixed::scale, charging.full.us()));
}

/// Gives a starting cast its plan, and starts its timer.
WINDUP_APART inline const cast_plan& plan_cast(arena_base& arena, actor_record& actor,
                                               const skill& used, instant dated, bool held) {
    cast_plan& plan = arena.actors.extras_for(actor).plan;
    plan = {.began = dated,
            .zero = dated,
            .length = tuned_time(arena, actor, built_in::skill_cast_ms, used.cast.length, used),
            .pace = cast_rate_of(arena, actor, used),
            .rank = rank_of(arena, actor, used),
            .charging = held && used.def->charge_up};
    if (used.def->charge_up) {
        charge_until(plan, *used.def->charge_up, held ? never : dated);
    }
    actor.planned = true;
    actor.timer.start(used.cast, dated, plan.pace);
    follow_plan(arena, actor);
    begin_stage(arena, actor, used);
    return plan;
}

/// The cast is ending.
WINDUP_APART inline void drop_plan(arena_base& arena, actor_record& actor, event_kind how,
                                   instant as_of) {
    const skill& used = arena.skill_at(actor.casting);
    actor.planned = false;
    arena.actors.extras[actor].plan = {};
    arena.actors.extras.erase_notes(actor, topic::struck);
    close_stage(arena, actor, used, as_of);
    if (used.def->toggle && actor.committed && how == event_kind::cast_interrupted) {
        release_toggle(arena, actor, used);
    }
}

WINDUP_INLINE instant cast_began(const arena_base& arena, const actor_record& actor) {
    return actor.planned ? arena.actors.extras[actor].plan.began : actor.timer.started();
}

inline void retime_cast(arena_base& arena, actor_record& actor) {
    follow_plan(arena, actor);
    reschedule(arena, actor);
    wake(arena, actor);
}

/// The actor has let go of the skill that it held down.
inline void release_charge_up(arena_base& arena, actor_record& actor, instant as_of) {
    if (!actor.planned) {
        return;
    }
    cast_plan& plan = arena.actors.extras[actor].plan;
    const std::optional<charge_up_def>& charging = arena.skill_at(actor.casting).def->charge_up;
    if (std::exchange(plan.charging, false) && charging && arena.now < plan.zero &&
        plan.pushbacks == 0) {
        charge_until(plan, *charging, as_of);
        retime_cast(arena, actor);
    }
}

/// The caster has been hurt.
inline void push_back(arena_base& arena, actor_record& actor, const cause& why) {
    cast_plan& plan = arena.actors.extras[actor].plan;
    const std::optional<pushback_def>& pushback = arena.skill_at(actor.casting).def->pushback;
    if (pushback && plan.pushbacks < pushback->most && plan.zero < arena.now) {
        const duration by = least(pushback->by, arena.now - plan.zero);
        plan.zero += by;
        ++plan.pushbacks;
        arena.emit(event_kind::cast_delayed, actor.id, why).amount =
            static_cast<std::int32_t>(least<std::int64_t>(by.us(), INT32_MAX));
        retime_cast(arena, actor);
    }
}

} // namespace windup::detail
