#pragma once

// What a client draws: its own actors from its prediction, and the rest from what it has been told.

#include <windup/detail/net/capture.hpp>
#include <windup/detail/net/server_link.hpp>

namespace windup::detail {

/// The first hit of that cast that is still to come, from the sample at that time on. Null if none
/// is.
inline const coming_hit* next_hit_in(const replica_track<actor_replica>& track,
                                     std::uint32_t number, instant then) {
    for (const auto* each = track.sample_at(then); each <= &track.samples.back(); ++each) {
        const std::optional<seen_cast>& cast = each->replica.cast;
        if (cast && cast->number == number && cast->next_hit && cast->next_hit->at > then) {
            return &*cast->next_hit;
        }
    }
    return nullptr;
}

/// Puts a hit that moves with someone where `place_of(id)` has them. It is dropped if that is
/// nowhere.
template <class PlaceOf>
WINDUP_INLINE void follow_target(seen_actor& caster, PlaceOf place_of) {
    if (caster.cast && caster.cast->next_hit && caster.cast->next_hit->on) {
        std::optional<coming_hit>& hit = caster.cast->next_hit;
        const std::optional<position> at = place_of(hit->on);
        if (at) {
            hit->centre = *at;
        } else {
            hit.reset();
        }
    }
}

/// Sets all that does not depend on the time.
WINDUP_INLINE void show_replica(actor_id id, const actor_replica& told, seen_actor& made) {
    made.id = id;
    made.facing = told.facing.way;
    made.health = told.life.health;
    show_traits(told.look, made);
    if (!made.label.empty() || !told.look.label.empty()) {
        made.label = told.look.label;
    }
    // Assigning the few that most have would take longer.
    if (made.statuses.size() != told.statuses.size()) {
        made.statuses.resize(told.statuses.size());
    }
    seen_status* next = made.statuses.data();
    for (const seen_status& held : told.statuses) {
        *next++ = held;
    }
}

WINDUP_INLINE void show_course(const course& walk, instant now, seen_actor& made) {
    made.now = now;
    made.moving = walk.moving;
    made.shoved = walk.forced;
}

/// A cast starts and ends at its own instant, and not at that of the step that told of it.
WINDUP_INLINE void show_cast(const replica_track<actor_replica>& track, instant then,
                             seen_actor& made) {
    const std::optional<seen_cast>& cast =
        track
            .last_where([&](const auto& each) {
                return each.at <= then || (each.replica.cast && each.replica.cast->started <= then);
            })
            ->replica.cast;
    if (cast && cast->ends > then) {
        made.cast = cast;
        if (const coming_hit* hit = next_hit_in(track, cast->number, then); hit == nullptr) {
            made.cast->next_hit.reset();
        } else if (!cast->next_hit || hit != &*cast->next_hit) {
            made.cast->next_hit = *hit;
        }
    } else {
        made.cast.reset();
    }
}

inline std::optional<seen_actor> newest_of(const server_link& link, actor_id id) {
    const auto newest = [&](actor_id whose) -> const actor_replica* {
        const auto* track = link.actors.find(whose);
        return track == nullptr || track->gone ? nullptr : &track->samples.back().replica;
    };
    const actor_replica* told = newest(id);
    if (told == nullptr) {
        return std::nullopt;
    }
    seen_actor made{.at = told->course.at(link.newest)};
    show_replica(id, *told, made);
    show_course(told->course, link.newest, made);
    show_cast(*link.actors.find(id), link.newest, made);
    follow_target(made, [&](actor_id on) {
        return newest(on) == nullptr ? std::nullopt
                                     : std::optional{newest(on)->course.at(link.newest)};
    });
    return made;
}

/// It refers to a client's parts, and lasts for one call.
struct client_view {
    const simulation& sim;
    const server_link& link;
    const std::map<actor_id, smoother>& smoothers;
    view_point view;
    instant now;
    bool started;
    bool predicting;

    [[nodiscard]] std::optional<seen_actor> find(actor_id id) const {
        seen_actor made;
        return show(id, link.actors.find(id), made) ? std::optional{std::move(made)} : std::nullopt;
    }

    /// Its own come first. One `seen_actor` serves for all, so that its room is used again.
    void for_each_actor(function_ref<void(seen_actor&)> visit) const {
        seen_actor made;
        for (const actor_id id : sim.predicted.ids) {
            if (show(id, link.actors.find(id), made)) {
                visit(made);
            }
        }
        made.own = false;
        for (const auto& [id, track] : link.actors.tracks()) {
            if (is_shown(&track) && !sim.predicted.has(id)) {
                show_told(id, track, made);
                visit(made);
            }
        }
    }

