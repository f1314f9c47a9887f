#pragma once

#include <windup/combat/effects/effects.hpp>
#include <windup/combat/motion/motion.hpp>
#include <windup/combat/state/game_hooks.hpp>
#include <windup/combat/state/simulation.hpp>
#include <windup/combat/state/state.hpp>
#include <windup/combat/stats/stats.hpp>
#include <windup/combat/statuses/statuses.hpp>
#include <windup/combat/targeting/targeting.hpp>

#include <optional>

namespace windup::detail {

WINDUP_API void end_forced_move(simulation& sim, actor_record& actor) {
    if (sim.actors.get<forced_move>(actor).active()) {
        forced_move& forced = sim.actors.edit<forced_move>(actor);
        forced = {.count = forced.count + (sim.now < forced.until ? 1U : 0U)};

        refresh_motion(sim, actor);
        reschedule_motion(sim, actor);
        note_live_change(sim, actor);
    }
}

WINDUP_API bool start_forced_move(simulation& sim, actor_record& actor, const forced_leg& leg) {
    const flat by = with_length(leg.way, most<std::int64_t>(leg.length.mm(), 0));
    if (by == flat{}) {
        return false;
    }
    if (leg.speed == 0) {
        end_forced_move(sim, actor);
        if (leg.jumps_walls) {
            const position from = position_of(sim, actor.id);
            place_body(sim, actor.id, at_height(kept_in_world(on_ground(from) + by), from.y));
        } else {
            push_body(sim, actor.id, to_offset(by));
        }
        note_jump(sim, actor.id);
        replan_after_jump(sim, actor);
        return true;
    }
    const duration time = time_to_cover(leg.length, leg.speed);
    forced_move& forced = sim.actors.edit<forced_move>(actor);
    forced = {velocity_over(by, time), sim.now + time, forced.count + 1, leg.is_dash};

    refresh_motion(sim, actor);
    reschedule_motion(sim, actor);
    note_live_change(sim, actor);
    return true;
}

WINDUP_API bool refuses_push(simulation& sim, const actor_record& victim,
                             const effect_context& context) {
    if (victim.has_tag(built_in_tag::immovable)) {
        report_immune(sim, victim, context);
    }
    return victim.has_tag(built_in_tag::immovable);
}

WINDUP_API void report_forced_move(simulation& sim, actor_record& actor, actor_id towards,
                                   bool is_dash, const effect_context& context) {
    if (is_dash) {
        sim.add_event(event_kind::dashed, actor.id, context.path, towards);
        break_statuses_on_move(sim, actor);
    } else {
        sim.add_event(event_kind::pushed, actor.id, context);
    }
}

WINDUP_API void push_or_pull(simulation& sim, actor_record& victim, pivot around, distance length,
                             fixed speed, bool inward, const effect_context& context) {
    if (refuses_push(sim, victim, context)) {
        return;
    }
    catch_up(sim, victim.id);
    const bool by_centre = around == pivot::centre && context.centre;
    if (!by_centre && sim.actors.find(context.source) != nullptr) {
        catch_up(sim, context.source);
    }
    const std::optional<position> from = by_centre ? context.centre : source_spot(sim, context);
    if (!from) {
        return;
    }
    const flat away = on_ground(position_of(sim, victim.id)) - on_ground(*from);
    if (inward) {
        const actor_record* source = by_centre ? nullptr : sim.actors.find(context.source);
        length =
            least(length, length_of(away) -
                              (source == nullptr ? distance{} : source->radius + victim.radius));
    }
    if (start_forced_move(sim, victim, {inward ? away * -1 : away, length, speed})) {
        report_forced_move(sim, victim, {}, false, context);
        fire_triggers(sim, victim, trigger_event::moved, context.source, context);
    }
}

/// Whom a dash's effects strike: nobody if a wall has kept it well short of its end, or stands
/// between it and its target.
inline actor_record* reached_by_dash(const simulation& sim, const actor_record& dasher,
                                     position end, actor_record* target) {
    const position at = position_of(sim, dasher.id);
    return target != nullptr && is_within(end, at, distance::from_mm(1'000)) &&
                   is_in_the_open(sim, at, target->id)
               ? target
               : nullptr;
}

WINDUP_API void start_dash(simulation& sim, const effect& what, const dash& action,
                           actor_record* struck, const effect_context& context) {
    actor_record* dasher = sim.actors.find(context.source);
    if (dasher == nullptr || !dasher->alive() || dasher->immobile) {
        return;
    }
    catch_up(sim, dasher->id);
    const position from = position_of(sim, dasher->id);
    const focus goal = focus_of(sim, from, struck, context);
    const fixed speed = number_of(sim, action, action.speed, context);
    distance length = number_of(sim, action, action.distance, context);
    if (goal.at && !action.away) {
        const distance edges =
            goal.actor == nullptr ? distance{} : goal.actor->radius + dasher->radius;
        length = least(length, length_of(on_ground(*goal.at) - on_ground(from)) - edges);
    }
    turn_to(*dasher, goal.way);
    const position end = at_height(
        kept_in_world(on_ground(from) + with_length(goal.way, most(length, distance{}).mm() *
                                                                  (action.away ? -1 : 1))),
        from.y);
    const bool moves = start_forced_move(
        sim, *dasher, {action.away ? goal.way * -1 : goal.way, length, speed, true});
    if (moves) {
        report_forced_move(sim, *dasher, goal.actor == nullptr ? actor_id{} : goal.actor->id, true,
                           context);
    }
    const std::uint32_t count = sim.actors.get<forced_move>(*dasher).count;
    const instant arrives = sim.actors.get<forced_move>(*dasher).until;
    if (moves) {
        fire_triggers(sim, *dasher, trigger_event::moved, dasher->id, context);
    }
    if (action.effects.empty()) {
        return;
    }
    if (!moves || speed == 0) {
        effect_context arrived = context;
        arrived.here = position_of(sim, dasher->id);
        apply_effects(sim, action.effects, reached_by_dash(sim, *dasher, end, struck), arrived);
        return;
    }

    add_lasting(sim, what,
                {.context = context,
                 .due = arrives,
                 .target = struck == nullptr ? actor_id{} : struck->id,
                 .goal = end,
                 .count = count});
}

WINDUP_API void finish_dash(simulation& sim, const lasting_effect& copy, const dash& action) {
    end_lasting(sim, *sim.lasting.find(lasting_table::owner_for(copy)));
    const actor_record* dasher = sim.actors.find(copy.context.source);
    if (dasher != nullptr && dasher->alive() &&
        sim.actors.get<forced_move>(*dasher).count == copy.count) {
        actor_record* target = sim.actors.find(copy.target);
        const bool is_same_life = target != nullptr && revived_at(sim, *target) <= copy.since;
        effect_context arrived = copy.context;
        arrived.here = body_of(sim, dasher->id).at;
        apply_effects(sim, action.effects,
                      is_same_life ? reached_by_dash(sim, *dasher, copy.goal, target) : nullptr,
                      arrived);
    }
}

} // namespace windup::detail
