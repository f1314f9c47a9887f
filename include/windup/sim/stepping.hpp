#pragma once

#include <windup/combat/status_timers.hpp>
#include <windup/sim/command_queue.hpp>
#include <windup/sim/obey.hpp>

// A large world does not fit in the cache, but it is known who acts next. So these loops ask for
// what they will need a few turns ahead.

namespace windup::detail {

inline constexpr std::ptrdiff_t turns_ahead = 6;

/// What a command needs of an actor who is free, whose record should be in the cache already.
/// A branch would cost more than it saves, so for one who is busy it asks for the first actor's.
template <class Arena>
WINDUP_INLINE void prefetch_if_free(const Arena& arena, const actor_record* records,
                                    std::uint32_t slot) {
    const std::uint32_t if_free = slot & (0U - (records[slot].busy() ? 0U : 1U));
    prefetch(&records[if_free].timer);
    prefetch_body(arena, if_free);
    arena.actors.prefetch_cooldowns(records[if_free]);
}

template <class Arena>
WINDUP_INLINE void prefetch_for_timers(Arena& arena) {
    const std::span<const timer> coming = arena.timers.coming();
    if (std::ssize(coming) <= 2 * turns_ahead) {
        return;
    }
    const actor_record& later = arena.actors[coming.end()[-2 * turns_ahead].owner];
    prefetch(&later.id);
    prefetch(&later.timer);

    prefetch_neighbours(arena, coming.end()[-turns_ahead / 2].owner.slot());

    const timer& next = coming.end()[-turns_ahead];
    const actor_record& sooner = arena.actors[next.owner];
    prefetch_body(arena, next.owner.slot());
    if (next.when.part() == phase::hit) {
        const std::uint32_t target = sooner.cast_aim.actor().slot();
        prefetch(arena.actors.slots().data(), target);
        prefetch_body(arena, target);
    } else {
        arena.actors.prefetch_cooldowns(sooner);
    }
}

template <class Arena>
void run_timers(Arena& arena, instant until) {
    for (timer due; arena.timers.pop(until, due);) {
        prefetch_for_timers(arena);

        arena.now = due.when.at();
        actor_record& actor = arena.actors[due.owner];
        if (due.when.part() < phase::hit) {
            if (due.when.part() == phase::thing) {
                run_thing(arena, due.owner);
            } else if (actor.id == due.owner) {
                run_status_timer(arena, actor, due.when);
            }
            continue;
        }
        if (actor.id != due.owner || next_moment(actor, arena.now) != due.when) {
            continue;
        }
        if (due.when.part() == phase::start) {
            start_next(arena, actor);
        } else {
            run_beat(arena, actor);
        }
        reschedule(arena, actor);
    }
    arena.now = until;
}

WINDUP_RARE inline void refuse_nonsense(arena_base& arena, actor_id actor, skill_id skill,
                                        refusal reason) {
    event& made = arena.emit(event_kind::refused, actor, arena.next_outside_line());
    made.skill = skill;
    made.reason = reason;
}

/// Any but a press or a move, which are most commands.
template <class Arena>
WINDUP_APART void run_other_command(Arena& arena, actor_record& actor,
                                    const packed_command& asked) {
    if (asked.what() == verb::hold) {
        obey(arena, actor, hold{asked.skill, asked.target}, asked.late());
    } else if (asked.what() == verb::release) {
        obey(arena, actor, release{asked.skill}, asked.late());
    } else if (asked.what() == verb::cancel) {
        obey(arena, actor, cancel{});
    } else if (asked.what() == verb::turn) {
        obey(arena, actor, turn{asked.target});
    } else if (asked.what() == verb::look_back) {
        arena.actors.extras_for(actor).lag =
            least(duration::from_us(asked.skill.value), limits::lateness);
    } else {
        obey(arena, actor,
             move_to{asked.target.point().value_or(position{}),
                     distance::from_mm(asked.skill.value), asked.what() == verb::move_on});
    }
}

/// Runs a command now, after any timer that is due. The record is whichever has its actor's slot.
template <class Arena>
WINDUP_INLINE void run_command(Arena& arena, actor_record& actor, const packed_command& asked) {
    if (arena.timers.none_before() <= arena.now) {
        run_timers(arena, arena.now);
    }
    if (actor.id != asked.actor) {
        refuse_nonsense(arena, asked.actor, asked.named_skill(), refusal::unknown_actor);
    } else if (asked.what() == verb::press) {
        obey_press(arena, actor, asked);
    } else if (asked.what() == verb::move) {
        obey(arena, actor, move{asked.target.heading()}, asked.late());
    } else {
        run_other_command(arena, actor, asked);
    }
}

template <class Arena>
WINDUP_APART void run_prompt(Arena& arena, buffer<packed_command>& commands) {
    constexpr std::ptrdiff_t two_stages = 2 * turns_ahead;
    const packed_command* const end = commands.end();
    const packed_command* const horizon = end - least<std::size_t>(commands.size(), two_stages);
    actor_record* const records = arena.actors.slots().data();
    for (const packed_command* next = commands.begin(); next != end; ++next) {
        if (next < horizon) {
            prefetch(records, next[two_stages].actor.slot());
            prefetch_if_free(arena, records, next[turns_ahead].actor.slot());
        }
        run_command(arena, records[next->actor.slot()], *next);
    }
    commands.clear();
}

/// Runs every timer and command up to and including `until`. At one instant, timers go first.
template <class Arena>
void run_until(Arena& arena, command_queue& commands, instant until) {
    run_prompt(arena, commands.prompt);
    for (auto& future = commands.future; !future.empty() && future.first().at <= until;
         future.drop_first()) {
        const future_command& next = future.first();
        run_timers(arena, next.at);
        run_command(arena, arena.actors[next.what.actor], next.what);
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
