#pragma once

// The rules' side of a game's own effects, and of its events.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/view_access.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/content/outside_effects.hpp>

#include <utility>

namespace windup::detail {

WINDUP_API effect_context placed_at(effect_context context, position at) {
    context.aimed = at;
    context.here = context.centre = at;
    context.kept_point.reset();
    return context;
}

WINDUP_APART WINDUP_API void perform_own(simulation& sim, const own_effect& action,
                                         const effect_delivery& given) {
    const actor_id receiver = given.to == nullptr ? actor_id{} : given.to->id;
    const auto refuse = [&](const effect_context& context) {
        sim.add_event(event_kind::refused, receiver ? receiver : context.source, context).reason =
            refusal::bad_effect;
    };
    const std::size_t first = sim.asked.size();
    if (sim.own_rules == nullptr ||
        !sim.own_rules->perform(*sim.whole, action,
                                view_access::scene_of(sim, receiver, given.context))) {
        refuse(given.context);
    }
    for (std::size_t i = first; i < sim.asked.size(); ++i) {
        auto [to, queued] = std::move(sim.asked[i]);
        const effect_context context = given.context.branch(i - first);
        const std::optional<position> at = to.point();
        if (!validate_effect(sim.tables(), sim.faults, queued) || (at && !at->in_world())) {
            refuse(context);
        } else if (at) {
            apply_effects(sim, {&queued, 1}, nullptr, placed_at(context, *at));
        } else if (actor_record* struck = sim.actors.find(to.actor())) {
            apply_effects(sim, {&queued, 1}, struck, context);
        }
    }
    while (sim.asked.size() > first) {
        sim.asked.pop_back();
    }
}

WINDUP_API std::vector<actor_id> find_in_area(simulation& sim, const area_def& area,
                                              const actor_record* receiver,
                                              const effect_context& context) {
    effect checked{strike{area}};
    std::vector<actor_id> found;
    if (!validate_effect(sim.tables(), sim.faults, checked)) {
        sim.add_event(event_kind::refused, receiver == nullptr ? context.source : receiver->id,
                      context.branch(UINT64_MAX))
            .reason = refusal::bad_effect;
        return found;
    }
    const area_def& valid = std::get_if<strike>(&checked.what)->area;
    if (const std::optional<placement> placed = place_area(sim, valid, receiver, context)) {
        for_each_struck(sim, valid, *placed, context, {},
                        [&](const actor_record& each, const effect_context& /*on_each*/) {
                            found.push_back(each.id);
                        });
    }
    return found;
}

WINDUP_API std::optional<position> place_of_effect(const simulation& sim,
                                                   const actor_record* receiver,
                                                   const effect_context& context) {
    if (receiver == nullptr && context.here) {
        return context.here;
    }
    const std::optional<located> found = locate(sim, area_centre::target, receiver, context);
    return found ? found->at : source_spot(sim, context);
}

WINDUP_APART WINDUP_API void raise_game_event(simulation& sim, const game_event& action,
                                              const effect_delivery& given) {
    const fixed amount = clamped<fixed>(evaluate(sim, action.amount, given.context),
                                        -limits::amount, limits::amount);
    const position place = place_of_effect(sim, given.to, given.context).value_or(position{});
    event& made = sim.add_event(event_kind::game_event,
                                given.to == nullptr ? actor_id{} : given.to->id, given.context);
    made.amount = static_cast<std::int32_t>(amount.rounded());
    made.name = action.name;
    made.place = place;
    made.audience = action.audience;
}

} // namespace windup::detail
