#pragma once

#include <windup/sim/command_queue.hpp>
#include <windup/sim/obey.hpp>

namespace windup::detail {

// A large world does not fit in the cache, but it is known who acts next. So each loop asks for
// what it will need a few turns ahead.
inline constexpr int turns_ahead = 8;

template <class Arena>
WINDUP_INLINE void prefetch_body(const Arena& arena, std::uint32_t slot) {
    if constexpr (requires { arena.space.prefetch(slot); }) {
        arena.space.prefetch(slot);
    }
}

template <class Arena>
WINDUP_INLINE void prefetch_for(Arena& arena, const queued_command& coming) {
    const actor_record& actor = arena.actors[coming.actor];
    if (std::holds_alternative<press>(coming.what)) {
        arena.actors.prefetch_cooldowns(actor);
    } else {
        prefetch_body(arena, actor.planted ? 0 : coming.actor.slot());
    }
}

template <class Arena>
void run_timers(Arena& arena, instant until) {
    while (const auto due = arena.timers.pop(until)) {
        if (const std::uint32_t slot = arena.timers.coming(turns_ahead); slot != no_index) {
            prefetch(&arena.actors.slots()[slot].id);
            prefetch(&arena.actors.slots()[slot].timer);
            prefetch_body(arena, slot);
        }
        arena.now = due->when.at();
        actor_record& actor = arena.actors[due->owner];
        if (due->when.part() == phase::start) {
            start_next(arena, actor);
        } else {
            run_beat(arena, actor);
            arena.actors.prefetch_cooldowns(actor);
        }
        reschedule(arena, actor);
    }
    arena.now = until;
}

WINDUP_RARE inline void refuse_stale(arena_base& arena, const queued_command& queued) {
    if (const press* pressed = std::get_if<press>(&queued.what)) {
        event& made = arena.emit(event_kind::refused, queued.actor, arena.next_outside_line());
        made.skill = pressed->skill;
        made.reason = refusal::unknown_actor;
    }
}

template <class Arena>
WINDUP_INLINE void run_command(Arena& arena, const queued_command& queued) {
    if (arena.timers.none_before() <= queued.at) {
        run_timers(arena, queued.at);
    }
    arena.now = queued.at;
    // It was in the table when the command was queued, so its slot exists.
    actor_record& actor = arena.actors[queued.actor];
    const instant dated = queued.at - queued.late;
    if (actor.id != queued.actor) {
        refuse_stale(arena, queued);
    } else if (const press* pressed = std::get_if<press>(&queued.what)) {
        obey(arena, actor, *pressed, dated);
    } else if (const move* moved = std::get_if<move>(&queued.what)) {
        obey(arena, actor, *moved, dated);
    } else {
        std::visit([&](const auto& asked) { obey(arena, actor, asked, dated); }, queued.what);
    }
}

/// Runs every timer and command up to and including `until`. At one instant, timers go first.
template <class Arena>
void run_until(Arena& arena, command_queue& commands, instant until) {
    while (!commands.empty() && commands.first().at <= until) {
        const std::span<const queued_command> batch = commands.first_few();
        const queued_command* const last = &batch.back();
        const queued_command* next = batch.data();
        for (; next <= last && next->at <= until; ++next) {
            prefetch_for(arena, last - next > turns_ahead ? next[turns_ahead] : *last);
            run_command(arena, *next);
        }
        commands.drop_first(static_cast<std::size_t>(next - batch.data()));
    }
    commands.compact();
    run_timers(arena, until);
}

/// Moves the walkers, which may bring a held skill's target into reach.
template <class Arena>
void end_step(Arena& arena) {
    arena.space.end_step(arena.now);
    wake_watchers(arena);
    run_timers(arena, arena.now);
}

} // namespace windup::detail
