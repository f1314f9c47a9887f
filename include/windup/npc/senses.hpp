#pragma once

#include <windup/npc/behaviour.hpp>
#include <windup/npc/brain_table.hpp>

namespace windup::detail {

/// Whether someone who is not an NPC is near enough to keep it awake.
template <class World>
bool is_watched(World& where, const basic_npc<World>& self, brain_table& brains,
                distance wake_range) {
    const distance range = most(self.def().sight, wake_range);
    const position ours = self.view().position();
    actor_id& witness = brains.witness_of(self.brain());
    if (const auto last = where.find(witness);
        last && last->alive() && is_within(ours, last->position(), range, last->radius())) {
        return true;
    }
    // A near one is found sooner, and stays in range for longer.
    for (const distance part : {distance::from_mm(range.mm() / 4), range}) {
        for (const nearby_actor& each :
             find_nearby(world_access::state(where),
                         {side::everyone, {.finds_untargetable = true}, ours, part})) {
            if (brains.find(each.who->id) == nullptr) {
                witness = each.who->id;
                return true;
            }
        }
    }
    return false;
}

/// The nearest that it can see within its leash, with no wall between. Null if there is none.
template <class World>
actor_id enemy_in_sight(World& where, const basic_npc<World>& self) {
    simulation& sim = world_access::state(where);
    const actor_record& me = sim.actors[self.id()];
    const position ours = position_of(sim, me.id);
    const auto is_noticed = [&](const actor_record& other) {
        const position theirs = position_of(sim, other.id);
        return can_see(me, other) &&
               is_within(self.brain().home, theirs, self.def().leash, other.radius) &&
               validate_path(sim, everywhere, true, ours, theirs) == refusal::none;
    };
    const nearby_actor* nearest =
        nearest_of(find_nearby(sim, {side::enemies, {me.id, me.team}, ours, self.def().sight}),
                   measured_to::centre, is_noticed);
    return nearest == nullptr ? actor_id{} : nearest->who->id;
}

} // namespace windup::detail
