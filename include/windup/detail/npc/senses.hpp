#pragma once

#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/npc/host.hpp>

namespace windup::detail {

WINDUP_APART inline bool find_witness(simulation& sim, position ours, distance range,
                                      const brain_table& brains, actor_id& witness) {
    // A near one is found sooner, and stays in range for longer.
    for (const distance part : {distance::from_mm(range.mm() / 4), range}) {
        const std::span<const nearby_actor> around =
            find_nearby(sim, {side::everyone, {.finds_untargetable = true}, ours, part});
        for (const nearby_actor& each : around) {
            if (brains.find(each.who->id) == nullptr) {
                witness = each.who->id;
                return true;
            }
        }
    }
    return false;
}

/// Whether someone who is not an NPC is near enough to keep it awake.
WINDUP_INLINE bool is_watched(simulation& sim, const thinker& self, brain_table& brains,
                              distance wake_range) {
    const distance range = most(self.def.sight, wake_range);
    const position ours = position_of(sim, self.actor.id);
    actor_id& witness = brains.witness_of(self.brain);
    const actor_record* last = sim.actors.find(witness);
    return (last != nullptr && last->alive() &&
            is_within(ours, position_of(sim, witness), range, last->radius)) ||
           find_witness(sim, ours, range, brains, witness);
}

/// The nearest that it can see within its leash, with no wall between. Null if there is none.
WINDUP_INLINE actor_id enemy_in_sight(simulation& sim, const thinker& self) {
    const actor_record& me = self.actor;
    const position ours = position_of(sim, me.id);
    const auto is_noticed = [&](const actor_record& other) {
        const position theirs = position_of(sim, other.id);
        return can_see(me, other) &&
               is_within(self.brain.home, theirs, self.def.leash, other.radius) &&
               validate_path(sim, everywhere, true, ours, theirs) == refusal::none;
    };
    const nearby_actor* nearest =
        nearest_of(find_nearby(sim, {side::enemies, {me.id, me.team}, ours, self.def.sight}),
                   measured_to::centre, is_noticed);
    return nearest == nullptr ? actor_id{} : nearest->who->id;
}

} // namespace windup::detail
