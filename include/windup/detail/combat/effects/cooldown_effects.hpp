#pragma once

// The effects that change cooldowns.

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>

namespace windup::detail {

/// Calls `change(cooldown_entry)` for each of the receiver's cooldowns that the action names.
template <class Action, class Change>
void shorten_cooldowns(simulation& sim, const Action& action, const effect_delivery& given,
                       Change change) {
    auto&& entries = sim.actors.edit_cooldowns(*given.to);
    bool was_running = false;
    const auto shorten = [&](cooldown_entry& entry) {
        was_running = was_running || entry.settled(sim.now, given.to->cooldown_rate).missing != 0;
        change(entry);
    };
    if (!action.skill) {
        spend_work(sim, search_work(entries.size()), given.context);
        for (cooldown_entry& entry : entries) {
            const skill* owner =
                entry.holds_charges() ? sim.tables().find(skill_id{entry.id}) : nullptr;
            if (owner != nullptr && owner->labels.is_picked_by(action.skills)) {
                shorten(entry);
            }
        }
    } else if (cooldown_entry* entry =
                   find_timer(entries, sim.skill_at(action.skill.index()).cooldown.id.value)) {
        shorten(*entry);
    }
    if (!was_running) {
        trace_effect(sim, given, "its receiver has no such cooldown running");
    }
    mark_able_now(sim, *given.to);
}

WINDUP_API void change_cooldowns(simulation& sim, const reduce_cooldown& action,
                                 const effect_delivery& given) {
    const duration by = evaluate(sim, action.by, given.context);
    shorten_cooldowns(sim, action, given, [&](cooldown_entry& entry) {
        entry.reduce(by, sim.now, given.to->cooldown_rate);
    });
}

WINDUP_API void change_cooldowns(simulation& sim, const reset_cooldown& action,
                                 const effect_delivery& given) {
    shorten_cooldowns(sim, action, given, [&](cooldown_entry& entry) { entry.restore(sim.now); });
}

WINDUP_API void change_cooldowns(simulation& sim, const add_cooldown& action,
                                 const effect_delivery& given) {
    actor_record& actor = *given.to;
    const duration by = evaluate(sim, action.by, given.context);
    const auto lengthen = [&](const skill& used) {
        charges_for(sim.actors.edit_cooldowns(actor), modified_cooldown(sim, actor, used), sim.now,
                    actor.cooldown_rate)
            .lengthen(by, sim.now, actor.cooldown_rate);
    };
    if (action.skill) {
        lengthen(sim.skill_at(action.skill.index()));
    } else if (!action.skills.empty()) {
        const bool may_search =
            spend_work(sim, search_work(sim.tables().skills.size()), given.context);
        for (const skill& each : sim.tables().skills) {
            if (may_search && each.cooldown_owner == each.index &&
                each.labels.is_picked_by(action.skills) && rank_of(sim, actor, each) != 0) {
                lengthen(each);
            }
        }
    } else if (const skill* cause =
                   sim.firing.source == actor.id ? sim.tables().find(sim.firing.skill) : nullptr) {
        lengthen(*cause);
    } else if (actor.busy()) {
        lengthen(sim.skill_at(actor.cast.skill));
    } else {
        trace_effect(sim, given, "its receiver is not casting");
    }
}

} // namespace windup::detail
