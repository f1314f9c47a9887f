#pragma once

#include <windup/c/base.h>

/// An actor as a space sees it.
typedef struct windup_body {
    windup_actor_id actor;
    /// The actor's own, as it was spawned or saved.
    uint64_t entity;
    uint32_t team;
    /// On a client: whether it is someone else's, who is only placed where the server had them.
    bool is_stand_in;
    windup_vec3 at;
    windup_metres radius;
} windup_body;

/// A game's own positions and collision. docs/own-space.md says when each is called. The first
/// three are needed, and the rest may be null. None may call its world, throw or jump out.
typedef struct windup_space {
    /// Is handed to each callback.
    void* user;

    /// Where the actor is.
    void (*position_of)(void* user, windup_actor_id actor, windup_vec3* at);
    /// Lists everyone whose edge is within the radius, on the ground, and any others. It returns
    /// how many there are, and is called again with more room if that is past the capacity.
    size_t (*find_near)(void* user, const windup_vec3* centre, windup_metres radius,
                        windup_actor_id* found, size_t capacity);
    /// Moves the actor at once, as far as collision allows.
    void (*push)(void* user, windup_actor_id actor, const windup_vec3* by, windup_seconds now);

    /// An actor has spawned, been loaded, or come into a client's view.
    void (*add)(void* user, const windup_body* body, windup_seconds now);
    /// It has left. This is not called when the world is destroyed.
    void (*remove)(void* user, windup_actor_id actor);
    /// Puts the actor somewhere, whatever is in the way.
    void (*place)(void* user, windup_actor_id actor, const windup_vec3* at, windup_seconds now);
    /// The velocity that the rules want the actor to have from now on.
    void (*set_velocity)(void* user, windup_actor_id actor, const windup_vec3* velocity,
                         windup_seconds now);
    /// Moves one actor up to an instant, which may be inside a step.
    void (*catch_up)(void* user, windup_actor_id actor, windup_seconds now);
    /// Moves everyone up to the end of a step.
    void (*end_step)(void* user, windup_seconds now);
    /// The clock starts or jumps, and nothing moves.
    void (*reset_clock)(void* user, windup_seconds now);
    /// Where the actor is at that instant if it keeps its velocity, without moving it.
    void (*position_at)(void* user, windup_actor_id actor, windup_seconds then, windup_vec3* at);
    /// How far a circle gets before something fixed stops it. Infinite if the way is clear.
    windup_metres (*obstruction)(void* user, const windup_vec3* start, const windup_vec3* end,
                                 windup_metres radius);
    /// Whether nobody may be teleported or summoned to that spot.
    bool (*is_blocked)(void* user, const windup_vec3* at);
} windup_space;
