#pragma once

// Who has a part in a kill, and what they get for it.

#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

inline void forget_old_attackers(simulation& sim, const actor_record& victim) {
    sim.actors.erase_if<recent_attacker>(victim, [&](const recent_attacker& each) {
        return each.at + sim.tables().def.rules.assist < sim.now ||
               sim.actors.find(each.id) == nullptr;
    });
}

WINDUP_API void note_attacker(simulation& sim, const actor_record& victim,
                              const effect_context& context) {
    const actor_id id = sim.first_owner_of(context.source);
    if (sim.actors.find(id) == nullptr || id == victim.id ||
        !is_hostile_effect(sim, context, victim)) {
        return;
    }
    if (sim.actors.entry<recent_attacker>(victim, id.value) == nullptr) {
        forget_old_attackers(sim, victim);
    }
    sim.actors.put(victim, recent_attacker{id, sim.now});
}

WINDUP_API void name_assists(simulation& sim, const actor_record& victim,
                             const effect_context& context) {
    forget_old_attackers(sim, victim);
    const actor_id killer = sim.first_owner_of(context.source);
    sim.actors.erase_if<recent_attacker>(
        victim, [&](const recent_attacker& each) { return each.id == killer; });
    for (const recent_attacker& each : sim.actors.list<recent_attacker>(victim)) {
        sim.add_event(event_kind::assisted, victim.id,
                      context.path.branch(sim.roll_id(each.id).value), each.id)
            .skill = {};
    }
}

/// Pushes onto `sim.struck` those who may share in a kill beside the killer, in order of id.
inline void gather_sharers(simulation& sim, const actor_record& victim,
                           const effect_context& context) {
    const rules_def& rules = sim.tables().def.rules;
    const std::size_t first = sim.struck.size();
    if (rules.experience_to == experience_share::assists) {
        for (const recent_attacker& each : sim.actors.list<recent_attacker>(victim)) {
            sim.struck.add(each.id);
        }
    } else if (rules.experience_to == experience_share::allies && context.side()) {
        const viewpoint ours{
            .id = context.side(), .team = context.team, .finds_untargetable = true};
        const search_request around{side::allies, ours, position_of(sim, victim.id),
                                    rules.experience_within};
        for (const nearby_actor& each : find_nearby(sim, around)) {
            if (!each.who->has_tag(built_in_tag::object) && !each.who->has<summon_state>()) {
                sim.struck.add(each.who->id);
            }
        }
    }
    sort_range(sim.struck.begin() + first, sim.struck.end());
    sim.struck.cut_at(std::unique(sim.struck.begin() + first, sim.struck.end()));
}

/// An NPC earns none, and nor does anyone on the side of the victim or of its owner.
inline bool earns_from(const simulation& sim, actor_id id, const actor_record& victim) {
    const actor_record* earner = sim.actors.find(id);
    const auto is_ally = [&](const actor_record* other) {
        return other != nullptr &&
               relation_to(sim, {earner->id, earner->team}, *other) == relation::ally;
    };
    return earner != nullptr && !sim.actors.get<character>(*earner).fully_trained &&
           !is_ally(&victim) && !is_ally(sim.actors.find(sim.first_owner_of(victim.id)));
}

WINDUP_API void reward_kill(simulation& sim, const actor_record& victim,
                            const effect_context& context) {
    const character who = sim.actors.get<character>(victim);
    const actor_id credited = sim.first_owner_of(context.source);
    const std::size_t first = sim.struck.size();
    // Before the kill changes a standing.
    if (who.worth != 0) {
        sim.struck.add(credited);
        gather_sharers(sim, victim, context);
        sim.struck.cut_at(std::remove(sim.struck.begin() + first + 1, sim.struck.end(), credited));
        sim.struck.cut_at(
            std::remove_if(sim.struck.begin() + first, sim.struck.end(),
                           [&](actor_id id) { return !earns_from(sim, id, victim); }));
    }
    actor_record* killer = sim.actors.find(credited);
    if (const std::int32_t change =
            who.faction == no_index ? 0 : sim.tables().def.factions[who.faction].per_kill;
        change != 0 && killer != nullptr && killer != &victim) {
        set_standing(sim, *killer, who.faction,
                     std::int64_t{standing_of(sim, *killer, who.faction)} + change);
    }
    // The first get what does not divide, a point each.
    const auto count = static_cast<std::int32_t>(sim.struck.size() - first);
    for (std::int32_t i = 0; i < least(count, who.worth); ++i) {
        gain_experience(sim, sim.actors[sim.struck[first + as_size(i)]],
                        who.worth / count + (i < who.worth % count ? 1 : 0), victim.id,
                        context.path);
    }
    sim.struck.resize(first);
}

} // namespace windup::detail
