#pragma once

// A projectile wakes on its own schedule, never the tick's: when it is due to touch someone, and
// every 50 ms to look ahead. It remembers who was ahead, so nobody can slip past it.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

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
    if (is_any_evaluated(action.speed, action.range, action.radius, action.angle, action.pierce)) {
        made.has_own_numbers = true;
        made.radius = evaluate(sim, action.radius, context);
        made.pierce = evaluate(sim, action.pierce, context);
    }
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

WINDUP_HOT_API void note_jump(simulation& sim, actor_id id) {
    if (sim.lasting.size() != 0) {
        sim.jumps.drop_before(sim.now - look_ahead);
        sim.jumps.entries.push_back({id, sim.now});
    }
}

/// Turns a homing projectile to where its target is now. One whose target has gone, or is
/// untargetable, stops.
inline void steer_homing(const simulation& sim, projectile& flying, const launch& action) {
    const distance along = flown_by(flying, action, sim.now);
    const actor_record* target = sim.actors.find(flying.target);
    if (target == nullptr || !target->alive() || target->has_tag(built_in_tag::untargetable) ||
        flying.must_end) {
        flying.range = along;
    } else if (const position goal = position_of(sim, target->id);
               goal != flying.goal && along < flying.clear) {
        set_out_again(flying, along, sim.now);
        flying.goal = goal;
        flying.heading = on_ground(goal) == on_ground(flying.from)
                             ? flying.heading
                             : heading_of(on_ground(goal) - on_ground(flying.from));
    }
}

/// How far a strip with round ends reaches from its middle along each axis, and a little more.
inline flat box_around(flat heading, distance half_length, distance half_width) {
    const auto along = [&](std::int64_t part) {
        constexpr std::int64_t for_rounding = 16;
        return static_cast<std::int64_t>(magnitude(part)) * half_length.mm() / heading_unit +
               half_width.mm() + for_rounding;
    };
    return {along(heading.x), along(heading.z)};
}

/// For someone who was ahead when it last woke, and whose far edge is now only `along` its heading:
/// whether they got behind it by being moved in an instant.
WINDUP_APART inline bool jumped_past(const simulation& sim, const projectile& flying,
                                     const launch& action, actor_id id, distance along) {
    const instant jumped = sim.jumps.last(id);
    if (jumped < most(flying.since, sim.now - look_ahead)) {
        return false;
    }
    const distance then = flown_by(flying, action, jumped);
    return then >= flying.flown && along < then;
}

