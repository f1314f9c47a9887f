#pragma once

// An idle NPC looks around at each thought. It sleeps through the looks that nobody could walk into
// sight for, and anyone who jumps, appears or sprints near it wakes it. So sleep changes no event.

#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

inline constexpr duration longest_sleep = duration::from_us(5'000'000);

/// How far an actor could get in a sleep, unless it jumps or sets off at a sprint.
inline distance furthest_in_a_sleep(const simulation& sim, const actor_record& actor) {
    const std::int64_t speed = rough_length(in_um_per_s(velocity_of(sim, actor)));
    const forced_move& forced = sim.actors.get<forced_move>(actor);
    const duration sprint =
        forced.active() ? least(forced.until - sim.now, longest_sleep) : longest_sleep;
    return distance::from_mm(furthest_travel(walking_pace, longest_sleep) +
                             furthest_travel(most<std::int64_t>(speed - walking_pace, 0), sprint));
}

/// A game's own rules may set any two teams at odds, and standing may set a neutral.
inline bool may_become_enemy(const simulation& sim, const actor_record& npc,
                             const actor_record& other) {
    return other.alive() && !other.has_tag(built_in_tag::object) &&
           ((sim.own_rules != nullptr && npc.team != other.team) ||
            relation_to(sim, {npc.id, npc.team}, other) != relation::ally);
}

WINDUP_APART inline bool may_anyone_come(simulation& sim, const thinker& self) {
    constexpr distance close_by = distance::from_mm(5'000);
    const actor_record& me = self.actor;
    const position ours = position_of(sim, me.id);
    if (!find_nearby(sim, {side::enemies, {me.id, me.team}, ours, self.def.sight + close_by})
             .empty()) {
        return true;
    }
    const search_request all{side::everyone,
                             {.finds_untargetable = true},
                             ours,
                             self.def.sight + furthest_in_a_sleep(sim, me)};
    const auto may_come = [&](const nearby_actor& each) {
        const actor_record& other = *each.who;
        return may_become_enemy(sim, me, other) &&
               within(ground_of(sim, other.id) - on_ground(ours),
                      self.def.sight + furthest_in_a_sleep(sim, other), other.radius);
    };
    return any_is(find_nearby(sim, all), may_come) ||
           (grid_access::has_sprinters(sim.grid) &&
            any_is(find_oncoming(sim, all, longest_sleep), may_come));
}

WINDUP_API void post_lookout(simulation& sim, const actor_record& npc) {
    npc_state& brain = sim.actors.edit<npc_state>(npc);
    const npc_def* def = sim.content.find(brain.kind);
    sim.npcs.sleepers.post(brain.lookout, npc.id, ground_of(sim, npc.id),
                           def == nullptr ? distance{} : def->sight);
}

WINDUP_API instant next_look(simulation& sim, const thinker& self, instant stirs) {
    constexpr duration before_asking_again = duration::from_us(3'000'000);
    const duration thought = sim.npcs.rules.thought;
    // A game may move anyone in its own space at any time.
    if (sim.own_space != nullptr) {
        return sim.now + thought;
    }
    if (self.def.sight == distance{}) {
        return stirs;
    }
    const std::int64_t skipped = sim.now < self.brain.wakeful_until
                                     ? 0
                                     : least(stirs - sim.now, longest_sleep).us() / thought.us();
    if (skipped < 2) {
        return sim.now + thought;
    }
    if (may_anyone_come(sim, self)) {
        self.brain.wakeful_until = sim.now + before_asking_again;
        return sim.now + thought;
    }
    self.brain.mood = npc_mood::asleep;
    post_lookout(sim, self.actor);
    return sim.now + thought * skipped;
}

WINDUP_API void end_sleep(simulation& sim, const actor_record& npc) {
    npc_state& brain = sim.actors.edit<npc_state>(npc);
    if (brain.mood != npc_mood::asleep) {
        return;
    }
    brain.mood = npc_mood::idle;
    sim.npcs.sleepers.withdraw(brain.lookout);
    const duration thought = sim.npcs.rules.thought;
    const bool has_had_its_turn = sim.npcs.thought_at == sim.now && npc.id <= sim.npcs.thinker;
    const duration left =
        brain.next_thought - sim.now - duration::from_us(has_had_its_turn ? 1 : 0);
    think_by(sim, npc,
             brain.next_thought - thought * most<std::int64_t>(left.us() / thought.us(), 0));
}

WINDUP_APART WINDUP_API void wake_sleepers_near(simulation& sim, const actor_record& actor,
                                                bool has_appeared) {
    if (!has_appeared && rough_length(in_um_per_s(velocity_of(sim, actor))) <= walking_pace) {
        return;
    }
    sim.npcs.sleepers.for_each_near(ground_of(sim, actor.id),
                                    (actor.radius + furthest_in_a_sleep(sim, actor)).mm(),
                                    [&](actor_id id) {
                                        if (may_become_enemy(sim, sim.actors[id], actor)) {
                                            end_sleep(sim, sim.actors[id]);
                                        }
                                    });
}

} // namespace windup::detail
