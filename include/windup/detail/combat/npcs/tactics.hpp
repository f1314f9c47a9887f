#pragma once

// An NPC's skills: which it has, whether one would reach or start, and using one.

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

/// Calls `visit(skill)` for the skills that an NPC fights with, best first. The attack is the last.
template <class Visit>
WINDUP_INLINE void for_each_tactic(const simulation& sim, const npc_def& def, Visit visit) {
    const auto offer = [&](const reference<skill_def>& link) {
        if (const skill& each = sim.skill_at(link.index()); each.pressable && !each.is_attack) {
            visit(each);
        }
    };
    for (const reference<skill_def>& link : def.skills) {
        offer(link);
    }
    const auto offer_all = [&](const auto& defs, std::uint32_t index) {
        for (std::size_t i = 0; index != no_index && i < defs[index].skills.size(); ++i) {
            // Which toggles and buffs suit a fight is for the NPC's own list to say.
            if (sim.skill_at(defs[index].skills[i].skill.index()).reach > distance{}) {
                offer(defs[index].skills[i].skill);
            }
        }
    };
    if (def.skills.empty() && (def.character_class || def.race)) {
        offer_all(sim.tables().def.classes, def.character_class.index());
        offer_all(sim.tables().def.races, def.race.index());
    }
    if (const std::uint32_t attack = sim.tables().def.rules.attack.index(); attack != no_index) {
        visit(sim.skill_at(attack));
    }
}

/// Whether any of those skills passes `test(skill)`.
template <class Test>
WINDUP_INLINE bool any_tactic(const simulation& sim, const npc_def& def, Test test) {
    bool found = false;
    for_each_tactic(sim, def, [&](const skill& key) { found = found || test(key); });
    return found;
}

constexpr bool needs_no_enemy(const skill& used) {
    return is_for_allies(used) || (used.target == target_mode::self && used.reach == distance{});
}

inline bool can_walk(const actor_record& npc) {
    return npc.speed > 0 && !npc.immobile && !npc.summary.is_steered;
}

/// Whether it sends a projectile, which a wall would stop.
inline bool shoots_straight(const skill& used) {
    return any_is(used.hits, [](const hit_def& hit) {
        return any_is(hit.effects, [](const effect& each) {
            const auto* shot = std::get_if<launch>(&each.what);
            return shot != nullptr && !shot->lobbed;
        });
    });
}

/// Why the skill would not get from the NPC to its enemy, if it would not.
inline refusal validate_strike(const simulation& sim, const actor_record& npc, const skill& used,
                               const actor_record& enemy) {
    if (!can_see(sim, npc, enemy)) {
        return refusal::no_line_of_sight;
    }
    const position from = position_of(sim, npc.id);
    const refusal reason = validate_start_reach(sim, {npc, used, enemy.id}, from,
                                                position_of(sim, enemy.id), enemy.radius);
    return reason == refusal::none && may_obstruct(sim) && shoots_straight(used) &&
                   !has_line_of_sight(sim, from, enemy.id)
               ? refusal::no_line_of_sight
               : reason;
}

/// Whether the NPC could use that key now if it were free, and stood still.
inline use_result validate_tactic(const simulation& sim, const actor_record& npc, const skill& key,
                                  aim at) {
    if (const refusal reason = validate_press(sim, npc, &key); reason != refusal::none) {
        return {reason};
    }
    if (const instant repeat = repeat_time(sim, npc, key); repeat > sim.now) {
        return {refusal::cooldown, repeat};
    }
    use_result said = validate_use(sim, npc, stage_of(sim, npc, key), at, true);
    said.from = said.reason == refusal::none ? never : retry_time(sim, npc, key, said.from);
    return said;
}

constexpr bool is_able(refusal reason) {
    return reason == refusal::none || is_about_the_target(reason);
}

inline void stand_still(simulation& sim, actor_record& npc) {
    if (npc.walk) {
        set_walk(sim, npc, {}, {});
    }
}

/// One that is ready again at once is used no more than once in a thought, unless it is the attack.
inline void use_skill(simulation& sim, actor_record& npc, const skill& key, aim at) {
    const skill& used = stage_of(sim, npc, key);
    const bool was_busy = npc.busy();
    if (npc.waiting == key.index || (npc.is_waiting() && !was_busy)) {
        return;
    }
    stand_still(sim, npc);
    if (key.is_attack && used.def->charge_up && !was_busy) {
        start_cast(sim, npc, {used, at, sim.now, true}); // As if held, so that it charges fully.
    } else if (!press_skill(sim, npc, key, at, {})) {
        return;
    }
    reschedule(sim, npc);
    if (!key.is_attack && npc.cast.skill != used.index && ready_time(sim, npc, used) <= sim.now) {
        extend_timer(sim.actors.edit_cooldowns(npc), used.root->id.value, timer_kind::hold_repeat,
                     sim.npcs.rules.thought, sim.now, npc.cooldown_rate);
    }
}

} // namespace windup::detail
