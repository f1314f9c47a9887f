#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace windup::detail {

WINDUP_API status_instance& add_instance(simulation& sim, const actor_record& holder,
                                         std::uint32_t status) {
    return sim.actors.put(
        holder, status_instance{.status = status,
                                .serial = ++sim.actors.edit<status_counter>(holder).last_serial});
}

/// What is left of a status's duration after diminishing returns, which this counts.
/// Nothing if the holder is immune.
inline std::optional<fixed> count_diminishing(simulation& sim, const actor_record& holder,
                                              const status_def& def) {
    if (!def.diminishing) {
        return fixed{1};
    }
    const std::uint32_t group = def.diminishing.index();
    const std::vector<fixed>& factors = sim.tables().def.diminishing[group].factors;
    const auto* earlier = sim.actors.entry<diminishing_count>(holder, group);
    const std::int32_t count =
        earlier == nullptr || sim.now >= earlier->resets ? 0 : earlier->applications;
    if (magnitude(count) >= factors.size()) {
        return std::nullopt;
    }
    sim.actors.put(holder, diminishing_count{group, count + 1, never});
    return factors[as_size(count)];
}

inline duration share_of(duration length, fixed share) {
    return least(
        duration::from_us(mul_div(length.us(), share.millionths(), fixed::scale, rounding::up)),
        limits::longest_time);
}

/// The context of the formulas that are worked out as a status is applied.
inline effect_context applying_to(const actor_record& holder, effect_context context) {
    context.as_ally = context.as_ally && context.struck == holder.id;
    context.struck = context.holder = holder.id;
    return context;
}

inline std::int32_t max_stacks_for(const simulation& sim, const actor_record& holder,
                                   const status_def& def, const effect_context& context) {
    return is_evaluated(def.max_stacks)
               ? evaluate(sim, def.max_stacks, applying_to(holder, context))
               : def.max_stacks.at(1);
}

/// How long an application lasts, before diminishing returns. Nothing if it lasts until removed.
inline std::optional<duration> length_of(const simulation& sim, const application& what,
                                         const status_def& def, const effect_context& context) {
    if (what.copied != nullptr) {
        return time_until(what.copied->ends, sim.now);
    }
    if (what.is_passive_or_aura() || what.length || !def.duration) {
        return what.length;
    }
    return evaluate(sim, def.duration, context);
}

/// When an instance ends after this application. A new one has no stacks yet.
inline instant end_after(const status_instance& held, const application& what,
                         const status_def& def, std::optional<duration> whole, fixed share,
                         instant now) {
    const bool running = held.stacks != 0 && !held.broken;
    if (!whole || (running && held.ends == never && !def.duration)) {
        return never;
    }
    const duration length = share_of(*whole, share);
    if (!running || held.ends == never) {
        return now + length;
    }
    const duration carried =
        what.copied != nullptr ? duration{} : least(held.ends - now, share_of(length, def.carry));
    return most(held.ends, now + length + carried);
}

/// Where a marker goes: the point that its cast is aimed at, or else the one struck, or its holder.
inline position marker_spot(const simulation& sim, const actor_record& holder,
                            const effect_context& context) {
    const actor_id on = sim.actors.find(context.struck) != nullptr ? context.struck : holder.id;
    return context.aimed.point().value_or(position_of(sim, on));
}

