#pragma once

#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

#include <optional>

namespace windup::detail {

WINDUP_HOT_API std::optional<located> locate(const simulation& sim, area_centre of,
                                             const actor_record* struck,
                                             const effect_context& context) {
    aim at = context.aimed;
    if (of == area_centre::target && struck != nullptr) {
        at = struck->id;
    } else if (of == area_centre::remembered) [[unlikely]] {
        const std::optional<position> kept = remembered_place(sim, context);
        return kept ? std::optional{located{*kept}} : std::nullopt;
    } else if (of == area_centre::here && (context.here || context.centre)) {
        at = context.here ? *context.here : *context.centre;
    } else if (of == area_centre::point && context.kept_point) {
        at = *context.kept_point;
    } else if (of == area_centre::source || of == area_centre::here || at.heading()) {
        const std::optional<position> source = source_spot(sim, context);
        return source ? std::optional{located{*source, context.source}} : std::nullopt;
    }
    const std::optional<position> spot = spot_of(sim, viewpoint_of(context), at);
    return spot ? std::optional{located{*spot, at.actor()}} : std::nullopt;
}

WINDUP_APART WINDUP_API located shifted(const simulation& sim, located base, const place_def& by,
                                        const effect_context& context,
                                        std::optional<distance> radius) {
    const distance ahead = evaluate(sim, by.ahead, context);
    const distance aside = evaluate(sim, by.aside, context);
    if (ahead == distance{} && aside == distance{}) {
        return base;
    }
    const position source = source_spot(sim, context).value_or(base.at);
    const position goal = shifted_along(heading_of(focus_of(sim, source, nullptr, context).way),
                                        base.at, ahead, aside);
    return {radius ? short_of_walls(sim, base.at, goal, *radius) : goal};
}

WINDUP_API position short_of_walls(const simulation& sim, position from, position goal,
                                   distance radius) {
    // So that rounding leaves it on this side, and touching nothing.
    constexpr distance gap = distance::from_mm(5);
    const std::optional<distance> wall =
        may_obstruct(sim) ? obstruction(sim, from, goal, radius + gap) : std::nullopt;
    return wall ? shifted_along(heading_of(on_ground(goal) - on_ground(from)), from, *wall, {})
                : goal;
}

} // namespace windup::detail
