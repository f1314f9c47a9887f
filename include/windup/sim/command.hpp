#pragma once

#include <windup/actor/aim.hpp>

#include <variant>

namespace windup {

/// Uses a skill once. During a cast it waits, and a later press replaces it.
struct press {
    skill_id skill{};
    aim target{};
    /// If the target is out of reach, the actor walks up to it first. Any other command cancels
    /// that.
    bool approach = false;
};

/// Uses a skill whenever it can start, until `release`. An actor holds one skill at a time.
struct hold {
    skill_id skill{};
    aim target{};
};

/// Lets go of a held skill, which fires one that is charging up.
struct release {
    skill_id skill{};
};

/// Interrupts the actor's own cast, and drops its waiting press.
struct cancel {};

/// Walks this way until the next move. `move{}` stops.
struct move {
    direction way{};
};

/// Walks straight to a place and stops exactly there, unless another move comes first.
struct move_to {
    position goal{};
    /// If above 0, an `approaching` event comes this far from the end. Give it with the last
    /// waypoint.
    distance notice{};
    /// Goes there after the waypoints that it has already.
    bool afterwards = false;
};

/// Faces an actor, a point or a direction. It does nothing while the actor casts or is stunned.
struct turn {
    aim towards{};
};

/// Says how long ago the others were where the actor's player sees them. Its casts and hits are
/// judged against that, as far back as the world's history goes.
struct look_back {
    duration lag{};
};

/// Lets the actor's cast go on from a hit's `wait`, as when an animation reaches its strike. It
/// names the skill being cast, or its key. One that comes early counts for the cast's next wait.
struct proceed {
    skill_id skill{};
};

/// What a player or an NPC wants. It never says what came of it.
using command = std::variant<press, hold, release, cancel, move, move_to, turn, look_back, proceed>;

} // namespace windup
