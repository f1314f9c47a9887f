#pragma once

// What an NPC does for its own side.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/npc/host.hpp>

namespace windup::detail {

/// Of the allies on whom the NPC could use that skill now, the one with the least share of its
/// health. Null if none of them is hurt. The NPC itself wins a tie, and then the oldest.
WINDUP_APART inline actor_id ally_in_need(simulation& sim, const actor_record& me,
                                          const skill& used) {
    if (rank_of(sim, me, used) == 0 || ready_time(sim, me, used) > sim.now) {
        return {};
    }
    const actor_record* best = nullptr;
    const auto consider = [&](const actor_record& other) {
        const auto order = best == nullptr ? other.health <=> other.max_health
                                           : std::int64_t{other.health} * best->max_health <=>
                                                 std::int64_t{best->health} * other.max_health;
        const bool is_better = std::is_lt(order) || (order == 0 && best != nullptr && best != &me &&
                                                     other.id < best->id);
        if (is_better) {
            const refusal reason = validate_use(sim, me, used, other.id).reason;
            best = reason == refusal::none || reason == refusal::moving ? &other : best;
        }
    };
    consider(me);
    const side who = used.target == target_mode::ally ? side::allies : side::dead_allies;
    const std::span<const nearby_actor> around = find_nearby(
        sim, {who, viewpoint_of(me), position_of(sim, me.id), reach_of(sim, {me, used})});
    for (const nearby_actor& each : around) {
        consider(*each.who);
    }
    return best == nullptr ? actor_id{} : best->id;
}

/// Keeps a summon's home by its owner. Returns whether that has moved.
WINDUP_APART inline bool follow_owner(const simulation& sim, const thinker& self) {
    constexpr distance near_enough = distance::from_mm(3'000);
    constexpr std::int64_t heel_mm = 2'000;
    const actor_record* owner = sim.actors.find(sim.actors.get<summon_state>(self.actor).owner);
    if (owner == nullptr || self.def.speed == 0) {
        return false;
    }
    const position theirs = position_of(sim, owner->id);
    if (is_within(self.brain.home, theirs, near_enough + self.actor.radius, owner->radius)) {
        return false;
    }
    const flat back = on_ground(position_of(sim, self.actor.id)) - on_ground(theirs);
    self.brain.home = at_height(
        kept_in_world(on_ground(theirs) + with_length(back, heel_mm + owner->radius.mm())),
        theirs.y);
    return true;
}

} // namespace windup::detail
