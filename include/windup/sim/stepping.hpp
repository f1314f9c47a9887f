#pragma once

#include <windup/sim/command_batches.hpp>

namespace windup::detail {

/// Runs every timer and command up to and including `until`. At one instant, timers go first.
template <class Arena>
void run_until(Arena& arena, command_queue& commands, instant until) {
    if (!commands.prompt.empty()) {
        run_in_batches(arena, commands.prompt);
    }
    for (auto& future = commands.future; !future.empty() && future.first().at <= until;
         future.drop_first()) {
        const future_command& next = future.first();
        run_timers(arena, next.at);
        run_command(arena, next.what);
    }
    commands.future.compact();
    run_timers(arena, until);
}

template <class Arena>
WINDUP_APART void record_history(Arena& arena) {
    game_vector<footprint>& prints = arena.history.frame_for(arena.now).prints;
    prints.clear();
    for (const actor_record& actor : arena.actors.slots()) {
        prints.push_back({actor.id, actor.id
                                        ? to_offset(on_ground(arena.space.position_of(actor.id)))
                                        : offset{}});
    }
}

/// Moves the walkers, which may bring a held skill's target into reach.
template <class Arena>
void end_step(Arena& arena) {
    arena.space.end_step(arena.now);
    wake_all_watchers(arena);
    run_timers(arena, arena.now);
    if (arena.history.depth != 0) {
        record_history(arena);
    }
}

} // namespace windup::detail
