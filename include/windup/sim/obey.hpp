#pragma once

#include <windup/combat/casting.hpp>
#include <windup/combat/readiness.hpp>
#include <windup/sim/command.hpp>

// What each command does: one `obey` overload for each. `dated` is its own time, if it came late.

namespace windup::detail {

inline void refuse(arena_base& arena, actor_record& actor, skill_id pressed, refusal reason) {
    const lineage line = lineage::of_cast(actor.id, actor.cast_number, pressed);
    arena.emit(event_kind::refused, actor.id, line.branch(~std::uint64_t{actor.refusals++})).reason =
        reason;
}

/// Starts a free actor's press, or lets it wait for a cooldown that is nearly over, or refuses it.
template <class Arena>
void try_press(Arena& arena, actor_record& actor, intent use, instant dated) {
    const verdict said = judge(arena, actor, use);
    if (said.reason == refusal::none) {
        actor.waiting = {};
        start_cast(arena, actor, use, most(dated, said.from));
    } else if (said.reason == refusal::cooldown &&
               said.from <= arena.now + arena.tables().def.rules.queue_window) {
        actor.waiting = use;
        actor.wake_at = said.from;
        reschedule(arena, actor);
    } else {
        refuse(arena, actor, arena.skill_at(use.skill).id, said.reason);
    }
}

/// Starts a free actor's held skill, or arranges to try again the instant that it might start.
template <class Arena>
void try_held(Arena& arena, actor_record& actor, instant dated) {
    if (!actor.held || actor.busy() || actor.waiting) {
        return;
    }
    const instant repeat = timer_end(arena.actors.cooldowns(actor),
                                     arena.skill_at(actor.held.skill).id.value,
                                     timer_kind::hold_repeat);
    verdict said{judge_at_once(arena, actor, actor.held.skill)};
    if (said.reason == refusal::none) {
        said = repeat > arena.now ? verdict{refusal::cooldown, repeat} : judge(arena, actor, actor.held);
    }
    if (said.reason == refusal::none) {
        start_cast(arena, actor, actor.held, most(dated, most(said.from, repeat)));
        return;
    }
    actor.wake_at = said.from;
    set_watching(arena, actor,
                 said.reason == refusal::no_target || said.reason == refusal::out_of_reach);
    reschedule(arena, actor);
}

/// The waiting press goes first, and then the held skill.
template <class Arena>
void start_next(Arena& arena, actor_record& actor) {
    actor.wake_at = never;
    const std::uint32_t casts_before = actor.cast_number;
    if (const intent use = std::exchange(actor.waiting, {})) {
        if (const refusal reason = judge_at_once(arena, actor, use.skill); reason != refusal::none) {
            refuse(arena, actor, arena.skill_at(use.skill).id, reason);
        } else {
            try_press(arena, actor, use, arena.now);
        }
    }
    if (actor.cast_number == casts_before) {
        try_held(arena, actor, arena.now);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, const press& asked, instant dated) {
    const intent use{arena.tables().index_of(asked.skill), asked.target};
    if (const refusal reason = judge_at_once(arena, actor, use.skill); reason != refusal::none) {
        refuse(arena, actor, asked.skill, reason);
    } else if (actor.busy()) {
        actor.waiting = use;
    } else {
        try_press(arena, actor, use, dated);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, const hold& asked, instant dated) {
    if (actor.alive()) {
        actor.held = {arena.tables().index_of(asked.skill), asked.target};
        try_held(arena, actor, dated);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, const release& asked, instant /*dated*/) {
    if (actor.held.skill == arena.tables().index_of(asked.skill)) {
        actor.held = {};
        set_watching(arena, actor, false);
    }
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, const cancel& /*asked*/, instant /*dated*/) {
    cancel_cast(arena, actor);
}

template <class Arena>
void obey(Arena& arena, actor_record& actor, const move& asked, instant dated) {
    if (!actor.alive()) {
        return;
    }
    const bool stops = actor.walk && !asked.way;
    actor.walk = asked.way;
    if (stops) {
        actor.still_since = dated;
        wake(arena, actor);
    }
    if (actor.busy() && arena.skill_at(actor.casting).moving == moving_mode::cancels &&
        actor.walking()) {
        interrupt_cast(arena, actor);
    }
    refresh_motion(arena, actor);
}

} // namespace windup::detail
