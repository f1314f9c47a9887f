#pragma once

// The commands that send an NPC somewhere.

#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/npc/host.hpp>

namespace windup::detail {

/// Walks an NPC through these places, by the game's paths if it has any. `legs`, if given, gets the
/// number of waypoints that lead to each.
WINDUP_APART inline void steer_through(npc_host& host, actor_id id,
                                       std::span<const position> places, distance notice = {},
                                       std::vector<std::int32_t>* legs = nullptr) {
    bool afterwards = false;
    const auto go_by = [&](std::span<const position> path, bool is_last) WINDUP_INLINE_LAMBDA {
        for (const position& goal : path) {
            host.submit(id, move_to{goal, is_last && &goal == &path.back() ? notice : distance{},
                                    std::exchange(afterwards, true)});
        }
        if (legs != nullptr) {
            legs->push_back(static_cast<std::int32_t>(path.size()));
        }
    };
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (host.habits.find_path) {
            go_by(host.habits.find_path(i == 0 ? position_of(host.sim, id) : places[i - 1],
                                        places[i]),
                  i + 1 == places.size());
        } else {
            go_by(places.subspan(i, 1), i + 1 == places.size());
        }
    }
}

WINDUP_INLINE void steer_to(npc_host& host, actor_id id, const position& goal) {
    host.habits.find_path ? steer_through(host, id, {&goal, 1}) : host.submit(id, move_to{goal});
}

WINDUP_INLINE void stop_attacking(npc_host& host, const actor_record& actor) {
    if (actor.holding) {
        host.submit(actor.id, release{host.sim.skill_at(actor.held).id});
    }
}

WINDUP_APART WINDUP_API void go_on(npc_host& host, const thinker& self) {
    npc_brain& brain = self.brain;
    stop_attacking(host, self.actor);
    brain.mood = brain.errand.empty() ? npc_mood::returning : npc_mood::on_errand;
    brain.set_off = host.sim.now;
    brain.legs.clear();
    if (brain.errand.empty()) {
        steer_to(host, brain.id, brain.home);
    } else {
        steer_through(host, brain.id, brain.errand, brain.notice, &brain.legs);
    }
    brain.next_thought = host.sim.now + host.habits.thought;
}

/// Sets off for a spot near home. The next stroll is 2 to 6 seconds later at the soonest.
WINDUP_APART inline void stroll(npc_host& host, const thinker& self) {
    const simulation& sim = host.sim;
    npc_brain& brain = self.brain;
    const keyed_dice dice{hasher{}.add(sim.seed, sim.roll_id(brain.id), sim.now).value()};
    const flat way = with_length(turned({heading_unit, 0}, dice.roll(0) * 360),
                                 scaled(self.def.wander, dice.roll(1)).mm(), rounding::down);
    steer_to(host, brain.id, at_height(kept_in_world(on_ground(brain.home) + way), brain.home.y));
    brain.rests_until = sim.now + duration::from_us(2'000'000 + dice.roll(2).millionths() * 4);
}

} // namespace windup::detail
