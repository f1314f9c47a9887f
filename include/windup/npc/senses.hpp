#pragma once

#include <windup/npc/behaviour.hpp>
#include <windup/npc/brain_table.hpp>

namespace windup::detail {

/// Something short of damage, from an enemy.
template <class World>
bool is_an_attack(const basic_npc<World>& self, const event& happened) {
    const event_kind kind = happened.kind;
    if (kind != event_kind::pushed && kind != event_kind::evaded && kind != event_kind::resisted &&
        kind != event_kind::immune && kind != event_kind::status_applied) {
        return false;
    }
    const auto source = self.world().find(happened.other);
    return source && source->regard_for(self.view()) == regard::hostile;
}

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
        for (const sighting& each :
             those_near(world_access::arena(where), {side::everyone, {}, ours, part})) {
            if (brains.find(each.who->id) == nullptr) {
                witness = each.who->id;
                return true;
            }
        }
    }
    return false;
}

/// Of the enemies in its sight and within its leash, with no wall between. Null if there is none.
template <class World>
actor_id nearest_in_sight(World& where, const basic_npc<World>& self) {
    const auto me = self.view();
    const lookout around{side::enemies, {me.id(), me.team()}, me.position(), self.def().sight};
    std::pair<std::int64_t, actor_id> nearest{INT64_MAX, {}};
    for (const sighting& each : those_near(world_access::arena(where), around)) {
        const auto other = *where.find(each.who->id);
        const position theirs = other.position();
        if (const std::pair found{squared(each.apart), other.id()};
            found < nearest && me.can_see(other) &&
            is_within(self.brain().home, theirs, self.def().leash, other.radius()) &&
            !where.space().obstruction(around.centre, theirs, {})) {
            nearest = found;
        }
    }
    return nearest.second;
}

} // namespace windup::detail
