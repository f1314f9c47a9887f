#pragma once

// Choosing an NPC's enemy, its skill and where it stands.

#include <windup/detail/npc/helping.hpp>
#include <windup/detail/npc/walking.hpp>
#include <windup/detail/sim/world_access.hpp>

namespace windup::detail {

/// Calls `visit(skill_id)` for the skills that an NPC fights with, best first, but for the attack.
template <class Visit>
WINDUP_INLINE void for_each_tactic(const simulation& sim, const npc_def& def, Visit visit) {
    const auto offer = [&](const reference<skill_def>& link) WINDUP_INLINE_LAMBDA {
        if (const skill& each = sim.skill_at(link.index()); each.pressable && !each.is_attack) {
            visit(each.id);
        }
    };
    for (const reference<skill_def>& link : def.skills) {
        offer(link);
    }
    const auto offer_all = [&](const auto& defs, std::uint32_t index) WINDUP_INLINE_LAMBDA {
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
}

/// An NPC and its enemy, as they stand in one thought.
struct face_off {
    const actor_record& me;
    const actor_record& enemy;
    /// From the enemy to the NPC, in millimetres.
    flat back;
    bool sees = can_see(me, enemy);

    [[nodiscard]] bool is_near(distance reach) const { return within(back, reach, enemy.radius); }
    [[nodiscard]] bool reaches(distance reach) const { return sees && is_near(reach); }
};

/// What an NPC makes of its skills against one enemy.
struct tactic {
    /// The first that is ready and in reach. Null if there is none.
    press chosen{};
    /// How near it needs to be.
    distance stand_off = everywhere;
    bool obstructed = false;
    bool too_close = false;
    /// Before this, only a change to the NPC or its enemy can change the plan.
    instant steady_until = never;

    void stand_for(distance reach, refusal reason) {
        stand_off = least(stand_off, reach);
        obstructed = obstructed || reason == refusal::no_line_of_sight;
        too_close = too_close || reason == refusal::too_close;
    }
};

/// Whether it takes a change to the two actors to change what a skill that is ready can do.
WINDUP_INLINE bool is_steady(const skill& used) {
    return !used.has_own_numbers && !used.def->line_of_sight;
}

/// When time alone, or a change to the terrain or to a third actor, may first change what the NPC
/// makes of that skill.
inline instant steady_until(const simulation& sim, const actor_record& me, const skill& used) {
    const instant ready = used.has_own_charges ? sim.now : ready_time(sim, me, used);
    if (ready > sim.now) {
        return sim.content.attack() != nullptr || is_steady(used) ? ready : sim.now;
    }
    const bool is_plain = is_steady(used) && !used.has_own_charges && used.cost.empty() &&
                          !used.has_conditions && !is_for_allies(used) && !me.has<lockout>();
    return is_plain ? never : sim.now;
}

WINDUP_APART inline tactic with_skill(simulation& sim, face_off pair, skill_id id, tactic plan) {
    const actor_view me = view_of(sim, pair.me);
    const skill& used = *sim.content.find(me.next_stage(id));
    const bool on_self =
        is_for_allies(used) || (used.target == target_mode::self && used.reach == distance{});
    const actor_id helped =
        is_for_allies(used) && !plan.chosen.skill ? ally_in_need(sim, pair.me, used) : actor_id{};
    const aim at = !on_self ? aim{pair.enemy.id} : helped == me.id() ? aim{} : aim{helped};
    const refusal reason = me.why_not(id, at);
    const distance reach = reach_of(sim, {pair.me, used});
    if (!on_self && sim.content.attack() == nullptr && me.rank(id) != 0) {
        plan.stand_for(reach, reason);
    }
    const bool ready =
        reason == refusal::none || (reason == refusal::moving && me.ready_in(id) == duration{});
    // An area around itself would pass by someone who is at peace with it.
    const bool would_land =
        on_self || (pair.reaches(reach) &&
                    (used.target != target_mode::self ||
                     is_on_side(sim, side::enemies, viewpoint_of(pair.me), pair.enemy)));
    if (!plan.chosen.skill && ready && would_land && me.casting() != used.id) {
        plan.chosen = {id, at};
    }
    plan.steady_until = least(plan.steady_until, steady_until(sim, pair.me, used));
    return plan;
}

WINDUP_APART inline refusal why_not_attack(const simulation& sim, const actor_record& me,
                                           actor_id enemy) {
    return view_of(sim, me).why_not(sim.content.attack()->id, enemy);
}

/// Near enough to a place that going there would gain nothing.
inline constexpr distance as_good_as_there = distance::from_mm(20);

/// Whether its route leads straight there already, and nothing has knocked it off the line.
inline bool is_bound_for(const simulation& sim, const actor_record& me, position goal, flat way) {
    const route& walk = sim.actors.get<route>(me);
    return walk.active && is_within(walk.goal, goal, as_good_as_there) &&
           magnitude(cross(in_millionths(me.walk), way)) <=
               magnitude(as_good_as_there.mm() * fixed::scale);
}

WINDUP_INLINE void close_in(npc_host& host, const face_off& pair, const tactic& plan) {
    const simulation& sim = host.sim;
    // A little inside its reach, so that a step by the enemy does not set it off again.
    const std::int64_t short_by =
        plan.obstructed ? 0 : pair.enemy.radius.mm() + plan.stand_off.mm() * 3 / 4;
    const position theirs = position_of(sim, pair.enemy.id);
    const flat back =
        pair.back == flat{} ? in_millionths(view_of(sim, pair.me).facing()) * -1 : pair.back;
    const position goal =
        at_height(kept_in_world(on_ground(theirs) + with_length(back, short_by)), theirs.y);
    const flat way = on_ground(goal) - (on_ground(theirs) + pair.back);
    // The game's paths can change, as when a door shuts, so it is asked each time.
    if (!within(way, as_good_as_there, {}) &&
        (host.habits.find_path || !is_bound_for(sim, pair.me, goal, way))) {
        steer_to(host, pair.me.id, goal);
    }
}

/// Whether to hold that skill at that enemy would change nothing.
WINDUP_INLINE bool is_held_already(const simulation& sim, const actor_record& me, const skill& held,
                                   actor_id enemy) {
    return me.holding && me.held == held.index && me.held_aim == aim{enemy} && me.busy() &&
           !can_be_cut_short(sim, me);
}

/// One thought of a fight: uses a skill if it can, holds the attack down while that is in reach,
/// and otherwise walks to where it can. If it `is_commanded`, what it holds now may not last.
/// Returns when it may first come out otherwise, with no change to either of the two.
WINDUP_INLINE instant fight(npc_host& host, const thinker& self, const actor_record& enemy,
                            bool is_commanded) {
    simulation& sim = host.sim;
    const actor_record& me = self.actor;
    const face_off pair{me, enemy, ground_of(sim, me.id) - ground_of(sim, enemy.id)};
    const skill* const attack = sim.content.attack();
    tactic plan{.obstructed = !pair.sees};
    if (attack != nullptr) {
        // Only a refused aim changes where it stands, and that is quicker to ask about.
        const skill& swing = stage_of(sim, me, *attack);
        const bool can_aim = validate_aim(sim, me, swing, enemy.id) == refusal::none;
        plan.stand_for(reach_of(sim, {me, swing, enemy.id}),
                       can_aim ? refusal::none : why_not_attack(sim, me, enemy.id));
        plan.steady_until = can_aim && is_steady(swing) ? never : sim.now;
    }
    const bool attack_reaches = attack != nullptr && pair.reaches(plan.stand_off);
    for_each_tactic(sim, self.def, [&](skill_id id) WINDUP_INLINE_LAMBDA {
        plan = with_skill(sim, pair, id, plan);
    });
    if (plan.chosen.skill ||
        (!plan.obstructed && !plan.too_close && pair.is_near(plan.stand_off))) {
        if (me.walk) {
            host.submit(me.id, move{});
        }
    } else if (!me.busy() || sim.skill_at(me.cast.skill).moving != moving_mode::cancels) {
        close_in(host, pair, plan);
        plan.steady_until =
            host.habits.find_path || pair.back == flat{} ? sim.now : plan.steady_until;
    }
    if (plan.chosen.skill && !me.is_waiting()) {
        host.submit(me.id, plan.chosen);
    }
    if (!attack_reaches) {
        stop_attacking(host, me);
    } else if (is_commanded || !is_held_already(sim, me, *attack, enemy.id)) {
        host.submit(me.id, hold{attack->id, enemy.id});
    } else {
        ++host.brains.holds_skipped;
    }
    const bool keys_can_change = me.has<combo_progress>() || me.summary.swaps;
    return plan.chosen.skill || keys_can_change || me.has<aim_lag>() ? sim.now : plan.steady_until;
}

/// Out of a fight, uses its first skill that another of its side needs. Returns whether it is busy
/// with one.
WINDUP_APART inline bool help_allies(npc_host& host, const thinker& self) {
    simulation& sim = host.sim;
    const actor_view me = view_of(sim, self.actor);
    bool is_helping = false;
    for_each_tactic(sim, self.def, [&](skill_id id) {
        if (is_helping || !is_for_allies(*sim.content.find(id))) {
            return;
        }
        const skill& used = *sim.content.find(me.next_stage(id));
        is_helping = me.casting() == used.id;
        if (const actor_id ally = me.casting() || !is_for_allies(used)
                                      ? actor_id{}
                                      : ally_in_need(sim, self.actor, used);
            ally && ally != me.id()) {
            host.submit(me.id(), press{id, ally});
            is_helping = true;
        }
    });
    return is_helping;
}

/// The longest reach of what it fights with.
inline distance longest_reach(const simulation& sim, const thinker& self) {
    const actor_view me = view_of(sim, self.actor);
    const content& known = sim.content;
    distance reach = known.attack() == nullptr ? distance{} : me.reach(known.attack()->id);
    for_each_tactic(sim, self.def, [&](skill_id id) {
        reach = is_for_allies(*known.find(id)) ? reach : most(reach, me.reach(id));
    });
    return reach;
}

/// If it cannot walk to the one whom it hates most, the most hated whom it can reach.
WINDUP_RARE inline actor_id most_hated_in_reach(const simulation& sim, const thinker& self) {
    const threat_list& hated = self.brain.hated;
    const distance reach = longest_reach(sim, self);
    const auto can_reach = [&](actor_id id) {
        const actor_record* other = sim.actors.find(id);
        return other != nullptr && can_see(self.actor, *other) &&
               is_within(position_of(sim, id), position_of(sim, self.actor.id), reach,
                         other->radius);
    };
    const threat_entry* best = nullptr;
    for (const threat_entry& entry : hated.entries) {
        best = can_reach(entry.who) && (best == nullptr || entry.threat > best->threat) ? &entry
                                                                                        : best;
    }
    return can_reach(hated.target) || best == nullptr ? hated.target : best->who;
}

/// Whom it strikes now. Null if there is nobody.
WINDUP_INLINE const actor_record* whom_to_fight(const simulation& sim, const thinker& self) {
    const actor_record& me = self.actor;
    if (const actor_id forced =
            me.summary.has_forced_target ? forced_target(sim, me) : actor_id{}) {
        return &sim.actors[forced];
    }
    const threat_list& hated = self.brain.hated;
    const bool is_stuck =
        me.has_tag(built_in_tag::rooted) || (me.has<summon_state>() && me.base_speed == 0);
    return sim.actors.find(is_stuck && hated.entries.size() > 1 ? most_hated_in_reach(sim, self)
                                                                : hated.target);
}

} // namespace windup::detail
