#pragma once

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

namespace windup::detail {

WINDUP_API const status_instance* outlasted_by(const simulation& sim, const actor_record& holder,
                                               std::uint32_t status, actor_id source,
                                               instant ends) {
    const status_instance* first = nullptr;
    for (const status_instance& held : sim.actors.statuses(holder)) {
        if (is_joined_by(sim, held, status, source) && held.ends <= ends &&
            (first == nullptr || held.ends < first->ends)) {
            first = &held;
        }
    }
    return first;
}

/// Whether a copy of that instance could do anything for this actor.
inline bool has_use_for(const simulation& sim, const actor_record& actor,
                        const status_instance& original) {
    const status_def& def = *sim.status_of(original).def;
    if (def.stacking != stacking_mode::separate) {
        return true;
    }
    std::int32_t count = 0;
    for (const status_instance& held : sim.actors.statuses(actor)) {
        if (is_joined_by(sim, held, original.status, original.from.source)) {
            if (spread_id_of(held) == spread_id_of(original)) {
                return false;
            }
            ++count;
        }
    }
    return count < most_stacks(def) || outlasted_by(sim, actor, original.status,
                                                    original.from.source, original.ends) != nullptr;
}

WINDUP_API bool copy_status(simulation& sim, const status_instance& held, actor_record& receiver,
                            const effect_context& context) {
    // Keyed by the instance's own path, since its serial counts other people's statuses too.
    effect_context copy = context.branch(sim.roll_id(receiver).value).branch(held.from.path.hash);
    copy.path.skill = held.from.path.skill;
    copy.rank = held.from.rank;
    copy.value_root = held.from.value_root;
    const bool goes_on = spend_work(sim, 1, copy) && admit_effect(sim, receiver, copy);
    if (goes_on && has_use_for(sim, receiver, held)) {
        apply_status_to(sim, receiver, {held.status, held.stacks, &held}, copy);
    }
    return goes_on;
}

WINDUP_API void spread_statuses(simulation& sim, const actor_record& holder,
                                actor_record& neighbour, const status_labels& labels,
                                const effect_context& context) {
    bool goes_on = true;
    const auto spreads = [&](const status_instance& held) {
        return goes_on && held.from.source == context.source && !held.is_passive_or_aura() &&
               sim.status_of(held).labels.is_picked_by(labels);
    };
    for_each_status(sim, holder, spreads, [&](const status_instance& held) {
        goes_on = copy_status(sim, held, neighbour, context);
    });
}

WINDUP_API bool extend_statuses(simulation& sim, actor_record& holder, const extend& action,
                                const effect_context& context) {
    const duration by = evaluate(sim, action.by, context);
    bool found = false;
    for (status_instance& held : sim.actors.statuses(holder)) {
        const status& kind = sim.status_of(held);
        if (held.ends == never || held.broken || !kind.labels.is_picked_by(action.tags) ||
            (action.own && held.from.source != context.source)) {
            continue;
        }
        const instant old = std::exchange(
            held.ends, clamped(held.ends + by, sim.now, sim.now + limits::longest_time));
        event& made = sim.add_event(event_kind::status_extended, holder.id,
                                    context.branch(held.from.path.hash));
        made.status = kind.def->id;
        made.amount = static_cast<std::int32_t>(
            clamped<std::int64_t>((held.ends - old).us() / 1'000, -limits::amount, limits::amount));
        found = true;
    }
    if (found) {
        spend_work(sim, search_work(sim.actors.statuses(holder).size()), context);
        settle_actor(sim, holder);
    }
    return found;
}

} // namespace windup::detail
