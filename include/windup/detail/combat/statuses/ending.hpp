#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

namespace windup::detail {

WINDUP_API void start_diminishing_reset(simulation& sim, const actor_record& holder,
                                        std::uint32_t group) {
    auto* count = sim.actors.entry<diminishing_count>(holder, group);
    if (count != nullptr && !any_is(sim.actors.statuses(holder), [&](const status_instance& held) {
            return sim.status_of(held).def->diminishing.index() == group;
        })) {
        count->resets = sim.now + sim.tables().def.diminishing[group].reset;
    }
}

WINDUP_API void end_status(simulation& sim, actor_record& holder, std::uint64_t serial,
                           const effect_context& context, bool expired) {
    const status_instance* held = sim.actors.entry<status_instance>(holder, serial);
    if (held == nullptr) {
        return;
    }
    const status_instance ended = *held;
    const status_def& def = *sim.status_of(ended).def;
    sim.actors.erase(holder, *held);
    note_if_used_up(sim, holder, ended, ended.stacks);
    if (ended.passive && !holder.alive() && may_change_a_maximum(sim, def)) {
        sim.actors.put(holder, dormant_passive{ended.status, ended.from.rank, ended.from.value});
    }
    sim.add_event(event_kind::status_removed, holder.id, ended.from.path, context.source).status =
        def.id;
    if (def.diminishing) {
        start_diminishing_reset(sim, holder, def.diminishing.index());
    }
    if (steers(def.compels)) {
        check_soon(sim, holder, &check_timers::steering);
    }
    settle_actor(sim, holder);
    if (const skill* toggle = sim.content.find(ended.toggle)) {
        release_toggle(sim, holder, *toggle);
    }
    fire_end_triggers(sim, holder, ended, context, expired);
}

WINDUP_API void reduce_status(simulation& sim, actor_record& holder, status_instance& held,
                              std::int32_t by, actor_id source) {
    note_if_used_up(sim, holder, held, by);
    held.stacks -= by;
    event& made = sim.add_event(event_kind::status_reduced, holder.id,
                                held.from.path.branch(++held.acts), source);
    made.status = sim.status_of(held).def->id;
    made.amount = held.stacks;
    settle_actor(sim, holder);
}

WINDUP_API bool remove_stacks(simulation& sim, actor_record& holder, std::uint32_t status,
                              std::int32_t stacks, bool only_own, const effect_context& context) {
    const std::int32_t asked = stacks;
    const auto is_wanted = [&](const status_instance& held) {
        return held.status == status && !held.is_passive_or_aura() && stacks > 0 &&
               (!only_own || held.from.source == context.source);
    };
    for_each_status(sim, holder, is_wanted, [&](const status_instance& held) {
        if (stacks < held.stacks) {
            reduce_status(sim, holder, *sim.actors.entry<status_instance>(holder, held.serial),
                          stacks, context.source);
        } else {
            end_status(sim, holder, held.serial, context);
        }
        stacks -= held.stacks;
    });
    return stacks != asked;
}

WINDUP_API bool dispel_statuses(simulation& sim, actor_record& holder, const status_labels& labels,
                                std::int32_t count, actor_record* onto,
                                const effect_context& context) {
    std::uint64_t below = UINT64_MAX;
    for (; count > 0; --count) {
        const status_instance* newest = nullptr;
        for (const status_instance& held : sim.actors.statuses(holder)) {
            if (held.serial < below && !held.is_passive_or_aura() &&
                sim.status_of(held).labels.is_picked_by(labels)) {
                newest = &held;
            }
        }
        if (newest == nullptr) {
            break;
        }
        const status_instance taken = *newest;
        below = taken.serial;
        end_status(sim, holder, below, context);
        effect_context passed = context;
        passed.level = taken.from.level;
        if (onto != nullptr && !copy_status(sim, taken, *onto, passed)) {
            onto = nullptr;
        }
    }
    return below != UINT64_MAX;
}

inline bool is_broken_by(break_cause act, const simulation& sim, const actor_record& actor,
                         const status_instance& held) {
    const status& kind = sim.status_of(held);
    return kind.breaks.has(act) && !held.is_passive_or_aura() &&
           !has_any(sim, actor, kind.def->unless);
}

WINDUP_API void break_statuses(simulation& sim, actor_record& holder, break_cause act,
                               const status_counter& before, const effect_context& context) {
    if (holder.summary.breaks.has(act)) {
        end_statuses(sim, holder, context, [&](const status_instance& held) {
            return held.application <= before.applications && is_broken_by(act, sim, holder, held);
        });
    }
}

WINDUP_API void break_statuses_on_move(simulation& sim, const actor_record& actor) {
    if (!actor.summary.breaks.has(break_cause::move)) {
        return;
    }
    for (status_instance& held : sim.actors.statuses(actor)) {
        if (is_broken_by(break_cause::move, sim, actor, held)) {
            held.broken = true;
            held.ends = sim.now;
        }
    }
    reschedule_statuses(sim, actor);
}

} // namespace windup::detail
