#pragma once

// Choosing an NPC's enemy, its skill and where it stands.

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/progression/progression.hpp>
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
    if (!can_see(npc, enemy)) {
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

/// Whether a slower enemy would walk out of reach before the skill's first hit, and would not if
/// the NPC came nearer first.
inline bool would_be_outwalked(const simulation& sim, const actor_record& npc, const skill& used,
                               const actor_record& enemy, distance reach) {
    if (!enemy.in_motion || enemy.speed >= npc.speed || !can_walk(npc) || used.cast.hits.empty() ||
        used.moving == moving_mode::free || sim.actors.get<forced_move>(enemy).active() ||
        (used.target != target_mode::chosen && used.target != target_mode::nearest &&
         used.target != target_mode::any)) {
        return false;
    }
    const flat walked = kept_in_world(mul_div(in_um_per_s(velocity_of(sim, enemy)),
                                              used.cast.hits.front().at.us(), 1'000'000'000));
    return within(walked, distance::from_mm(reach.mm() * 3 / 4), {}) &&
           !within(ground_of(sim, enemy.id) + walked - ground_of(sim, npc.id), reach, enemy.radius);
}

WINDUP_API bool can_strike(const simulation& sim, const thinker& self, const actor_record& enemy) {
    bool can = false;
    for_each_tactic(sim, self.def, [&](const skill& key) {
        const skill& used = stage_of(sim, self.actor, key);
        can = can || (!needs_no_enemy(used) && rank_of(sim, self.actor, key) != 0 &&
                      validate_strike(sim, self.actor, used, enemy) == refusal::none);
    });
    return can && !enemy.has_tag(built_in_tag::untargetable);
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

/// The bit of `npc_state::able` that follows that one. The last stands for all the rest.
constexpr std::uint32_t next_bit(std::uint32_t bit) {
    return most(bit, bit << 1U);
}

constexpr bool is_able(refusal reason) {
    return reason == refusal::none || is_about_the_target(reason);
}

WINDUP_APART WINDUP_API void note_ability(simulation& sim, actor_record& npc) {
    const npc_state& brain = sim.actors.get<npc_state>(npc);
    if (npc.summary.has_forced_target && npc.alive()) {
        if (const actor_id forced = forced_target(sim, npc); forced && forced != brain.enemy) {
            think_by(sim, npc, sim.now);
        }
    }
    const npc_def* def = brain.mood == npc_mood::fighting && brain.next_thought > sim.now &&
                                 brain.next_thought != never
                             ? sim.content.find(brain.kind)
                             : nullptr;
    if (def == nullptr) {
        return;
    }
    instant next = (brain.able & 1U) == 0 && can_walk(npc) ? sim.now : never;
    std::uint32_t bit = 1;
    for_each_tactic(sim, *def, [&](const skill& key) {
        if (bit = next_bit(bit); (brain.able & bit) == 0) {
            const use_result said = validate_tactic(sim, npc, key, brain.enemy);
            next = least(next, is_able(said.reason) ? sim.now : said.from);
        }
    });
    think_by(sim, npc, next);
}

/// Of the allies on whom the NPC could use that skill now, the one with the least share of its
/// health. Null if none of them is hurt. The NPC itself wins a tie, and then the oldest.
WINDUP_APART inline actor_id ally_in_need(simulation& sim, const actor_record& me,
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

/// What an NPC makes of its skills against one enemy.
struct tactic {
    /// The first key that is ready and would land, and its aim. Null if there is none.
    const skill* chosen = nullptr;
    aim at{};
    /// How near it needs to be, unless it must go right up to them, or back off.
    distance stand_off = everywhere;
    bool goes_right_up = false;
    bool is_too_close = false;
    /// When the next of them is ready.
    instant ready = never;
    std::uint32_t able = 0;
    /// The longest reach of them. `everywhere` if more than a walk could change its choice.
    distance longest_reach{};
};

WINDUP_APART inline void consider(simulation& sim, const actor_record& me,
                                  const actor_record& enemy, const skill& key, std::uint32_t bit,
                                  tactic& plan) {
    const skill& used = stage_of(sim, me, key);
    const bool may_start = !me.busy() || used.def->during_cast || can_be_cut_short(sim, me);
    bool would_land = true;
    if (!needs_no_enemy(used)) {
        const refusal reason = validate_strike(sim, me, used, enemy);
        const distance reach = reach_of(sim, {me, used, enemy.id});
        plan.longest_reach = most(plan.longest_reach, reach);
        const bool must_get_nearer =
            reason == refusal::none && would_be_outwalked(sim, me, used, enemy, reach);
        const bool has_no_attack = !sim.tables().def.rules.attack;
        if (key.is_attack || (has_no_attack && rank_of(sim, me, key) != 0)) {
            plan.stand_off = least(plan.stand_off, reach);
            plan.goes_right_up =
                plan.goes_right_up || must_get_nearer || reason == refusal::no_line_of_sight;
            plan.is_too_close = plan.is_too_close || reason == refusal::too_close;
        }
        // An area around itself would pass by someone who is at peace with it.
        would_land = reason == refusal::none && !must_get_nearer &&
                     (used.target != target_mode::self ||
                      is_on_side(sim, side::enemies, viewpoint_of(me), enemy));
    }
    if (!would_land || plan.chosen != nullptr || !may_start) {
        plan.able |= bit; // Becoming usable would change nothing.
        return;
    }
    const actor_id helped = is_for_allies(used) ? ally_in_need(sim, me, key) : actor_id{};
    const aim at = !needs_no_enemy(used) ? aim{enemy.id} : helped == me.id ? aim{} : aim{helped};
    const use_result said = validate_tactic(sim, me, key, at);
    plan.able |= is_able(said.reason) ? bit : 0;
    plan.ready = least(plan.ready, said.from);
    if (said.from == never) {
        plan.longest_reach = everywhere;
    }
    if (said.reason == refusal::none && me.cast.skill != used.index) {
        plan.chosen = &key;
        plan.at = at;
    }
}

/// Near enough to a place that going there would gain nothing.
inline constexpr distance as_good_as_there = distance::from_mm(20);

/// Whether its route still leads near enough to that goal, and nothing has knocked it off the line.
/// From far off, and with room to spare in its reach, a little out does not matter.
inline bool is_bound_for(const simulation& sim, const actor_record& me, flat from, flat goal,
                         distance spare) {
    const route& walk = sim.actors.get<route>(me);
    const distance slack =
        most(most(spare, as_good_as_there), distance::from_mm(rough_length(goal - from) / 8));
    return walk.active && within(on_ground(walk.goal) - goal, slack, {}) &&
           magnitude(cross(in_millionths(me.walk), on_ground(walk.goal) - from)) <=
               magnitude(as_good_as_there.mm() * fixed::scale);
}

/// `back` is from the enemy to the NPC, in millimetres.
inline void close_in(simulation& sim, actor_record& me, const actor_record& enemy, flat back,
                     const tactic& plan) {
    // A little inside its reach, so that a step by the enemy does not set it off again.
    const distance spare = distance::from_mm(plan.goes_right_up ? 0 : plan.stand_off.mm() / 4);
    const distance short_by =
        plan.goes_right_up ? distance{} : enemy.radius + plan.stand_off - spare;
    const position theirs = position_of(sim, enemy.id);
    const flat from = on_ground(theirs) + back;
    const flat goal =
        kept_in_world(on_ground(theirs) +
                      with_length(back == flat{} ? me.facing.way() * -1 : back, short_by.mm()));
    // The game's paths can change, as when a door shuts, so it is asked each time.
    if (!within(goal - from, as_good_as_there, {}) &&
        (sim.npcs.find_path || !is_bound_for(sim, me, from, goal, spare))) {
        steer_to(sim, me, at_height(goal, theirs.y));
    }
}

/// How long it may go on without looking at its enemy: longer while they cannot come into reach.
inline duration time_to_look_again(const simulation& sim, const actor_record& me,
                                   const actor_record& enemy, flat back, const tactic& plan) {
    const duration thought = sim.npcs.rules.thought;
    const std::int64_t gap =
        rough_length(back) * 7 / 8 - plan.longest_reach.mm() - enemy.radius.mm();
    const std::int64_t closing = std::int64_t{me.speed} + enemy.speed;
    if (gap <= 0 || sim.npcs.find_path || sim.actors.get<forced_move>(enemy).active()) {
        return thought;
    }
    const std::int64_t thoughts = gap / furthest_travel(closing, thought) + 1;
    return thought * least<std::int64_t>(thoughts, 4);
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

inline bool has_skills_for_mid_cast(const simulation& sim, const thinker& self) {
    bool has = false;
    for_each_tactic(sim, self.def, [&](const skill& key) {
        has = has || stage_of(sim, self.actor, key).def->during_cast;
    });
    return has || can_be_cut_short(sim, self.actor);
}

WINDUP_APART WINDUP_API instant fight(simulation& sim, const thinker& self,
                                      const actor_record& enemy) {
    actor_record& me = self.actor;
    // The end of its cast wakes it.
    const auto is_tied_up = [&] { return me.held_by_cast && !has_skills_for_mid_cast(sim, self); };
    let_go(sim, me);
    if (is_tied_up()) {
        return never;
    }
    tactic plan{.able = can_walk(me) ? 1U : 0U};
    std::uint32_t bit = 1;
    for_each_tactic(sim, self.def, [&](const skill& key) {
        consider(sim, me, enemy, key, bit = next_bit(bit), plan);
    });
    self.brain.able = plan.able;
    duration wait = sim.npcs.rules.thought;
    if (plan.chosen != nullptr) {
        use_skill(sim, me, *plan.chosen, plan.at);
        if (is_tied_up()) {
            return never;
        }
    } else if (!me.held_by_cast) {
        const flat back = ground_of(sim, me.id) - ground_of(sim, enemy.id);
        plan.goes_right_up = plan.goes_right_up || !can_see(me, enemy);
        if (!plan.goes_right_up && !plan.is_too_close &&
            within(back, plan.stand_off, enemy.radius)) {
            stand_still(sim, me);
        } else if (can_walk(me) &&
                   (!me.busy() || sim.skill_at(me.cast.skill).moving != moving_mode::cancels)) {
            close_in(sim, me, enemy, back, plan);
            wait = self.brain.stuck_since == never ? time_to_look_again(sim, me, enemy, back, plan)
                                                   : wait;
        }
    }
    return clamped(plan.ready, sim.now + duration::from_us(1), sim.now + wait);
}

WINDUP_API bool has_skills_for_enemies(const simulation& sim, const thinker& self) {
    bool has = false;
    for_each_tactic(sim, self.def, [&](const skill& key) {
        has = has || !needs_no_enemy(stage_of(sim, self.actor, key));
    });
    return has;
}

WINDUP_API bool has_skills_for_allies(const simulation& sim, const npc_def& def) {
    bool has = false;
    for_each_tactic(sim, def, [&](const skill& key) { has = has || is_for_allies(key); });
    return has;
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
