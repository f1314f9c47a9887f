#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>

#include <utility>

namespace windup::detail {

WINDUP_HOT_API causal_path next_side_path(const simulation& sim, actor_record& actor,
                                          skill_id pressed) {
    return causal_path::of_cast(sim.roll_id(actor), actor.cast_number, pressed)
        .branch(~std::uint64_t{actor.side_acts++});
}

WINDUP_HOT_API void refuse_press(simulation& sim, actor_record& actor, skill_id pressed,
                                 refusal reason) {
    sim.add_event(event_kind::refused, actor.id, next_side_path(sim, actor, pressed)).reason =
        reason;
}

/// Takes a toggle's status off. Returns whether it was on.
WINDUP_APART inline bool switch_off(simulation& sim, actor_record& actor, const skill& toggle) {
    const status_instance* on = instance_of_toggle(sim, actor, toggle);
    if (on != nullptr) {
        end_status(sim, actor, on->serial,
                   context_from(actor, next_side_path(sim, actor, toggle.id)));
    }
    return on != nullptr;
}

WINDUP_INLINE void let_wait(actor_record& actor, const skill& pressed, const aim& target) {
    actor.waiting = pressed.index;
    actor.waiting_aim = target;
}

/// Starts a press, or lets it wait for a cooldown that is nearly over, or refuses it. `used` is the
/// skill that the pressed key gives now. Returns whether the caller must reschedule.
WINDUP_INLINE bool try_press(simulation& sim, actor_record& actor, const skill& pressed,
                             const skill& used, const aim& target, duration late) {
    const use_result result = validate_use(sim, actor, used, target);
    if (result.reason == refusal::none) {
        actor.waiting = actor.busy() ? actor.waiting : no_index;
        start_cast(sim, actor, {used, target, date_of(sim, actor, used, result.from, late), false});
    } else if (result.reason == refusal::cooldown &&
               result.from <= sim.now + sim.tables().def.rules.queue_window) {
        let_wait(actor, pressed, target);
        actor.wake_at = retry_time(sim, actor, pressed, result.from);
    } else {
        refuse_press(sim, actor, pressed.id, result.reason);
        if (result.reason == refusal::condition || sim.why.is_on) [[unlikely]] {
            explain_refused(sim, actor, used, target, result);
        }
        return false;
    }
    return true;
}

WINDUP_HOT_API bool press_skill(simulation& sim, actor_record& actor, const skill& pressed,
                                const aim& target, duration late) {
    const skill& used = stage_of(sim, actor, pressed);
    if (used.is_toggle && switch_off(sim, actor, used)) {
        return false;
    }
    if (const refusal reason = validate_press(sim, actor, &pressed); reason != refusal::none) {
        refuse_press(sim, actor, pressed.id, reason);
        return false;
    }
    if (actor.busy() && !used.def->during_cast) {
        let_wait(actor, pressed, target);
        wake_actor(sim, actor);
        return false;
    }
    return try_press(sim, actor, pressed, used, target, late);
}

inline void await_target_for(simulation& sim, actor_record& actor, refusal reason) {
    actor.awaits_reach =
        is_about_reach(reason) ||
        (reason == refusal::condition &&
         stage_of(sim, actor, sim.skill_at(actor.next_intent().skill)).has_timed_if);
    set_awaits_target(sim, actor, is_about_the_target(reason));
}

WINDUP_API void release_held(simulation& sim, actor_record& actor, duration late) {
    actor.holding = false;
    set_awaits_target(sim, actor, actor.awaits_target && actor.is_waiting());
    release_charge_up(sim, actor, sim.now - late);
}

/// As `validate_held`, but it is not found in reach between polls.
inline use_result validate_awaited(const simulation& sim, const actor_record& actor) {
    const use_result result = validate_held(sim, actor);
    return result.reason == refusal::none && must_wait_for_poll(sim, actor)
               ? use_result{stage_of(sim, actor, sim.skill_at(actor.held)).has_timed_if
                                ? refusal::condition
                                : refusal::out_of_reach,
                            first_poll_from(sim.now)}
               : result;
}

WINDUP_APART WINDUP_API void try_held(simulation& sim, actor_record& actor, duration late) {
    if (!actor.holding || actor.busy() || actor.is_waiting()) {
        return;
    }
    const use_result result = validate_awaited(sim, actor);
    if (result.reason == refusal::none) {
        const skill& used = stage_of(sim, actor, sim.skill_at(actor.held));
        start_cast(sim, actor,
                   {used, actor.held_aim, date_of(sim, actor, used, result.from, late), true});
        return;
    }
    actor.wake_at = result.from;
    await_target_for(sim, actor, result.reason);
}

/// The first instant from `ready` on at which the cast lets that skill take over, or `never`.
inline instant window_for(const simulation& sim, const actor_record& actor, const skill& next,
                          instant ready) {
    const skill& current = sim.skill_at(actor.cast.skill);
    const cast_progress& timeline = actor.cast.timeline;
    const cast_times times = times_of(sim, actor);
    instant first = never;
    for (const cancel_window& window : current.def->cancel_into) {
        const duration from = evaluate(sim, {actor, current}, window.from);
        const duration until =
            window.until ? evaluate(sim, {actor, current}, *window.until) : times.length();
        // A wait has put off the whole timeline, even the part that is past.
        const auto is_past = [&](duration offset) {
            return actor.cast.wait != wait_stage::none && offset < timeline.next_offset;
        };
        const instant opens = from == duration{} || is_past(from - duration::from_us(1))
                                  ? actor.cast.began
                                  : timeline.time_of(times, from);
        const instant closes = is_past(until) ? long_ago : timeline.time_of(times, until);
        if (ready <= closes && picks(window.skills, [&](std::uint32_t label) {
                return next.labels.has(label) || next.root->labels.has(label);
            })) {
            first = least(first, most(opens, ready));
        }
    }
    return first;
}

/// Ends a busy actor's cast if what it wants next may take over now, or else arranges to try again.
WINDUP_APART inline void try_to_cut_in(simulation& sim, actor_record& actor) {
    const intent use = actor.next_intent();
    if (!actor.wants_to_cast() ||
        validate_press(sim, actor, &sim.skill_at(use.skill)) != refusal::none) {
        return;
    }
    const skill& pressed = sim.skill_at(use.skill);
    const skill& next = stage_of(sim, actor, pressed);
    if (actor.is_waiting() && next.def->during_cast) {
        actor.waiting = no_index;
        try_press(sim, actor, pressed, next, use.target, {});
        if (!actor.is_waiting()) {
            wake_actor(sim, actor); // For the held skill that waited behind it.
        }
        return;
    }
    if (!can_be_cut_short(sim, actor)) {
        return;
    }
    const use_result result = actor.is_waiting() ? validate_use(sim, actor, next, use.target)
                                                 : validate_awaited(sim, actor);
    instant ready = result.reason == refusal::none ? sim.now : result.from;
    if (!actor.is_waiting()) {
        ready = most(ready, actor.cast.began + sim.tables().def.rules.hold_repeat);
    }
    await_target_for(sim, actor, result.reason);
    actor.wake_at = window_for(sim, actor, next, ready);
    if (actor.wake_at <= sim.now) {
        cut_cast_short(sim, actor);
    } else {
        actor.wake_at = retry_time(sim, actor, pressed, actor.wake_at);
    }
}

WINDUP_HOT_API void start_next(simulation& sim, actor_record& actor) {
    actor.wake_at = never;
    if (actor.busy()) {
        try_to_cut_in(sim, actor);
        return;
    }
    const std::uint32_t casts_before = actor.cast_number;
    if (actor.is_waiting()) {
        press_skill(sim, actor, sim.skill_at(std::exchange(actor.waiting, no_index)),
                    aim{actor.waiting_aim}, {});
    }
    if (actor.cast_number == casts_before && actor.holding) {
        try_held(sim, actor, {});
    }
    if (!actor.held_by_cast && !actor.in_motion) {
        refresh_motion(sim, actor);
    }
}

} // namespace windup::detail
