#pragma once

// Charging up and pushback, which move a cast's timeline.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

#include <optional>
#include <utility>

namespace windup::detail {

WINDUP_API void charge_until(const simulation& sim, actor_record& actor,
                             const charge_up_def& charge_up, instant released) {
    cast_state& cast = actor.cast;
    const skill_use use{actor, sim.skill_at(cast.skill)};
    const duration full = evaluate(sim, use, charge_up.full);
    const instant zero =
        clamped(released, cast.began + evaluate(sim, use, charge_up.shortest),
                cast.began + (charge_up.longest ? evaluate(sim, use, *charge_up.longest) : full));
    cast.timeline.delay(zero - cast.timeline.zero);
    cast.charge = static_cast<std::int32_t>(
        mul_div(least(zero - cast.began, full).us(), fixed::scale, full.us()));
}

WINDUP_API void follow_cast_rate(simulation& sim, actor_record& actor) {
    cast_progress& timeline = actor.cast.timeline;
    const rate pace = cast_rate_of(sim, actor, sim.skill_at(actor.cast.skill));
    if (pace != timeline.pace) {
        if (timeline.zero < sim.now) {
            timeline.zero =
                sim.now - duration::from_us(
                              least(mul_div((sim.now - timeline.zero).us(), per_us(timeline.pace),
                                            per_us(pace), rounding::down),
                                    limits::world_age.us()));
        }
        timeline.pace = pace;
        timeline.retune(times_of(sim, actor));
        reschedule(sim, actor);
        wake_actor(sim, actor);
    }
}

WINDUP_APART WINDUP_API void aim_again(simulation& sim, actor_record& actor) {
    const skill& used = sim.skill_at(actor.cast.skill);
    const aim asked = as_compelled(sim, actor, used, actor.held_aim);
    if (used.def->charge_up && used.def->charge_up->aims_at_release &&
        used.target != target_mode::marker &&
        validate_aim(sim, actor, used, asked) == refusal::none) {
        actor.cast.target = take_aim(sim, actor, used, asked);
    }
}

WINDUP_API void release_charge_up(simulation& sim, actor_record& actor, instant as_of) {
    cast_state& cast = actor.cast;
    if (!actor.busy() || !std::exchange(cast.charging, false)) {
        return;
    }
    const std::optional<charge_up_def>& charge_up = sim.skill_at(cast.skill).def->charge_up;
    if (charge_up && sim.now < cast.timeline.zero && cast.pushbacks == 0) {
        charge_until(sim, actor, *charge_up, as_of);
        aim_again(sim, actor);
        reschedule(sim, actor);
        wake_actor(sim, actor);
    }
}

WINDUP_API void push_back(simulation& sim, actor_record& actor, const effect_context& context) {
    cast_state& cast = actor.cast;
    const skill& used = sim.skill_at(cast.skill);
    const std::optional<pushback_def>& pushback = used.def->pushback;
    const bool has_more_to_do = cast.timeline.peek().is_hit || used.hits.empty();
    if (pushback && has_more_to_do && cast.wait == wait_stage::none &&
        (pushback->periodic || !context.periodic) &&
        cast.pushbacks < evaluate(sim, {actor, used}, pushback->most) &&
        cast.timeline.zero < sim.now) {
        const duration by =
            least(evaluate(sim, {actor, used}, pushback->by), sim.now - cast.timeline.zero);
        cast.timeline.delay(by);
        ++cast.pushbacks;
        sim.add_event(event_kind::cast_delayed, actor.id, context).amount =
            static_cast<std::int32_t>(least<std::int64_t>(by.us(), INT32_MAX));
        reschedule(sim, actor);
        wake_actor(sim, actor);
    }
}

} // namespace windup::detail
