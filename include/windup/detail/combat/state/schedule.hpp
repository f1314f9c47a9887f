#pragma once

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/actor/status_agenda.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>

namespace windup::detail {

WINDUP_HOT_API deadline first_deadline(const actor_record& actor) {
    if (actor.busy()) {
        if (const cast_beat beat = actor.cast.timeline.peek(); beat.at <= actor.wake_at) {
            return {beat.at, beat.is_hit ? phase::hit : phase::finish};
        }
    }
    return {actor.wake_at, phase::start};
}

WINDUP_INLINE moment next_moment(const actor_record& actor, instant now) {
    const deadline next = first_deadline(actor);
    return {most(next.due, now), next.part};
}

/// Drops outdated timers, which would otherwise pile up until they fell due.
WINDUP_RARE inline void prune_timers(simulation& sim) {
    const std::size_t owners = sim.actors.records().size() + sim.actors.slots_with<second_timer>() +
                               sim.actors.slots_with<npc_state>() + sim.lasting.size();
    const std::size_t between_checks = owners / 16 + 16;
    sim.timer_allowance = static_cast<std::ptrdiff_t>(between_checks);
    if (sim.timers.rough_size() + between_checks < most_timers(owners)) {
        return;
    }
    sim.timers.clear();
    for (const actor_record& actor : sim.actors.records()) {
        for (const moment next :
             {next_moment(actor, sim.now), sim.actors.get<second_timer>(actor).due,
              moment{most(sim.actors.get<npc_state>(actor).next_thought, sim.now),
                     phase::thought}}) {
            if (next != moment{}) {
                sim.timers.add(next, actor.id);
            }
        }
    }
    for (const any_lasting& any : sim.lasting.all()) {
        const lasting_effect& each = shared_part(any);
        if (const moment next{each.due, phase::lasting}; each.what && next != moment{}) {
            sim.timers.add(next, lasting_table::owner_for(each));
        }
    }
}

WINDUP_HOT_API void file_timer(simulation& sim, moment when, actor_id owner) {
    if (when != moment{}) {
        sim.timers.add(when, owner);
        if (--sim.timer_allowance < 0) {
            prune_timers(sim);
        }
    }
}

WINDUP_HOT_API void reschedule(simulation& sim, const actor_record& actor) {
    file_timer(sim, next_moment(actor, sim.now), actor.id);
}

WINDUP_APART WINDUP_API void reschedule_motion(simulation& sim, const actor_record& actor) {
    const instant motion_due =
        least(least(sim.actors.get<forced_move>(actor).until, sim.actors.get<route>(actor).due),
              actor.has<check_timers>() ? sim.actors.get<check_timers>(actor).due() : never);
    const second_timer& filed = sim.actors.get<second_timer>(actor);
    const moment next = least(moment{most(motion_due, sim.now), phase::expiry}, filed.statuses_due);
    if (next != filed.due) {
        sim.actors.edit<second_timer>(actor).due = next;
        file_timer(sim, next, actor.id);
    }
}

WINDUP_APART WINDUP_API void check_soon(simulation& sim, const actor_record& actor,
                                        instant check_timers::*which) {
    sim.actors.edit<check_timers>(actor).*which = sim.now;
    reschedule_motion(sim, actor);
}

WINDUP_API void check_auras_soon(simulation& sim, const actor_record& actor) {
    constexpr std::int64_t most_in_an_instant = 8;
    instant& due = sim.actors.edit<check_timers>(actor).auras;
    if (due != sim.now) {
        const std::int64_t count = sim.this_second.add(
            sim.now, hasher{}.add(check_timers::tag, actor.id, sim.now).value(), 1);
        due = count <= most_in_an_instant ? sim.now : least(due, sim.now + check_timers::every);
        reschedule_motion(sim, actor);
    }
}

WINDUP_APART WINDUP_API void reschedule_statuses(simulation& sim, const actor_record& actor) {
    status_agenda agenda{sim.actors.statuses(actor), sim.now};
    agenda.rebuild();
    if (agenda.first_due() != sim.actors.get<second_timer>(actor).statuses_due) {
        sim.actors.edit<second_timer>(actor).statuses_due = agenda.first_due();
    }
    reschedule_motion(sim, actor);
}

/// A press that waits only for its cooldown is not tried before that, since it could be refused.
WINDUP_APART inline void wake_at_earliest(simulation& sim, actor_record& actor) {
    const skill* next =
        actor.is_waiting() ? &stage_of(sim, actor, sim.skill_at(actor.waiting)) : nullptr;
    const instant ready = next != nullptr && (!actor.busy() || next->def->during_cast)
                              ? ready_time(sim, actor, *next)
                              : sim.now;
    if (most(ready, sim.now) < actor.wake_at) {
        actor.wake_at = most(ready, sim.now);
        reschedule(sim, actor);
    }
}

WINDUP_HOT_API void wake_actor(simulation& sim, actor_record& actor) {
    if (actor.wants_to_cast() && (!actor.busy() || can_be_cut_short(sim, actor))) {
        wake_at_earliest(sim, actor);
    }
}

WINDUP_API void mark_able_now(simulation& sim, actor_record& actor) {
    actor.able_since = sim.now;
    if (sim.trace.is_on) [[unlikely]] {
        sim.trace.enabled.add(actor.id);
    }
    wake_actor(sim, actor);
    if (actor.has<npc_state>()) {
        note_ability(sim, actor);
    }
}

} // namespace windup::detail
