#pragma once

// Where and when the next hit of a cast or a zone will land.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

WINDUP_API const area_def* area_of(const hit_def& hit) {
    const area_def* found = hit.area ? &*hit.area : nullptr;
    for (const effect& item : hit.effects) {
        const auto* blast = std::get_if<strike>(&item.what);
        const auto* ground = std::get_if<zone>(&item.what);
        found = found != nullptr    ? found
                : blast != nullptr  ? &blast->area
                : ground != nullptr ? &ground->area
                                    : nullptr;
    }
    return found;
}

WINDUP_API bool is_search(const area_def& area, std::span<const effect> effects) {
    const bool picks = area.most && area.shape == area_shape::circle &&
                       ((area.order != area_order::spawn && area.order != area_order::nearest) ||
                        area.most->at(1) == 1);
    return picks || area.shape == area_shape::chain || !any_is(effects, [](const effect& each) {
               return !is_one_of<zone, launch, strike, summon_npc, remember>(each);
           });
}

WINDUP_API std::optional<coming_hit> next_hit_of(const simulation& sim, const actor_record& actor) {
    const cast_beat beat = actor.cast.timeline.peek();
    if (!actor.busy() || !beat.is_hit) {
        return std::nullopt;
    }
    const hit_def& hit = sim.skill_at(actor.cast.skill).hits[beat.hit];
    effect_context context = context_of_cast(sim, actor);
    const actor_record* struck =
        !hit.area && hit.to == party::source ? &actor : sim.actors.find(context.aimed.actor());
    context.struck = struck == nullptr ? actor_id{} : struck->id;
    const instant at = latest_next_beat(sim, actor);
    if (const area_def* area = area_of(hit)) {
        const std::optional<placement> placed = place_area(sim, *area, struck, context);
        if (!placed) {
            return std::nullopt;
        }
        return coming_hit{at,          placed->middle, placed->centre,
                          area->shape, placed->size,   direction_of(placed->heading)};
    }
    const located spot = locate(sim, area_centre::target, struck, context)
                             .value_or(located{position_of(sim, actor.id), actor.id});
    return coming_hit{at, spot.actor, spot.at};
}

WINDUP_API std::optional<coming_hit> next_pulse_of(const placed_zone& placed, const zone& action) {
    if (action.status || placed.must_end) {
        return std::nullopt;
    }
    return coming_hit{placed.due,
                      {},
                      placed.centre,
                      action.area.shape,
                      size_at(placed, action, placed.due),
                      direction_of(placed.heading)};
}

} // namespace windup::detail
