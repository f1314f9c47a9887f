#pragma once

#include <windup/detail/actor/status_agenda.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

#include <vector>

namespace windup::detail {

WINDUP_API effect_context context_of(const simulation& sim, const actor_record& holder,
                                     const status_instance& held) {
    effect_context context{held.from};
    context.status = sim.status_of(held).def->id;
    context.stacks = held.stacks;
    context.remembered = true;
    context.set_off = held.applied;
    context.struck = context.holder = holder.id;
    if (held.has_point) {
        context.kept_point = held.spot;
    }
    context.aimed = sim.status_of(held).is_marker ? aim{held.spot} : aim{};
    return context;
}

/// A period or an expiry starts at depth 0, unless the status ends in the instant that it was
/// applied. That keeps statuses that last no time from renewing each other for ever.
inline effect_context timer_context_of(const simulation& sim, const actor_record& holder,
                                       const status_instance& held, phase part) {
    effect_context context = context_of(sim, holder, held);
    if (part == phase::period || held.applied != sim.now) {
        context.depth = context.trigger_depth = 0;
        context.fires_no_triggers = context.fires_no_incoming = context.fires_no_lethal = false;
    }
    return context;
}

WINDUP_API bool apply_period(simulation& sim, actor_record& holder, status_instance& held,
                             effect_context context) {
    context.root = context.root == 0 ? root_of_periods(context, context.status) : context.root;
    context.path = held.from.path.branch(++held.acts);
    context.periodic = true;
    context.repeats_in(held.next_period <= held.ends ? held.next_period - sim.now : duration{});
    const status_def& def = *sim.status_of(held).def;
    if (held.is_suppressed) {
        return true;
    }
    context.is_repeated = period_of(held, def) != duration{};
    const period_scope outer = std::exchange(sim.period, {holder.id, held.serial});
    const bool within_budget = apply_effects(sim, def.effects, &holder, context);
    sim.period = outer;
    return within_budget;
}

WINDUP_HOT_API bool pay_upkeep(simulation& sim, actor_record& holder, const status_instance& held) {
    const status_def& def = *sim.status_of(held).def;
    if (def.upkeep.empty() || held.is_suppressed) {
        return true;
    }
    const effect_context context = context_of(sim, holder, held).branch(held.acts);
    std::array<std::int32_t, limits::map_entries> due{};
    for (std::size_t i = 0; i < def.upkeep.size(); ++i) {
        due[i] = evaluate(sim, def.upkeep[i].value, context);
        if (can_pay_at(sim, holder, def.upkeep[i].key.index(), due[i]) > sim.now) {
            return false;
        }
    }
    for (std::size_t i = 0; i < def.upkeep.size(); ++i) {
        pay_cost(sim, holder, def.upkeep[i].key.index(), due[i], sim.now);
    }
    return true;
}

/// Passes over the periods that fall in the rest of this second.
WINDUP_RARE inline void skip_periods(simulation& sim, const actor_record& holder,
                                     std::uint64_t serial) {
    status_instance& held = *sim.actors.entry<status_instance>(holder, serial);
    const duration every = period_of(held, *sim.status_of(held).def);
    held.next_period = sim.now + every * mul_div((sim.this_second.until - sim.now).us(), 1,
                                                 every.us(), rounding::up);
    reschedule_statuses(sim, holder);
}

/// The status is the first on its holder's agenda.
inline void run_period(simulation& sim, actor_record& holder, status_instance& held) {
    held.next_period = sim.now + period_of(held, *sim.status_of(held).def);
    status_agenda agenda{sim.actors.statuses(holder), sim.now};
    agenda.put_off_first();
    sim.actors.edit<second_timer>(holder).statuses_due = agenda.first_due();
    if (pay_upkeep(sim, holder, held)) {
        if (!apply_period(sim, holder, held, timer_context_of(sim, holder, held, phase::period))) {
            skip_periods(sim, holder, held.serial);
        }
    } else if (!held.is_passive_or_aura()) {
        end_status(sim, holder, held.serial, timer_context_of(sim, holder, held, phase::period));
    }
}

inline void run_expiry(simulation& sim, actor_record& holder, status_instance& held) {
    const status_def& def = *sim.status_of(held).def;
    if (def.stacking == stacking_mode::one_by_one && (def.duration || held.length != duration{}) &&
        held.stacks > 1 && !held.broken) {
        held.ends =
            sim.now + (held.length != duration{} ? held.length : def.duration->at(held.from.rank));
        reduce_status(sim, holder, held, 1, held.from.source);
    } else {
        end_status(sim, holder, held.serial, timer_context_of(sim, holder, held, phase::expiry),
                   !held.broken);
    }
}

WINDUP_API void run_status_timer(simulation& sim, actor_record& holder, phase part) {
    status_instance& first = status_agenda{sim.actors.statuses(holder), sim.now}.first();
    part == phase::period ? run_period(sim, holder, first) : run_expiry(sim, holder, first);
}

} // namespace windup::detail
