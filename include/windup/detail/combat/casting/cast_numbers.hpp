#pragma once

// A skill's numbers that are formulas. A cast keeps them as they were when its press was judged.

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>

namespace windup::detail {

WINDUP_API effect_context press_context(const simulation& sim, const actor_record& actor,
                                        const skill& used, actor_id target) {
    effect_context context = context_from(
        actor, causal_path::of_cast(sim.roll_id(actor), actor.cast_number + 1, used.id));
    context.rank = most(rank_of(sim, actor, used), 1);
    const bool on_self =
        used.target == target_mode::self || (used.target == target_mode::ally && !target);
    context.struck = on_self ? actor.id : target;
    return context;
}

WINDUP_APART WINDUP_API std::int64_t evaluate_body(const simulation& sim, const skill_use& use,
                                                   const any_number& value) {
    const number_body& body = *number_access::body(value);
    if (!body.is_evaluated) {
        return value.count_at(rank_of(sim, use.actor, use.used));
    }
    if (const auto* kept = sim.actors.entry<kept_number>(use.actor, body.name)) {
        return clamped(kept->value, body.low, body.high);
    }
    return evaluate_body(sim, value, press_context(sim, use.actor, use.used, use.target));
}

/// Calls `add(own_hit_time)` for each hit, and then for the finish.
template <class Add>
void evaluate_times(const simulation& sim, const skill& used, duration length,
                    const effect_context& context, Add add) {
    for (std::size_t i = 0; i < used.hits.size(); ++i) {
        const hit_def& hit = used.hits[i];
        const effect_context own = context.branch(i);
        add(own_hit_time{{evaluate(sim, hit.at, own), evaluate(sim, hit.every, own),
                          evaluate(sim, hit.times, own)}});
    }
    add(own_hit_time{{length}});
}

WINDUP_API void stack_times(simulation& sim, const skill& used, const effect_context& context) {
    evaluate_times(sim, used, evaluate(sim, used.def->cast, context), context,
                   [&](const own_hit_time& each) { sim.hit_times.add(each); });
}

WINDUP_APART WINDUP_API void keep_numbers(simulation& sim, const skill_use& use) {
    const effect_context context = press_context(sim, use.actor, use.used, use.target);
    if (use.actor.busy()) {
        stack_times(sim, use.used, context);
        return;
    }
    for (const any_number* each : use.used.evaluated) {
        sim.actors.put(use.actor, kept_number{number_access::body(*each)->name,
                                              evaluate_body(sim, *each, context)});
    }
    if (use.used.has_own_times) {
        evaluate_times(sim, use.used, evaluate(sim, use, use.used.def->cast), context,
                       [&](const own_hit_time& each) { sim.actors.put(use.actor, each); });
    }
}

inline bool has_become_instant(const simulation& sim, const skill_use& use) {
    const skill_def& def = *use.used.def;
    // One that is written with no cast time is meant for standing still.
    if (def.charge_up || use.used.has_waits ||
        (def.cast.at(1) == duration{} && !is_evaluated(def.cast))) {
        return false;
    }
    return modified_time(sim, use.actor, built_in::skill_cast_ms, evaluate(sim, use, def.cast),
                         use.used) == duration{};
}

WINDUP_HOT_API bool is_refused_for_walking(const simulation& sim, const skill_use& use) {
    return use.used.moving == moving_mode::cancels && use.actor.walking() &&
           !has_become_instant(sim, use);
}

WINDUP_APART WINDUP_API bool is_instant_cast(const simulation& sim, const actor_record& actor) {
    return !sim.skill_at(actor.cast.skill).has_waits &&
           actor.cast.timeline.ends(times_of(sim, actor)) == actor.cast.began;
}

WINDUP_HOT_API std::int32_t most_charges(const simulation& sim, const actor_record& actor,
                                         const skill& used) {
    if (!used.has_own_charges) [[likely]] {
        return used.cooldown.charges;
    }
    const skill& owner = sim.skill_at(used.cooldown_owner);
    return evaluate(sim, {actor, owner}, owner.def->charges);
}

WINDUP_HOT_API instant ready_time(const simulation& sim, const actor_record& actor,
                                  const skill& used) {
    return ready_at(sim.actors.cooldowns(actor), used.cooldown, most_charges(sim, actor, used),
                    actor.cooldown_rate);
}

WINDUP_HOT_API std::int32_t charges_in_hand(const simulation& sim, const actor_record& actor,
                                            const skill& used, instant at) {
    return charges_left(sim.actors.cooldowns(actor), used.cooldown.id,
                        most_charges(sim, actor, used), at, actor.cooldown_rate);
}

} // namespace windup::detail
