#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>

#include <optional>

namespace windup::detail {

/// Returns how many it struck.
inline std::size_t land_area(simulation& sim, const hit_def& hit, const actor_record* target,
                             const effect_context& context, once_list once) {
    effect_context about = context; // The `target` of the area's formulas is the cast's.
    about.struck = target == nullptr ? actor_id{} : target->id;
    const std::optional<placement> placed = place_area(sim, *hit.area, target, about);
    if (!placed) {
        return 0;
    }
    trace_area(sim, *hit.area, hit.effects, *placed, context);
    std::span<const struck_once> left_out;
    if (hit.once) {
        left_out = once.caster != nullptr ? sim.actors.list<struck_once>(*once.caster)
                                          : std::span{sim.struck_once}.subspan(once.first);
    }
    return for_each_struck(sim, *hit.area, *placed, context, left_out,
                           [&](actor_record& each, const effect_context& on_each) {
                               if (hit.once && once.caster == nullptr) {
                                   add_in_order(sim.struck_once, once.first, each.id);
                               } else if (hit.once && once.caster->busy()) {
                                   sim.actors.put(*once.caster, struck_once{each.id});
                               }
                               apply_effects(sim, hit.effects, &each, on_each);
                           });
}

WINDUP_API bool land_hit(simulation& sim, const hit_def& hit, actor_record* target,
                         const effect_context& context, once_list once) {
    std::size_t struck = 1;
    if (hit.area) {
        struck = land_area(sim, hit, target, context, once);
        if (struck == 0) {
            trace_empty_area(sim, *hit.area, context);
        }
    } else {
        apply_effects(sim, hit.effects,
                      hit.to == party::source ? sim.actors.find(context.source) : target, context);
    }
    // A cast's own hits have not counted their lists, and only repeats can make too many of those.
    if (may_repeat(hit) && context.depth == 0) {
        spend_work(sim, struck * hit.effects.size(), context);
    }
    return struck != 0;
}

WINDUP_APART inline bool still_reaches(const simulation& sim, const actor_record& caster,
                                       const skill& used, const cast_state& cast) {
    const actor_id aimed = cast.target.actor();
    const actor_record* target = sim.actors.find(aimed);
    if (target == nullptr || target->alive() == (used.target == target_mode::dead_ally) ||
        target->has_tag(built_in_tag::untargetable) ||
        (used.def->misses_unseen && !can_see(sim, caster, *target)) ||
        cast.began < revived_at(sim, *target) ||
        sees_last_life(sim, viewpoint_of(caster), *target)) {
        return false;
    }
    const position from = position_of(sim, caster.id);
    const position to = seen_at(sim, viewpoint_of(caster), aimed);
    const skill_use use{caster, used, aimed};
    return is_within(to, from, reach_of(sim, use), target->radius) &&
           validate_path(sim, evaluate(sim, use, used.def->height), used.def->line_of_sight, from,
                         to) == refusal::none;
}

constexpr bool aims_at_an_actor(target_mode mode) {
    return mode != target_mode::point && mode != target_mode::direction &&
           mode != target_mode::marker;
}

WINDUP_HOT_API bool report_if_missed(simulation& sim, const actor_record& caster, const skill& used,
                                     const hit_def& hit, const cast_state& cast,
                                     const causal_path& path) {
    const actor_id aimed = cast.target.actor();
    const bool needs_target =
        aims_at_an_actor(used.target) && (hit.area ? hit.area->centre.of == area_centre::target ||
                                                         hit.area->centre.of == area_centre::point
                                                   : hit.to == party::target);
    if (needs_target && aimed != caster.id && !(aimed && still_reaches(sim, caster, used, cast))) {
        sim.add_event(event_kind::missed, caster.id, path, aimed);
        return true;
    }
    return false;
}

WINDUP_API void land_all_hits(simulation& sim, const skill& used, actor_record* target,
                              effect_context context) {
    context.path.skill = used.id;
    context.status = {};
    if (target != nullptr && target->id != context.source) {
        context.aimed = target->id;
        context.aims_at_ally = context.as_ally || used.target == target_mode::ally;
    }
    const once_list once{.first = sim.struck_once.size()};
    const std::size_t first_time = sim.hit_times.size();
    if (used.has_own_times) {
        stack_times(sim, used, context);
    }
    cast_progress beats;
    for (beats.start(stacked_times(sim, used, first_time), {}, rate::normal);
         beats.peek().is_hit && spend_work(sim, 1, context.branch(beats.beat_number()));
         beats.advance(stacked_times(sim, used, first_time))) {
        land_hit(sim, used.hits[beats.peek().hit], target, context.branch(beats.beat_number()),
                 once);
    }
    sim.struck_once.resize(once.first);
    sim.hit_times.resize(first_time);
}

} // namespace windup::detail
