#pragma once

// An NPC's threat list: who comes onto it, who leaves it, and who is its target.

#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

WINDUP_INLINE bool is_within_leash(const simulation& sim, const npc_brain& brain,
                                   const npc_def& def, const actor_record& other) {
    return def.leash == everywhere ||
           within(ground_of(sim, other.id) - on_ground(brain.home), def.leash, other.radius);
}

/// Their entry, which is new if they were not on the list in this life.
inline hated_actor& entry_for(simulation& sim, const actor_record& npc, const actor_record& enemy) {
    const instant life = revived_at(sim, enemy);
    hated_actor* known = sim.actors.entry<hated_actor>(npc, enemy.id.value);
    return known != nullptr && known->life == life
               ? *known
               : sim.actors.put(
                     npc, hated_actor{{enemy.id}, ++sim.actors.edit<npc_state>(npc).causes, life});
}

/// A rival takes over with more than 110% of the target's threat in melee, or 130% at range.
inline bool takes_over(const simulation& sim, const actor_record& npc, const hated_actor& rival,
                       const hated_actor& target) {
    const auto has_over = [&](std::int64_t tenths) {
        return saturating_product(rival.threat, 10) > saturating_product(target.threat, tenths);
    };
    return has_over(13) ||
           (has_over(11) &&
            within(ground_of(sim, npc.id) - ground_of(sim, rival.who),
                   sim.npcs.rules.melee_range + npc.radius, sim.actors[rival.who].radius));
}

WINDUP_APART WINDUP_API void provoke(simulation& sim, const actor_record& npc, actor_id enemy,
                                     std::int64_t threat, provocation cause) {
    npc_state& brain = sim.actors.edit<npc_state>(npc);
    const actor_record* other = sim.actors.find(enemy);
    // It blames an object's owner.
    while (other != nullptr && other->has_tag(built_in_tag::object)) {
        enemy = sim.owner_of(enemy);
        other = sim.actors.find(enemy);
    }
    const npc_def* def = sim.content.find(brain.kind);
    if (other == nullptr || other == &npc || npc.has_tag(built_in_tag::object) || !other->alive() ||
        def == nullptr || brain.mood == npc_mood::dead) {
        return;
    }
    if (!is_within_leash(sim, brain, *def, *other)) {
        if (evades(*def) &&
            (cause == provocation::blow || (cause == provocation::period && !brain.target)) &&
            relation_to(sim, viewpoint_of(npc), *other) != relation::ally) {
            brain.must_evade = true;
            think_by(sim, npc, sim.now);
        }
        return;
    }
    hated_actor& entry = entry_for(sim, npc, *other);
    entry.threat = most<std::int64_t>(saturating_sum(entry.threat, threat), 0);
    const bool is_new = !std::exchange(entry.provoked, true);
    const bool goes_for_the_last = def->grudge == grudge_mode::last_attacker;
    const hated_actor* target =
        enemy == brain.target ? &entry : sim.actors.entry<hated_actor>(npc, brain.target.value);
    const bool turns =
        target == nullptr ||
        (target != &entry && (goes_for_the_last || takes_over(sim, npc, entry, *target)));
    if (goes_for_the_last) {
        brain.target = enemy;
    }
    // With factions, its areas must learn to strike a neutral.
    if (turns || (is_new && !sim.tables().def.factions.empty())) {
        think_by(sim, npc, sim.now);
    }
}

WINDUP_API void notice(simulation& sim, const actor_record& npc, actor_id enemy) {
    entry_for(sim, npc, sim.actors[enemy]);
}

WINDUP_API void taunt_npc(simulation& sim, const actor_record& npc, actor_id enemy) {
    provoke(sim, npc, enemy, 0);
    if (hated_actor* taunter = sim.actors.entry<hated_actor>(npc, enemy.value)) {
        for (const hated_actor& each : sim.actors.list<hated_actor>(npc)) {
            taunter->threat = most(taunter->threat, each.threat);
        }
        taunter->cut_off_until = long_ago;
        sim.actors.edit<npc_state>(npc).target = enemy;
        think_by(sim, npc, sim.now);
    }
}

WINDUP_RARE WINDUP_API void forget_everywhere(simulation& sim, actor_id id) {
    for (const actor_record& npc : sim.actors.records()) {
        if (const hated_actor* entry = sim.actors.entry<hated_actor>(npc, id.value)) {
            sim.actors.erase(npc, *entry);
            npc_state& brain = sim.actors.edit<npc_state>(npc);
            if (brain.target == id || brain.enemy == id) {
                think_by(sim, npc, sim.now);
            }
            brain.target = brain.target == id ? actor_id{} : brain.target;
        }
    }
}

WINDUP_API void clear_threats(simulation& sim, const actor_record& npc) {
    sim.actors.clear<hated_actor>(npc);
    npc_state& brain = sim.actors.edit<npc_state>(npc);
    brain.target = brain.enemy = {};
    brain.causes = 0;
    brain.stuck_since = never;
}

/// It goes for the unseen only while it hates nobody whom it can see.
WINDUP_APART inline void choose_among_several(const simulation& sim, const thinker& self,
                                              bool all_count) {
    const auto counts = [&](actor_id who) {
        return all_count || can_see(sim, self.actor, sim.actors[who]);
    };
    const hated_actor* target = sim.actors.entry<hated_actor>(self.actor, self.brain.target.value);
    target = target != nullptr && counts(target->who) ? target : nullptr;
    if (target != nullptr && self.def.grudge == grudge_mode::last_attacker) {
        return;
    }
    const hated_actor* best = nullptr;
    for (const hated_actor& each : sim.actors.list<hated_actor>(self.actor)) {
        if ((best == nullptr || is_more_hated(each, *best)) && counts(each.who) &&
            (target == nullptr || takes_over(sim, self.actor, each, *target))) {
            best = &each;
        }
    }
    self.brain.target = best != nullptr ? best->who : self.brain.target;
}

