#pragma once

// Walking, routes and forced moves. Velocity is derived from them, and the space does the moving.

#include <windup/combat/state/simulation.hpp>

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
/// From one actor to another, in millimetres, as they were last moved.
flat offset_between(const simulation& sim, actor_id from, actor_id to);
void turn_to(actor_record& actor, flat way);
/// Derives the velocity again, after a change to anything that it depends on.
void refresh_motion(simulation& sim, actor_record& actor);
/// Starts or stops a walk, and drops any route. `late` is how long ago that was asked for.
void set_walk(simulation& sim, actor_record& actor, direction way, duration late);
/// What starting or stopping a walk means for a cast and a held skill. `actor.walk` is set already.
void on_walk_changed(simulation& sim, actor_record& actor, bool stops, duration late);
/// Follows a change of route, or an actor's being put somewhere else at once.
void replan_after_jump(simulation& sim, actor_record& actor);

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
};

/// Returns whether there was a way to go.
bool start_forced_move(simulation& sim, actor_record& actor, const forced_leg& leg);

/// Returns true, after an event, for someone who is immovable.
bool refuses_push(simulation& sim, const actor_record& victim, const effect_context& context);

/// Tells of a forced move that has started. `towards` is whom a dash goes to.
void report_forced_move(simulation& sim, actor_record& actor, actor_id towards, bool is_dash,
                        const effect_context& context);

/// A push, or with `inward` a pull.
void push_or_pull(simulation& sim, actor_record& victim, pivot around, distance length, fixed speed,
                  bool inward, const effect_context& context);
void start_dash(simulation& sim, const effect& what, const dash& action, actor_record* struck,
                const effect_context& context);
/// Gives the effects that waited for a dash, if it was not cut short.
void finish_dash(simulation& sim, const lasting_effect& copy, const dash& action);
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

/// Runs the timer of a move that takes time.
void run_move(simulation& sim, actor_id owner, const force_move& action);

} // namespace windup::detail
