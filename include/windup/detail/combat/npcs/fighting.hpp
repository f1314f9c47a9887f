#pragma once

// One thought of a fight: which skill an NPC uses, and where it stands.

#include <windup/detail/combat/npcs/tactics.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>

namespace windup::detail {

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

/// The bit of `npc_state::able` that follows that one. The last stands for all the rest.
constexpr std::uint32_t next_bit(std::uint32_t bit) {
    return most(bit, bit << 1U);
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
    refusal obstacle = refusal::none;
    if (!needs_no_enemy(used)) {
        const refusal reason = validate_strike(sim, me, used, enemy);
        obstacle = reason;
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
        if (sim.why.is_on && may_start) [[unlikely]] {
            trace_passed_over(sim, {me, key, enemy.id}, obstacle,
                              would_land ? plan.chosen : nullptr);
        }
        return;
    }
    const actor_id helped = is_for_allies(used) ? ally_in_need(sim, me, key) : actor_id{};
    const aim at = !needs_no_enemy(used) ? aim{enemy.id} : helped == me.id ? aim{} : aim{helped};
    const use_result said = validate_tactic(sim, me, key, at);
    if (sim.why.is_on) [[unlikely]] {
        trace_tactic(sim, {me, key, at.actor()}, said);
    }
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

inline bool has_skills_for_mid_cast(const simulation& sim, const thinker& self) {
    const auto works_mid_cast = [&](const skill& key) {
        return stage_of(sim, self.actor, key).def->during_cast;
    };
    return any_tactic(sim, self.def, works_mid_cast) || can_be_cut_short(sim, self.actor);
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
        plan.goes_right_up = plan.goes_right_up || !can_see(sim, me, enemy);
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

} // namespace windup::detail
