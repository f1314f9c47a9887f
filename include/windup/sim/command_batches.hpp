#pragma once

#include <windup/sim/dispatch.hpp>

#include <array>

// Most commands are quiet: they change no other actor, and set off nothing in their instant. A
// quiet command from someone who is casting is only noted, with no event, so it can run before the
// quiet ones ahead of it. Who is casting is as good as random, so a first pass notes those with no
// branch, and a second judges the rest. The first sees actors as they were before the batch. From a
// command that is not quiet on, the batch runs one by one.

namespace windup::detail {

inline constexpr std::size_t batch_size = 128;
/// How far the loops here read past the command in hand, in order to prefetch.
inline constexpr std::size_t commands_ahead = 24;

/// The quiet commands of a batch that are still to be judged, in order.
struct unjudged {
    /// Only the first `count` are set.
    std::array<const packed_command*, batch_size> commands;
    std::size_t count = 0;
};

/// Returns whether the press is quiet. If so, and the actor is casting, it is now the one that
/// waits.
WINDUP_INLINE bool note_press(arena_base& arena, const tables& known, actor_record& actor,
                              const packed_command& asked) {
    const skill* pressed = known.find(asked.skill);
    if (pressed == nullptr || actor.level < pressed->inner.quiet_from) [[unlikely]] {
        return false;
    }
    let_wait_if(actor.busy(), arena, actor, pressed->inner.index, asked.target);
    return true;
}

/// Returns whether the move is quiet. If so, and a cast holds the actor, it has its new heading.
WINDUP_INLINE bool note_move(const arena_base& arena, actor_record& actor, direction way) {
    const bool walks_and_casts = actor.busy() != actor.planted; // Only a caster is planted.
    // It might cancel a cast that begins in this batch, and so let the held skill start.
    const bool walks_and_holds = actor.holding && !actor.planted;
    if (!way || walks_and_holds ||
        (walks_and_casts && arena.skill_at(actor.casting).moving == moving_mode::cancels))
        [[unlikely]] {
        return false;
    }
    actor.walk = either(actor.planted, way, actor.walk);
    return true;
}

/// The first pass. Returns the first command that is not quiet, or else `end`.
WINDUP_APART inline const packed_command* sift(arena_base& arena, const packed_command* next,
                                               const packed_command* end, unjudged& rest) {
    actor_record* const records = arena.actors.slots().data();
    const tables& known = arena.tables();
    std::size_t count = 0;
    for (; next != end; ++next) {
        prefetch(records, next[commands_ahead].actor.slot());
        actor_record& actor = records[next->actor.slot()];
        rest.commands[count] = next;
        if (actor.id != next->actor || actor.has_extras) [[unlikely]] {
            break;
        }
        if (next->is_prompt(verb::press) && note_press(arena, known, actor, *next)) [[likely]] {
            count += actor.busy() ? 0U : 1U;
        } else if (next->is_prompt(verb::move) && note_move(arena, actor, next->target.heading())) {
            count += actor.planted ? 0U : 1U;
        } else {
            break;
        }
    }
    rest.count = count;
    return next;
}

/// The second pass.
template <class Arena>
WINDUP_APART void judge_each(Arena& arena, const unjudged& rest) {
    constexpr std::size_t ahead = 6;
    const auto prefetch_for = [&](const packed_command& asked) WINDUP_INLINE_LAMBDA {
        prefetch(&arena.actors[asked.actor].timer);
        prefetch_body(arena, asked.actor);
        arena.actors.prefetch_cooldown(arena.actors[asked.actor], asked.skill);
    };
    const std::size_t count = rest.count;
    for (std::size_t i = 0; i < least(ahead, count); ++i) {
        prefetch_for(*rest.commands[i]);
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (i + ahead < count) {
            prefetch_for(*rest.commands[i + ahead]);
        }
        const packed_command& asked = *rest.commands[i];
        actor_record& actor = arena.actors[asked.actor];
        if (actor.busy() || !actor.alive()) [[unlikely]] {
            run_command(arena, asked);
        } else if (asked.is_prompt(verb::move)) {
            obey(arena, actor, move{asked.target.heading()}, {});
        } else if (try_press<true>(arena, actor, *arena.content.find(asked.skill), asked.target,
                                   {})) {
            reschedule(arena, actor);
        }
    }
}

template <class Arena>
WINDUP_INLINE void run_batch(Arena& arena, const packed_command* next, const packed_command* end) {
    // A watcher may strike the moment that anyone moves, so then no command is quiet.
    if (arena.timers.none_before() > arena.now && arena.watchers.empty()) {
        unjudged rest;
        next = sift(arena, next, end, rest);
        judge_each(arena, rest);
    }
    for (; next != end; ++next) {
        const packed_command& soon = next[commands_ahead / 4];
        prefetch_actor(arena, next[commands_ahead / 2].actor);
        arena.actors.prefetch_cooldown(arena.actors[soon.actor], soon.skill);
        run_command(arena, *next);
    }
}

/// Runs them all now, and empties the list, which is not empty yet.
template <class Arena>
WINDUP_APART void run_in_batches(Arena& arena, buffer<packed_command>& commands) {
    const std::size_t count = commands.size();
    commands.resize(count + commands_ahead);
    for (std::size_t first = 0; first < count; first += batch_size) {
        run_batch(arena, &commands[first], &commands[least(first + batch_size, count)]);
    }
    commands.clear();
}

} // namespace windup::detail
