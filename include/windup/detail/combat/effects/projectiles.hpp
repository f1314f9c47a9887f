#pragma once

// A projectile wakes on its own schedule, never the tick's: when it is due to touch someone, and to
// look further ahead.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

namespace windup::detail {

inline distance flown_at(const projectile& flying, fixed speed, instant at) {
    return least(covered_in(at - flying.since, speed), least(flying.range, flying.clear));
}

WINDUP_HOT_API distance flown_by(const projectile& flying, const launch& action, instant at) {
    return flown_at(flying, speed_of(flying, action), at);
}

WINDUP_HOT_API distance radius_at(const projectile& flying, const launch& action, instant at) {
    if (flying.grows == 0) [[likely]] {
        return radius_of(flying, action);
    }
    const duration age =
        time_to_cover(flying.context.travelled, speed_of(flying, action)) + (at - flying.since);
    constexpr distance largest = distance::from_mm(limits::radius_mm);
    return least(flying.radius + least(covered_in(age, flying.grows), largest), largest);
}

inline flat unbounded_spot(const course_leg& leg, distance along) {
    return on_ground(leg.from) + travel_along(leg.heading, along);
}

WINDUP_HOT_API position spot_along(const course_leg& leg, distance along) {
    return at_height(kept_in_world(unbounded_spot(leg, along)), leg.from.y);
}

WINDUP_API void launch_projectile(simulation& sim, const effect& what, const launch& action,
                                  const actor_record* struck, effect_context context) {
    context.looks_back = false;
    const std::optional<located> start = place_at(sim, action.from, struck, context, distance{});
    const std::optional<located> end =
        action.towards ? place_at(sim, *action.towards, struck, context, std::nullopt) : start;
    if (!start || !end) {
        return;
    }
    const position* from = &start->at;
    const focus goal = action.towards ? focus_on(sim, *from, *end, context)
                                      : focus_of(sim, *from, struck, context);
    projectile made{{.context = context,
                     .due = sim.now,
                     .target = goal.actor == nullptr ? actor_id{} : goal.actor->id},
                    {*from, turned(heading_of(goal.way), evaluate(sim, action.angle, context)),
                     evaluate(sim, action.range, context), evaluate(sim, action.speed, context)}};
    made.goal = goal.at.value_or(*from);
    made.context.centre = *from;
    if (const actor_id left = context.touched ? context.touched : context.struck;
        action.from.of != area_centre::source && left != made.target) {
        made.spared = left;
    }
    made.context.travelled = {};
    if (is_any_evaluated(action.speed, action.range, action.radius, action.angle, action.pierce) ||
        !is_zero(action.grows)) {
        made.has_own_numbers = true;
        made.grows = evaluate(sim, action.grows, context);
        made.radius = evaluate(sim, action.radius, context);
        made.pierce = evaluate(sim, action.pierce, context);
    }
    const skill* used = sim.tables().find(context.path.skill);
    made.height = action.height     ? evaluate(sim, *action.height, context)
                  : used != nullptr ? evaluate(sim, used->def->height, context)
                                    : everywhere;
    if (action.lobbed && goal.at) {
        made.range = least(made.range, length_of(on_ground(*goal.at) - on_ground(*from)));
    }
    if (const lasting_effect* added = add_lasting(sim, what, std::move(made))) {
        emit_lasting_event(sim, event_kind::launched, *added);
    }
}

WINDUP_API void fit_flight(simulation& sim, projectile& flying) {
    const fixed speed = speed_of(flying, *std::get_if<launch>(&flying.what->what));
    if (speed != flying.speed) {
        set_out_again(flying, most(flown_at(flying, flying.speed, sim.now), flying.flown), sim.now);
        flying.speed = speed;
        reschedule_lasting(sim, flying, sim.now);
    }
}

WINDUP_API sweep sweep_of(const projectile& flying, instant until) {
    const launch& action = *std::get_if<launch>(&flying.what->what);
    return {
        {flying.from, flying.heading, least(flying.range, flying.clear), speed_of(flying, action)},
        flying.since,
        radius_at(flying, action, until),
        until};
}

inline bool homes(const projectile& flying, const launch& action) {
    return action.homing && flying.target;
}

/// Whether it strikes any but its own target.
inline bool strikes_on_the_way(const projectile& flying, const launch& action) {
    return homes(flying, action) ? action.on_the_way : !action.lobbed;
}

/// For its own target, or someone of the side that it strikes.
inline bool passes_by(const simulation& sim, const projectile& flying, const launch& action,
                      actor_id id) {
    const bool is_spared = (id == flying.context.source || id == flying.spared) &&
                           !(action.homing && id == flying.target);
    return is_spared ||
           any_is(sim.lasting.lists[flying.reached], [id](actor_id one) { return one == id; }) ||
           (flying.height != everywhere &&
            magnitude(position_of(sim, id).y.mm() - flying.from.y.mm()) >
                magnitude(flying.height.mm()));
}

/// For one that grows, and would touch them within its sweep at the size that it has by the end. It
/// may wake for a near miss, but never late.
WINDUP_RARE inline meeting meet_growing(const projectile& flying, const launch& action,
                                        const sweep& moving, const trajectory& theirs,
                                        distance span, instant now) {
    const auto sized_as_at = [&](instant then) {
        return meet(moving, theirs, span + radius_at(flying, action, then), now);
    };
    if (const meeting found = sized_as_at(now); found.along) {
        return found;
    }
    instant early = now;
    instant late = most(moving.until, now + duration::from_us(1));
    while (late - early > duration::from_us(1)) {
        const instant middle = early + duration::from_us((late - early).us() / 2);
        (sized_as_at(middle).at <= middle ? late : early) = middle;
    }
    return {late};
}

/// For the same.
inline meeting meet(const simulation& sim, const projectile& flying, const launch& action,
                    const sweep& moving, const actor_record& other) {
    const trajectory theirs = trajectory_of(sim, other, moving.until);
    // Or rounding would let a point miss the point that it homes on.
    const bool is_chased = action.homing && other.id == flying.target && theirs.um_per_s != flat{};
    const distance span = other.radius + distance::from_mm(is_chased ? 3 : 0);
    const meeting found = meet(moving, theirs, span + moving.radius, sim.now);
    if (found.at > moving.until || passes_by(sim, flying, action, other.id)) {
        return {};
    }
    return flying.grows == 0 ? found : meet_growing(flying, action, moving, theirs, span, sim.now);
}

WINDUP_API instant next_meeting(const simulation& sim, const projectile& flying,
                                const actor_record& other) {
    const launch& action = *std::get_if<launch>(&flying.what->what);
    const bool counts = (action.homing && other.id == flying.target) ||
                        (strikes_on_the_way(flying, action) &&
                         is_on_side(sim, action.who, viewpoint_of(flying.context), other));
    return counts ? meet(sim, flying, action,
                         sweep_of(flying, least(flying.due, sim.now + longest_look)), other)
                        .at
                  : never;
}

/// The heading on which something of that speed meets a mover who is `apart` from it, if it would
/// before it next looks. Otherwise the heading to where the mover is.
inline flat heading_to(flat apart, flat um_per_s, fixed speed) {
    const flat direct = heading_of(apart);
    const flat theirs = seen_along(direct, um_per_s);
    const std::int64_t ours = speed.millionths();
    if (um_per_s == flat{} || magnitude(theirs.z) >= magnitude(ours)) {
        return direct;
    }
    const std::int64_t aside = mul_div(theirs.z, heading_unit, ours);
    const std::int64_t onward = square_root(heading_unit * heading_unit - aside * aside);
    const fixed closing = fixed::from_millionths(mul_div(ours, onward, heading_unit) - theirs.x);
    return closing > 0 && length_of(apart) <= covered_in(look_ahead * 2, closing)
               ? mul_div(direct, onward, heading_unit) +
                     mul_div(left_of(direct), aside, heading_unit)
               : direct;
}

/// Turns a homing projectile to its target. Returns that, or null if it has gone or is
/// untargetable, which stops the projectile.
inline const actor_record* steer_homing(const simulation& sim, projectile& flying,
                                        const launch& action) {
    const distance along = flown_by(flying, action, sim.now);
    const actor_record* target = sim.actors.find(flying.target);
    if (target == nullptr || !target->alive() || target->has_tag(built_in_tag::untargetable) ||
        flying.must_end) {
        flying.range = along;
        return nullptr;
    }
    const position goal = position_of(sim, target->id);
    const flat um_per_s = trajectory_of(sim, *target, sim.now + look_ahead).um_per_s;
    if ((goal != flying.goal || um_per_s != flat{}) && along < flying.clear &&
        !meet(sim, flying, action, sweep_of(flying, sim.now), *target).along) {
        set_out_again(flying, along, sim.now);
        flying.goal = goal;
        if (const flat apart = on_ground(goal) - on_ground(flying.from); apart != flat{}) {
            flying.heading = heading_to(apart, um_per_s, speed_of(flying, action));
        }
    }
    return target;
}

WINDUP_RARE WINDUP_API void forget_ahead(simulation& sim, actor_id id) {
    sim.lasting.for_each<projectile>([&](projectile& each) {
        const std::span<const actor_id> ahead = sim.lasting.lists[each.ahead];
        if (const actor_id* found = first_where(ahead, [id](actor_id one) { return one == id; })) {
            sim.lasting.lists.erase(each.ahead, as_size(found - ahead.data()));
        }
    });
}

/// In a space that moves in steps, someone can get past a projectile between two looks. So it
/// remembers who is ahead, in its lane or near enough to step into it, and touches those of them
/// who are then behind it in its lane.
WINDUP_RARE inline void find_those_who_slipped_past(simulation& sim, projectile& flying,
                                                    const launch& action, sweep moving) {
    constexpr distance verge = distance::from_mm(1'000);
    constexpr distance oncoming = distance::from_mm(10'000);
    const distance reached = flown_by(flying, action, sim.now);
    const auto place_of = [&](const actor_record& other) {
        return seen_along(flying.heading, ground_of(sim, other.id) - on_ground(flying.from));
    };
    const auto is_beside = [&](const actor_record& other, distance extra) {
        return magnitude(place_of(other).z) <=
                   magnitude((other.radius + moving.radius + extra).mm()) &&
               !passes_by(sim, flying, action, other.id);
    };
    for (const actor_id id : sim.lasting.lists[flying.ahead]) {
        if (const actor_record* other = sim.actors.find(id);
            other != nullptr && is_on_side(sim, action.who, viewpoint_of(flying.context), *other) &&
            place_of(*other).x < reached.mm() && is_beside(*other, {}) &&
            !meet(sim, flying, action, moving, *other).along) {
            sim.contacts.add(most(distance::from_mm(place_of(*other).x), flying.flown), id);
        }
    }
    moving.radius = moving.radius + oncoming;
    const std::span<const nearby_actor> around =
        find_in_lane(sim, moving, action.who, flying.context);
    moving.radius = moving.radius - oncoming;
    sim.lasting.lists.resize(flying.ahead, 0);
    for (const nearby_actor& each : around) {
        const std::span<const actor_id> ahead = sim.lasting.lists[flying.ahead];
        const actor_id* place =
            std::lower_bound(ahead.data(), ahead.data() + ahead.size(), each.who->id);
        const std::size_t index = as_size(place - ahead.data());
        const std::int64_t x = place_of(*each.who).x;
        if (x >= reached.mm() && x <= (flown_by(flying, action, moving.until) + oncoming).mm() &&
            is_beside(*each.who, verge) && (index == ahead.size() || *place != each.who->id)) {
            sim.lasting.lists.insert(flying.ahead, index, each.who->id);
        }
    }
}

/// Fills `sim.contacts` with those whom it touches. Returns when it should look again.
inline instant find_contacts(simulation& sim, projectile& flying, const launch& action,
                             const sweep& moving, const actor_record* homed_on) {
    instant next = moving.until;
    const auto consider = [&](const actor_record& other) {
        const meeting found = meet(sim, flying, action, moving, other);
        if (found.along) {
            sim.contacts.add(*found.along, other.id);
        } else {
            next = least(next, found.at);
        }
    };
    sim.contacts.clear();
    if (homed_on != nullptr) {
        consider(*homed_on);
    }
    if (strikes_on_the_way(flying, action)) {
        for (const nearby_actor& each : find_in_lane(sim, moving, action.who, flying.context)) {
            consider(*each.who);
        }
        if (moves_in_steps(sim)) {
            find_those_who_slipped_past(sim, flying, action, moving);
        }
    }
    sort_contacts(sim.contacts);
    return next;
}

/// How far ahead it looks. It hears of nothing that changes a wall, a target's place or who is an
/// enemy by standing, so it polls for those. Otherwise the time only keeps its lane short.
inline duration look_of(const simulation& sim, const projectile& flying, const launch& action) {
    constexpr distance longest_lane = distance::from_mm(8'000);
    constexpr duration shortest = duration::from_us(10'000);
    return may_obstruct(sim) || homes(flying, action) || !sim.tables().def.factions.empty()
               ? look_ahead
               : clamped(time_to_cover(longest_lane, speed_of(flying, action)), shortest,
                         longest_look);
}

WINDUP_INLINE bool has_left_the_world(const projectile& flying, distance along) {
    const std::uint64_t furthest =
        most(magnitude(flying.from.x.mm()), magnitude(flying.from.z.mm())) +
        magnitude(along.mm()) * 2;
    return furthest > limits::coordinate_mm && !is_in_world(unbounded_spot(flying, along), 1);
}

inline void stop_projectile(simulation& sim, projectile& flying, const launch& action,
                            distance along) {
    effect_context context = flying.context.branch(UINT64_MAX);
    context.here = context.centre = spot_along(flying, along);
    context.kept_point.reset();
    context.travelled = context.travelled + along;
    context.aimed = *context.centre;
    end_lasting(sim, flying);
    apply_effects(sim, action.end_effects, nullptr, context);
}

/// What comes of a projectile's touching someone.
enum class strike_result : std::uint8_t { passed, pierced, stopped };

/// Its effects may move the table.
inline strike_result strike_one(simulation& sim, actor_id owner, const launch& action,
                                contact touched) {
    projectile* flying = sim.lasting.find<projectile>(owner);
    actor_record& struck = sim.actors[touched.id];
    const position here = spot_along(*flying, touched.along);
    if (!struck.alive() || !(action.lobbed || has_line_of_sight(sim, here, touched.id))) {
        return strike_result::passed;
    }
    effect_context context = flying->context;
    const bool is_its_target = action.homing && touched.id == flying->target;
    if (!is_its_target) {
        direct_at(context, touched.id, action.who);
    }
    context.order = static_cast<std::int32_t>(flying->reached.size);
    context.here = here;
    context.touched = touched.id;
    context.travelled = context.travelled + touched.along;
    if (!is_its_target && action.strikes_if && evaluate(sim, *action.strikes_if, context) == 0) {
        trace_passed_by(sim, launch::keyword, *action.strikes_if, context);
        return strike_result::passed;
    }
    apply_effects(sim, action.effects, &struck, context);
    flying = sim.lasting.find<projectile>(owner);
    if (is_its_target ||
        context.order >= (flying->has_own_numbers ? flying->pierce : action.pierce.at(1))) {
        stop_projectile(sim, *flying, action, touched.along);
        return strike_result::stopped;
    }
    sim.lasting.lists.insert(flying->reached, flying->reached.size, touched.id);
    return strike_result::pierced;
}

WINDUP_API void fly_projectile(simulation& sim, projectile* flying, const launch& action) {
    const actor_id owner = lasting_table::owner_for(*flying);
    const actor_record* homed_on =
        homes(*flying, action) ? steer_homing(sim, *flying, action) : nullptr;
    const instant horizon = sim.now + look_of(sim, *flying, action);
    if (const auto wall = action.lobbed || !may_obstruct(sim)
                              ? std::nullopt
                              : obstruction(sim, spot_along(*flying, flying->flown),
                                            spot_along(*flying, flown_by(*flying, action, horizon)),
                                            radius_of(*flying, action))) {
        flying->clear = least(flying->clear, flying->flown + *wall);
    }
    sweep moving = sweep_of(*flying, horizon);
    const instant lands = moving.since + time_to_cover(moving.range, moving.speed);
    moving.until = clamped(lands, sim.now, horizon);
    instant next = find_contacts(sim, *flying, action, moving, homed_on);
    for (const contact touched : sim.contacts) {
        const strike_result result = strike_one(sim, owner, action, touched);
        if (result == strike_result::stopped) {
            return;
        }
        // A strike may have moved anyone, and what let someone pass may not last.
        next = least(next, result == strike_result::pierced ? sim.now : sim.now + look_ahead);
    }
    flying = sim.lasting.find<projectile>(owner);
    flying->flown = flown_by(*flying, action, sim.now);
    if (lands <= sim.now || flying->must_end || has_left_the_world(*flying, flying->flown)) {
        stop_projectile(sim, *flying, action, flying->flown);
    } else {
        reschedule_lasting(sim, *flying, next);
        watch_lane(sim, *flying, moving, homes(*flying, action) ? side::everyone : action.who);
    }
}

} // namespace windup::detail
