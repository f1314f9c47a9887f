#pragma once

// A skill's numbers that are formulas. A cast keeps them as they were when its press was judged.

#include <windup/actor/cooldown_rules.hpp>
#include <windup/combat/casting/casting.hpp>
#include <windup/combat/progression/progression.hpp>
#include <windup/combat/state/simulation.hpp>
#include <windup/combat/stats/stats.hpp>

namespace windup::detail {

/// Its rolls are those of the actor's next cast.
inline effect_context press_context(const simulation& sim, const actor_record& actor,
                                    const skill& used, actor_id target) {
    effect_context context = context_from(
        actor, causal_path::of_cast(sim.roll_id(actor), actor.cast_number + 1, used.id));
    context.rank = most(rank_of(sim, actor, used), 1);
    const bool on_self =
        used.target == target_mode::self || (used.target == target_mode::ally && !target);
    context.struck = on_self ? actor.id : target;
    return context;
}

WINDUP_APART WINDUP_API std::int64_t work_out(const simulation& sim, const skill_use& use,
                                              const number_formula& number) {
    if (const auto* kept = sim.actors.entry<kept_number>(use.actor, number.inner.name)) {
        return clamped(kept->value, number.inner.low, number.inner.high);
    }
    return work_out(sim, number, press_context(sim, use.actor, use.used, use.target));
}

/// Calls `add(own_hit_time)` for each hit, and then for the finish.
template <class Add>
void work_out_times(const simulation& sim, const skill& used, duration length,
                    const effect_context& context, Add add) {
    for (std::size_t i = 0; i < used.hits.size(); ++i) {
        const hit_def& hit = used.hits[i];
        const effect_context own = context.branch(i);
        add(own_hit_time{{number_of(sim, hit, hit.at, own), number_of(sim, hit, hit.every, own),
                          number_of(sim, hit, hit.times, own)}});
    }
    add(own_hit_time{{length}});
}

WINDUP_API void stack_times(simulation& sim, const skill& used, const effect_context& context) {
    work_out_times(sim, used, number_of(sim, *used.def, used.def->cast, context), context,
                   [&](const own_hit_time& each) { sim.hit_times.add(each); });
}

WINDUP_APART WINDUP_API void keep_numbers(simulation& sim, const skill_use& use) {
    const effect_context context = press_context(sim, use.actor, use.used, use.target);
    if (use.actor.busy()) {
        stack_times(sim, use.used, context);
        return;
    }
    for (const number_formula* each : use.used.inner.formulas) {
        sim.actors.put(use.actor, kept_number{each->inner.name, work_out(sim, *each, context)});
    }
    if (use.used.inner.has_own_times) {
        work_out_times(sim, use.used, number_of(sim, use, *use.used.def, use.used.def->cast),
                       context, [&](const own_hit_time& each) { sim.actors.put(use.actor, each); });
    }
}

inline bool has_become_instant(const simulation& sim, const skill_use& use) {
    const skill_def& def = *use.used.def;
    // One that is written with no cast time is meant for standing still.
    if (def.charge_up || use.used.inner.has_waits ||
        (def.cast == duration{} && varying_formula(def, def.cast) == nullptr)) {
        return false;
    }
    return modified_time(sim, use.actor, built_in::skill_cast_ms,
                         number_of(sim, use, def, def.cast), use.used) == duration{};
}

WINDUP_HOT_API bool is_refused_for_walking(const simulation& sim, const skill_use& use) {
    return use.used.moving == moving_mode::cancels && use.actor.walking() &&
           !has_become_instant(sim, use);
}

WINDUP_APART WINDUP_API bool is_instant_cast(const simulation& sim, const actor_record& actor) {
    return !sim.skill_at(actor.cast.skill).inner.has_waits &&
           actor.cast.timeline.ends(times_of(sim, actor)) == actor.cast.began;
}

WINDUP_HOT_API std::int32_t most_charges(const simulation& sim, const actor_record& actor,
                                         const skill& used) {
    if (!used.inner.has_own_charges) [[likely]] {
        return used.cooldown.charges;
    }
    const skill& owner = sim.skill_at(used.inner.cooldown_owner);
    return number_of(sim, {actor, owner}, *owner.def, owner.def->charges);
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