    [[nodiscard]] std::optional<thing_info> thing_after(actor_id& key) const {
        const auto& tracks = link.things.tracks();
        for (auto next = tracks.upper_bound(key); next != tracks.end(); ++next) {
            const replica_track<lasting_replica>& track = next->second;
            if (track.is_shown(view.at) && track.samples.front().at - view.tick <= view.at) {
                key = next->first;
                return as_told(key, track);
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] bool is_predicted(actor_id id) const {
        return predicting && sim.predicted.has(id);
    }

    using actor_track = replica_track<actor_replica>;

    [[nodiscard]] bool is_shown(const actor_track* track) const {
        return started && track != nullptr && track->is_shown(view.at);
    }

    /// Returns false for someone who is not shown.
    bool show(actor_id id, const actor_track* track, seen_actor& made) const {
        made.own = sim.predicted.has(id);
        if (is_predicted(id)) {
            show_actor(sim, sim.actors[id], made);
            made.at = predicted_place(id);
            made.label = track == nullptr ? "" : track->samples.back().replica.look.label;
            follow_target(made, [this](actor_id on) { return place_of(on); });
        } else if (is_shown(track)) {
            show_told(id, *track, made);
        }
        return is_predicted(id) || is_shown(track);
    }

    WINDUP_INLINE void show_told(actor_id id, const actor_track& track, seen_actor& made) const {
        const actor_track::leg leg = track.leg_at(view.at);
        show_replica(id, track.sample_at(view.at)->replica, made);
        show_course(*leg.walk, view.at, made);
        show_cast(track, view.at, made);
        made.at = told_place(id, track, leg);
        follow_target(made, [&](actor_id on) { return on == id ? made.at : place_of(on); });
    }

    /// Nothing for someone who is not shown.
    [[nodiscard]] WINDUP_APART std::optional<position> place_of(actor_id id) const {
        if (is_predicted(id)) {
            return predicted_place(id);
        }
        const actor_track* track = link.actors.find(id);
        return is_shown(track) ? std::optional{told_place(id, *track, track->leg_at(view.at))}
                               : std::nullopt;
    }

    [[nodiscard]] position predicted_place(actor_id id) const {
        const position exact = body_of(sim, id).at;
        return sim.leaves_bodies_alone ? exact
                                       : short_of_walls(exact, smoothers.at(id).shown(exact, now),
                                                        sim.actors[id].radius);
    }

    [[nodiscard]] WINDUP_INLINE position told_place(actor_id id, const actor_track& track,
                                                    actor_track::leg leg) const {
        if (sim.leaves_bodies_alone && sim.actors.find(id) != nullptr) {
            return body_of(sim, id).at;
        }
        const position guessed =
            track.smoothing.shown(actor_track::position_on(leg, view.at, view.tick), view.at);
        // A forced move may pass walls.
        return leg.walk->forced || !may_obstruct(sim)
                   ? guessed
                   : short_of_walls(leg.walk->from, guessed,
                                    track.samples.back().replica.look.radius);
    }

    /// As far towards a guess as someone could have got from where they are known to have been.
    [[nodiscard]] position short_of_walls(position known, position guessed, distance radius) const {
        constexpr distance slack = 20_mm; // So that a wall which it only touches does not count.
        const flat way = on_ground(guessed) - on_ground(known);
        const std::optional<distance> clear =
            way == flat{} ? std::nullopt
                          : obstruction(sim, known, guessed, most(radius - slack, distance{}));
        return !clear || *clear >= length_of(way)
                   ? guessed
                   : at_height(on_ground(known) + with_length(way, most(*clear, distance{}).mm()),
                               guessed.y);
    }

    /// Its two pointers are both null if it is not from the content.
    [[nodiscard]] thing_info as_told(actor_id key,
                                     const replica_track<lasting_replica>& track) const {
        const lasting_replica& replica = track.sample_at(view.at)->replica;
        const effect* what = sim.tables().find_lasting(replica.look.identity);
        const launch* flight = what == nullptr ? nullptr : std::get_if<launch>(&what->what);
        const zone* area = what == nullptr ? nullptr : std::get_if<zone>(&what->what);
        const area_size written = area != nullptr     ? area_size::of(area->area)
                                  : flight != nullptr ? area_size{.radius = flight->radius.at(1)}
                                                      : area_size{};
        return {number_of(key),
                replica.look.source,
                replica.look.skill,
                track.smoothing.shown(track.position_at(view.at, view.tick), view.at),
                replica.heading,
                flight,
                area,
                replica.look.size.value_or(written),
                replica.pulses.after(view.at)};
    }
};

} // namespace windup::detail
