#pragma once

// The one way to settle a character after a change to its level, skills or gear.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

namespace windup::detail {

/// 0 unless the actor has learned the skill and is of its level.
inline std::int32_t usable_rank(const simulation& sim, const actor_record& actor,
                                const skill* known) {
    return known != nullptr && actor.level >= known->level ? rank_of(sim, actor, *known) : 0;
}

WINDUP_API bool can_hold_toggle(const simulation& sim, const actor_record& actor,
                                const skill* toggle, std::uint32_t status) {
    return usable_rank(sim, actor, toggle) != 0 && toggle->def->toggle.index() == status &&
           actor.level >= toggle->root->level;
}

/// Whether a passive's or a toggle's instance has lost the skill that it belongs to.
inline bool has_lost_its_skill(const simulation& sim, const actor_record& actor,
                               const status_instance& held) {
    if (held.passive) {
        const skill* from = sim.content.find(held.from.path.skill);
        return usable_rank(sim, actor, from) == 0 || from->def->passive.index() != held.status;
    }
    return held.toggle && !can_hold_toggle(sim, actor, sim.content.find(held.toggle), held.status);
}

/// Brings their levels and ranks up to date. Returns whether any was out of date.
inline bool update_passives(simulation& sim, const actor_record& actor) {
    bool changed = false;
    for (status_instance& held : sim.actors.statuses(actor)) {
        if (const std::int32_t rank =
                held.passive ? usable_rank(sim, actor, sim.content.find(held.from.path.skill)) : 0;
            rank != 0) {
            changed = changed || held.from.level != actor.level || held.from.rank != rank;
            held.from.level = actor.level;
            held.from.rank = rank;
        }
    }
    return changed;
}

/// Calls `visit(skill)` for each passive skill that the actor can use. One may come twice.
template <class Visit>
void for_each_passive_skill(const simulation& sim, const actor_record& actor, Visit visit) {
    const auto offer = [&](const skill* known) {
        if (usable_rank(sim, actor, known) != 0 && known->def->passive) {
            visit(*known);
        }
    };
    // By index, since a status's effects may move the list.
    for (std::size_t i = 0; i < sim.actors.list<skill_rank>(actor).size(); ++i) {
        offer(sim.content.find(sim.actors.list<skill_rank>(actor)[i].skill));
    }
    for_each_item(sim, actor, [&](const item_def& item) {
        for (const reference<skill_def>& granted : item.skills) {
            offer(&sim.skill_at(granted.index()));
        }
    });
}

/// Returns whether there were any.
inline bool add_missing_passives(simulation& sim, actor_record& actor) {
    bool added = false;
    for_each_passive_skill(sim, actor, [&](const skill& known) {
        const auto is_its = [&](const status_instance& held) {
            return held.passive && held.from.path.skill == known.id;
        };
        if (!any_is(sim.actors.statuses(actor), is_its)) {
            effect_context context = context_from(actor, sim.outside_path(actor.id, known.id));
            context.path.skill = known.id;
            context.rank = usable_rank(sim, actor, &known);
            if (const std::uint64_t family = sim.actors.get<summon_state>(actor).family) {
                context.root = family;
                context.once_root = root_of(context.path);
            }
            apply_status_to(sim, actor, {.status = known.def->passive.index(), .passive = true},
                            context);
            added = true;
        }
    });
    return added;
}

/// Lists the passives that a dead actor would have.
WINDUP_RARE inline void list_dormant_passives(simulation& sim, actor_record& actor) {
    sim.actors.clear<dormant_passive>(actor);
    buffer<std::uint64_t>& listed = sim.fired;
    const std::size_t first = listed.size();
    for_each_passive_skill(sim, actor, [&](const skill& known) {
        const status_def& def = sim.tables().def.statuses[known.def->passive.index()];
        if (may_change_a_maximum(sim, def) &&
            std::count(listed.begin() + first, listed.end(), known.id.value) == 0) {
            listed.add(known.id.value);
            derive_numbers(sim, actor);
            effect_context context = context_from(actor, {.skill = known.id});
            context.rank = usable_rank(sim, actor, &known);
            context.struck = context.holder = actor.id;
            sim.actors.put(actor, dormant_passive{known.def->passive.index(), context.rank,
                                                  evaluate(sim, def.value, context)});
        }
    });
    listed.resize(first);
}

/// Calls `take(instance, context)` for each passive, with what it would have if it were applied
/// now. Its own modifiers do not count meanwhile, as they did not when it was first applied.
template <class Take>
void retake_each_passive(simulation& sim, actor_record& actor, Take take) {
    for (status_instance& held : sim.actors.statuses(actor)) {
        if (held.passive) {
            effect_context context = context_from(actor, held.from.path);
            context.rank = held.from.rank;
            context.struck = context.holder = actor.id;
            held.stacks = 0;
            derive_numbers(sim, actor);
            take(held, context);
            held.stacks = 1;
        }
    }
}

/// Gives each passive its `value` and its damage bonuses anew.
inline void retake_passives(simulation& sim, actor_record& actor) {
    // A value may read what another passive's gives. Starting from none keeps them from feeding on
    // each other at each change.
    bool has_formulas = false;
    for (status_instance& held : sim.actors.statuses(actor)) {
        const formula& value = sim.status_of(held).def->value;
        if (held.passive && value.text() != nullptr) {
            held.stacks = 0;
            has_formulas = true;
        } else if (held.passive) {
            held.from.value = value.at(held.from.rank);
        }
    }
    if (has_formulas) {
        retake_each_passive(sim, actor, [&](status_instance& held, const effect_context& context) {
            held.from.value = evaluate(sim, sim.status_of(held).def->value, context);
        });
    }
    retake_each_passive(sim, actor, [&](status_instance& held, effect_context context) {
        context.value = held.from.value;
        snapshot_source(sim, context, sim.status_of(held).def->effects,
                        sim.status_of(held).schools);
        held.from.dealt = context.dealt;
        held.from.healing = context.healing;
        held.from.bonuses = context.bonuses;
    });
}

WINDUP_API void settle_character(simulation& sim, actor_record& actor, after_change passives) {
    actor.is_changing = true;
    const cast_scope starting = std::exchange(sim.starting, {});
    const cast_scope landing = std::exchange(sim.landing, {});
    if (actor.alive()) {
        sim.actors.clear<dormant_passive>(actor);
    }
    bool changed = update_passives(sim, actor) || passives == after_change::retake_bonuses;
    derive_numbers(sim, actor);
    end_statuses(sim, actor, effect_context{}, [&](const status_instance& held) {
        const bool ends = has_lost_its_skill(sim, actor, held);
        changed = changed || (ends && held.passive);
        return ends;
    });
    if ((actor.alive() && add_missing_passives(sim, actor)) || changed) {
        retake_passives(sim, actor);
        if (sim.actors.get<check_timers>(actor).which_auras != 0 &&
            passives == after_change::retake_bonuses) {
            check_auras_soon(sim, actor);
        }
    }
    if (!actor.alive() && !actor.is_dying &&
        (passives == after_change::retake_bonuses ||
         sim.actors.list<dormant_passive>(actor).empty())) {
        list_dormant_passives(sim, actor);
    }
    sim.starting = starting;
    sim.landing = landing;
    actor.is_changing = false;
    settle_actor(sim, actor);
}

} // namespace windup::detail
