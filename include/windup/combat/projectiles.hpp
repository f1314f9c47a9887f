#pragma once

#include <windup/combat/shoves.hpp>

// A projectile wakes on its own schedule, never the tick's: when it is due to touch someone, and
// every 50 ms to look ahead. It remembers who was ahead, so nobody can slip past it.

namespace windup::detail {

inline constexpr duration look_ahead = duration::from_us(50'000);
/// How much further it looks, for those who may come at it in one step.
inline constexpr distance oncoming = distance::from_mm(10'000);

inline distance flown_by(const thing& flying, const launch& action, instant at) {
    const distance travel = distance::from_mm(mul_div(
        action.speed.millionths(), (at - flying.since).us(), 1'000'000'000, rounding::down));
    return least(travel, least(flying.range, flying.clear));
}

inline flat unbounded_spot(const thing& flying, distance along) {
    return on_ground(flying.from) + travel_along(flying.heading, along);
}

inline position spot_along(const thing& flying, distance along) {
    return at_height(kept_in_world(unbounded_spot(flying, along)), flying.from.y);
}

template <class Arena>
void launch_projectile(Arena& arena, const effect& what, const launch& action,
                       const actor_record* struck, cause why) {
    why.looks_back = false;
    const std::optional<position> from = source_spot(arena, why);
    if (!from) {
        return;
    }
    const focus goal = focus_of(arena, *from, struck, why);
    thing made{.why = why,
               .due = arena.now,
               .from = *from,
               .heading = turned(heading_of(goal.way), action.angle),
               .range = action.range,
               .target = goal.actor == nullptr ? actor_id{} : goal.actor->id,
               .goal = goal.at.value_or(*from)};
    made.why.centre = from;
    if (action.lobbed && goal.at) {
        made.range = least(made.range, length_of(on_ground(*goal.at) - on_ground(*from)));
    }
    if (const thing* added = add_thing(arena, what, std::move(made))) {
        announce(arena, event_kind::launched, *added);
    }
}

/// Turns a homing projectile to where its target is now. One whose target has gone stops.
template <class Arena>
void steer(const Arena& arena, thing& flying, const launch& action) {
    const distance along = flown_by(flying, action, arena.now);
    const actor_record* target = arena.actors.find(flying.target);
    if (target == nullptr || !target->alive()) {
        flying.range = along;
    } else if (const position goal = arena.space.position_of(target->id);
               goal != flying.goal && along < flying.clear) {
        flying.from = spot_along(flying, along);
        flying.goal = goal;
        flying.heading = on_ground(goal) == on_ground(flying.from)
                             ? flying.heading
                             : heading_of(on_ground(goal) - on_ground(flying.from));
        flying.since = arena.now;
        flying.range = flying.range - along;
        flying.flown = {};
        flying.clear = everywhere;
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

/// Fills `arena.contacts`, nearest first. Those up to `reached` are touching it, or were ahead and
/// now are not. The rest are still ahead, in its lane or near enough to step into it.
template <class Arena>
void find_contacts(Arena& arena, const thing& flying, const launch& action, distance reached,
                   distance until) {
    constexpr distance verge = distance::from_mm(1'000);
    const bool follows = action.homing && flying.target;
    const auto consider = [&](const actor_record& other, flat spot, bool was_ahead) {
        const flat local = seen_along(flying.heading, spot - on_ground(flying.from));
        const std::int64_t span = other.radius.mm() + action.radius.mm();
        const std::span<const actor_id> pierced = arena.things.pierced[flying.pierced];
        if (magnitude(local.z) > magnitude(span + verge.mm()) ||
            std::count(pierced.begin(), pierced.end(), other.id) != 0) {
            return;
        }
        const bool in_lane = magnitude(local.z) <= magnitude(span);
        const std::int64_t half_chord = in_lane ? square_root(span * span - local.z * local.z) : 0;
        const distance enters = distance::from_mm(local.x - half_chord);
        if (enters > reached ? enters <= until
                             : in_lane && (was_ahead || local.x + half_chord >= reached.mm())) {
            arena.contacts.add(most(enters, flying.flown), other.id);
        }
    };
    const auto recall = [&](actor_id id) {
        if (const actor_record* other = arena.actors.find(id); other != nullptr && other->alive()) {
            consider(*other, on_ground(arena.space.position_of(id)), true);
        }
    };
    arena.contacts.clear();
    if (follows) {
        recall(flying.target);
    } else if (!action.lobbed) {
        for (const actor_id id : arena.things.pierced[flying.ahead]) {
            recall(id);
        }
        const distance half = distance::from_mm((until - reached).mm() / 2);
        const position middle = spot_along(flying, reached + half);
        const distance beside = action.radius + verge;
        const lookout lane{action.who, viewpoint_of(flying.why), middle, half + beside,
                           box_around(flying.heading, half, beside)};
        for (const sighting& each : those_near(arena, lane)) {
            if (each.who->id != flying.why.source) {
                consider(*each.who, on_ground(middle) + each.apart, false);
            }
        }
    }
    sort_range(arena.contacts.begin(), arena.contacts.end());
    arena.contacts.cut_at(std::unique(arena.contacts.begin(), arena.contacts.end()));
}

template <class Arena>
void stop_projectile(Arena& arena, thing& flying, const launch& action, distance along) {
    cause why = flying.why.branch(UINT64_MAX);
    why.centre = spot_along(flying, along);
    why.aimed = *why.centre;
    refresh_budget(arena, flying.since, flying.why);
    end_thing(arena, flying);
    give_effects(arena, action.end_effects, nullptr, why);
}

/// Strikes those whom it has passed since it last woke, and sleeps until the next one ahead.
template <class Arena>
void fly(Arena& arena, thing* flying, const launch& action) {
    const actor_id owner = thing_table::owner_for(*flying);
    const instant since = flying->since;
    if (action.homing && flying->target) {
        steer(arena, *flying, action);
    }
    const distance horizon = flown_by(*flying, action, arena.now + look_ahead);
    if (const auto wall =
            action.lobbed ? std::nullopt
                          : arena.space.obstruction(spot_along(*flying, flying->flown),
                                                    spot_along(*flying, horizon), action.radius)) {
        flying->clear = least(flying->clear, flying->flown + *wall);
    }
    const distance reached = flown_by(*flying, action, arena.now);
    distance next_stop = least(flying->range, flying->clear);
    find_contacts(arena, *flying, action, reached, least(horizon + oncoming, next_stop));
    arena.things.pierced.resize(flying->ahead, 0);

    for (const contact touched : arena.contacts) {
        if (touched.along > reached) {
            next_stop = least(next_stop, touched.along);
            arena.things.pierced.insert(flying->ahead, flying->ahead.size, touched.id);
        } else if (actor_record& struck = arena.actors[touched.id]; struck.alive()) {
            cause why = flying->why;
            why.order = static_cast<std::int32_t>(flying->pierced.size);
            refresh_budget(arena, since, why);
            give_effects(arena, action.effects, &struck, why);
            flying = arena.things.find(owner); // The effects may have moved the table.
            if (why.order >= action.pierce) {
                stop_projectile(arena, *flying, action, touched.along);
                return;
            }
            arena.things.pierced.insert(flying->pierced, flying->pierced.size, touched.id);
        }
    }
    flying->flown = reached;
    if (reached >= next_stop ||
        unbounded_spot(*flying, reached) != on_ground(spot_along(*flying, reached))) {
        stop_projectile(arena, *flying, action, reached);
    } else {
        reschedule(
            arena, *flying,
            least(arena.now + look_ahead, flying->since + time_to_cover(next_stop, action.speed)));
    }
}

/// Runs a thing's timer, if it is still wanted.
template <class Arena>
WINDUP_APART void run_thing(Arena& arena, actor_id owner) {
    thing* const found = arena.things.find(owner);
    if (found == nullptr || found->due > arena.now) {
        return;
    }
    refresh_budget(arena, found->since, found->why);
    const std::shared_ptr<const effect> what = found->what; // It must outlast the thing.
    if (const auto* flight = std::get_if<launch>(&what->what)) {
        fly(arena, found, *flight);
    } else if (const auto* area = std::get_if<zone>(&what->what)) {
        pulse_zone(arena, thing{*found}, *area);
    } else if (const auto* rush = std::get_if<dash>(&what->what)) {
        arrive(arena, thing{*found}, *rush);
    }
}

} // namespace windup::detail