inline void renew_instance(simulation& sim, const actor_record& holder, status_instance& held,
                           const application& what, fixed share, effect_context context) {
    const status& kind = sim.status_of(held);
    const status_def& def = *kind.def;
    const std::int32_t max_stacks = max_stacks_for(sim, holder, def, context);
    context.stacks =
        least(what.copied != nullptr ? most(held.stacks, what.stacks) : held.stacks + what.stacks,
              max_stacks);
    context.value = held.from.value;
    held.repeats_us = context.source != holder.id || context.here ? context.repeats_us : 0;
    const std::optional<located> point =
        kind.keeps_point ? locate(sim, area_centre::point, nullptr, context) : std::nullopt;
    const position spot =
        kind.is_marker ? marker_spot(sim, holder, context) : point.value_or(located{}).at;
    // It may have been on its way while they changed sides.
    if (context.team != holder.team &&
        (context.source == holder.id || sim.owns(context.source, holder.id))) {
        context.team = holder.team;
    }
    if (context.passes_on && !is_passed_on_to(sim, context, holder)) {
        context.passes_on = false;
        context.attacker = {};
    }
    context = applying_to(holder, context);
    context.value = what.copied != nullptr ? what.copied->from.value
                    : what.value           ? *what.value
                                           : evaluate(sim, def.value, context);
    snapshot_source(sim, context, def.effects, kind.schools);
    held.from = context;
    held.from.root = root_of_periods(context, def.id);
    held.from.once_root = sim.tables().has_once ? context.cast_key() : 0;
    held.from.value_root = sim.tables().reads_cast_values ? context.values_key() : 0;
    held.application = ++sim.actors.edit<status_counter>(holder).applications;
    if (what.copied != nullptr && def.stacking == stacking_mode::separate) {
        held.spread_id = spread_id_of(*what.copied);
    }
    const std::optional<duration> length = length_of(sim, what, def, context);
    held.ends = end_after(held, what, def, length, share, sim.now);
    if (what.copied != nullptr) {
        held.length = what.copied->length;
    } else if (length && (what.length || (def.duration && is_evaluated(*def.duration)))) {
        held.length = most(*length, limits::shortest_formula_period);
    } else if (def.duration) {
        held.length = {};
    }
    if (is_evaluated(def.every)) {
        held.every = most(evaluate(sim, def.every, context), duration::from_us(1));
    }
    if (held.stacks == 0 && period_of(held, def) > duration{}) {
        held.next_period = sim.now + period_of(held, def);
    }
    if (def.absorb) {
        held.shield = most(held.shield, what.copied != nullptr
                                            ? what.copied->shield
                                            : evaluate_count(sim, def.absorb->amount, context));
    }
    held.stacks = context.stacks;
    held.applied = sim.now;
    held.spot = spot;
    held.has_point = point.has_value();
    held.passive = what.passive;
    held.from_aura = what.from_aura;
    held.broken = false;
}

WINDUP_API void retake_instance(simulation& sim, actor_record& holder, status_instance& held,
                                fixed value, const effect_context& context) {
    const std::int32_t shield = held.shield;
    renew_instance(sim, holder, held,
                   {.status = held.status, .stacks = 0, .from_aura = true, .value = value}, 1,
                   context);
    held.shield = shield;
    settle_actor(sim, holder);
}

/// The holder's instances that an application would join.
struct matching_instances {
    status_instance* oldest = nullptr;
    std::int32_t count = 0;
};

inline matching_instances find_matching(simulation& sim, const actor_record& holder,
                                        std::uint32_t status, actor_id source) {
    matching_instances found;
    for (status_instance& held : sim.actors.statuses(holder)) {
        if (is_joined_by(sim, held, status, source) && found.count++ == 0) {
            found.oldest = &held;
        }
    }
    return found;
}

/// For a new instance of a status that is `immediate`.
inline void run_first_period(simulation& sim, actor_record& holder, status_instance& held,
                             const effect_context& applied_by) {
    const std::uint64_t serial = held.serial;
    effect_context first = context_of(sim, holder, held);
    first.root = applied_by.root == 0 ? first.root : applied_by.root;
    if (pay_upkeep(sim, holder, held)) {
        apply_period(sim, holder, held, first);
    } else if (!held.is_passive_or_aura()) {
        end_status(sim, holder, serial, applied_by);
    }
}

