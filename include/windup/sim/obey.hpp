#pragma once

#include <windup/combat/casting.hpp>
#include <windup/combat/readiness.hpp>
#include <windup/sim/command.hpp>

// What each command does: one `obey` overload for each. `dated` is its own time, if it came late.

namespace windup::detail {

WINDUP_INLINE void refuse(arena_base& arena, actor_record& actor, skill_id pressed, refusal reason) {
    const lineage line = lineage::of_cast(actor.id, actor.cast_number, pressed);
    arena.emit(event_kind::refused, actor.id, line.branch(~std::uint64_t{actor.refusals++})).reason =
        reason;
}

/// Starts a free actor's press, or lets it wait for a cooldown that is nearly over, or refuses it.
/// Returns whether the caller must reschedule.
template <class Arena>
WINDUP_INLINE bool try_press(Arena& arena, actor_record& actor, const intent& use, instant dated) {
    const verdict said = judge(arena, actor, use);
    if (said.reason == refusal::none) {
        actor.waiting = no_index;
        start_cast(arena, actor, use, most(dated, said.from));
    } else if (said.reason == refusal::cooldown &&
               said.from <= arena.now + arena.tables().def.rules.queue_window) {
        actor.wait_with(use);
        actor.wake_at = said.from;
    } else {
        refuse(arena, actor, arena.skill_at(use.skill).id, said.reason);
        return false;
    }
    return true;
}

/// Starts a free actor's held skill, or arranges to try again the instant that it might start.
template <class Arena>
void try_held(Arena& arena, actor_record& actor, instant dated) {
    if (!actor.holding || actor.busy() || actor.is_waiting()) {
        return;
    }
    const intent use = actor.held;
    const instant repeat = timer_end(arena.actors.cooldowns(actor),
                                     arena.skill_at(use.skill).id.value,
                                     timer_kind::hold_repeat);
    verdict said{judge_at_once(arena, actor, use.skill)};
    if (said.reason == refusal::none) {
        said = repeat > arena.now ? verdict{refusal::cooldown, repeat} : judge(arena, actor, use);
    }
    if (said.reason == refusal::none) {
        start_cast(arena, actor, use, most(dated, most(said.from, repeat)));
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
        const intent use = actor.waiting_press();
        actor.waiting = no_index;
        if (const refusal reason = judge_at_once(arena, actor, use.skill); reason != refusal::none) {
            refuse(arena, actor, arena.skill_at(use.skill).id, reason);
        } else {
            try_press(arena, actor, use, arena.now);
        }
    }
    if (actor.cast_number == casts_before && actor.holding) {
        try_held(arena, actor, arena.now);
    }
}

template <class Arena>
WINDUP_INLINE void obey(Arena& arena, actor_record& actor, const press& asked, instant dated) {
    const intent use{arena.tables().index_of(asked.skill), asked.target};
    if (const refusal reason = judge_at_once(arena, actor, use.skill); reason != refusal::none) {
        refuse(arena, actor, asked.skill, reason);
    } else if (actor.busy()) {
        actor.wait_with(use);
    } else if (try_press(arena, actor, use, dated)) {
        reschedule(arena, actor);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, const hold& asked, instant dated) {
    if (actor.alive()) {
        actor.held = {arena.tables().index_of(asked.skill), asked.target};
        actor.holding = actor.held.skill != no_index;
        try_held(arena, actor, dated);
        reschedule(arena, actor);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, const release& asked, instant /*dated*/) {
    if (actor.held.skill == arena.tables().index_of(asked.skill)) {
        actor.holding = false;
        set_watching(arena, actor, false);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, const cancel& /*asked*/, instant /*dated*/) {
    cancel_cast(arena, actor);
}

template <class Arena>
WINDUP_INLINE void obey(Arena& arena, actor_record& actor, const move& asked, instant dated) {
    if (!actor.alive()) {
        return;
    }
    const bool stops = actor.walk && !asked.way;
    actor.walk = asked.way;
    if (stops) {
        actor.still_since = dated;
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
