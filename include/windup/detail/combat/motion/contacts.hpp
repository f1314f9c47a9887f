#pragma once

// When a projectile or a move meets an actor. Each works that out ahead, from the line that the
// actor is on, and hears of anyone near who then changes course.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

#include <algorithm>

namespace windup::detail {

inline flat picometres_of(const body& shape) {
    return on_ground(shape.at) * walker::pm_per_mm + flat{shape.fraction_x, shape.fraction_z};
}

/// For one whom a wall or the game may turn aside. It follows them in chords, which are short where
/// the way bends.
WINDUP_APART inline trajectory trajectory_among_walls(const simulation& sim,
                                                      const actor_record& actor, instant until) {
    constexpr duration shortest = duration::from_us(500);
    const auto place_after = [&](duration time) {
        return picometres_of(body_of(sim, actor.id, sim.now + time));
    };
    trajectory line{place_after({}), in_um_per_s(velocity_of(sim, actor))};
    const auto holds_after = [&](duration time) {
        return rough_length(place_after(time) - line.pm - line.um_per_s * time.us()) <=
               2 * walker::pm_per_mm;
    };
    duration time = most(until - sim.now, shortest);
    if (holds_after(time)) {
        return line;
    }
    line.top_speed = rough_length(line.um_per_s);
    for (;; time = duration::from_us(time.us() / 2)) {
        const flat um_per_s = mul_div(place_after(time) - line.pm, 1, time.us());
        line.um_per_s = {clamped<std::int64_t>(um_per_s.x, -INT32_MAX, INT32_MAX),
                         clamped<std::int64_t>(um_per_s.z, -INT32_MAX, INT32_MAX)};
        line.until = sim.now + time;
        if (sim.own_space != nullptr) {
            line.top_speed = most(line.top_speed, rough_length(line.um_per_s));
        }
        if (time <= shortest || holds_after(duration::from_us(time.us() / 2))) {
            return line;
        }
    }
}

WINDUP_API trajectory trajectory_of(const simulation& sim, const actor_record& actor,
                                    instant until) {
    if (sim.own_space != nullptr || (actor.in_motion && may_obstruct(sim))) {
        return trajectory_among_walls(sim, actor, until);
    }
    walker walk = grid_access::walker_in(sim.grid, actor.id.slot());
    walk.walk_to(sim.now, nullptr, {});
    return {walk.pm(), in_um_per_s(walk.moving)};
}

inline distance swept_by(const sweep& moving, instant then) {
    return least(covered_in(most(then - moving.since, duration{}), moving.speed), moving.range);
}

/// The sweep as a mover sees it, in a frame in which the mover stands at the origin. It starts from
/// an instant that does not depend on when this is asked, so nor does any rounding.
inline sweep relative_to(const trajectory& other, const sweep& moving, instant now) {
    constexpr std::int64_t minute = 60'000'000;
    const instant start = now - duration::from_us((now - moving.since).us() % minute);
    const flat theirs =
        rounded_quotient(other.pm - other.um_per_s * (now - start).us(), walker::pm_per_mm);
    const flat closing =
        mul_div(moving.heading, moving.speed.millionths(), heading_unit) - other.um_per_s;
    const flat heading = closing == flat{} ? moving.heading : heading_of(closing);
    return {{at_height(on_ground(spot_along(moving, swept_by(moving, start))) - theirs, {}),
             heading, everywhere,
             fixed::from_millionths(mul_div(closing.x, heading.x, heading_unit) +
                                    mul_div(closing.z, heading.z, heading_unit))},
            start};
}

/// With a circle that stands still.
inline meeting meet_at(const sweep& moving, flat centre, distance span, instant now) {
    const flat local = seen_along(moving.heading, centre - on_ground(moving.from));
    if (magnitude(local.z) > magnitude(span.mm())) {
        return {};
    }
    const std::int64_t half_chord = square_root(span.mm() * span.mm() - local.z * local.z);
    const distance enters = distance::from_mm(local.x - half_chord);
    if (enters > swept_by(moving, now)) {
        return {enters > moving.range || moving.speed == 0
                    ? never
                    : moving.since + time_to_cover(enters, moving.speed)};
    }
    // What is fast enough goes right through in one microsecond.
    const distance before = swept_by(moving, now - duration::from_us(1));
    return local.x + half_chord < before.mm() ? meeting{} : meeting{now, most(enters, before)};
}

WINDUP_API meeting meet(const sweep& moving, const trajectory& other, distance span, instant now) {
    meeting found;
    if (other.um_per_s == flat{}) {
        found = meet_at(moving, other.mm(), span, now);
    } else if (const flat local = seen_along(moving.heading, other.mm() - on_ground(moving.from));
               magnitude(local.z) <=
               magnitude(span.mm() + 2 +
                         furthest_travel(rough_length(other.um_per_s), moving.until - now))) {
        found = meet_at(relative_to(other, moving, now), {}, span, now);
        found.along = found.along ? std::optional{swept_by(moving, now)} : std::nullopt;
    }
    if (other.until < least(found.at, moving.until)) [[unlikely]] {
        // Only for those near enough, or it would matter whom else a search has happened to find.
        const distance done = swept_by(moving, now);
        const flat local = seen_along(moving.heading, other.mm() - on_ground(moving.from));
        const distance reach =
            span + distance::from_mm(furthest_travel(other.top_speed, moving.until - now));
        found.at = touches_strip(local - flat{done.mm(), 0}, reach,
                                 swept_by(moving, moving.until) - done, {})
                       ? other.until
                       : never;
    }
    return found;
}

/// The ground that a sweep covers from now until then, with a little more for rounding.
struct lane {
    position middle;
    distance half_length;
    distance half_width;