/// Tells the rules which neutrals an NPC is fighting, so that its areas strike them.
WINDUP_APART inline void declare_grudges(simulation& sim, const actor_record& npc) {
    sim.actors.clear<grudge>(npc);
    for (const hated_actor& entry : sim.actors.list<hated_actor>(npc)) {
        if (entry.provoked &&
            relation_to(sim, viewpoint_of(npc), sim.actors[entry.who]) == relation::neutral) {
            sim.actors.put(npc, grudge{entry.who});
        }
    }
}

/// It drops whoever is dead, gone or beyond the leash, or is a friend. Someone who has not provoked
/// it is also dropped once they are unseen or at peace with it, or out of sight of one that never
/// walks.
WINDUP_HOT_API void review_threats(simulation& sim, const thinker& self) {
    const actor_record& me = self.actor;
    std::size_t seen = 0;
    sim.actors.erase_if<hated_actor>(me, [&](const hated_actor& entry) WINDUP_INLINE_LAMBDA {
        const actor_record* other = sim.actors.find(entry.who);
        if (other == nullptr || !other->alive() || revived_at(sim, *other) != entry.life ||
            other->has_tag(built_in_tag::object) ||
            !is_within_leash(sim, self.brain, self.def, *other)) {
            return true;
        }
        const bool sees = can_see(sim, me, *other);
        const bool stays =
            (entry.provoked && (me.team != other->team || !sees)) ||
            (sees && relation_to(sim, {me.id, me.team}, *other) == relation::enemy &&
             (entry.provoked || me.base_speed != 0 || can_strike(sim, self, *other) ||
              within(ground_of(sim, me.id) - ground_of(sim, other->id), self.def.sight,
                     other->radius)));
        seen += stays && sees ? 1U : 0U;
        return !stays;
    });
    const std::span<const hated_actor> hated = sim.actors.list<hated_actor>(me);
    if (hated.size() <= 1) {
        self.brain.target = hated.empty() ? actor_id{} : hated.front().who;
    } else {
        choose_among_several(sim, self, seen == 0 || seen == hated.size());
    }
    if (!sim.tables().def.factions.empty()) {
        declare_grudges(sim, me);
    }
}

WINDUP_API void look_around(simulation& sim, const thinker& self) {
    const actor_record& me = self.actor;
    const position ours = position_of(sim, me.id);
    const auto is_noticed = [&](const actor_record& other) {
        return can_see(sim, me, other) && is_within_leash(sim, self.brain, self.def, other) &&
               sim.actors.entry<hated_actor>(me, other.id.value) == nullptr &&
               (!may_obstruct(sim) || has_line_of_sight(sim, ours, other.id));
    };
    const nearby_actor* nearest =
        nearest_of(find_nearby(sim, {side::enemies, {me.id, me.team}, ours, self.def.sight}),
                   measured_to::centre, is_noticed);
    if (nearest == nullptr) {
        return;
    }
    const actor_id enemy = nearest->who->id;
    if (sim.npcs.rules.reporting_of(self.brain.kind) == reporting::asks) {
        expect_news(sim, me);
        self.brain.sighted = enemy;
    } else {
        notice(sim, me, enemy);
        const actor_record* target = sim.actors.find(self.brain.target);
        self.brain.target = target != nullptr && can_see(sim, me, *target) ? target->id : enemy;
    }
}

WINDUP_RARE WINDUP_API void refile_hunters(simulation& sim, std::size_t room) {
    const std::span<const actor_record> all = sim.actors.records();
    const auto enemy_of = [&](const actor_record& each) {
        const npc_state& brain = sim.actors.get<npc_state>(each);
        return brain.is_hunting ? brain.enemy : actor_id{};
    };
    std::size_t count = 0;
    for (const actor_record& each : all) {
        count += enemy_of(each) ? 1U : 0U;
    }
    // Enough room that looking through every actor is rare.
    sim.npcs.hunters.reset(most(room, count + all.size() / 8 + 8));
    for (const actor_record& each : all) {
        if (const actor_id enemy = enemy_of(each)) {
            sim.npcs.hunters.add(each.id.slot(), enemy);
        }
    }
}

WINDUP_API void set_enemy(simulation& sim, const actor_record& npc, actor_id enemy) {
    npc_state& brain = sim.actors.edit<npc_state>(npc);
    if (std::exchange(brain.enemy, enemy) == enemy && brain.is_hunting) {
        return;
    }
    brain.is_hunting = bool{enemy};
    if (enemy && sim.npcs.hunters.room() == 0) {
        refile_hunters(sim, 0);
    } else if (enemy) {
        sim.npcs.hunters.add(npc.id.slot(), enemy);
    }
}

WINDUP_API void wake_hunters_of(simulation& sim, actor_id changed) {
    sim.npcs.hunters.take_watchers_of(changed, [&](std::uint32_t slot) {
        const actor_record& npc = sim.actors.records()[slot];
        if (sim.actors.get<npc_state>(npc).enemy == changed) {
            sim.actors.edit<npc_state>(npc).is_hunting = false;
            think_by(sim, npc, sim.now);
        }
    });
}

} // namespace windup::detail
