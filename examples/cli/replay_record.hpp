#pragma once

// Where everything was in one run, for the report's replay.

#include "fight_record.hpp"
#include <windup/detail/combat/state/game_hooks.hpp>

#include <windup/detail/io/scenario_log.hpp>
#include <windup/view/outline.hpp>

#include <cmath>

namespace windup::detail::program {

/// A way over the ground, as the points between which it is straight and steady.
class track {
public:
    struct point {
        instant at{};
        flat spot{};
    };

    std::vector<point> points;

    /// After a gap of more than `tick`, it has stood still for all but the last tick of it.
    void add(instant at, position place, duration tick) {
        if (!points.empty() && at - points.back().at > tick * 2) {
            extend({at - tick, points.back().spot});
        }
        extend({at, on_ground(place)});
    }

private:
    static constexpr double tolerance_mm = 20;

    void extend(point next) {
        if (points.size() > 1) {
            const point& start = points[points.size() - 2];
            const double time = (next.at - start.at).seconds();
            const flat gone = next.spot - start.spot;
            if (std::hypot(static_cast<double>(gone.x) - speed_x_ * time,
                           static_cast<double>(gone.z) - speed_z_ * time) < tolerance_mm) {
                points.back() = next;
                return;
            }
        }
        if (!points.empty()) {
            // One that has jumped gets a speed that nothing can go on with.
            const double time = most((next.at - points.back().at).seconds(), 1e-9);
            speed_x_ = static_cast<double>(next.spot.x - points.back().spot.x) / time;
            speed_z_ = static_cast<double>(next.spot.z - points.back().spot.z) / time;
        }
        points.push_back(next);
    }

    /// Of the last stretch as it began, in millimetres a second.
    double speed_x_ = 0;
    double speed_z_ = 0;
};

/// Passes all that it sees on to a `fight_record`, whose places for actors it uses.
class replay_record : public scenario_observer {
public:
    struct actor_way {
        track way{};
        distance radius{};
        series health{};
        series max_health{};
    };

    enum class mark_kind : std::uint8_t { projectile, zone, area };

    /// A projectile, a zone, or the area of a hit.
    struct mark {
        mark_kind kind{};
        actor_id source{};
        track way{};
        /// Around its place on the way.
        outline edge{};
        distance radius{};
    };

    struct blow_record {
        event happened{};
        std::string cause{};
        damage_breakdown parts{};
    };

    fight_record& fight;
    /// By place among the fighters.
    std::vector<actor_way> actors;
    std::vector<mark> marks;
    /// Damage and healing, in order.
    std::vector<blow_record> blows;

    replay_record(fight_record& record, std::int32_t tick_hz)
        : fight{record}, tick_{duration::from_us(1'000'000 / tick_hz + 1)} {}

    void arrive(const world_state& sim, actor_id id, const std::string& name, instant at) override {
        fight.arrive(sim, id, name, at);
        actors.resize(fight.fighters.size());
        look_at(sim, id);
    }

    void change(const world_state& sim, actor_id id) override {
        fight.change(sim, id);
        look_at(sim, id);
    }

    void see(const world_state& sim, std::span<const event> events) override {
        fight.see(sim, events);
        for (const event& each : events) {
            look_at(sim, each.actor);
            if (each.kind == event_kind::damaged || each.kind == event_kind::lost_health ||
                each.kind == event_kind::healed) {
                blows.push_back({each, fight_record::cause_of(sim, each), parts_of(sim, each)});
            } else if (each.kind == event_kind::vanished && things_.contains(each.amount)) {
                end_thing(marks[things_.extract(each.amount).mapped()], each.at);
            }
        }
        if (any_is(events, [](const event& each) { return is_about_thing(each.kind); })) {
            look_at_things(sim, true);
        }
        for (const landed_area& each : sim.trace.areas) {
            marks.push_back({mark_kind::area,
                             each.source,
                             {},
                             outline_of(each.shape, each.size, {}, each.heading)});
            marks.back().way.add(each.at, each.centre, tick_);
        }
    }

    void end_step(const world_state& sim) override {
        fight.end_step(sim);
        for (const actor_record& actor : sim.actors.records()) {
            look_at(sim, actor.id);
        }
        look_at_things(sim, false);
    }

    void starved(const world_state& sim, const std::string& name, duration length) override {
        fight.starved(sim, name, length);
    }

private:
    void look_at(const world_state& sim, actor_id id) {
        if (const actor_record* actor = sim.actors.find(id)) {
            actor_way& known = actors[*fight.place_of(id)];
            known.way.add(sim.now, body_of(sim, id).at, tick_);
            known.radius = actor->radius;
            set_from(known.health, sim.now, actor->health);
            set_from(known.max_health, sim.now, actor->max_health);
        }
    }

    void look_at_things(const world_state& sim, bool only_new) {
        for (const any_lasting& any : sim.lasting.all()) {
            const lasting_effect& each = shared_part(any);
            const std::optional<thing_info> thing = info_of(each, sim.now);
            if (!thing) {
                continue;
            }
            const auto [known, is_new] = things_.try_emplace(thing->number, marks.size());
            if (is_new) {
                thing_info at_origin = *thing;
                at_origin.at = {};
                marks.push_back({thing->zone == nullptr ? mark_kind::projectile : mark_kind::zone,
                                 thing->source,
                                 {},
                                 outline_of(at_origin),
                                 thing->size.radius});
            }
            if (is_new || !only_new) {
                // A projectile flies on through a long step.
                marks[known->second].way.add(sim.now, thing->at, limits::world_age - instant{});
            }
        }
    }

    /// It goes on as it was going, from when it was last seen.
    static void end_thing(mark& thing, instant at) {
        std::vector<track::point>& points = thing.way.points;
        const track::point last = points.back();
        const track::point before = points[points.size() - least<std::size_t>(points.size(), 2)];
        const std::int64_t time = (last.at - before.at).us();
        points.push_back({at, time == 0 ? last.spot
                                        : last.spot + mul_div(last.spot - before.spot,
                                                              (at - last.at).us(), time)});
    }

    duration tick_;
    /// The place among the marks of each projectile and zone that is there now, by its number.
    std::map<std::int32_t, std::size_t> things_;
};

} // namespace windup::detail::program
