#pragma once

#include <windup/combat/casting.hpp>
#include <windup/combat/readiness.hpp>
#include <windup/combat/routes.hpp>
#include <windup/sim/command_queue.hpp>

// What each command does: one `obey` function for each. `late` is how far back it may be dated.

namespace windup::detail {

WINDUP_INLINE void refuse(arena_base& arena, actor_record& actor, skill_id pressed,
                          refusal reason) {
    arena.emit(event_kind::refused, actor.id, next_side_line(actor, pressed)).reason = reason;
}

WINDUP_INLINE void let_wait(arena_base& arena, actor_record& actor, std::uint32_t pressed,
                            const aim& target) {
    actor.waiting = pressed;
    if (target) {
        actor.waiting_is_aimed = true;
        arena.actors.cold(actor).waiting_aim = target;
    } else {
        actor.waiting_is_aimed = false;
    }
}

/// The same, with no branch on `waits` for a press that points at nothing.
WINDUP_INLINE void let_wait_if(bool waits, arena_base& arena, actor_record& actor,
                               std::uint32_t pressed, const aim& target) {
    if (!target && !actor.waiting_is_aimed) [[likely]] {
        actor.waiting = either(waits, pressed, actor.waiting);
    } else if (waits) {
        let_wait(arena, actor, pressed, target);
    }
}

/// Starts a press, or lets it wait for a cooldown that is nearly over, or refuses it. The actor is
/// free, unless the skill can be used during a cast. Returns whether the caller must reschedule.
template <bool Plain, class Arena>
WINDUP_INLINE bool try_press(Arena& arena, actor_record& actor, const skill& pressed,
                             const aim& target, duration late) {
    const skill& used = Plain ? pressed : stage_of(arena, actor, pressed.inner.index);
    const verdict said = judge<Plain>(arena, actor, used, target);
    if (said.reason == refusal::none) {
        const allowed_use allowed{used, target, date_of(arena, actor, used, said.from, late),
                                  false};
        if (!Plain && actor.busy()) {
            cast_aside(arena, actor, allowed);
        } else {
            actor.waiting = no_index;
            start_cast<Plain>(arena, actor, allowed);
        }
    } else if (said.reason == refusal::cooldown &&
               said.from <= arena.now + arena.tables().def.rules.queue_window) {
        let_wait(arena, actor, pressed.inner.index, target);
        actor.wake_at = said.from;
    } else {
        refuse(arena, actor, pressed.id, said.reason);
        return false;
    }
    return true;
}

template <class Arena>
WINDUP_APART bool try_any_press(Arena& arena, actor_record& actor, intent use, duration late) {
    const skill& pressed = arena.skill_at(use.skill);
    return needs_plan(actor, pressed) ? try_press<false>(arena, actor, pressed, use.target, late)
                                      : try_press<true>(arena, actor, pressed, use.target, late);
}

/// Whether a press needs no plan, and is not refused at once.
WINDUP_INLINE bool is_plain_press(const arena_base& arena, const actor_record& actor,
                                  const skill& pressed) {
    return !needs_plan(actor, pressed) && judge_at_once(arena, actor, pressed) == refusal::none;
}

/// Starts a free actor's held skill, or arranges to try again the instant that it might start.
template <class Arena>
WINDUP_APART void try_held(Arena& arena, actor_record& actor, duration late) {
    if (!actor.holding || actor.busy() || actor.is_waiting()) {
        return;
    }
    const verdict said = judge_held(arena, actor);
    if (said.reason == refusal::none) {
        const intent use = arena.actors.cold(actor).held;
        const skill& used = stage_of(arena, actor, use.skill);
        const allowed_use allowed{used, use.target, date_of(arena, actor, used, said.from, late),
                                  true};
        needs_plan(actor, used) ? start_cast<false>(arena, actor, allowed)
                                : start_cast<true>(arena, actor, allowed);
        return;
    }
    actor.wake_at = said.from;
    set_watching(arena, actor, said.reason >= refusal::no_target);
}

/// The first instant from `ready` on at which the cast lets that skill take over, or `never`.
inline instant window_for(const arena_base& arena, const actor_record& actor, const skill& next,
                          instant ready) {
    const skill& current = arena.skill_at(actor.casting);
    const cast_plan& plan = arena.actors.extras[actor].plan;
    instant first = never;
    for (const cancel_window& window : current.def->cancel_into) {
        const instant opens =
            window.from == duration{} ? plan.began : plan.time_of(window.from, current.cast.length);
        const instant closes =
            plan.time_of(window.until.value_or(current.cast.length), current.cast.length);
        if (ready <= closes && (passes(window.skills, &next) ||
                                passes(window.skills, &arena.skill_at(next.inner.root)))) {
            first = least(first, most(opens, ready));
        }
    }
    return first;
}

/// Ends a busy actor's cast if what it wants next may take over now, or else arranges to try again.
template <class Arena>
WINDUP_APART void try_to_cut_in(Arena& arena, actor_record& actor) {
    const intent use =
        actor.is_waiting() ? waiting_press(arena, actor) : arena.actors.cold(actor).held;
    if (!(actor.is_waiting() || actor.holding) ||
        judge_at_once(arena, actor, use.skill) != refusal::none) {
        return;
    }
    const skill& next = stage_of(arena, actor, use.skill);
    if (actor.is_waiting() && next.def->during_cast) {
        actor.waiting = no_index;
        try_any_press(arena, actor, use, {});
        return;
    }
    if (!can_be_cut_short(arena, actor)) {
        return;
    }
    const verdict said =
        actor.is_waiting() ? judge(arena, actor, next, use.target) : judge_held(arena, actor);
    instant ready = said.reason == refusal::none ? arena.now : said.from;
    if (!actor.is_waiting()) {
        ready = most(ready, cast_began(arena, actor) + arena.tables().def.rules.hold_repeat);
    }
    set_watching(arena, actor, said.reason >= refusal::no_target);
    actor.wake_at = window_for(arena, actor, next, ready);
    if (actor.wake_at <= arena.now) {
        end_cast(arena, actor, event_kind::cast_interrupted, arena.now);
    } else if (const note* chain = open_combo(arena, actor, skill_for_key(arena, actor, use.skill));
               chain != nullptr && chain->until() < actor.wake_at) {
        actor.wake_at = chain->until() + duration::from_us(1); // Its key gives another skill then.
    }
}

/// The waiting press goes first, and then the held skill.
template <class Arena>
WINDUP_INLINE void start_next(Arena& arena, actor_record& actor) {
    actor.wake_at = never;
    if (actor.busy()) {
        try_to_cut_in(arena, actor);
        return;
    }
    const std::uint32_t casts_before = actor.cast_number;
    if (actor.is_waiting()) {
        const intent use = waiting_press(arena, actor);
        actor.waiting = no_index;
        const skill& pressed = arena.skill_at(use.skill);
        if (is_plain_press(arena, actor, pressed)) {
            try_press<true>(arena, actor, pressed, use.target, {});
        } else if (const refusal reason = judge_at_once(arena, actor, pressed);
                   reason != refusal::none) {
            refuse(arena, actor, pressed.id, reason);
        } else if (!switch_off(arena, actor, use.skill)) {
            try_any_press(arena, actor, use, {});
        }
    }
    if (actor.cast_number == casts_before && actor.holding) {
        try_held(arena, actor, {});
    }
    if (!actor.planted && !actor.in_motion) {
        update_motion(arena, actor);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, const press& asked, duration late) {
    const intent use{arena.tables().index_of(asked.skill), asked.target};
    if (switch_off(arena, actor, use.skill)) {
        return;
    }
    if (const refusal reason = judge_at_once(arena, actor, use.skill); reason != refusal::none) {
        refuse(arena, actor, asked.skill, reason);
    } else if (actor.busy() && !stage_of(arena, actor, use.skill).def->during_cast) {
        let_wait(arena, actor, use.skill, use.target);
        wake(arena, actor);
    } else if (try_any_press(arena, actor, use, late)) {
        reschedule(arena, actor);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, hold asked, duration late) {
    if (!actor.alive()) {
        return;
    }
    const intent use{arena.tables().index_of(asked.skill), asked.target};
    if (std::exchange(arena.actors.cold(actor).held, use).skill != use.skill) {
        release_charge_up(arena, actor, arena.now - late);
    }
    actor.holding = use.skill != no_index;
    if (actor.busy()) {
        wake(arena, actor);
    } else {
        try_held(arena, actor, late);
        reschedule(arena, actor);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, const release& asked, duration late) {
    if (arena.actors.cold(actor).held.skill == arena.tables().index_of(asked.skill)) {
        actor.holding = false;
        set_watching(arena, actor, actor.watching && actor.is_waiting());
        release_charge_up(arena, actor, arena.now - late);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, cancel /*asked*/) {
    if (actor.busy() && !arena.skill_at(actor.casting).def->can_cancel) {
        actor.waiting = no_index;
        wake(arena, actor);
    } else {
        cancel_cast(arena, actor);
    }
}

template <class Arena>
WINDUP_INLINE void obey(Arena& arena, actor_record& actor, const move& asked, duration late) {
    if (!actor.alive()) {
        return;
    }
    const bool stops = actor.walk && !asked.way;
    actor.walk = asked.way;
    if (actor.has_extras) {
        drop_route(arena, actor);
    }
    follow_walk(arena, actor, stops, late);
}

template <class Arena>
WINDUP_APART void obey(Arena& arena, actor_record& actor, const move_to& asked) {
    if (!asked.goal.in_world()) {
        refuse(arena, actor, {}, refusal::out_of_world);
    } else if (actor.alive()) {
        walk_to(arena, actor, asked.goal, asked.notice, asked.afterwards);
    }
}

template <class Arena>
WINDUP_APART void obey(Arena& arena, actor_record& actor, const turn& asked) {
    if (actor.alive() && !actor.busy() && !has_tag(arena, actor, built_in_tag::stunned)) {
        const std::optional<position> spot = spot_seen(arena, actor, asked.towards);
        face(actor, spot ? on_ground(*spot) - on_ground(arena.space.position_of(actor.id))
                         : in_millionths(asked.towards.heading()));
    }
}

} // namespace windup::detail
