#pragma once

// What a replay draws on the ground: projectiles, zones, warnings, and the areas of hits.

#include "track.hpp"

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/sim/world_access.hpp>
#include <windup/view/outline.hpp>

#include <map>

namespace windup::detail::program {

struct ground_mark {
    struct shape {
        instant from{};
        area_shape kind{};
        area_size size{};
        direction heading{};
    };

    /// `projectile`, `zone`, `warning`, `area` or `search`.
    std::string_view kind{};
    actor_id source{};
    /// It is there from the first point to the last.
    track way{};
    /// Each is around its place on the way.
    std::vector<shape> shapes{};
    /// When a zone or a warning is due to strike.
    std::vector<instant> strikes{};
    /// Where a projectile is due to be next.
    track::point ahead{};
};

class ground_marks {
public:
    /// In order of appearing.
    std::vector<ground_mark> all;

    [[nodiscard]] bool has_things() const { return !things_.empty(); }

    void see(const world_state& sim, std::span<const event> events) {
        bool has_new_things = false;
        for (const event& each : events) {
            has_new_things = has_new_things || each.kind == event_kind::launched ||
                             each.kind == event_kind::zone_placed;
            if (each.kind == event_kind::vanished && things_.contains(each.amount)) {
                ground_mark& over = all[things_.extract(each.amount).mapped()];
                over.way.coast_to(each.at, over.ahead);
            }
        }
        if (has_new_things) {
            look_at_things(sim, true);
        }
        for (const landed_area& each : sim.trace.areas) {
            landed_[each.source] = each.at;
            place(all.emplace_back(ground_mark{each.is_search ? "search" : "area", each.source}),
                  each.centre, {each.at, each.shape, each.size, each.heading});
        }
    }

    void look_at_things(const world_state& sim, bool only_new) {
        for (const any_lasting& any : sim.lasting.all()) {
            const std::optional<thing_info> thing = info_of(shared_part(any), sim.now);
            if (!thing) {
                continue;
            }
            const auto [known, is_new] = things_.try_emplace(thing->number, all.size());
            if (is_new) {
                all.push_back({thing->zone == nullptr ? "projectile" : "zone", thing->source});
            } else if (only_new) {
                continue;
            }
            ground_mark& mark = all[known->second];
            place(mark, thing->at,
                  {sim.now, thing->zone == nullptr ? area_shape::circle : thing->zone->area.shape,
                   thing->next_hit ? thing->next_hit->size : thing->size,
                   thing->zone == nullptr ? direction{} : thing->heading});
            if (thing->next_hit) {
                expect_strike(mark, thing->next_hit->at, sim.now);
            } else if (const instant due = shared_part(any).due;
                       thing->projectile != nullptr && due != never) {
                mark.ahead = {due, on_ground(info_of(shared_part(any), due)->at)};
            }
        }
    }

    /// Follows the warning of an actor's next hit, as a client would draw it.
    void look_at_warning(const world_state& sim, actor_id id) {
        const actor_record* actor = sim.actors.find(id);
        const std::optional<coming_hit> hit =
            actor == nullptr ? std::nullopt : warning_of(sim, *actor);
        auto known = warnings_.find(id);
        if (known != warnings_.end() && (!hit || all[known->second].strikes.back() <= sim.now)) {
            ground_mark& over = all[known->second];
            // A hit that waits for its animation lands before its latest time.
            if (const auto landed = landed_.find(id);
                landed != landed_.end() && landed->second == sim.now) {
                over.strikes.back() = least(over.strikes.back(), sim.now);
            }
            over.way.coast_to(least(sim.now, over.strikes.back()), {});
            warnings_.erase(std::exchange(known, warnings_.end()));
        }
        if (!hit) {
            return;
        }
        if (known == warnings_.end()) {
            known = warnings_.emplace(id, all.size()).first;
            all.push_back({"warning", id});
        }
        place(all[known->second], hit->centre, {sim.now, *hit->shape, hit->size, hit->heading});
        expect_strike(all[known->second], hit->at, sim.now);
    }

private:
    /// Nothing for a hit that has no area to get out of.
    static std::optional<coming_hit> warning_of(const world_state& sim, const actor_record& actor) {
        const std::optional<coming_hit> coming = next_hit_of(sim, actor);
        if (!coming || !coming->shape || coming->at <= sim.now) {
            return std::nullopt;
        }
        const hit_def& hit = sim.skill_at(actor.cast.skill).hits[actor.cast.timeline.peek().hit];
        const auto searches = [&](const effect& each) {
            const auto* blast = std::get_if<strike>(&each.what);
            return blast != nullptr && &blast->area == area_of(hit) &&
                   is_search(blast->area, blast->effects);
        };
        return (hit.area ? is_search(*hit.area, hit.effects) : any_is(hit.effects, searches))
                   ? std::nullopt
                   : coming;
    }

    static void place(ground_mark& mark, position at, const ground_mark::shape& now) {
        mark.way.add(now.from, at);
        if (mark.shapes.empty() || mark.shapes.back().size != now.size ||
            mark.shapes.back().heading != now.heading) {
            mark.shapes.push_back(now);
        }
    }

    /// A strike that is still to come can be put off.
    static void expect_strike(ground_mark& mark, instant at, instant now) {
        if (mark.strikes.empty() || mark.strikes.back() <= now) {
            mark.strikes.emplace_back();
        }
        mark.strikes.back() = at;
    }

    /// The place of each projectile and zone that is there now, by its number.
    std::map<std::int32_t, std::size_t> things_;
    std::map<actor_id, std::size_t> warnings_;
    /// When each source's area last landed.
    std::map<actor_id, instant> landed_;
};

} // namespace windup::detail::program
