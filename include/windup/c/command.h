#pragma once

// What goes into a world, and what comes out.

#include <windup/c/base.h>

/// What a `windup_aim` points at.
typedef int32_t windup_aim_kind;
enum {
    WINDUP_AIM_NOTHING,
    WINDUP_AIM_ACTOR,
    WINDUP_AIM_POINT,
    WINDUP_AIM_DIRECTION,
};

/// Nothing, an actor, a point or a direction. All zeros is nothing.
typedef struct windup_aim {
    windup_aim_kind kind;
    windup_actor_id actor;
    /// The point or the direction.
    windup_vec3 vector;
} windup_aim;

/// What a player wants, and which fields of a `windup_command` say more.
typedef int32_t windup_command_kind;
enum {
    /// Uses `skill` once, on `target`. With `approach`, it walks into reach first.
    WINDUP_COMMAND_PRESS,
    /// Uses `skill` on `target` whenever it can start, until a release.
    WINDUP_COMMAND_HOLD,
    /// Lets go of `skill`, which fires one that is charging up.
    WINDUP_COMMAND_RELEASE,
    /// Interrupts the actor's own cast, and drops its waiting press.
    WINDUP_COMMAND_CANCEL,
    /// Walks along `vector`, which is cut to a length of 1. Zeros stop.
    WINDUP_COMMAND_MOVE,
    /// Walks to `vector`, with `notice` and `afterwards`.
    WINDUP_COMMAND_MOVE_TO,
    /// Faces `target`.
    WINDUP_COMMAND_TURN,
    /// Says by what `lag` the actor's player sees the others.
    WINDUP_COMMAND_LOOK_BACK,
    /// Lets the cast of `skill` go on from a hit's `wait`.
    WINDUP_COMMAND_PROCEED,
};

/// Its defaults are zeros, as in `{.kind = WINDUP_COMMAND_PRESS, .skill = kick}`.
typedef struct windup_command {
    windup_command_kind kind;
    windup_skill_id skill;
    windup_aim target;
    windup_vec3 vector;
    bool approach;
    /// Goes there after the waypoints that it has already.
    bool afterwards;
    /// If above 0, an `approaching` event comes this far from the end.
    windup_metres notice;
    windup_seconds lag;
    /// When it is for, on the world's clock. 0 is the start of the next step. A client dates its
    /// own.
    windup_seconds at;
} windup_command;

/// Something that happened to `actor`. A field that its kind does not use is 0.
typedef struct windup_event {
    windup_event_kind kind;
    windup_refusal reason;
    windup_seconds at;
    windup_actor_id actor;
    /// The source, or for `cast_started` the target.
    windup_actor_id other;
    windup_skill_id skill;
    windup_status_id status;
    int32_t amount;
    /// The number of the cast that caused it. With `actor` and `ordinal`, it names the event.
    uint32_t cast;
    uint64_t ordinal;
    /// Of a game event.
    windup_vec3 place;
    /// See `windup_content_event_name`.
    uint32_t name;
    bool critical;
    /// Whether `actor` is an NPC, and this comes of a hostile effect from `other`.
    bool provokes;
    /// A world's own events are all `reported`.
    windup_cue_kind cue;
    /// On a client it counts up from 1. A withdrawal has the number of its prediction.
    uint64_t cue_number;
} windup_event;
