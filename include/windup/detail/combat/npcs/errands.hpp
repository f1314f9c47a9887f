#pragma once

// Where an NPC walks when it is not chasing anyone.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/stats/stats.hpp>

namespace windup::detail {

/// Adds the way from one place to another to an NPC's route, or with `is_first` starts one. Returns
/// how many waypoints that takes.
inline std::int32_t add_way(simulation& sim, actor_record& npc, position from, position to,
                            distance notice, bool is_first) {
    if (!sim.npcs.find_path) {
        walk_to(sim, npc, to, notice, !is_first);
        return 1;
    }
    std::vector<position> path = (*sim.npcs.find_path)(from, to);
    std::erase_if(path, [](position at) { return !at.in_world(); });
    for (const position& goal : path) {
        walk_to(sim, npc, goal, &goal == &path.back() ? notice : distance{},
                !std::exchange(is_first, false));
    }
    return static_cast<std::int32_t>(least(path.size(), limits::waypoints));
}

WINDUP_API void steer_to(simulation& sim, actor_record& npc, position goal) {
    add_way(sim, npc, sim.npcs.find_path ? position_of(sim, npc.id) : goal, goal, {}, true);
}

WINDUP_API void go_on(simulation& sim, actor_record& npc) {
    npc_state& brain = sim.actors.edit<npc_state>(npc);
    const std::size_t stops = sim.actors.list<errand_stop>(npc).size();
    let_go(sim, npc);
    brain.mood = stops != 0 ? npc_mood::on_errand : npc_mood::returning;
    if (stops == 0 && npc.base_speed != 0) {
        steer_to(sim, npc, brain.home);
    }
    position from = position_of(sim, npc.id);
    bool is_first = true;
    // Setting off can end a status, whose trigger can kill it.
    for (std::size_t i = 0; i < sim.actors.list<errand_stop>(npc).size(); ++i) {
        const position to = sim.actors.list<errand_stop>(npc)[i].at;
        const std::int32_t legs = add_way(sim, npc, std::exchange(from, to), to,
                                          i + 1 == stops ? brain.notice : distance{}, is_first);
        is_first = is_first && legs == 0;
        if (npc.alive() && i < sim.actors.list<errand_stop>(npc).size()) {
            sim.actors.list<errand_stop>(npc)[i].legs = legs;
        }
    }
}

WINDUP_API void start_errand(simulation& sim, actor_record& npc, std::span<const position> places,
                             distance notice) {
    end_sleep(sim, npc);
    sim.actors.clear<errand_stop>(npc);
    for (const position at : places) {
        sim.actors.put(npc, errand_stop{at});
    }
    npc_state& brain = sim.actors.edit<npc_state>(npc);
    brain.notice = notice;
    brain.is_off_course = false;
    brain.is_nearly_there = brain.is_there = false;
    if (brain.mood != npc_mood::fighting) {
        go_on(sim, npc);
        think_by(sim, npc, sim.now + sim.npcs.rules.thought);
    }
}

/// After a fight its home stays behind until it is as near its next stop again, or else it could be
/// lured any distance, a leash at a time.
WINDUP_API void bring_home_along(const simulation& sim, const thinker& self) {
    npc_state& brain = self.brain;
    const position at = position_of(sim, self.actor.id);
    const std::span<const errand_stop> stops = sim.actors.list<errand_stop>(self.actor);
    if (brain.is_off_course && !stops.empty()) {
        const flat next = on_ground(stops.front().at);
        brain.is_off_course = squared(on_ground(at) - next) > squared(on_ground(brain.home) - next);
    }
    brain.home = brain.is_off_course ? brain.home : at;
}

WINDUP_API void skip_passed_stops(simulation& sim, const thinker& self) {
    const flat at = ground_of(sim, self.actor.id);
    for (std::span<const errand_stop> stops = sim.actors.list<errand_stop>(self.actor);
         stops.size() > 1; stops = sim.actors.list<errand_stop>(self.actor)) {
        const flat stop = on_ground(stops[0].at);
        if (dot(at - stop, stop - on_ground(self.brain.home)) <= 0 ||
            dot(at - stop, on_ground(stops[1].at) - stop) <= 0) {
            break;
        }
        self.brain.home = stops[0].at;
        sim.actors.erase(self.actor, stops[0]);
    }
    self.brain.is_off_course = !sim.actors.list<errand_stop>(self.actor).empty();
}

WINDUP_API void end_errand(simulation& sim, const actor_record& npc) {
    sim.actors.clear<errand_stop>(npc);
    npc_state& brain = sim.actors.edit<npc_state>(npc);
    brain.home = position_of(sim, npc.id);
    brain.mood = npc_mood::idle;
}

WINDUP_API void note_route_event(simulation& sim, const actor_record& npc, event_kind kind) {
    npc_state& brain = sim.actors.edit<npc_state>(npc);
    const bool is_over = kind == event_kind::arrived || kind == event_kind::blocked;
    if (is_over && brain.mood != npc_mood::asleep) {
        // A way of no length is over in the instant that it was chosen.
        think_by(sim, npc,
                 brain.last_thought < sim.now ? sim.now : sim.now + sim.npcs.rules.thought);
    }
    const std::span<errand_stop> stops = sim.actors.list<errand_stop>(npc);
    if (brain.mood != npc_mood::on_errand || stops.empty()) {
        return;
    }
    if (kind == event_kind::approaching) {
        brain.notice = {};
        brain.is_nearly_there = expect_news(sim, npc);
    } else if (is_over) {
        end_errand(sim, npc);
        brain.is_there = kind == event_kind::arrived && expect_news(sim, npc);
    } else if (stops.size() > 1 && --stops.front().legs <= 0) {
        brain.is_off_course = false;
        sim.actors.erase(npc, stops.front());
    }
}

/// The next stroll is 2 to 6 seconds later at the soonest.
WINDUP_API void stroll(simulation& sim, const thinker& self) {
    npc_state& brain = self.brain;
    const keyed_dice dice{hasher{}.add(sim.seed, sim.roll_id(self.actor), sim.now).value()};
    const flat way = with_length(turned({heading_unit, 0}, dice.roll(0) * 360),
                                 scaled(self.def.wander, dice.roll(1)).mm(), rounding::down);
    brain.rests_until = sim.now + duration::from_us(2'000'000 + dice.roll(2).millionths() * 4);
    steer_to(sim, self.actor, at_height(kept_in_world(on_ground(brain.home) + way), brain.home.y));
}

WINDUP_API bool follow_owner(const simulation& sim, const thinker& self) {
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
    const flat back = ground_of(sim, self.actor.id) - on_ground(theirs);
    self.brain.home = at_height(
        kept_in_world(on_ground(theirs) + with_length(back, heel_mm + owner->radius.mm())),
        theirs.y);
    return true;
}

} // namespace windup::detail
