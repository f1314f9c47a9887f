#pragma once

#include <windup/net/capture.hpp>
#include <windup/net/mirror.hpp>
#include <windup/sim/world_access.hpp>

namespace windup {

/// An actor as a client should draw it.
struct seen_actor {
    actor_id id{};
    /// Whether the client controls it, and so predicts it.
    bool own = false;
    /// The server's time at which it is shown. Its cast and statuses run on this clock.
    instant now{};

    position at{};
    velocity moving{};
    /// Whether it moves because of a push, a pull or a dash.
    bool shoved = false;
    direction facing{};

    team_id team{};
    std::int32_t level = 1;
    std::int32_t health = 0;
    std::int32_t max_health = 0;
    distance radius{};
    fixed scale = 1;
    item_id weapon{};
    /// What the server gave to `set_label`.
    std::string label{};

    std::optional<seen_cast> cast{};
    /// The oldest, up to `limits::shown_statuses`.
    std::vector<seen_status> statuses{};
};

namespace detail {

inline seen_actor to_seen(actor_id id, const actor_replica& replica, instant now) {
    const actor_look& look = replica.look;
    return {id,
            false,
            now,
            replica.course.at(now),
            replica.course.moving,
            replica.course.shoved,
            replica.facing.way,
            look.team,
            look.level,
            replica.life.health,
            look.max_health,
            look.radius,
            look.scale,
            look.weapon,
            look.label,
            replica.cast,
            replica.statuses};
}

inline seen_actor to_seen(actor_id id, const replica_track<actor_replica>& track,
                          const view_point& view) {
    seen_actor made = to_seen(id, track.sample_at(view.at)->replica, view.at);
    made.at = track.smoothing.shown(track.position_at(view.at, view.tick), view.at);
    const course& walk = track.sample_of_course(view.at)->replica.course;
    made.moving = walk.moving;
    made.shoved = walk.shoved;
    // A cast starts and ends at its own instant, and not at that of the step that told of it.
    made.cast = track
                    .last_where([&](const auto& each) {
                        return (each.replica.cast ? least(each.at, each.replica.cast->started)
                                                  : each.at) <= view.at;
                    })
                    ->replica.cast;
    if (made.cast && made.cast->ends <= view.at) {
        made.cast.reset();
    }
    return made;
}

} // namespace detail

/// An actor of a world that is not networked, for whatever draws from a `seen_actor`. Nothing for a
/// stale id.
template <class World>
std::optional<seen_actor> see_actor(const World& where, actor_id id) {
    const auto& arena = detail::world_access::arena(where);
    const detail::actor_record* actor = arena.actors.find(id);
    return actor == nullptr
               ? std::nullopt
               : std::optional{detail::to_seen(id, detail::capture(arena, *actor), arena.now)};
}

namespace detail {

/// Its two pointers are both null if it is not from the content.
inline thing_info to_seen(actor_id key, const replica_track<thing_replica>& track,
                          const view_point& view, const tables& known) {
    const thing_replica& replica = track.sample_at(view.at)->replica;
    const effect* what = known.find_lasting(replica.look.identity);
    return {static_cast<std::int32_t>(key.value >> actor_id::slot_bits & INT32_MAX),
            replica.look.source,
            replica.look.skill,
            track.smoothing.shown(track.position_at(view.at, view.tick), view.at),
            replica.heading,
            what == nullptr ? nullptr : std::get_if<launch>(&what->what),
            what == nullptr ? nullptr : std::get_if<zone>(&what->what)};
}

} // namespace detail

} // namespace windup
