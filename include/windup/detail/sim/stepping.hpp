#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/prefetching.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/sim/operations.hpp>

#include <optional>
#include <span>

namespace windup::detail {

/// How far the loop over commands reads past the one in hand, in order to prefetch.
inline constexpr std::size_t commands_ahead = 12;

/// Prefetches the owner of a timer, and once the timer `is_close`, what its record leads to.
WINDUP_INLINE void prefetch_for(simulation& sim, timer coming, bool is_close) {
    const actor_record& owner = sim.actors[coming.owner];
    const phase part = coming.when.part();
    if (part == phase::lasting) {
        if (is_close) {
            sim.lasting.prefetch(coming.owner);
        }
    } else if (!is_close) {
        prefetch_actor(sim, coming.owner);
        if (part == phase::thought) {
            sim.actors.prefetch_component<npc_state>(coming.owner);
            sim.actors.prefetch_component<list_of<hated_actor>>(coming.owner);
            sim.actors.prefetch_component<route>(coming.owner);
        } else if (part == phase::finish &&
                   sim.actors.slots_with<list_of<skill_proficiency>>() != 0) {
            sim.actors.prefetch_component<character>(coming.owner);
            sim.actors.prefetch_component<status_counter>(coming.owner);
            sim.actors.prefetch_component<list_of<skill_proficiency>>(coming.owner);
            sim.actors.prefetch_component<list_of<skill_rank>>(coming.owner);
            sim.actors.prefetch_component<common_attributes>(coming.owner);
        } else if (sim.actors.slots_with<status_counter>() != 0) {
            prefetch_components(sim, coming.owner);
            sim.actors.prefetch_component<second_timer>(coming.owner);
            sim.actors.prefetch_component<list_of<skill_rank>>(coming.owner);
        }
    } else if (part == phase::hit) {
        prefetch_actor(sim, owner.cast.target.actor());
        prefetch_components(sim, owner.cast.target.actor());
        prefetch_neighbours(sim, coming.owner);
    } else if (part == phase::thought) {
        prefetch(sim.actors.list<hated_actor>(owner).data());
        if (const actor_id enemy = sim.actors.get<npc_state>(owner).enemy) {
            prefetch_actor(sim, enemy);
            sim.actors.prefetch_component<revival>(enemy);
        }
    } else if (part == phase::start || (part == phase::finish && owner.has<skill_proficiency>())) {
        prefetch(sim.actors.list<skill_proficiency>(owner).data());
        prefetch(sim.actors.list<skill_rank>(owner).data());
        sim.actors.prefetch_cooldown(owner, owner.is_waiting() ? sim.skill_at(owner.waiting).id
                                                               : skill_id{});
    } else if (part == phase::period) {
        prefetch_whole(sim.actors.statuses(owner).data());
        prefetch_statuses(sim, owner);
    }
}

/// Runs the first of an actor's checks that is due. Returns whether the actor is still there.
WINDUP_RARE inline bool run_check(simulation& sim, actor_record& actor) {
    const check_timers timers = sim.actors.get<check_timers>(actor);
    if (timers.leaves <= sim.now) {
        if (!actor.has<summon_state>()) {
            sim.add_event(event_kind::despawned, actor.id,
                          sim.outside_path(actor.id, event_kind::despawned));
        }
        despawn(sim, actor);
        return false;
    }
    if (timers.numbers <= sim.now) {
        check_numbers(sim, actor);
    } else if (timers.team <= sim.now) {
        check_team(sim, actor);
    } else if (timers.steering <= sim.now) {
        steer(sim, actor);
    } else if (timers.approach <= sim.now) {
        check_approach(sim, actor);
    } else {
        check_auras(sim, actor);
    }
    return true;
}

/// Runs what is first due of an actor's statuses, forced move, route and checks, unless the timer
/// is outdated.
WINDUP_APART inline void run_second_timer(simulation& sim, actor_record& actor, moment when) {
    if (sim.actors.get<second_timer>(actor).due != when) {
        return;
    }
    second_timer& filed = sim.actors.edit<second_timer>(actor);
    filed.due = {};
    if (filed.statuses_due == when) {
        run_status_timer(sim, actor, when.part());
    } else if (sim.actors.get<forced_move>(actor).until <= sim.now) {
        end_forced_move(sim, actor);
    } else if (sim.actors.get<route>(actor).due <= sim.now) {
        run_route(sim, actor);
    } else if (!run_check(sim, actor)) {
        return;
    }
    reschedule_motion(sim, actor);
}

/// Runs one timer now, unless it is outdated.
WINDUP_INLINE void run_timer(simulation& sim, timer due) {
    const phase part = due.when.part();
    actor_record& actor = sim.actors[due.owner];
    if (part == phase::lasting) {
        if (run_lasting(sim, due.owner)) {
            make_summon(sim, due.owner);
        }
    } else if (actor.id != due.owner) {
        return;
    } else if (part == phase::thought) {
        if (run_thought(sim, actor)) {
            respawn(sim, actor);
        }
    } else if (part == phase::period || part == phase::expiry) {
        run_second_timer(sim, actor, due.when);
    } else if (const deadline next = first_deadline(actor);
               next.due <= sim.now && next.part == part) {
        part == phase::start ? start_next(sim, actor) : run_next_beat(sim, actor);
        reschedule(sim, actor);
    }
}

/// Runs the timers up to and including `until`, and leaves the clock there.
WINDUP_APART inline void run_timers(simulation& sim, instant until) {
    const bool prefetches = outgrows_cache(sim);
    const auto warn = [&](timer coming, bool is_close) WINDUP_INLINE_LAMBDA {
        if (prefetches) {
            prefetch_for(sim, coming, is_close);
        }
    };
    for (timer due; sim.timers.pop(until, due, warn);) {
        set_clock(sim, due.when.at());
        sim.are_watchers_settled = false;
        run_timer(sim, due);
    }
    set_clock(sim, until);
    sim.npcs.thought_at = until;
    sim.npcs.thinker = actor_id{UINT64_MAX};
}

WINDUP_APART inline void record_history(simulation& sim) {
    game_vector<footprint>& prints = sim.history.frame_for(sim.now).prints;
    prints.clear();
    for (const actor_record& actor : sim.actors.records()) {
        prints.push_back({actor.id, actor.id ? to_offset(ground_of(sim, actor.id)) : offset{}});
    }
}

/// When the history is next recorded, on the way to `until`. It leaves out the frames that would be
/// gone again before anything could read them.
inline instant next_frame(simulation& sim, instant until) {
    position_history& history = sim.history;
    if (history.depth == 0 || moves_in_steps(sim)) {
        return never;
    }
    const instant first_read =
        sim.watchers.empty() ? least(until, sim.timers.none_before()) : sim.now;
    const std::int64_t unread =
        (first_read - history.due).us() / history.every.us() - history.depth;
    history.due = history.due + history.every * most<std::int64_t>(unread, 0);
    return history.due;
}

/// When the watchers next try their skills. It leaves out the times that would change nothing.
inline instant next_poll(const simulation& sim) {
    const bool is_still = sim.are_watchers_settled && sim.movers == 0 && sim.history.depth == 0 &&
                          sim.own_space == nullptr && !sim.is_predicting();
    const instant changes = sim.watchers.empty() || is_still ? sim.timers.none_before() : sim.now;
    return changes == never ? never
                            : first_poll_from(most(changes, sim.now + duration::from_us(1)));
}

WINDUP_APART inline void poll_watchers(simulation& sim) {
    const std::size_t events = sim.events.size();
    wake_all_watchers(sim);
    run_timers(sim, sim.now);
    sim.are_watchers_settled = sim.events.size() == events;
}

/// Moves the clock on. The history and the watchers have clocks of their own, and each comes after
/// the timers of its instant.
inline void advance_to(simulation& sim, instant until) {
    do {
        const instant frame = next_frame(sim, until);
        const instant poll = next_poll(sim);
        run_timers(sim, least(until, least(frame, poll)));
        if (sim.now == frame) {
            record_history(sim); // First, so that a watcher who lags sees what a press would.
            sim.history.due = frame + sim.history.every;
        }
        if (sim.now == poll && !sim.watchers.empty()) {
            poll_watchers(sim);
        }
    } while (sim.now < until);
}

/// Prefetches the components that a `later` command reads, and the lists that one `soon` does.
WINDUP_INLINE void prefetch_for_command(const simulation& sim, const packed_command& later,
                                        const packed_command& soon) {
    sim.actors.prefetch_component<list_of<skill_rank>>(later.actor);
    sim.actors.prefetch_component<route>(later.what() == verb::move_to ? later.actor : actor_id{});
    sim.actors.prefetch_component<second_timer>(later.actor);
    prefetch(sim.actors.list<skill_rank>(sim.actors[soon.actor]).data());
}

/// Runs them all now, each after any timer that is due.
WINDUP_APART inline void run_commands(simulation& sim, std::span<const packed_command> commands) {
    const packed_command* const end = commands.data() + commands.size();
    const packed_command* const prefetch_until =
        end - (outgrows_cache(sim) ? least(commands_ahead, commands.size()) : commands.size());
    const bool has_components = sim.actors.slots_with<status_counter>() != 0;
    for (const packed_command* next = commands.data(); next != end; ++next) {
        if (next < prefetch_until) {
            const packed_command& soon = next[commands_ahead / 2];
            prefetch_actor(sim, next[commands_ahead].actor);
            if (has_components) {
                prefetch_for_command(sim, next[commands_ahead], soon);
            }
            sim.actors.prefetch_cooldown(sim.actors[soon.actor], soon.skill);
        }
        if (sim.timers.none_before() <= sim.now) {
            run_timers(sim, sim.now);
        }
        run_command(sim, *next);
    }
}

WINDUP_API void submit(world_state& sim, actor_id id, const command& asked, instant at) {
    const instant dated = clamped(at, sim.now - sim.lateness, sim.now);
    const packed_command packed = pack(id, asked, sim.now - dated);
    if (at < instant{} || at > limits::world_age) {
        refuse_unaddressed(sim, id, packed.named_skill(), refusal::bad_time);
    } else if (!sim.is_addressed(id)) {
        refuse_unaddressed(sim, id, packed.named_skill(), refusal::unknown_actor);
    } else if (at <= sim.now) {
        sim.commands.prompt.add(packed);
    } else {
        sim.commands.future.add(at, packed);
    }
}

WINDUP_API void run_until(world_state& sim, instant until) {
    until = clamped(until, sim.now, limits::world_age);
    command_queue& commands = sim.commands;
    sim.are_watchers_settled = false; // The game may have changed anything.
    sim.is_stepping = true;
    run_commands(sim, commands.prompt);
    commands.prompt.clear();
    for (auto& future = commands.future; !future.empty() && future.first().at <= until;
         future.drop_first()) {
        advance_to(sim, future.first().at);
        sim.are_watchers_settled = false;
        run_commands(sim, {&future.first().what, 1});
    }
    commands.future.compact();
    advance_to(sim, until);
    sim.is_stepping = false;
}

/// The fastest that the rules have anyone move.
WINDUP_RARE inline std::int64_t top_speed(const simulation& sim) {
    std::int64_t top = 0;
    for (const actor_record& actor : sim.actors.records()) {
        top = actor.in_motion ? most(top, rough_length(in_um_per_s(velocity_of(sim, actor)))) : top;
    }
    return top;
}

WINDUP_API void end_step(simulation& sim) {
    end_step_of_space(sim);
    if (sim.own_top_speed > walking_pace) {
        sim.own_top_speed = top_speed(sim);
    }
    if (moves_in_steps(sim)) {
        if (sim.history.depth != 0) {
            record_history(sim);
        }
        poll_watchers(sim);
    }
    prune_sources(sim);
}

WINDUP_API std::span<const event> report_events(world_state& sim) {
    sim.reported.swap(sim.events);
    sim.events.clear();
    sim.reported_breakdowns.swap(sim.breakdowns);
    sim.breakdowns.clear();
    sim.reported_skips.swap(sim.why.skips);
    sim.why.skips.clear();
    return {sim.reported.begin(), sim.reported.end()};
}

WINDUP_API instant next_due(const world_state& sim) {
    return least(least(sim.timers.none_before(), sim.commands.first_due(sim.now)), next_poll(sim));
}

WINDUP_API std::optional<instant> quiet_until(const world_state& sim) {
    const instant first = sim.movers != 0 ? sim.now : next_due(sim);
    return first == never ? std::nullopt : std::optional{most(first, sim.now)};
}

} // namespace windup::detail
