#pragma once

// Keeping an NPC's threat list up to date.

#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/npc/host.hpp>

namespace windup::detail {

WINDUP_INLINE bool is_within_leash(const simulation& sim, const thinker& self,
                                   const actor_record& other) {
    return within(ground_of(sim, other.id) - on_ground(self.brain.home), self.def.leash,
                  other.radius);
}

/// Whether someone alive whom it hates is beyond its leash.
WINDUP_APART inline bool is_outranged(const simulation& sim, const thinker& self) {
    return any_is(self.brain.hated.entries, [&](const threat_entry& entry) {
        const actor_record* other = sim.actors.find(entry.who);
        return other != nullptr && other->alive() && !is_within_leash(sim, self, *other);
    });
}

/// It goes for the unseen only while it hates nobody whom it can strike.
WINDUP_APART inline void choose_among_several(const simulation& sim, const thinker& self,
                                              distance melee_range, std::size_t seen) {
    threat_list& hated = self.brain.hated;
    const bool all_count = seen == 0 || seen == hated.entries.size();
    const auto eligible = [&](actor_id who) {
        return all_count || can_see(self.actor, sim.actors[who]);
    };
    const auto in_melee = [&](actor_id who) {
        return is_within(position_of(sim, self.actor.id), position_of(sim, who),
                         melee_range + self.actor.radius, sim.actors[who].radius);
    };
    if (self.def.grudge == grudge_mode::threat || !hated.target || !eligible(hated.target)) {
        choose_target(hated, in_melee, eligible);
    }
}

/// Drops whoever is dead, gone or beyond the leash, or is a friend. Someone who has not provoked it
/// is also dropped once they are unseen, or at peace with it. Then it settles the target.
WINDUP_INLINE void review_grudges(const simulation& sim, const thinker& self,
                                  distance melee_range) {
    const actor_record& me = self.actor;
    threat_list& hated = self.brain.hated;
    std::size_t seen = 0;
    hated.drop([&](const threat_entry& entry) WINDUP_INLINE_LAMBDA {
        const actor_record* other = sim.actors.find(entry.who);
        if (other == nullptr || !other->alive() || !is_within_leash(sim, self, *other)) {
            return true;
        }
        const bool sees = can_see(me, *other);
        const bool stays = (entry.provoked && (me.team != other->team || !sees)) ||
                           (sees && relation_to(sim, {me.id, me.team}, *other) == relation::enemy);
        seen += stays && sees ? 1U : 0U;
        return !stays;
    });
    if (hated.entries.size() == 1) {
        hated.target = hated.entries.front().who;
    } else if (!hated.entries.empty()) {
        choose_among_several(sim, self, melee_range, seen);
    }
}

/// Tells the rules which neutrals an NPC is fighting, so that its areas strike them.
WINDUP_APART inline void declare_grudges(simulation& sim, const thinker& self) {
    sim.actors.clear<grudge>(self.actor);
    for (const threat_entry& entry : self.brain.hated.entries) {
        if (const actor_record* other = sim.actors.find(entry.who);
            other != nullptr && entry.provoked &&
            relation_to(sim, viewpoint_of(self.actor), *other) == relation::neutral) {
            sim.actors.put(self.actor, grudge{entry.who});
        }
    }
}

/// Whether its cast is aimed at someone whom it neither sees nor hates any longer.
WINDUP_INLINE bool swings_at_the_forgotten(const simulation& sim, const thinker& self) {
    const aim& target = self.actor.cast.target;
    const actor_record* aimed =
        target.actor() == self.brain.hated.target ? nullptr : sim.actors.find(target.actor());
    return aimed != nullptr && aimed->alive() && !can_see(self.actor, *aimed) &&
           self.brain.hated.find(aimed->id) == nullptr;
}

} // namespace windup::detail
