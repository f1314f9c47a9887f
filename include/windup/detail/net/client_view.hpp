#pragma once

// What a client draws: its own actors from its prediction, and the rest from what it has been told.

#include <windup/detail/net/capture.hpp>
#include <windup/detail/net/server_link.hpp>
#include <windup/net/seen.hpp>

namespace windup::detail {

/// The first hit of that cast that is still to come, from the sample at that time on.
inline std::optional<coming_hit> next_hit_in(const replica_track<actor_replica>& track,
                                             std::uint32_t number, instant then) {
    for (const auto* each = track.sample_at(then); each <= &track.samples.back(); ++each) {
        const std::optional<seen_cast>& cast = each->replica.cast;
        if (cast && cast->number == number && cast->next_hit && cast->next_hit->at > then) {
            return cast->next_hit;
        }
    }
    return std::nullopt;
}

/// Puts a hit that moves with someone where `place_of(id)` has them. It is dropped if that is
/// nowhere.
template <class PlaceOf>
void follow_target(seen_actor& caster, PlaceOf place_of) {
    if (caster.cast && caster.cast->next_hit && caster.cast->next_hit->on) {
        std::optional<coming_hit>& hit = caster.cast->next_hit;
        const std::optional<position> at = place_of(hit->on);
        hit->centre = at.value_or(position{});
        hit = at ? hit : std::nullopt;
    }
}

inline std::optional<seen_actor> newest_of(const server_link& link, actor_id id) {
    const auto newest = [&](actor_id whose) -> const actor_replica* {
        const auto* track = link.actors.find(whose);
        return track == nullptr || track->gone ? nullptr : &track->samples.back().replica;
    };
    if (newest(id) == nullptr) {
        return std::nullopt;
    }
    seen_actor made = to_seen(id, *newest(id), link.newest);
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
        const std::optional<position> at = place_of(id);
        if (!at) {
            return std::nullopt;
        }
        const auto* track = link.actors.find(id);
        seen_actor made = is_predicted(id) ? to_seen(id, capture(sim, sim.actors[id]), sim.now)
                                           : as_told(id, *track);
        made.own = sim.predicted.has(id);
        made.at = *at;
        if (is_predicted(id) && track != nullptr) {
            made.label = track->samples.back().replica.look.label;
        }
        follow_target(made, [this](actor_id on) { return place_of(on); });
        return made;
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

    /// Nothing for someone who is not shown.
    [[nodiscard]] std::optional<position> place_of(actor_id id) const {
        const auto* track = link.actors.find(id);
        if (!is_predicted(id) && (!started || track == nullptr || !track->is_shown(view.at))) {
            return std::nullopt;
        }
        if (sim.leaves_bodies_alone && sim.actors.find(id) != nullptr) {
            return body_of(sim, id).at;
        }
        if (is_predicted(id)) {
            const position exact = body_of(sim, id).at;
            return short_of_walls(exact, smoothers.at(id).shown(exact, now), sim.actors[id].radius);
        }
        const actor_replica& told = track->sample_of_course(view.at)->replica;
        const position guessed =
            track->smoothing.shown(track->position_at(view.at, view.tick), view.at);
        // A forced move may pass walls.
        return told.course.forced ? guessed
                                  : short_of_walls(told.course.from, guessed, told.look.radius);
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

    [[nodiscard]] seen_actor as_told(actor_id id, const replica_track<actor_replica>& track) const {
        seen_actor made = to_seen(id, track.sample_at(view.at)->replica, view.at);
        const course& walk = track.sample_of_course(view.at)->replica.course;
        made.moving = walk.moving;
        made.shoved = walk.forced;
        // A cast starts and ends at its own instant, and not at that of the step that told of it.
        made.cast = track
                        .last_where([&](const auto& each) {
                            return (each.replica.cast ? least(each.at, each.replica.cast->started)
                                                      : each.at) <= view.at;
                        })
                        ->replica.cast;
        if (made.cast && made.cast->ends <= view.at) {
            made.cast.reset();
        } else if (made.cast) {
            made.cast->next_hit = next_hit_in(track, made.cast->number, view.at);
        }
        return made;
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
        return {static_cast<std::int32_t>(key.value >> actor_id::slot_bits & INT32_MAX),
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
