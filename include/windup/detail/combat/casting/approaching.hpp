#pragma once

// A press that walks into reach first. The walk is straight, and is aimed again at each poll.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

struct way_to_go {
    direction heading{};
    /// Until it is in reach. It is 0 if something else is in the way.
    distance left{};
};

/// Nothing unless walking up to the target could let the press start.
inline std::optional<way_to_go> way_into_reach(const simulation& sim, const actor_record& actor,
                                               const skill& pressed, aim wanted) {
    if (actor.base_speed == 0 || validate_press(sim, actor, &pressed) != refusal::none) {
        return std::nullopt;
    }
    const skill& used = stage_of(sim, actor, pressed);
    const aim asked = as_compelled(sim, actor, used, wanted);
    const use_result said = validate_use(sim, actor, used, wanted, true);
    // What a press would wait for is waited for on the way.
    const bool can_wait =
        said.reason == refusal::cooldown &&
        (actor.busy() || said.from <= sim.now + sim.tables().def.rules.queue_window);
    const refusal reason = can_wait ? validate_aim(sim, actor, used, asked) : said.reason;
    const std::optional<position> goal = spot_seen(sim, actor, asked);
    if ((reason != refusal::out_of_reach && reason != refusal::no_line_of_sight) || !goal ||
        used.target == target_mode::marker) {
        return std::nullopt;
    }
    const position from = position_of(sim, actor.id);
    const distance gap = gap_to(sim, used, asked, from, *goal);
    const distance left = most(gap - reach_of(sim, {actor, used, asked.actor()}), distance{});
    // One who is right there, and still cannot, is too far above or below.
    if (left == distance{} &&
        gap <= actor.radius + covered_in(poll_period, fixed::from_millionths(actor.speed)) &&
        magnitude((goal->y - from.y).mm()) != 0) {
        return std::nullopt;
    }
    return way_to_go{direction::between(from, *goal), left};
}

/// Whether a wall has kept it in one place for a second.
inline bool is_held_up(const simulation& sim, const actor_record& actor, approach& going) {
    constexpr duration patience = duration::from_us(1'000'000);
    const position at = position_of(sim, actor.id);
    const distance stride = covered_in(patience, fixed::from_millionths(allowed_speed(actor) / 10));
    if (actor.busy() || stride == distance{} || sim.actors.get<forced_move>(actor).active() ||
        !is_within(at, going.spot, stride)) {
        going.spot = at;
        going.since = sim.now;
    }
    return sim.now - going.since >= patience;
}

/// A cast under way is left to finish first.
inline void walk_on(simulation& sim, actor_record& actor, way_to_go way) {
    instant next = poll_after(sim.now);
    if (const std::int64_t speed = allowed_speed(actor);
        speed != 0 && way.left != distance{} && !actor.busy()) {
        next = least(next, sim.now + time_to_cover(way.left + distance::from_mm(2),
                                                   fixed::from_millionths(speed)));
    }
    sim.actors.edit<check_timers>(actor).approach = next;
    reschedule_motion(sim, actor);
    if (!actor.busy()) {
        set_walk(sim, actor, way.heading, {});
    }
}

WINDUP_API bool start_approach(simulation& sim, actor_record& actor, const skill& pressed,
                               aim target) {
    const std::optional<way_to_go> way = way_into_reach(sim, actor, pressed, target);
    if (way) {
        actor.waiting = no_index;
        sim.actors.put(actor, approach{pressed.index, target, position_of(sim, actor.id), sim.now});
        walk_on(sim, actor, *way);
    }
    return way.has_value();
}

WINDUP_API void end_approach(simulation& sim, actor_record& actor) {
    sim.actors.clear<approach>(actor);
    if (sim.actors.get<check_timers>(actor).approach != never) {
        sim.actors.edit<check_timers>(actor).approach = never;
        reschedule_motion(sim, actor);
        set_walk(sim, actor, {}, {});
    }
}

WINDUP_API void check_approach(simulation& sim, actor_record& actor) {
    const std::span<approach> all = sim.actors.list<approach>(actor);
    if (all.empty()) {
        end_approach(sim, actor); // A reload has taken its skill away.
        return;
    }
    const approach going = all.front();
    if (const actor_record* target = sim.actors.find(going.target.actor());
        target != nullptr && revived_at(sim, *target) > going.since) {
        end_approach(sim, actor);
        refuse_press(sim, actor, sim.skill_at(going.skill).id, refusal::no_target);
        return;
    }
    const std::optional<way_to_go> way =
        way_into_reach(sim, actor, sim.skill_at(going.skill), going.target);
    if (way && !is_held_up(sim, actor, all.front())) {
        walk_on(sim, actor, *way);
        return;
    }
    end_approach(sim, actor);
    actor.waiting = going.skill;
    actor.waiting_aim = going.target;
    if (actor.busy()) {
        wake_actor(sim, actor);
    } else {
        actor.wake_at = sim.now;
        reschedule(sim, actor);
    }
}

} // namespace windup::detail
