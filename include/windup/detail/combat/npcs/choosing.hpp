#pragma once

// Whom an NPC strikes, of those whom it hates.

#include <windup/detail/combat/npcs/tactics.hpp>
#include <windup/detail/combat/progression/progression.hpp>

namespace windup::detail {

WINDUP_API bool can_strike(const simulation& sim, const thinker& self, const actor_record& enemy) {
    return !enemy.has_tag(built_in_tag::untargetable) &&
           any_tactic(sim, self.def, [&](const skill& key) {
               const skill& used = stage_of(sim, self.actor, key);
               return !needs_no_enemy(used) && rank_of(sim, self.actor, key) != 0 &&
                      validate_strike(sim, self.actor, used, enemy) == refusal::none;
           });
}

/// The most hated of those whom it can strike or walk to. Its present enemy wins a tie. Null if
/// there is none.
WINDUP_APART inline actor_id best_within_reach(const simulation& sim, const thinker& self,
                                               bool walks) {
    const hated_actor* best = nullptr;
    const auto is_open = [&](const hated_actor& each) {
        return (walks && each.cut_off_until <= sim.now) ||
               can_strike(sim, self, sim.actors[each.who]);
    };
    for (const hated_actor& each : sim.actors.list<hated_actor>(self.actor)) {
        if (each.who == self.brain.target && is_open(each)) {
            return each.who;
        }
        const bool is_better = best == nullptr || each.threat > best->threat ||
                               (each.threat == best->threat && best->who != self.brain.enemy &&
                                (each.who == self.brain.enemy || is_more_hated(each, *best)));
        best = is_better && is_open(each) ? &each : best;
    }
    return best == nullptr ? actor_id{} : best->who;
}

WINDUP_HOT_API const actor_record* whom_to_fight(simulation& sim, const thinker& self) {
    const actor_record& me = self.actor;
    npc_state& brain = self.brain;
    if (const actor_id forced =
            me.summary.has_forced_target ? forced_target(sim, me) : actor_id{}) {
        return &sim.actors[forced];
    }
    const bool walks = me.speed > 0 && !me.has_tag(built_in_tag::rooted);
    if (!brain.target || (walks && sim.actors.list<hated_actor>(me).size() == 1)) {
        return sim.actors.find(brain.target);
    }
    actor_id best = best_within_reach(sim, self, walks);
    if (!best && self.def.sight > distance{}) {
        look_around(sim, self);
        best = best_within_reach(sim, self, walks);
    }
    if (best && me.base_speed == 0) {
        brain.target = best; // It will never get to the other.
    }
    const bool goes_on = walks && sim.actors.entry<hated_actor>(me, brain.enemy.value) != nullptr;
    return &sim.actors[best ? best : goes_on ? brain.enemy : brain.target];
}

WINDUP_API bool has_skills_for_enemies(const simulation& sim, const thinker& self) {
    return any_tactic(sim, self.def, [&](const skill& key) {
        return !needs_no_enemy(stage_of(sim, self.actor, key));
    });
}

} // namespace windup::detail
