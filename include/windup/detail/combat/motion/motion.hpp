#pragma once

// Walking, routes and forced moves. Velocity is derived from them, and the space does the moving.

#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

/// How long a distance takes at a speed in metres a second, which is above 0.
constexpr duration time_to_cover(distance length, fixed speed) {
    return duration::from_us(mul_div(length.mm(), 1'000'000'000, speed.millionths(), rounding::up));
}

constexpr distance covered_in(duration time, fixed speed) {
    return distance::from_mm(mul_div(speed.millionths(), time.us(), 1'000'000'000, rounding::down));
}

inline distance length_of(flat mm) {
    return distance::from_mm(square_root(squared(mm)));
}

/// How far a mover can go along that way before it touches whoever is at the end, who may be null.
inline distance gap_along(flat way, const actor_record& mover, const actor_record* other) {
    return length_of(way) - (other == nullptr ? distance{} : other->radius + mover.radius);
}

/// The time is above 0.
constexpr velocity velocity_over(flat mm, duration time) {
    const flat um_per_s = mul_div(mm, 1'000'000'000, time.us());
    return {static_cast<std::int32_t>(clamped<std::int64_t>(um_per_s.x, -INT32_MAX, INT32_MAX)),
            static_cast<std::int32_t>(clamped<std::int64_t>(um_per_s.z, -INT32_MAX, INT32_MAX))};
}

/// In millionths of a metre a second: 0 while it may not walk.
inline std::int64_t allowed_speed(const actor_record& actor) {
    return actor.held_by_cast || actor.immobile || !actor.alive() ? 0 : actor.speed;
}

// walking.hpp

velocity velocity_of(const simulation& sim, const actor_record& actor);
void turn_to(actor_record& actor, flat way);
/// Derives the velocity again, after a change to anything that it depends on.
void refresh_motion(simulation& sim, actor_record& actor);
/// Starts or stops a walk, and drops any route. `late` is how long ago that was asked for.
void set_walk(simulation& sim, actor_record& actor, direction way, duration late);
/// What starting or stopping a walk means for a cast and a held skill. `actor.walk` is set already.
void on_walk_changed(simulation& sim, actor_record& actor, bool stops, duration late);
/// Follows a change of route.
void replan_route(simulation& sim, actor_record& actor);
/// Follows what puts an actor where nobody expects it: a spawn, a revival, a jump or a new team.
void note_appearance(simulation& sim, const actor_record& actor);
/// Follows an actor's being put somewhere else at once.
void note_jump(simulation& sim, actor_record& actor);

// contacts.hpp

/// Where an actor is, and the line that it is on.
struct trajectory {
    flat pm{};
    flat um_per_s{};
    /// Until when it is known to keep to that line, unless the rules change its velocity.
    instant until = never;
    /// How fast it may go after that, in micrometres a second.
    std::int64_t top_speed = 0;

    [[nodiscard]] flat mm() const { return rounded_quotient(pm, walker::pm_per_mm); }
};

/// Its `until` may be after that one.
trajectory trajectory_of(const simulation& sim, const actor_record& actor, instant until);

/// A circle that has gone along a leg since that instant: a projectile, or a move that touches.
struct sweep : course_leg {
    instant since{};
    distance radius{};
    /// How far ahead to look.
    instant until{};
};

/// What comes next between a sweep and an actor.
struct meeting {
    /// When they touch, or else when the actor's course is no longer known.
    instant at = never;
    /// If they touch now, how far along the sweep's leg.
    std::optional<distance> along{};
};

/// They touch when their centres are `span` apart, or less.
meeting meet(const sweep& moving, const trajectory& other, distance span, instant now);

/// Those of that side whom a sweep may meet, as `find_oncoming` gives them.
std::span<const nearby_actor> find_in_lane(simulation& sim, const sweep& moving, side who,
                                           const effect_context& context);
/// Sorts them, nearest first, and drops any that are there twice.
void sort_contacts(buffer<contact>& found);
/// Has a lasting effect hear of those who change course near that sweep, until it is next due.
void watch_lane(simulation& sim, lasting_effect& owner, const sweep& moving, side who);
/// For one that has been loaded.
void watch_lane(simulation& sim, lasting_effect& owner);
void warn_lanes_near(simulation& sim, const actor_record& actor);

/// Follows whatever may bring an actor into the way of what has not been expecting it.
WINDUP_INLINE void note_course(simulation& sim, const actor_record& actor) {
    if (!sim.lanes.empty() && (sim.spared_by_lanes & team_filter{actor.team}.bits()) == 0) {
        warn_lanes_near(sim, actor);
    }
}

// routes.hpp

/// Works out the velocity that ends exactly on the goal, if the actor's speed has changed. Its
/// route is active.
void plan_route(simulation& sim, actor_record& actor);
/// The caller derives the velocity again.
void drop_route(simulation& sim, const actor_record& actor);
/// Starts a route, or with `appended` adds to the one under way.
void walk_to(simulation& sim, actor_record& actor, position goal, distance notice, bool appended);
/// Runs the route's timer, which is due.
void run_route(simulation& sim, actor_record& actor);

// forced_moves.hpp

/// How near the end of a move or a dash is to whom its effects reach, edge to edge.
inline constexpr distance arrival_reach = distance::from_mm(1'000);

/// What every push, pull, dash and move comes to.
struct forced_leg {
    flat way{};
    distance length{};
    /// With none, it happens at once.
    fixed speed{};
    /// A stun or a root stops a dash.
    bool is_dash = false;
    /// If it happens at once, it passes walls.
    bool jumps_walls = false;
    /// Where the mover turns as it sets off, unless that is zero.
    flat faces{};
    /// If it happens at once, it is drawn as a slide, and not as a jump.
    bool is_shove = false;
};

/// Returns whether there was a way to go.
bool start_forced_move(simulation& sim, actor_record& actor, const forced_leg& leg);

/// False, after an event if someone else would move it, if the actor may not be moved.
bool may_be_moved(simulation& sim, const actor_record& mover, bool is_dash,
                  const effect_context& context);

/// Starts a leg, and gives its event. `towards` is whom a dash goes to. Returns whether it moves.
bool set_off(simulation& sim, actor_record& mover, const forced_leg& leg, actor_id towards,
             const effect_context& context);

/// Gives the event of a forced move that has started.
void report_set_off(simulation& sim, const actor_record& mover, bool is_dash, actor_id towards,
                    const effect_context& context);
/// Whether the effects of a move's end reach someone from where it has ended.
bool is_reached(const simulation& sim, const actor_record& mover, position end,
                const actor_record& target, position theirs);

/// Ends a push, pull or dash that takes time, where the actor is now.
void end_forced_move(simulation& sim, actor_record& actor);

// steering.hpp

/// Works out again which way a fear or a charm takes the actor.
void steer(simulation& sim, actor_record& actor);

// moves.hpp

/// Whether a circle can stand there: on open ground, and in no wall.
bool is_free_spot(const simulation& sim, position at, distance radius);

void start_move(simulation& sim, const effect& what, const force_move& action, actor_record& mover,
                const effect_context& context);

/// How a move that touches sweeps the ground from now until then.
sweep sweep_of(const simulation& sim, const move_under_way& going, instant until);
/// When that move may first have to do with the actor, before it is due.
instant next_meeting(simulation& sim, const move_under_way& going, const actor_record& other);

/// Runs the timer of a move or a dash that takes time.
void run_move(simulation& sim, actor_id owner, const effect& what);

// carrying.hpp

void start_carry(simulation& sim, const effect& what, const carry& action, actor_record& mover,
                 const effect_context& context);
/// Runs the timer of a `carry`.
void run_ride(simulation& sim, ride& going, const carry& action);
void wake_rides_on(simulation& sim, const actor_record& carrier);

/// Follows a change in an actor's course, or its death.
WINDUP_INLINE void wake_passengers(simulation& sim, const actor_record& carrier) {
    if (carrier.has<passenger>()) [[unlikely]] {
        wake_rides_on(sim, carrier);
    }
}

// short_moves.hpp

void start_move(simulation& sim, const push& action, actor_record& mover,
                const effect_context& context);
void start_move(simulation& sim, const pull& action, actor_record& mover,
                const effect_context& context);
void start_move(simulation& sim, const effect& what, const dash& action, actor_record* struck,
                const effect_context& context);
void finish_dash(simulation& sim, const move_under_way& over, const dash& action);

} // namespace windup::detail
