#pragma once

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>

#include <algorithm>
#include <vector>

namespace windup::detail {

/// Whose cooldown a trigger has. Null if it is the whole status's.
inline actor_id cooldown_source(const status_def& def, const trigger_def& trigger,
                                const status_instance& held, actor_id other) {
    if (!def.per_source && !trigger.per_target) {
        return {};
    }
    const actor_id whose = trigger.per_target ? other : held.from.source;
    return whose ? whose : trigger_cooldown::nobody;
}

/// It may be past.
inline instant cooled_at(const simulation& sim, const actor_record& holder,
                         const trigger_cooldown& which) {
    const auto end_of = [&](const trigger_cooldown& wanted) {
        const auto* found = sim.actors.entry<trigger_cooldown>(holder, wanted.key());
        return found == nullptr ? long_ago : found->until;
    };
    // Format 1 had one cooldown for all sources.
    return which.source ? most(end_of(which), end_of({which.status, which.place})) : end_of(which);
}

/// It first drops those of other sources that have run out, so that they cannot pile up.
inline void start_cooldown(simulation& sim, const actor_record& holder,
                           const trigger_cooldown& next) {
    for (std::size_t i = sim.actors.list<trigger_cooldown>(holder).size();
         next.source && i-- > 0;) {
        if (const trigger_cooldown& each = sim.actors.list<trigger_cooldown>(holder)[i];
            each.source && each.until <= sim.now) {
            sim.actors.erase(holder, each);
        }
    }
    sim.actors.put(holder, next);
}

/// Applies one trigger's effects if it is off cooldown, its condition holds and its chance comes
/// up. `context` is what they would have, and `fired_by` is that of the event. The trigger's
/// `amount`, if it has one, goes to `damage`.
inline void try_trigger(simulation& sim, const actor_record& holder, const status_instance& held,
                        std::size_t place, effect_context context, const effect_context& fired_by,
                        std::int32_t* damage = nullptr) {
    const status_def& def = *sim.status_of(held).def;
    const trigger_def& trigger = def.triggers[place];
    trigger_cooldown next{context.status, static_cast<std::uint16_t>(place), sim.now,
                          cooldown_source(def, trigger, held, context.struck)};
    context.root = fired_by.root;
    context.path = context.path.branch(place);
    if (sim.tables().has_once && trigger.on != trigger_event::end) {
        context.once_root = context.path.hash; // Each firing counts as a cast.
    }
    if (sim.tables().reads_cast_values) {
        const bool is_about_a_cast =
            trigger.on == trigger_event::cast || trigger.on == trigger_event::finish;
        context.value_root = is_about_a_cast ? fired_by.values_key() : held.from.values_key();
    }
    if (const instant cooled = cooled_at(sim, holder, next);
        sim.now < cooled || !passes_filter(trigger.skills, scope_of(sim, fired_by)) ||
        !passes_proc_roll(sim, trigger.when, trigger.chance, context)) {
        if (sim.why.is_on) [[unlikely]] {
            trace_trigger_terms(sim, trigger, cooled, context, fired_by);
        }
        return;
    }
    if (fired_by.trigger_depth >= limits::trigger_depth) {
        report_limit(sim, refusal::trigger_depth, holder.id, context);
        return;
    }
    next.until += evaluate(sim, trigger.cooldown, context);
    if (next.until != sim.now) {
        start_cooldown(sim, holder, next);
    }
    context.depth = fired_by.depth;
    context.trigger_depth = static_cast<std::uint8_t>(fired_by.trigger_depth + 1);
    context.fires_no_triggers = !trigger.chains;
    const auto stops = [&](trigger_event kind) { return trigger.on == kind && !trigger.chains; };
    context.fires_no_incoming = fired_by.fires_no_incoming || stops(trigger_event::incoming);
    context.fires_no_lethal = fired_by.fires_no_lethal || stops(trigger_event::lethal);
    context.is_from_death = trigger.on == trigger_event::death ||
                            (trigger.on == trigger_event::end && context.is_from_death);
    if (damage != nullptr) {
        context.passes_on = true;
        context.attacker = fired_by.source;
    }
    if (damage != nullptr && trigger.amount) {
        fixed amount = evaluate(sim, *trigger.amount, context);
        // A cheat death's amount must never be rounded up.
        if (trigger.on == trigger_event::incoming) {
            amount = with_fraction_carried(sim, holder, amount, false, fired_by);
        }
        *damage =
            static_cast<std::int32_t>(clamped<std::int64_t>(amount.rounded(), 0, limits::amount));
    }
    // What a cast has used up is for that cast, and not for what it sets off.
    const cast_scope landing = std::exchange(sim.landing, {});
    const trigger_scope outer = std::exchange(sim.firing, {fired_by.source, fired_by.path.skill});
    apply_effects(sim, trigger.effects, sim.actors.find(context.struck), context);
    sim.firing = outer;
    sim.landing = landing;
}

/// Keys a status's triggers: the same for each separate stack, and whatever other statuses there
/// are.
inline std::uint64_t trigger_owner(const simulation& sim, const actor_record& holder,
                                   const status_def& def, const status_instance& held) {
    return hasher{}
        .add(sim.roll_id(holder), def.id,
             def.per_source ? sim.roll_id(held.from.source) : actor_id{},
             held.passive ? held.from.path.skill : skill_id{})
        .value();
}

/// Makes a trigger's context that of its status's source, as that was at the latest application.
WINDUP_APART inline effect_context as_its_source(const status_instance& held,
                                                 effect_context context) {
    const causal_path path = context.path;
    static_cast<effect_origin&>(context) = held.from;
    context.path = path;
    context.remembered = true;
    context.set_off = held.applied;
    context.as_ally = context.aims_at_ally = context.passes_on = false;
    context.attacker = {};
    return context;
}

/// What only some events have.
struct event_details {
    const status* gained = nullptr;
    /// The event's amount, which each trigger may change for the next.
    std::int32_t* damage = nullptr;
};

WINDUP_APART inline void run_triggers(simulation& sim, const actor_record& holder,
                                      std::uint64_t last_serial, trigger_event on, actor_id other,
                                      const effect_context& fired_by, event_details details = {}) {
    if (sim.why.is_on) [[unlikely]] {
        trace_deaf_statuses(sim, holder, last_serial, on, other, fired_by);
    }
    buffer<std::uint64_t>& fired = sim.fired;
    // A hash set on the stack, at most half full.
    const std::size_t first = fired.size();
    const std::size_t room = std::bit_ceil(2 * sim.actors.statuses(holder).size());
    fired.resize(first + room);
    const auto is_new = [&](std::uint64_t key) {
        std::size_t place = as_size(key >> 32U) & (room - 1);
        while (fired[first + place] != 0 && fired[first + place] != key) {
            place = (place + 1) & (room - 1);
        }
        return std::exchange(fired[first + place], key) == 0;
    };
    const auto listens = [&](const status_instance& held) {
        return sim.status_of(held).listens.has(on) && held.serial <= last_serial &&
               !held.is_suppressed;
    };
    for_each_status(sim, holder, listens, [&](const status_instance& held) {
        const status& kind = sim.status_of(held);
        const std::uint64_t owner = trigger_owner(sim, holder, *kind.def, held);
        if (!is_new(owner | 1U)) {
            return;
        }
        effect_context context = context_from(holder, fired_by.path.branch(owner));
        context.path.skill = held.from.path.skill;
        context.rank = held.from.rank;
        context.value = held.from.value;
        context.charge = fired_by.charge;
        context.struck = other;
        context.aimed = fired_by.source == holder.id ? fired_by.aimed : aim{};
        context.aims_at_ally = fired_by.source == holder.id && fired_by.aims_at_ally;
        context.as_ally = fired_by.as_ally;
        context.status = kind.def->id;
        context.stacks = held.stacks;
        context.holder = holder.id;
        context.event_amount = fired_by.last_amount;
        context.event_overkill = fired_by.last_overkill;
        context.event_critical = fired_by.last_critical;
        context.event_periodic = fired_by.periodic;
        for (std::size_t i = 0; i < kind.def->triggers.size(); ++i) {
            const trigger_def& trigger = kind.def->triggers[i];
            if (trigger.on != on ||
                sim.actors.entry<status_instance>(holder, held.serial) == nullptr) {
                continue;
            }
            if (on == trigger_event::lethal && *details.damage < holder.health) {
                trace_trigger(sim, trigger, context, "another has saved its holder");
            } else if (!trigger.statuses.empty() &&
                       !details.gained->labels.is_picked_by(trigger.statuses)) {
                trace_trigger(sim, trigger, context, R"(the status is not among its "statuses")");
            } else {
                context.event_amount =
                    details.damage == nullptr ? context.event_amount : *details.damage;
                try_trigger(sim, holder, held, i,
                            trigger.as_source ? as_its_source(held, context) : context, fired_by,
                            details.damage);
            }
        }
    });
    fired.resize(first);
}

WINDUP_HOT_API void fire_triggers(simulation& sim, const actor_record& holder,
                                  const status_counter& before, trigger_event on, actor_id other,
                                  const effect_context& fired_by) {
    if (holder.summary.listens.has(on) &&
        !is_unchained(sim, holder, on, other, fired_by.fires_no_triggers, fired_by)) {
        run_triggers(sim, holder, before.last_serial, on, other, fired_by);
    }
}

WINDUP_API void fire_status_triggers(simulation& sim, const actor_record& holder,
                                     const status_counter& before, const status& gained,
                                     const effect_context& fired_by) {
    if (!is_unchained(sim, holder, trigger_event::status, fired_by.source,
                      fired_by.fires_no_triggers, fired_by)) {
        run_triggers(sim, holder, before.last_serial, trigger_event::status, fired_by.source,
                     fired_by, {.gained = &gained});
    }
}

WINDUP_API std::int64_t fire_damage_triggers(simulation& sim, const actor_record& holder,
                                             trigger_event on, std::int64_t damage,
                                             effect_context fired_by) {
    auto amount = static_cast<std::int32_t>(least<std::int64_t>(damage, limits::amount));
    // Apart from each other, and from those that the blow fires later.
    fired_by.path = fired_by.path.branch(UINT64_MAX - (on == trigger_event::incoming ? 1 : 2));
    run_triggers(sim, holder, sim.actors.get<status_counter>(holder).last_serial, on,
                 fired_by.source, fired_by, {.damage = &amount});
    return amount;
}

WINDUP_API void fire_end_triggers(simulation& sim, const actor_record& holder,
                                  const status_instance& ended, const effect_context& fired_by,
                                  bool expired) {
    const std::vector<trigger_def>& triggers = sim.status_of(ended).def->triggers;
    for (std::size_t i = 0; i < triggers.size(); ++i) {
        if (triggers[i].on == trigger_event::end) {
            effect_context context = context_of(sim, holder, ended).branch(UINT64_MAX);
            context.event_expired = expired;
            if (ended.is_suppressed || fired_by.fires_no_triggers) {
                trace_trigger(sim, triggers[i], context,
                              ended.is_suppressed ? suppressed_cause : unchained_cause);
            } else {
                try_trigger(sim, holder, ended, i, context, fired_by);
            }
        }
    }
}

} // namespace windup::detail
