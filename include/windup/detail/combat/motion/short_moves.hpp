#pragma once

// `push`, `pull` and `dash`, which differ from a `move` in how they choose their one leg.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

/// A push, or with `inward` a pull.
inline void move_about(simulation& sim, actor_record& mover, pivot around, forced_leg leg,
                       bool inward, const effect_context& context) {
    if (!may_be_moved(sim, mover, false, context)) {
        return;
    }
    catch_up(sim, mover.id);
    const bool by_centre = around == pivot::centre && context.centre;
    const actor_record* source = by_centre ? nullptr : sim.actors.find(context.source);
    if (source != nullptr) {
        catch_up(sim, source->id);
    }
    const std::optional<position> from = by_centre ? context.centre : source_spot(sim, context);
    if (!from) {
        return;
    }
    leg.way = on_ground(position_of(sim, mover.id)) - on_ground(*from);
    leg.is_shove = true;
    if (inward) {
        leg.length = least(leg.length, gap_along(leg.way, mover, source));
        leg.way = leg.way * -1;
    }
    if (set_off(sim, mover, leg, {}, context)) {
        fire_triggers(sim, mover, trigger_event::moved, context.source, context);
    }
}

WINDUP_API void start_move(simulation& sim, const push& action, actor_record& mover,
                           const effect_context& context) {
    move_about(sim, mover, action.from,
               {{}, evaluate(sim, action.distance, context), evaluate(sim, action.speed, context)},
               false, context);
}

WINDUP_API void start_move(simulation& sim, const pull& action, actor_record& mover,
                           const effect_context& context) {
    move_about(sim, mover, action.towards,
               {{}, evaluate(sim, action.distance, context), evaluate(sim, action.speed, context)},
               true, context);
}

/// They reach nobody if a wall has kept the dasher well short of `planned`. A dash `away` is meant
/// to strike from afar.
inline void give_dash_effects(simulation& sim, const dash& action, const actor_record& dasher,
                              position from, position planned, actor_record* target,
                              effect_context context) {
    const position end = *(context.here = position_of(sim, dasher.id));
    context.travelled = length_of(on_ground(end) - on_ground(from));
    const bool reaches =
        target != nullptr && is_within(planned, end, arrival_reach) &&
        has_line_of_sight(sim, end, target->id) &&
        (action.away || is_reached(sim, dasher, end, *target, position_of(sim, target->id)));
    apply_effects(sim, action.effects, reaches ? target : nullptr, context);
}

WINDUP_API void start_move(simulation& sim, const effect& what, const dash& action,
                           actor_record* struck, const effect_context& context) {
    actor_record* dasher = sim.actors.find(context.source);
    if (dasher == nullptr || !may_be_moved(sim, *dasher, true, context)) {
        return;
    }
    catch_up(sim, dasher->id);
    const position from = position_of(sim, dasher->id);
    const focus goal = focus_of(sim, from, struck, context);
    forced_leg leg{action.away ? goal.way * -1 : goal.way, evaluate(sim, action.distance, context),
                   evaluate(sim, action.speed, context), true};
    if (goal.at && !action.away) {
        leg.length = least(leg.length,
                           gap_along(on_ground(*goal.at) - on_ground(from), *dasher, goal.actor));
    }
    turn_to(*dasher, goal.way);
    const position planned = at_height(
        kept_in_world(on_ground(from) + with_length(leg.way, most(leg.length, distance{}).mm())),
        from.y);
    const bool moves =
        set_off(sim, *dasher, leg, goal.actor == nullptr ? actor_id{} : goal.actor->id, context);
    const forced_move started = sim.actors.get<forced_move>(*dasher);
    if (moves) {
        fire_triggers(sim, *dasher, trigger_event::moved, dasher->id, context);
    }
    if (action.effects.empty()) {
        return;
    }
    if (!moves || leg.speed == 0) {
        give_dash_effects(sim, action, *dasher, from, planned, struck, context);
        return;
    }
    move_under_way going{{.context = context,
                          .due = started.until,
                          .target = struck == nullptr ? actor_id{} : struck->id},
                         {from}};
    going.mover = dasher->id;
    going.count = started.count;
    going.spot = planned;
    add_lasting(sim, what, going);
}

WINDUP_API void finish_dash(simulation& sim, const move_under_way& over, const dash& action) {
    give_dash_effects(sim, action, sim.actors[over.mover], over.from, over.spot,
                      target_in_same_life(sim, over), over.context);
}

} // namespace windup::detail
