#pragma once

// The `move` effect. One that takes time is a lasting effect, which wakes on its own schedule: when
// it is due to touch someone or to arrive, and every 50 ms to look ahead.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>

#include <algorithm>
#include <optional>

namespace windup::detail {

/// Near enough to a goal to count as there.
inline constexpr distance arrival_slack = distance::from_mm(10);

/// A space only says what stops a move, so this tries a short one across the spot each way.
WINDUP_API bool is_free_spot(const simulation& sim, position at, distance radius) {
    const auto is_stopped = [&](flat way) {
        return obstruction(sim, at_height(kept_in_world(on_ground(at) - way), at.y),
                           at_height(kept_in_world(on_ground(at) + way), at.y), radius)
            .has_value();
    };
    return !is_blocked_ground(sim, at) &&
           !any_is(std::array<flat, 4>{{{2, 0}, {-2, 0}, {0, 2}, {0, -2}}}, is_stopped);
}

/// Sets a move's heading and range for a straight leg from where the mover is. `clear` is how far
/// it may still go. Returns whom it goes to, or nothing if its goal is not there.
inline std::optional<located> plan_leg(simulation& sim, move_under_way& going,
                                       const force_move& action, const actor_record& mover) {
    const effect_context& context = going.context;
    for (const actor_id id : {mover.id, context.source, context.struck, context.aimed.actor()}) {
        if (sim.actors.find(id) != nullptr) {
            catch_up(sim, id);
        }
    }
    going.from = going.spot = position_of(sim, mover.id);
    going.since = sim.now;
    going.range = {};
    const std::optional<located> goal =
        place_at(sim, action.goal, sim.actors.find(context.struck), context, std::nullopt);
    const flat way = goal ? on_ground(goal->at) - on_ground(going.from) : flat{};
    if (way == flat{}) {
        return goal;
    }
    going.heading = heading_of(way);
    going.range =
        clamped(gap_along(way, mover, sim.actors.find(goal->actor)), distance{}, going.allowance);
    if (action.through_walls) {
        const distance stride = distance::from_mm(most<std::int64_t>(going.range.mm() / 256, 20));
        while (going.range > distance{} &&
               !is_free_spot(sim, spot_along(going, going.range), mover.radius)) {
            going.range = most(going.range - stride, distance{});
        }
    } else if (!action.on_wall.empty()) {
        const std::optional<distance> wall =
            obstruction(sim, going.from, spot_along(going, going.range), mover.radius);
        going.meets_wall = wall.has_value();
        going.range = least(going.range, wall.value_or(going.range));
    }
    return goal;
}

/// For someone of the side that it touches.
inline bool may_touch(const simulation& sim, const move_under_way& going, const touch_def& touch,
                      actor_id id) {
    effect_context about = going.context;
    about.struck = id;
    return id != going.mover &&
           !any_is(sim.lasting.lists[going.reached], [id](actor_id one) { return one == id; }) &&
           (!touch.when || evaluate(sim, *touch.when, about) != 0);
}

/// Fills `sim.touches` with those whom a move touches if it goes from one spot for that far in an
/// instant, and how far along, nearest first.
inline void find_touched(simulation& sim, const move_under_way& going, const touch_def& touch,
                         position from, flat heading, distance length) {
    const distance half = distance::from_mm(length.mm() / 2);
    const flat to_middle = travel_along(heading, half);
    sim.touches.clear();
    const std::span<const nearby_actor> around =
        find_nearby(sim, {touch.who, viewpoint_of(going.context),
                          at_height(kept_in_world(on_ground(from) + to_middle), from.y),
                          half + going.touch_radius + arrival_slack});
    for (const nearby_actor& each : around) {
        const flat local = seen_along(heading, each.apart + to_middle);
        const std::int64_t span = each.who->radius.mm() + going.touch_radius.mm();
        if (magnitude(local.z) > magnitude(span) || !may_touch(sim, going, touch, each.who->id)) {
            continue;
        }
        const std::int64_t half_chord = square_root(span * span - local.z * local.z);
        if (local.x + half_chord >= 0 && local.x - half_chord <= length.mm()) {
            sim.touches.add(distance::from_mm(most<std::int64_t>(local.x - half_chord, 0)),
                            each.who->id);
        }
    }
    sort_contacts(sim.touches);
}

/// Copies `sim.touches` onto `sim.struck`, out of the way of any move that effects start. Returns
/// where they begin.
inline std::size_t stack_touches(simulation& sim) {
    const std::size_t first = sim.struck.size();
    for (const contact& each : sim.touches) {
        sim.struck.add(each.id);
    }
    return first;
}

/// The context of what a move gives when its mover is at that spot.
inline effect_context context_at(const move_under_way& going, position spot) {
    effect_context context = going.context;
    context.here = context.centre = spot;
    context.travelled = context.travelled + length_of(on_ground(spot) - on_ground(going.from));
    return context;
}

/// Gives the effects of a touch to those in `sim.struck` from `first`, and takes them off it.
/// `order` is how many came before.
inline void give_touches(simulation& sim, const touch_def& touch, std::size_t first,
                         const effect_context& context, std::size_t order) {
    for (std::size_t i = first, end = sim.struck.size(); i < end; ++i) {
        effect_context on_each = context.branch(0);
        on_each.order = static_cast<std::int32_t>(order + i - first);
        direct_at(on_each, sim.struck[i], touch.who);
        apply_effects(sim, touch.effects, &sim.actors[sim.struck[i]], on_each);
    }
    sim.struck.resize(first);
}

/// Drops the contacts past the one that stops a move. Returns whether any does.
inline bool cut_at_stop(simulation& sim, const move_under_way& going, const touch_def& touch) {
    std::size_t room =
        as_size(most<std::int64_t>(going.most_touches - std::int64_t{going.reached.size}, 0));
    effect_context about = going.context;
    for (std::size_t i = 0; touch.stops_if && i < least(sim.touches.size(), room); ++i) {
        about.struck = sim.touches[i].id;
        room = evaluate(sim, *touch.stops_if, about) != 0 ? i + 1 : room;
    }
    sim.touches.resize(least(sim.touches.size(), room));
    return sim.touches.size() == room;
}

/// Gives the effects of a move's end.
inline void arrive(simulation& sim, const move_under_way& over, const force_move& action) {
    actor_record& mover = sim.actors[over.mover];
    const effect_context context = context_at(over, position_of(sim, mover.id));
    if (over.meets_wall) {
        apply_effects(sim, action.on_wall, &mover, context.branch(1));
    }
    actor_record* target = sim.actors.find(over.target);
    if (target != nullptr) {
        catch_up(sim, target->id);
    }
    const bool reaches =
        target_in_same_life(sim, over) != nullptr &&
        is_reached(sim, mover, *context.here, *target, position_of(sim, target->id));
    if (mover.alive() && !action.effects.empty()) {
        apply_effects(sim, action.effects, reaches ? target : nullptr, context.branch(2));
    }
}

inline forced_leg leg_of(const move_under_way& going, const force_move& action) {
    const bool is_dash = going.mover == going.context.source;
    return {going.heading, going.range,          going.speed,
            is_dash,       action.through_walls, is_dash ? going.heading : flat{}};
}

WINDUP_API void start_move(simulation& sim, const effect& what, const force_move& action,
                           actor_record& mover, const effect_context& context) {
    const bool is_dash = mover.id == context.source;
    if (!may_be_moved(sim, mover, is_dash, context)) {
        return;
    }
    const bool has_struck = context.struck && context.struck != context.source;
    move_under_way going{{.context = context,
                          .due = sim.now,
                          .target = has_struck ? context.struck : context.aimed.actor()},
                         {.speed = evaluate(sim, action.speed, context)},
                         mover.id};
    going.allowance = evaluate(sim, action.distance, context);
    going.context.looks_back = false;
    const std::optional<located> goal = plan_leg(sim, going, action, mover);
    if (!goal) {
        trace_effect(sim, {what, &mover, {}, going.context}, "its goal is not there");
        return;
    }
    const bool is_instant = going.speed == 0 || going.range == distance{};
    if (const std::optional<touch_def>& touch = action.touch) {
        going.touch_radius = evaluate(sim, touch->radius, context);
        going.most_touches =
            touch->most ? most(evaluate_count(sim, *touch->most, context), 1) : limits::amount;
    }
    going.context.travelled = {};
    sim.touches.clear();
    if (action.touch && is_instant) {
        const std::optional<distance> wall =
            action.through_walls
                ? std::nullopt
                : obstruction(sim, going.from, spot_along(going, going.range), mover.radius);
        find_touched(sim, going, *action.touch, going.from,
                     going.range == distance{} ? flat{0, heading_unit} : going.heading,
                     wall.value_or(going.range));
        if (cut_at_stop(sim, going, *action.touch)) {
            going.range = sim.touches.back().along;
            going.meets_wall = false;
        }
    }
    const std::size_t first_touched = stack_touches(sim);
    const bool moves = set_off(sim, mover, leg_of(going, action), goal->actor, context);
    if (!moves) {
        end_forced_move(sim, mover); // Even a move that goes nowhere replaces the one under way.
    }
    going.count = sim.actors.get<forced_move>(mover).count;
    if (!is_instant) {
        add_lasting(sim, what, going);
    } else if (action.touch) {
        give_touches(sim, *action.touch, first_touched,
                     context_at(going, position_of(sim, mover.id)), 0);
    }
    if (moves) {
        fire_triggers(sim, mover, trigger_event::moved, context.source, context);
    }
    if (is_instant) {
        arrive(sim, going, action);
    }
}

/// Null once the move has been cut short, which ends it.
inline move_under_way* still_moving(simulation& sim, actor_id owner) {
    move_under_way* going = sim.lasting.find<move_under_way>(owner);
    const actor_record* mover = sim.actors.find(going->mover);
    if (mover == nullptr || !mover->alive() ||
        sim.actors.get<forced_move>(*mover).count != going->count) {
        end_lasting(sim, *going);
        return nullptr;
    }
    return going;
}

WINDUP_API sweep sweep_of(const simulation& sim, const move_under_way& going, instant until) {
    const sweep planned{going, going.since, going.touch_radius, until};
    const actor_record* mover = sim.actors.find(going.mover);
    if (mover == nullptr || !may_obstruct(sim) || moves_in_steps(sim)) {
        return planned;
    }
    const auto keeps_to_it = [&](instant then) {
        const distance covered = least(covered_in(then - going.since, going.speed), going.range);
        return is_within(body_of(sim, going.mover, then).at, spot_along(going, covered),
                         arrival_slack);
    };
    if (keeps_to_it(sim.now) && keeps_to_it(until)) {
        return planned;
    }
    const trajectory real = trajectory_of(sim, *mover, until);
    const flat heading = real.um_per_s == flat{} ? going.heading : heading_of(real.um_per_s);
    return {{at_height(real.mm(), going.from.y), heading, everywhere,
             fixed::from_millionths(most<std::int64_t>(seen_along(heading, real.um_per_s).x, 0))},
            sim.now,
            going.touch_radius,
            least(until, real.until)};
}

/// For someone of the side that it touches.
inline meeting meet(const simulation& sim, const move_under_way& going, const touch_def& touch,
                    const sweep& moving, const actor_record& other) {
    const meeting found = meet(moving, trajectory_of(sim, other, moving.until),
                               other.radius + moving.radius, sim.now);
    return found.at <= moving.until && may_touch(sim, going, touch, other.id) ? found : meeting{};
}

WINDUP_API instant next_meeting(simulation& sim, const move_under_way& going,
                                const actor_record& other) {
    const auto* action = std::get_if<force_move>(&going.what->what);
    if (action == nullptr || !action->touch ||
        !is_on_side(sim, action->touch->who, viewpoint_of(going.context), other)) {
        return never;
    }
    const sweep moving = sweep_of(sim, going, least(going.due, sim.now + look_ahead));
    return meet(sim, going, *action->touch, moving, other).at;
}

/// Touches those whom the mover meets now, or if it `has_jumped`, all on its way since it last
/// woke. Returns whether that stops it.
inline bool touch_those_met(simulation& sim, move_under_way& going, const touch_def& touch,
                            position at, bool has_jumped) {
    if (const flat way = on_ground(at) - on_ground(going.spot); has_jumped && way != flat{}) {
        find_touched(sim, going, touch, going.spot, heading_of(way),
                     length_of(way) + distance::from_mm(1));
    } else {
        const sweep moving = sweep_of(sim, going, sim.now);
        sim.touches.clear();
        for (const nearby_actor& each : find_in_lane(sim, moving, touch.who, going.context)) {
            if (const meeting found = meet(sim, going, touch, moving, *each.who); found.along) {
                sim.touches.add(*found.along, each.who->id);
            }
        }
        sort_contacts(sim.touches);
    }
    const bool stops = cut_at_stop(sim, going, touch);
    const std::size_t before = going.reached.size;
    for (const contact& each : sim.touches) {
        sim.lasting.lists.insert(going.reached, going.reached.size, each.id);
    }
    give_touches(sim, touch, stack_touches(sim), context_at(going, at), before);
    return stops;
}

/// Has a move that is under way wake when it next should.
inline void sleep_on(simulation& sim, move_under_way& going, const force_move& action) {
    const instant arrives = going.since + time_to_cover(going.range, going.speed);
    const bool polls = action.touch || action.follow || action.through_walls;
    instant next = polls ? least(arrives, sim.now + look_ahead) : arrives;
    if (!action.touch) {
        reschedule_lasting(sim, going, next);
        return;
    }
    const sweep moving = sweep_of(sim, going, next);
    next = moving.until;
    for (const nearby_actor& each : find_in_lane(sim, moving, action.touch->who, going.context)) {
        next = least(next, meet(sim, going, *action.touch, moving, *each.who).at);
    }
    reschedule_lasting(sim, going, most(next, least(arrives, sim.now + duration::from_us(1))));
    watch_lane(sim, going, moving, action.touch->who);
}

WINDUP_API void run_move(simulation& sim, actor_id owner, const effect& what) {
    move_under_way* going = still_moving(sim, owner);
    if (going == nullptr) {
        return;
    }
    if (const auto* rush = std::get_if<dash>(&what.what)) {
        const move_under_way over = *going;
        end_lasting(sim, *going);
        finish_dash(sim, over, *rush);
        return;
    }
    const force_move& action = *std::get_if<force_move>(&what.what);
    actor_record& mover = sim.actors[going->mover];
    const distance covered =
        going->speed == 0 ? going->range
                          : least(covered_in(sim.now - going->since, going->speed), going->range);
    catch_up(sim, mover.id);
    const position due = spot_along(*going, covered);
    const bool hops = action.through_walls &&
                      !is_within(position_of(sim, mover.id), due, arrival_slack) &&
                      is_free_spot(sim, due, mover.radius);
    if (hops) {
        place_body(sim, mover.id, due); // It has waited at the wall until the far side was free.
        note_appearance(sim, mover);
        wake_passengers(sim, mover);
    }
    const position at = position_of(sim, mover.id);
    // Between two touches it may not have had the time to get anywhere.
    const bool is_stuck = at == going->spot && !is_within(at, due, distance::from_mm(2));
    bool stops = false;
    if (action.touch) {
        stops = touch_those_met(sim, *going, *action.touch, at, hops || moves_in_steps(sim));
        if (going = still_moving(sim, owner); going == nullptr) {
            return;
        }
    }
    going->spot = at;
    going->meets_wall = going->meets_wall && (!stops || covered == going->range);
    stops = stops || covered == going->range ||
            (action.follow && is_stuck && !action.through_walls) ||
            !spend_work(sim, 1, going->context);
    if (!stops && action.follow && covered != distance{} && !is_stuck) {
        going->allowance = going->allowance - covered;
        going->context.travelled = context_at(*going, at).travelled;
        stops = !plan_leg(sim, *going, action, mover) ||
                !start_forced_move(sim, mover, leg_of(*going, action));
        going->count = sim.actors.get<forced_move>(mover).count;
    }
    if (!stops) {
        sleep_on(sim, *going, action);
        return;
    }
    const move_under_way over = *going;
    end_lasting(sim, *going);
    end_forced_move(sim, mover);
    arrive(sim, over, action);
}

} // namespace windup::detail
