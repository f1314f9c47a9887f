#pragma once

#include <windup/combat/routes.hpp>
#include <windup/combat/statuses.hpp>

namespace windup::detail {

/// What a timer sets off starts afresh, but for the end of a status applied in this same instant.
/// That keeps statuses that last no time from renewing each other for ever.
inline cause timed_cause_of(const arena_base& arena, const status_instance& held, phase part) {
    cause why = cause_of(arena, held);
    if (part == phase::period || held.applied != arena.now) {
        why.depth = why.trigger_depth = 0;
        why.quiet = false;
    }
    return why;
}

/// Pays all of it or none.
inline bool pay_upkeep(arena_base& arena, const actor_record& holder, const status_instance& held) {
    const std::vector<resource_cost>& upkeep = arena.status_of(held).def->upkeep;
    for (const resource_cost& cost : upkeep) {
        if (resource_of(arena, holder, cost.key.index()) < cost.value.at(held.from.rank)) {
            return false;
        }
    }
    for (const resource_cost& cost : upkeep) {
        change_resource(arena, holder, cost.key.index(), -cost.value.at(held.from.rank), arena.now);
    }
    return true;
}

/// The status is the first on its holder's agenda.
template <class Arena>
void run_period(Arena& arena, actor_record& holder, status_instance& held) {
    held.next_period = arena.now + arena.status_of(held).def->every;
    status_agenda agenda = agenda_of(arena, holder);
    agenda.put_off_first();
    arena.actors.extras[holder].statuses_due = agenda.first_due();
    if (pay_upkeep(arena, holder, held)) {
        pulse(arena, holder, held, timed_cause_of(arena, held, phase::period));
    } else if (!held.passive) {
        end_status(arena, holder, held.serial, timed_cause_of(arena, held, phase::period));
    }
}

template <class Arena>
void run_expiry(Arena& arena, actor_record& holder, status_instance& held) {
    const status_def& def = *arena.status_of(held).def;
    if (def.stacking == stacking_mode::one_by_one && def.duration && held.stacks > 1 &&
        !held.broken) {
        held.ends = arena.now + def.duration->at(held.from.rank);
        reduce_status(arena, holder, held, 1, held.from.source);
    } else {
        end_status(arena, holder, held.serial, timed_cause_of(arena, held, phase::expiry),
                   !held.broken);
    }
}

/// Runs the first thing that is due on an actor's second timer.
template <class Arena>
WINDUP_APART void run_status_timer(Arena& arena, actor_record& holder, moment when) {
    if (!holder.has_extras || arena.actors.extras[holder].due != when) {
        return;
    }
    arena.actors.extras[holder].due = {};
    arena.work = 0;
    if (arena.actors.extras[holder].statuses_due != when) {
        arena.actors.extras[holder].forced.until <= arena.now ? end_shove(arena, holder)
                                                              : run_route(arena, holder);
    } else if (when.part() == phase::period) {
        run_period(arena, holder, agenda_of(arena, holder).first());
    } else {
        run_expiry(arena, holder, agenda_of(arena, holder).first());
    }
    reschedule_motion(arena, holder);
}

} // namespace windup::detail