/// Fills `sim.contacts`, nearest first. Those up to `reached` are touching it, or were ahead and
/// now are not. The rest are still ahead, in its lane or near enough to step into it.
inline void find_contacts(simulation& sim, const projectile& flying, const launch& action,
                          distance reached, distance until) {
    constexpr distance verge = distance::from_mm(1'000);
    // Past this many, it is quicker to consider some twice than to look for them.
    constexpr std::size_t few = 8;
    const bool follows = action.homing && flying.target;
    const auto consider = [&](const actor_record& other, flat spot, bool was_ahead) {
        const flat local = seen_along(flying.heading, spot - on_ground(flying.from));
        const std::int64_t span = other.radius.mm() + radius_of(flying, action).mm();
        const std::span<const actor_id> pierced = sim.lasting.lists[flying.reached];
        if (magnitude(local.z) > magnitude(span + verge.mm()) ||
            any_is(pierced, [&](actor_id id) { return id == other.id; })) {
            return;
        }
        const bool in_lane = magnitude(local.z) <= magnitude(span);
        const std::int64_t half_chord = in_lane ? square_root(span * span - local.z * local.z) : 0;
        const distance enters = distance::from_mm(local.x - half_chord);
        const distance leaves = distance::from_mm(local.x + half_chord);
        if (enters > reached
                ? enters <= until
                : in_lane && (leaves >= reached ||
                              (was_ahead && !jumped_past(sim, flying, action, other.id, leaves)))) {
            sim.contacts.add(most(enters, flying.flown), other.id);
        }
    };
    const auto recall = [&](actor_id id) {
        if (const actor_record* other = sim.actors.find(id);
            other != nullptr && other->alive() && !other->has_tag(built_in_tag::untargetable)) {
            consider(*other, ground_of(sim, id), true);
        }
    };
    sim.contacts.clear();
    if (follows) {
        recall(flying.must_end ? actor_id{} : flying.target);
    }
    if (follows ? action.on_the_way : !action.lobbed) {
        const distance half = distance::from_mm((until - reached).mm() / 2);
        const position middle = spot_along(flying, reached + half);
        const distance beside = radius_of(flying, action) + verge;
        const search_request lane{action.who, viewpoint_of(flying.context), middle, half + beside,
                                  box_around(flying.heading, half, beside)};
        const std::span<const nearby_actor> found =
            find_beside_line(sim, lane, on_ground(flying.from), flying.heading, beside);
        const std::span<const actor_id> ahead = sim.lasting.lists[flying.ahead];
        for (const actor_id id : ahead) {
            recall(id);
        }
        for (const nearby_actor& each : found) {
            if (const actor_id id = each.who->id;
                id != flying.context.source && id != flying.spared &&
                !(ahead.size() <= few && any_is(ahead, [id](actor_id one) { return one == id; }))) {
                consider(*each.who, on_ground(middle) + each.apart, false);
            }
        }
    }
    if (sim.contacts.size() > 1) {
        sort_range(sim.contacts.begin(), sim.contacts.end());
        sim.contacts.cut_at(std::unique(sim.contacts.begin(), sim.contacts.end()));
    }
}

WINDUP_INLINE void remember_ahead(simulation& sim, projectile& flying,
                                  std::span<const contact> ahead) {
    if (flying.ahead.size != ahead.size()) {
        sim.lasting.lists.resize(flying.ahead, static_cast<std::uint32_t>(ahead.size()));
    }
    for (std::size_t i = 0; i < ahead.size(); ++i) {
        sim.lasting.lists[flying.ahead][i] = ahead[i].id;
    }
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
    context.aimed = *context.centre;
    end_lasting(sim, flying);
    apply_effects(sim, action.end_effects, nullptr, context);
}

WINDUP_API void fly_projectile(simulation& sim, projectile* flying, const launch& action) {
    const actor_id owner = lasting_table::owner_for(*flying);
    if (action.homing && flying->target) {
        steer_homing(sim, *flying, action);
    }
    const distance horizon = flown_by(*flying, action, sim.now + look_ahead);
    if (const auto wall =
            action.lobbed || !may_obstruct(sim)
                ? std::nullopt
                : obstruction(sim, spot_along(*flying, flying->flown), spot_along(*flying, horizon),
                              radius_of(*flying, action))) {
        flying->clear = least(flying->clear, flying->flown + *wall);
    }
    const distance reached = flown_by(*flying, action, sim.now);
    distance next_stop = least(flying->range, flying->clear);
    find_contacts(sim, *flying, action, reached, least(horizon + oncoming, next_stop));
    const contact* next = sim.contacts.begin();
    for (; next != sim.contacts.end() && next->along <= reached; ++next) {
        const contact touched = *next;
        if (actor_record& struck = sim.actors[touched.id];
            struck.alive() &&
            (action.lobbed ||
             has_line_of_sight(sim, spot_along(*flying, touched.along), touched.id))) {
            effect_context context = flying->context;
            const bool is_its_target = action.homing && touched.id == flying->target;
            if (!is_its_target) {
                direct_at(context, touched.id, action.who);
            }
            context.order = static_cast<std::int32_t>(flying->reached.size);
            context.here = spot_along(*flying, touched.along);
            context.touched = touched.id;
            if (!is_its_target && action.strikes_if &&
                evaluate(sim, *action.strikes_if, context) == 0) {
                continue;
            }
            apply_effects(sim, action.effects, &struck, context);
            flying = sim.lasting.find<projectile>(owner); // The effects may have moved the table.
            if (is_its_target ||
                context.order >= (flying->has_own_numbers ? flying->pierce : action.pierce.at(1))) {
                stop_projectile(sim, *flying, action, touched.along);
                return;
            }
            sim.lasting.lists.insert(flying->reached, flying->reached.size, touched.id);
        }
    }
    remember_ahead(sim, *flying, {next, as_size(sim.contacts.end() - next)});
    next_stop = next == sim.contacts.end() ? next_stop : least(next_stop, next->along);
    flying->flown = reached;
    if (reached >= next_stop || flying->must_end || has_left_the_world(*flying, reached)) {
        stop_projectile(sim, *flying, action, reached);
    } else {
        reschedule_lasting(
            sim, *flying,
            next_stop > horizon
                ? sim.now + look_ahead
                : least(sim.now + look_ahead,
                        flying->since + time_to_cover(next_stop, speed_of(*flying, action))));
    }
}

} // namespace windup::detail
