#pragma once

// A status that a cast uses up as it starts still counts for that cast's cost and hits.

#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

namespace windup::detail {

WINDUP_API void note_if_used_up(simulation& sim, const actor_record& holder,
                                const status_instance& held, std::int32_t stacks) {
    if (sim.starting.caster == holder.id && held.serial <= sim.starting.last_serial &&
        holder.alive() && (sim.starting.is_side || holder.busy())) {
        sim.actors.put(holder, used_up_status{held.status, stacks, held.from.level, held.from.rank,
                                              held.from.value, sim.starting.is_side});
    }
}

WINDUP_API std::int32_t stacks_that_count(const simulation& sim, const actor_record& holder,
                                          const used_up_status& spent) {
    if (sim.landing.caster != holder.id || sim.landing.is_side != spent.by_side_cast) {
        return 0;
    }
    const status_def& def = *sim.tables().statuses[spent.status].def;
    // With those that the holder has been given since, they never pass the status's most.
    std::int32_t room = most_stacks(def);
    for (const status_instance& held : sim.actors.statuses(holder)) {
        room -= held.status == spent.status && !held.is_passive_or_aura() && !def.per_source
                    ? held.stacks
                    : 0;
    }
    return clamped(room, 0, spent.stacks);
}

WINDUP_API std::int32_t used_up_stacks(const simulation& sim, const actor_record& holder,
                                       std::uint32_t label) {
    std::int32_t stacks = 0;
    for (const used_up_status& spent : sim.actors.list<used_up_status>(holder)) {
        if (sim.tables().statuses[spent.status].labels.has(label)) {
            stacks += stacks_that_count(sim, holder, spent);
        }
    }
    return stacks;
}

WINDUP_APART WINDUP_API void forget_used_up(simulation& sim, actor_record& holder, bool is_side) {
    for (std::size_t i = sim.actors.list<used_up_status>(holder).size(); i-- > 0;) {
        if (const used_up_status& spent = sim.actors.list<used_up_status>(holder)[i];
            spent.by_side_cast == is_side) {
            sim.actors.erase(holder, spent);
        }
    }
    if (sim.actors.list<used_up_status>(holder).empty()) {
        sim.actors.clear<used_up_status>(holder);
    }
    derive_summary(sim, holder);
}

} // namespace windup::detail
