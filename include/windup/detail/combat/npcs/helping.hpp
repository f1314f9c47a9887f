#pragma once

// What an NPC does for its own side.

#include <windup/detail/combat/npcs/tactics.hpp>

namespace windup::detail {

WINDUP_APART WINDUP_API actor_id ally_in_need(simulation& sim, const actor_record& me,
                                              const skill& key) {
    const skill& used = stage_of(sim, me, key);
    if (!is_able(validate_tactic(sim, me, key, {}).reason)) {
        return {};
    }
    const actor_record* best = nullptr;
    const auto consider = [&](const actor_record& other) {
        const auto order =
            best == nullptr ? other.health <=> other.max_health : compare_health(other, *best);
        const bool is_better = std::is_lt(order) || (order == 0 && best != nullptr && best != &me &&
                                                     other.id < best->id);
        if (is_better && validate_use(sim, me, used, other.id, true).reason == refusal::none) {
            best = &other;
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

WINDUP_API bool has_skills_for_allies(const simulation& sim, const npc_def& def) {
    return any_tactic(sim, def, is_for_allies);
}

WINDUP_APART WINDUP_API bool help_allies(simulation& sim, const thinker& self) {
    actor_record& me = self.actor;
    bool is_helping = false;
    for_each_tactic(sim, self.def, [&](const skill& key) {
        const skill& used = stage_of(sim, me, key);
        if (is_helping || !is_for_allies(key) || !is_for_allies(used)) {
            return;
        }
        is_helping = me.cast.skill == used.index;
        if (const actor_id ally = me.busy() ? actor_id{} : ally_in_need(sim, me, key);
            ally && ally != me.id) {
            use_skill(sim, me, key, ally);
            is_helping = true;
        }
    });
    return is_helping;
}

} // namespace windup::detail
