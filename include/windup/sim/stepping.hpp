#pragma once

#include <windup/sim/command_queue.hpp>
#include <windup/sim/obey.hpp>

namespace windup::detail {

template <class Arena>
void run_timers(Arena& arena, instant until) {
    while (const auto due = arena.timers.pop(until)) {
        arena.now = due->when.at();
        actor_record& actor = arena.actors[due->owner];
        if (due->when.part() == phase::start) {
            start_next(arena, actor);
        } else {
            run_beat(arena, actor);
        }
        reschedule(arena, actor);
    }
    arena.now = until;
}

template <class Arena>
void run_command(Arena& arena, const queued_command& queued) {
    if (actor_record* actor = arena.actors.find(queued.actor)) {
        const instant dated = queued.at - duration::from_us(queued.late_us);
        std::visit([&](const auto& asked) { obey(arena, *actor, asked, dated); }, queued.what);
    } else if (const press* pressed = std::get_if<press>(&queued.what)) {
        event& made = arena.emit(event_kind::refused, queued.actor, arena.next_outside_line());
        made.skill = pressed->skill;
        made.reason = refusal::unknown_actor;
    }
}

/// Runs every timer and command up to and including `until`. At one instant, timers go first.
template <class Arena>
void run_until(Arena& arena, command_queue& commands, instant until) {
    for (const queued_command* next = commands.first(); next != nullptr && next->at <= until;
         next = commands.first()) {
        if (arena.timers.none_before() <= next->at) {
            run_timers(arena, next->at);
        }
        arena.now = next->at;
        run_command(arena, *next);
        commands.drop_first();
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
