#pragma once

#include <windup/combat/rules.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

#include <optional>

namespace windup::detail {

/// What decides an actor's relations beside its team, whether or not it is still in the world.
struct allegiance {
    std::uint32_t faction = no_index;
    std::span<const faction_standing> standings{};
    std::span<const grudge> grudges{};
};

/// As if no status converted it.
inline allegiance own_allegiance(const simulation& sim, const actor_record& actor) {
    // A summon stands as its owner does.
    const actor_record* owner = sim.actors.find(sim.actors.get<summon_state>(actor).owner);
    return {sim.actors.get<character>(actor).faction,
            sim.actors.list<faction_standing>(owner == nullptr ? actor : *owner),
            sim.actors.list<grudge>(actor)};
}

inline allegiance kept_allegiance(const simulation& sim, actor_id id) {
    const kept_side* kept = sim.sources.find_side(id);
    return kept == nullptr ? allegiance{}
                           : allegiance{kept->faction, kept->standings, kept->grudges};
}

/// One who is converted, or whose owner is, stands as that status's source does.
inline allegiance allegiance_of(const simulation& sim, const actor_record& actor) {
    const actor_record* owner = sim.actors.find(sim.actors.get<summon_state>(actor).owner);
    const status_instance* held =
        converting(sim, owner == nullptr || actor.summary.is_converted ? actor : *owner);
    if (held == nullptr) {
        return own_allegiance(sim, actor);
    }
    const actor_record* master = sim.actors.find(held->from.source);
    const allegiance theirs =
        master == nullptr ? kept_allegiance(sim, held->from.side()) : own_allegiance(sim, *master);
    return {theirs.faction, theirs.standings, sim.actors.list<grudge>(actor)};
}

inline allegiance allegiance_of(const simulation& sim, actor_id id) {
    const actor_record* actor = sim.actors.find(id);
    return actor == nullptr ? kept_allegiance(sim, id) : allegiance_of(sim, *actor);
}

WINDUP_API kept_side side_of(const simulation& sim, actor_id id) {
    const allegiance ours = allegiance_of(sim, id);
    return {id,
            ours.faction,
            {ours.standings.begin(), ours.standings.end()},
            {ours.grudges.begin(), ours.grudges.end()}};
}

inline std::int32_t standing_of(const simulation& sim, const allegiance& ours,
                                std::uint32_t faction) {
    if (const faction_standing* own = with_key(ours.standings, faction)) {
        return own->value;
    }
    const faction_def& def = sim.tables().def.factions[faction];
    return ours.faction == faction ? def.friendly_from : def.standing;
}

WINDUP_API std::int32_t standing_of(const simulation& sim, const actor_record& actor,
                                    std::uint32_t faction) {
    return standing_of(sim, allegiance_of(sim, actor), faction);
}

inline std::optional<regard> faction_regard(const simulation& sim, std::uint32_t faction,
                                            const allegiance& other) {
    if (faction == no_index) {
        return std::nullopt;
    }
    const faction_def& def = sim.tables().def.factions[faction];
    const std::int32_t standing = standing_of(sim, other, faction);
    if (standing < def.hostile_below) {
        return regard::hostile;
    }
    if (standing < def.wary_below) {
        return regard::wary;
    }
    return standing < def.friendly_from ? regard::indifferent : regard::friendly;
}

WINDUP_API std::optional<regard> faction_regard(const simulation& sim, const actor_record& member,
                                                const actor_record& other) {
    return faction_regard(sim, allegiance_of(sim, member).faction, allegiance_of(sim, other));
}

/// Standing decides if either is in a faction, and otherwise `by_team` stands.
WINDUP_APART inline relation by_standing(const simulation& sim, actor_id id,
                                         const actor_record& other, relation by_team) {
    const allegiance ours = allegiance_of(sim, id);
    const allegiance theirs = allegiance_of(sim, other);
    const std::optional<regard> given = faction_regard(sim, ours.faction, theirs);
    const std::optional<regard> received = faction_regard(sim, theirs.faction, ours);
    if (given == regard::hostile || received == regard::hostile) {
        return relation::enemy;
    }
    return (given || received) && by_team == relation::enemy ? relation::neutral : by_team;
}

WINDUP_HOT_API bool are_hostile(const simulation& sim, team_id ours, team_id theirs) {
    return sim.own_rules == nullptr ? default_rules::hostile(ours, theirs)
                                    : sim.own_rules->hostile(*sim.whole, ours, theirs);
}

WINDUP_HOT_API relation relation_to(const simulation& sim, viewpoint ours,
                                    const actor_record& other) {
    if (other.id == ours.id || !ours.id) {
        return ours.id ? relation::ally : relation::enemy;
    }
    const relation by_team =
        are_hostile(sim, ours.team, other.team) ? relation::enemy : relation::ally;
    return sim.tables().def.factions.empty() ? by_team : by_standing(sim, ours.id, other, by_team);
}

WINDUP_API bool is_hostile_effect(const simulation& sim, const effect_context& context,
                                  const actor_record& receiver) {
    return context.side() && !(context.as_ally && receiver.id == context.struck) &&
           relation_to(sim, viewpoint_of(context), receiver) != relation::ally;
}

WINDUP_APART WINDUP_API bool is_passed_on_to(const simulation& sim, const effect_context& context,
                                             const actor_record& receiver) {
    const actor_record* holder = sim.actors.find(context.holder);
    return context.passes_on && holder != nullptr && receiver.id != context.attacker &&
           relation_to(sim, {holder->id, holder->team}, receiver) == relation::ally;
}

WINDUP_APART inline bool is_neutral_on_side(const simulation& sim, side who, viewpoint ours,
                                            actor_id neutral) {
    if (neutral == ours.picked) {
        return ours.helps == (who != side::enemies);
    }
    return who == side::enemies &&
           with_key(allegiance_of(sim, ours.id).grudges, neutral.value) != nullptr;
}

WINDUP_HOT_API bool stands_as(const simulation& sim, side who, viewpoint ours,
                              const actor_record& other) {
    const relation found = relation_to(sim, ours, other);
    return found == relation::neutral ? is_neutral_on_side(sim, who, ours, other.id)
                                      : (found == relation::enemy) == (who == side::enemies);
}

WINDUP_HOT_API bool is_on_side(const simulation& sim, side who, viewpoint ours,
                               const actor_record& other) {
    if (other.alive() == (who == side::dead_allies)) {
        return false;
    }
    if (other.summary.tags.has_either(built_in_tag::untargetable, built_in_tag::object) &&
        !ours.finds_untargetable) [[unlikely]] {
        if (other.has_tag(built_in_tag::untargetable) && other.id != ours.id) {
            return false;
        }
        if (other.has_tag(built_in_tag::object)) {
            return who == side::objects;
        }
    }
    return who == side::everyone || (who != side::objects && stands_as(sim, who, ours, other));
}

WINDUP_HOT_API team_filter teams_for(const simulation& sim, side who, viewpoint ours) {
    if (who == side::everyone || who == side::objects || !ours.id ||
        !sim.tables().def.factions.empty()) {
        return sim.teams.all();
    }
    const auto by = [&](auto is_hostile) WINDUP_INLINE_LAMBDA {
        return sim.teams.those([&](team_id team) WINDUP_INLINE_LAMBDA {
            return who == side::enemies ? is_hostile(team) : !is_hostile(team) || team == ours.team;
        });
    };
    // Apart, so that the usual loop has no call in it.
    return sim.own_rules == nullptr
               ? by([&](team_id team) { return default_rules::hostile(ours.team, team); })
               : by([&](team_id team) { return are_hostile(sim, ours.team, team); });
}

} // namespace windup::detail
