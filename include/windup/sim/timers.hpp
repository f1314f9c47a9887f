#pragma once

#include <windup/combat/status_timers.hpp>
#include <windup/sim/obey.hpp>

namespace windup::detail {

/// Asks for the owner of a timer, and once the timer `is_close`, for what its record leads to.
template <class Arena>
WINDUP_INLINE void prefetch_for(Arena& arena, timer coming, bool is_close) {
    const actor_record& owner = arena.actors[coming.owner];
    if (!is_close) {
        prefetch_actor(arena, coming.owner);
    } else if (coming.when.part() == phase::hit) {
        prefetch_target(arena, owner.cast_aim.actor());
        prefetch_neighbours(arena, coming.owner);
    } else if (coming.when.part() == phase::start && owner.is_waiting()) {
        arena.actors.prefetch_cooldown(owner, arena.skill_at(owner.waiting).id);
    } else if (coming.when.part() == phase::period) {
        arena.actors.extras.prefetch_statuses(owner);
    }
}

/// Runs one timer now, unless it is outdated.
template <class Arena>
WINDUP_INLINE void run_timer(Arena& arena, timer due) {
    actor_record& actor = arena.actors[due.owner];
    if (due.when.part() < phase::hit) {
        if (due.when.part() == phase::thing) {
            run_thing(arena, due.owner);
        } else if (actor.id == due.owner) {
            run_status_timer(arena, actor, due.when);
        }
        return;
    }
    if (const deadline next = first_deadline(actor);
        actor.id != due.owner || next.due > arena.now || next.part != due.when.part()) {
        return;
    }
    if (due.when.part() == phase::start) {
        start_next(arena, actor);
    } else {
        run_beat(arena, actor);
    }
    reschedule(arena, actor);
}

/// Moves the clock on, up to and including `until`.
template <class Arena>
WINDUP_APART void run_timers(Arena& arena, instant until) {
    const auto warn = [&](timer coming, bool is_close)
                          WINDUP_INLINE_LAMBDA { prefetch_for(arena, coming, is_close); };
    for (timer due; arena.timers.pop(until, due, warn);) {
        arena.now = due.when.at();
        run_timer(arena, due);
    }
    arena.now = until;
}

} // namespace windup::detail
