#pragma once

// What an NPC does for its own side.

#include <windup/npc/behaviour.hpp>

namespace windup::detail {

/// Of the allies on whom the NPC could use that skill now, the one with the least share of its
/// health. Null if none of them is hurt. The NPC itself wins a tie, and then the oldest.
template <class World>
actor_id ally_in_need(World& where, const basic_npc<World>& self, const skill& used) {
    simulation& sim = world_access::state(where);
    const actor_record& me = sim.actors[self.id()];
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
    for (const nearby_actor& each : find_nearby(
             sim, {who, viewpoint_of(me), position_of(sim, me.id), reach_of(sim, {me, used})})) {
        consider(*each.who);
    }
    return best == nullptr ? actor_id{} : best->id;
}

/// Keeps a summon's home by its owner. Returns whether that has moved.
template <class World>
WINDUP_APART bool follow_owner(const basic_npc<World>& self) {
    constexpr distance near_enough = distance::from_mm(3'000);
    constexpr std::int64_t heel_mm = 2'000;
    const auto me = self.view();
    const auto owner = self.world().find(me.owner());
    npc_brain& brain = self.brain();
    if (!owner || self.def().speed == 0 ||
        is_within(brain.home, owner->position(), near_enough + me.radius(), owner->radius())) {
        return false;
    }
    const flat back = on_ground(me.position()) - on_ground(owner->position());
    brain.home = at_height(kept_in_world(on_ground(owner->position()) +
                                         with_length(back, heel_mm + owner->radius().mm())),
                           owner->position().y);
    return true;
}

} // namespace windup::detail
