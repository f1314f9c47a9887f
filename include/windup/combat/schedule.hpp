#pragma once

#include <windup/actor/cooldown_rules.hpp>
#include <windup/actor/status_agenda.hpp>
#include <windup/combat/combos.hpp>

// An actor's timer is for the first of its deadlines. Whatever moves one calls `reschedule`, and
// the timer that this outdates is recognised when it fires, since it no longer matches.

namespace windup::detail {

/// What an actor's first timer is for, and when it is due, which may have passed.
struct deadline {
    instant due{};
    phase part{};
};

WINDUP_INLINE deadline first_deadline(const actor_record& actor) {
    if (actor.busy()) {
        if (const cast_beat beat = actor.timer.peek(); beat.at <= actor.wake_at) {
            return {beat.at, beat.is_hit ? phase::hit : phase::finish};
        }
    }
    return {actor.wake_at, phase::start};
}

WINDUP_INLINE moment next_moment(const actor_record& actor, instant now) {
    const deadline next = first_deadline(actor);
    return {most(next.due, now), next.part};
}

/// How many timers may be filed, outdated ones included.
constexpr std::size_t most_timers(std::size_t owners) {
    return owners + owners / 4 + 64;
}

/// Drops outdated timers, which would otherwise pile up until they fell due.
WINDUP_RARE inline void prune_timers(arena_base& arena) {
    const std::size_t owners =
        arena.actors.slots().size() + arena.actors.extras.slots() + arena.things.size();
    const std::size_t between_checks = owners / 16 + 16;
    arena.timer_allowance = static_cast<std::ptrdiff_t>(between_checks);
    if (arena.timers.rough_size() + between_checks < most_timers(owners)) {
        return;
    }
    arena.timers.clear();
    for (const actor_record& actor : arena.actors.slots()) {
        for (const moment next : {next_moment(actor, arena.now),
                                  actor.has_extras ? arena.actors.extras[actor].due : moment{}}) {
            if (next != moment{}) {
                arena.timers.add(next, actor.id);
            }
        }
    }
    for (const thing& each : arena.things.all()) {
        if (const moment next{each.due, phase::thing}; each.what && next != moment{}) {
            arena.timers.add(next, thing_table::owner_for(each));
        }
    }
}

WINDUP_INLINE void file_timer(arena_base& arena, moment when, actor_id owner) {
    if (when != moment{}) {
        arena.timers.add(when, owner);
        if (--arena.timer_allowance < 0) {
            prune_timers(arena);
        }
    }
}

WINDUP_INLINE void reschedule(arena_base& arena, const actor_record& actor) {
    file_timer(arena, next_moment(actor, arena.now), actor.id);
}

/// An actor with extras has a second timer, for its shove, its route and its statuses. This follows
/// a change to the first two.
WINDUP_APART inline void reschedule_motion(arena_base& arena, const actor_record& actor) {
    extra_record& extra = arena.actors.extras[actor];
    const moment next =
        least(moment{most(least(extra.forced.until, extra.route.due), arena.now), phase::expiry},
              extra.statuses_due);
    if (std::exchange(extra.due, next) != next) {
        file_timer(arena, next, actor.id);
    }
}

inline status_agenda agenda_of(arena_base& arena, const actor_record& actor) {
    return {arena.actors.extras.statuses(actor), arena.now};
}

WINDUP_APART inline void reschedule_statuses(arena_base& arena, const actor_record& actor) {
    status_agenda agenda = agenda_of(arena, actor);
    agenda.rebuild();
    arena.actors.extras[actor].statuses_due = agenda.first_due();
    reschedule_motion(arena, actor);
}

/// Whether the actor's cast has windows in which another may take over.
WINDUP_INLINE bool can_be_cut_short(const arena_base& arena, const actor_record& actor) {
    return actor.planned && !arena.skill_at(actor.casting).def->cancel_into.empty();
}

/// Something has changed that may let the waiting press or the held skill start sooner.
WINDUP_APART inline void wake(arena_base& arena, actor_record& actor) {
    if ((actor.busy() && !can_be_cut_short(arena, actor)) ||
        !(actor.is_waiting() || actor.holding)) {
        return;
    }
    const instant ready = actor.is_waiting() && !actor.busy()
                              ? ready_at(arena.actors.cooldowns(actor),
                                         stage_of(arena, actor, actor.waiting).cooldown)
                              : arena.now;
    if (most(ready, arena.now) < actor.wake_at) {
        actor.wake_at = most(ready, arena.now);
        reschedule(arena, actor);
    }
}

/// The actor has gained something, so no late press may be dated before now.
inline void enable(arena_base& arena, actor_record& actor) {
    actor.able_since = arena.now;
    wake(arena, actor);
}

} // namespace windup::detail
