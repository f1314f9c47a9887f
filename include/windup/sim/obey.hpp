#pragma once

#include <windup/combat/casting.hpp>
#include <windup/combat/readiness.hpp>
#include <windup/sim/command.hpp>

// What each command does: one `obey` overload for each. `late` is how far back it may be dated.

namespace windup::detail {

WINDUP_INLINE void refuse(arena_base& arena, actor_record& actor, skill_id pressed,
                          refusal reason) {
    const lineage line = lineage::of_cast(actor.id, actor.cast_number, pressed);
    arena.emit(event_kind::refused, actor.id, line.branch(~std::uint64_t{actor.refusals++}))
        .reason = reason;
}

WINDUP_INLINE void let_wait(arena_base& arena, actor_record& actor, intent use) {
    actor.waiting = use.skill;
    actor.waiting_is_aimed = static_cast<bool>(use.target);
    if (actor.waiting_is_aimed) {
        arena.actors.cold(actor).waiting_aim = use.target;
    }
}

/// Starts a free actor's press, or lets it wait for a cooldown that is nearly over, or refuses it.
/// Returns whether the caller must reschedule.
template <class Arena>
WINDUP_INLINE bool try_press(Arena& arena, actor_record& actor, intent use, duration late) {
    const verdict said = judge(arena, actor, use);
    if (said.reason == refusal::none) {

        actor.waiting = no_index;
        start_cast(arena, actor, use.skill, use.target,
                   date_of(arena, actor, use.skill, said.from, late));
    } else if (said.reason == refusal::cooldown &&
               said.from <= arena.now + arena.tables().def.rules.queue_window) {
        let_wait(arena, actor, use);
        actor.wake_at = said.from;
    } else {
        refuse(arena, actor, arena.skill_at(use.skill).id, said.reason);
        return false;
    }
    return true;
}

/// Starts a free actor's held skill, or arranges to try again the instant that it might start.
template <class Arena>
void try_held(Arena& arena, actor_record& actor, duration late) {
    if (!actor.holding || actor.busy() || actor.is_waiting()) {
        return;
    }
    const intent use = arena.actors.cold(actor).held;
    const instant repeat = timer_end(arena.actors.cooldowns(actor),
                                     arena.skill_at(use.skill).id.value, timer_kind::hold_repeat);
    verdict said{judge_at_once(arena, actor, use.skill)};
    if (said.reason == refusal::none) {
        said = repeat > arena.now ? verdict{refusal::cooldown, repeat} : judge(arena, actor, use);
    }
    if (said.reason == refusal::none) {
        start_cast(arena, actor, use.skill, use.target,
                   date_of(arena, actor, use.skill, most(said.from, repeat), late));
        return;
    }
    actor.wake_at = said.from;
    set_watching(arena, actor,
                 said.reason == refusal::no_target || said.reason == refusal::out_of_reach);
}

/// The waiting press goes first, and then the held skill.
template <class Arena>
void start_next(Arena& arena, actor_record& actor) {
    actor.wake_at = never;
    const std::uint32_t casts_before = actor.cast_number;
    if (actor.is_waiting()) {
        const intent use{actor.waiting,
                         actor.waiting_is_aimed ? arena.actors.cold(actor).waiting_aim : aim{}};
        actor.waiting = no_index;
        if (const refusal reason = judge_at_once(arena, actor, use.skill);
            reason != refusal::none) {
            refuse(arena, actor, arena.skill_at(use.skill).id, reason);
        } else {
            try_press(arena, actor, use, {});
        }
    }
    if (actor.cast_number == casts_before && actor.holding) {
        try_held(arena, actor, {});
    }
}

template <class Arena>
WINDUP_INLINE void obey(Arena& arena, actor_record& actor, const press& asked, duration late) {
    const intent use{arena.tables().index_of(asked.skill), asked.target};
    if (const refusal reason = judge_at_once(arena, actor, use.skill); reason != refusal::none) {
        refuse(arena, actor, asked.skill, reason);
    } else if (actor.busy()) {
        let_wait(arena, actor, use);
    } else if (try_press(arena, actor, use, late)) {
        reschedule(arena, actor);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, hold asked, duration late) {
    if (actor.alive()) {
        arena.actors.cold(actor).held = {arena.tables().index_of(asked.skill), asked.target};
        actor.holding = arena.actors.cold(actor).held.skill != no_index;
        try_held(arena, actor, late);
        reschedule(arena, actor);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, const release& asked) {
    if (arena.actors.cold(actor).held.skill == arena.tables().index_of(asked.skill)) {
        actor.holding = false;
        set_watching(arena, actor, false);
    }
}

template <class Arena>
WINDUP_INLINE void obey(Arena& arena, actor_record& actor, const move& asked, duration late) {
    if (!actor.alive()) {
        return;
    }
    const bool stops = actor.walk && !asked.way;
    actor.walk = asked.way;
    if (stops) {
        arena.actors.cold(actor).still_since = arena.now - late;
        wake(arena, actor);
    }
    if (actor.planted) {
        return;
    }
    if (actor.busy() && arena.skill_at(actor.casting).moving == moving_mode::cancels &&
        actor.walking()) {
        interrupt_cast(arena, actor);
    }
    refresh_motion(arena, actor);
}

} // namespace windup::detail