/// Adds or renews one instance. Returns whether there was room.
inline bool apply_instance(simulation& sim, actor_record& holder, const application& what,
                           fixed share, const effect_context& context) {
    const status& kind = sim.tables().statuses[what.status];
    const matching_instances present =
        what.is_passive_or_aura() ? matching_instances{}
                                  : find_matching(sim, holder, what.status, context.source);
    const bool is_new = present.count == 0 || kind.def->stacking == stacking_mode::separate;
    if (search_work(as_size(present.count)) != 0 &&
        !spend_work(sim, search_work(as_size(present.count)), context)) {
        return false;
    }
    std::uint64_t replaced = 0;
    if (is_new && present.count != 0 &&
        present.count >= max_stacks_for(sim, holder, *kind.def, context)) {
        const status_instance* out =
            what.copied == nullptr
                ? present.oldest
                : outlasted_by(sim, holder, what.status, context.source,
                               end_after({}, what, *kind.def,
                                         length_of(sim, what, *kind.def, context), share, sim.now));
        if (out == nullptr) {
            return false;
        }
        replaced = out->serial;
    }
    if (is_new && replaced == 0 &&
        sim.actors.statuses(holder).size() >= limits::statuses_per_actor) {
        report_limit(sim, refusal::too_many_statuses, holder.id, context);
        return false;
    }
    const status_counter before = sim.actors.get<status_counter>(holder);
    const std::uint32_t cast_before = holder.busy() ? holder.cast_number : 0;
    status_instance& held = is_new ? add_instance(sim, holder, what.status) : *present.oldest;
    const std::uint64_t serial = held.serial;
    renew_instance(sim, holder, held, what, share, context);
    const skill* displaced =
        what.toggle ? sim.content.find(std::exchange(held.toggle, what.toggle)) : nullptr;
    event& made = sim.add_event(event_kind::status_applied, holder.id, context);
    made.status = kind.def->id;
    made.amount = held.stacks;

    if (displaced != nullptr) {
        release_toggle(sim, holder, *displaced);
    }
    if (steers(kind.def->compels)) {
        check_soon(sim, holder, &check_timers::steering);
    }
    const auto suppresses_it = [&](const status_def& def) {
        return &def != kind.def && kind.labels.is_picked_by(def.suppresses);
    };
    if (kind.tags.has(built_in_tag::stunned) && !any_status(sim, holder, suppresses_it)) {
        holder.immobile = true; // So that the end of its cast does not set it walking.
        stun_caster(sim, holder);
    }
    settle_actor(sim, holder);

    const bool was_interrupted = cast_before != 0 && !holder.busy();
    end_status(sim, holder, replaced, context);
    if (status_instance* still = sim.actors.entry<status_instance>(holder, serial);
        still != nullptr && is_new && kind.def->immediate) {
        run_first_period(sim, holder, *still, context);
    }
    if (was_interrupted) {
        fire_triggers(sim, holder, before, trigger_event::interrupted, context.source, context);
    }
    if (holder.summary.listens.has(trigger_event::status)) [[unlikely]] {
        fire_status_triggers(sim, holder, before, kind, context);
    }
    return true;
}

WINDUP_API bool apply_status_to(simulation& sim, actor_record& holder, application what,
                                const effect_context& context) {
    if (!holder.alive() || what.stacks <= 0) {
        return false;
    }
    const status& kind = sim.tables().statuses[what.status];
    const std::optional<fixed> share = what.is_passive_or_aura() ? std::optional{fixed{1}}
                                       : is_immune_to(sim, holder, what.status)
                                           ? std::nullopt
                                           : count_diminishing(sim, holder, *kind.def);
    if (!share) {
        sim.add_event(event_kind::immune, holder.id, context).status = kind.def->id;
        return false;
    }
    const bool separate = kind.def->stacking == stacking_mode::separate;
    const std::int32_t instances = separate ? least(std::exchange(what.stacks, 1),
                                                    max_stacks_for(sim, holder, *kind.def, context))
                                            : 1;
    std::int32_t made = 0;
    while (made < instances && holder.alive() &&
           apply_instance(sim, holder, what, *share, context.branch(magnitude(made)))) {
        ++made;
    }
    if (made == 0 && kind.def->diminishing) {
        start_diminishing_reset(sim, holder, kind.def->diminishing.index());
    }
    return made != 0;
}

} // namespace windup::detail
