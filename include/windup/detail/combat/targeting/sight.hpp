#pragma once

// Who sees whom: stealth, the game's own rule of sight, and the sight that a team shares.

#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/view_access.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup {

WINDUP_API bool sighting::has_line_of_sight() const {
    return detail::validate_path(detail::view_access::world_of(viewer), everywhere, true, from,
                                 at) == refusal::none;
}

namespace detail {

WINDUP_API sight_target as_sight_target(const simulation& sim, const actor_record& actor) {
    return {&actor,
            position_of(sim, actor.id),
            actor.has_tag(built_in_tag::unseen),
            {actor.id, actor.team}};
}

/// A hidden trap is always seen by its own side, and a summon by its owner.
inline bool sees_through_stealth(const simulation& sim, const actor_record& viewer,
                                 const sight_target& target) {
    const bool allies_see = target.who == nullptr || sim.tables().def.rules.allies_see_unseen;
    return viewer.has_tag(built_in_tag::sees_unseen) || sim.owns(viewer.id, target.owner.id) ||
           (allies_see && relation_to(sim, target.owner, viewer) == relation::ally);
}

WINDUP_API bool sees_alone(const simulation& sim, const actor_record& viewer,
                           const sight_target& target) {
    if (target.who == &viewer) {
        return true;
    }
    if (target.is_unseen && !sees_through_stealth(sim, viewer, target)) {
        return false;
    }
    return !has_fog(sim) ||
           sim.own_rules->sees(*sim.whole, {combatant_of(sim, viewer), position_of(sim, viewer.id),
                                            target.who == nullptr
                                                ? std::nullopt
                                                : std::optional{combatant_of(sim, *target.who)},
                                            target.at, target.is_unseen});
}

WINDUP_API bool spots(const simulation& sim, const actor_record& spotter,
                      const sight_target& target) {
    if (target.who == &spotter) {
        return !target.is_unseen || sim.tables().def.rules.allies_see_unseen;
    }
    return spotter.alive() &&
           is_within(position_of(sim, spotter.id), target.at, sim.tables().def.rules.shared_sight,
                     target.who == nullptr ? distance{} : target.who->radius) &&
           sees_alone(sim, spotter, target);
}

WINDUP_APART WINDUP_API bool can_see_hidden(const simulation& sim, const actor_record& viewer,
                                            const actor_record& other) {
    if (sim.is_predicting() && !sim.predicted.has(other.id)) {
        return true; // A client has only those whom the server lets it see.
    }
    const sight_target target = as_sight_target(sim, other);
    const auto is_spotter = [&](const actor_record& each) {
        return each.id && each.team == viewer.team && spots(sim, each, target);
    };
    return sees_alone(sim, viewer, target) ||
           (shares_sight(sim) && any_is(sim.actors.records(), is_spotter));
}

} // namespace detail
} // namespace windup
