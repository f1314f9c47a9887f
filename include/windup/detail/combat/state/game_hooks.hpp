#pragma once

// How the rules reach a game's own Space and Rules. They are compiled once for every kind of world,
// and call the grid space and the default rules directly.

#include <windup/detail/combat/hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>

#include <optional>

namespace windup::detail {

/// Where an actor is by then, if it keeps its velocity. The team is left unset.
inline body body_of(const simulation& sim, actor_id id, instant then) {
    return sim.own_space == nullptr
               ? sim.grid.body_of(id, then)
               : sim.own_space->body_of(*sim.whole, id, sim.actors[id].radius, then);
}

inline body body_of(const simulation& sim, actor_id id) {
    return body_of(sim, id, sim.now);
}

/// At this very instant.
WINDUP_INLINE position position_of(const simulation& sim, actor_id id) {
    return sim.own_space == nullptr ? sim.grid.position_of(id)
                                    : sim.own_space->position_of(*sim.whole, id, sim.now);
}

/// The same in millimetres, with no height.
WINDUP_INLINE flat ground_of(const simulation& sim, actor_id id) {
    return sim.own_space == nullptr
               ? grid_access::ground_of(sim.grid, id.slot())
               : on_ground(sim.own_space->position_of(*sim.whole, id, sim.now));
}

/// Whether positions change only when a game's own space is stepped, since it has no `body_of`.
WINDUP_INLINE bool moves_in_steps(const simulation& sim) {
    return sim.own_space != nullptr && !sim.own_space->gives_body_of;
}

WINDUP_INLINE void set_clock(simulation& sim, instant now) {
    sim.now = now;
    sim.grid.set_clock(now);
}

/// False if `obstruction` is sure to find nothing.
WINDUP_INLINE bool may_obstruct(const simulation& sim) {
    return sim.own_space != nullptr || grid_access::has_barriers(sim.grid);
}

inline std::optional<distance> obstruction(const simulation& sim, position from, position to,
                                           distance radius) {
    return sim.own_space == nullptr ? sim.grid.obstruction(from, to, radius)
                                    : sim.own_space->obstruction(*sim.whole, from, to, radius);
}

inline bool is_blocked_ground(const simulation& sim, position at) {
    return sim.own_space == nullptr ? sim.grid.terrain().is_blocked(at)
                                    : sim.own_space->is_blocked(*sim.whole, at);
}

inline void add_body(simulation& sim, actor_id id, const body& shape) {
    if (sim.own_space == nullptr) {
        sim.grid.set_clock(sim.now); // A game may have replaced the grid.
        sim.grid.add(id, shape);
    } else {
        sim.own_space->add(*sim.whole, id, shape, sim.now);
    }
}

inline void remove_body(simulation& sim, actor_id id) {
    if (sim.own_space == nullptr) {
        sim.grid.remove(id);
    } else {
        sim.own_space->remove(*sim.whole, id);
    }
}

/// Whether the rules may move bodies in the game's own space.
inline bool moves_own_bodies(const simulation& sim) {
    return !sim.leaves_bodies_alone;
}

inline void place_body(simulation& sim, actor_id id, position at) {
    if (sim.own_space == nullptr) {
        sim.grid.place(id, at);
    } else if (moves_own_bodies(sim)) {
        sim.own_space->place(*sim.whole, id, at, sim.now);
    }
}

inline void push_body(simulation& sim, actor_id id, offset by) {
    if (sim.own_space == nullptr) {
        sim.grid.push(id, by);
    } else if (moves_own_bodies(sim)) {
        sim.own_space->push(*sim.whole, id, by, sim.now);
    }
}

/// Returns false if it is known to be no change.
WINDUP_INLINE bool set_velocity(simulation& sim, actor_id id, velocity moving) {
    if (sim.own_space == nullptr) {
        return sim.grid.set_velocity(id, moving);
    }
    sim.own_top_speed = most(sim.own_top_speed, rough_length(in_um_per_s(moving)));
    if (moves_own_bodies(sim)) {
        sim.own_space->set_velocity(*sim.whole, id, moving, sim.now);
    }
    return true;
}

/// Has a game's own space move one walker up to now.
inline void catch_up(simulation& sim, actor_id id) {
    if (sim.own_space != nullptr && moves_own_bodies(sim)) {
        sim.own_space->catch_up(*sim.whole, id, sim.now);
    }
}

inline void end_step_of_space(simulation& sim) {
    sim.own_space_stepped = sim.now;
    if (sim.own_space == nullptr) {
        sim.grid.end_step();
    } else if (moves_own_bodies(sim)) {
        sim.own_space->end_step(*sim.whole, sim.now);
    }
}

/// Tells the space that the clock has jumped, either way. Nobody in a grid moves just then.
inline void reset_clock(simulation& sim) {
    set_clock(sim, sim.now);
    sim.own_space_stepped = sim.now;
    if (sim.own_space != nullptr) {
        sim.own_space->reset_clock(*sim.whole, sim.now);
    }
}

inline effect_kinds own_effects_of(const simulation& sim) {
    return sim.own_rules == nullptr ? effect_kinds{} : sim.own_rules->effects;
}

/// An actor's body at that place.
inline body body_at(const simulation& sim, const actor_record& actor, body place) {
    place.radius = actor.radius;
    place.team = actor.team;
    place.entity = sim.actors.get<character>(actor).entity;
    return place;
}

} // namespace windup::detail