    lane(const sweep& moving, instant now, instant then) {
        const distance from = swept_by(moving, now);
        half_length = distance::from_mm((swept_by(moving, then) - from).mm() / 2);
        middle = spot_along(moving, from + half_length);
        half_width = moving.radius + distance::from_mm(16) +
                     (from - swept_by(moving, now - duration::from_us(1)));
    }

    [[nodiscard]] distance extent() const { return half_length + half_width; }
};

WINDUP_API std::span<const nearby_actor> find_in_lane(simulation& sim, const sweep& moving,
                                                      side who, const effect_context& context) {
    const lane ground{moving, sim.now, moving.until};
    const auto along = [&](std::int64_t part) {
        return static_cast<std::int64_t>(magnitude(part)) * ground.half_length.mm() / heading_unit +
               ground.half_width.mm();
    };
    return find_oncoming(sim,
                         {who,
                          viewpoint_of(context),
                          ground.middle,
                          ground.extent(),
                          {along(moving.heading.x), along(moving.heading.z)}},
                         most(moving.until - sim.now, duration::from_us(1)));
}

WINDUP_API void sort_contacts(buffer<contact>& found) {
    if (found.size() > 1) {
        sort_range(found.begin(), found.end());
        found.cut_at(std::unique(found.begin(), found.end()));
    }
}

WINDUP_API void watch_lane(simulation& sim, lasting_effect& owner, const sweep& moving, side who) {
    const lane ground{moving, sim.now, owner.due};
    const std::uint32_t spared =
        sim.teams.all().bits() & ~teams_for(sim, who, viewpoint_of(owner.context)).bits();
    sim.spared_by_lanes = sim.lanes.empty() ? spared : sim.spared_by_lanes & spared;
    sim.lanes.post(owner.lane, lasting_table::owner_for(owner), on_ground(ground.middle),
                   ground.extent());
}

WINDUP_API void watch_lane(simulation& sim, lasting_effect& owner) {
    const auto* forced = std::get_if<force_move>(&owner.what->what);
    const instant until = least(owner.due, sim.now + longest_look);
    if (is_one_of<launch>(*owner.what)) {
        watch_lane(sim, owner, sweep_of(static_cast<projectile&>(owner), until), side::everyone);
    } else if (forced != nullptr && forced->touch) {
        watch_lane(sim, owner, sweep_of(sim, static_cast<move_under_way&>(owner), until),
                   side::everyone);
    }
}

WINDUP_APART WINDUP_API void warn_lanes_near(simulation& sim, const actor_record& actor) {
    const std::int64_t speed =
        actor.in_motion ? rough_length(in_um_per_s(velocity_of(sim, actor))) : 0;
    sim.lanes.for_each_near(
        ground_of(sim, actor.id), actor.radius.mm() + furthest_travel(speed, longest_look),
        [&](actor_id owner) {
            lasting_effect& each = *sim.lasting.find(owner);
            const instant at = is_one_of<launch>(*each.what)
                                   ? next_meeting(sim, static_cast<projectile&>(each), actor)
                                   : next_meeting(sim, static_cast<move_under_way&>(each), actor);
            if (at < each.due) {
                reschedule_lasting(sim, each, at);
            }
        });
}

} // namespace windup::detail
