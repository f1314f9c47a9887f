#pragma once

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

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
        if (!leg.is_shove) {
            ++actor.jumps;
        }
        note_jump(sim, actor);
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

WINDUP_API bool may_be_moved(simulation& sim, const actor_record& mover, bool is_dash,
                             const effect_context& context) {
    if (is_dash) {
        return mover.alive() && !mover.immobile;
    }
    if (mover.has_tag(built_in_tag::immovable)) {
        report_immune(sim, mover, context);
    }
    return !mover.has_tag(built_in_tag::immovable);
}

WINDUP_API bool set_off(simulation& sim, actor_record& mover, const forced_leg& leg,
                        actor_id towards, const effect_context& context) {
    if (!start_forced_move(sim, mover, leg)) {
        return false;
    }
    if (leg.faces != flat{}) {
        turn_to(mover, leg.faces);
    }
    report_set_off(sim, mover, leg.is_dash, towards, context);
    return true;
}

WINDUP_API void report_set_off(simulation& sim, const actor_record& mover, bool is_dash,
                               actor_id towards, const effect_context& context) {
    if (is_dash) {
        sim.add_event(event_kind::dashed, mover.id, context.path, towards);
        break_statuses_on_move(sim, mover);
    } else {
        sim.add_event(event_kind::pushed, mover.id, context);
    }
}

WINDUP_API bool is_reached(const simulation& sim, const actor_record& mover, position end,
                           const actor_record& target, position theirs) {
    return is_within(theirs, end, arrival_reach + mover.radius, target.radius) &&
           has_line_of_sight(sim, end, target.id);
}

} // namespace windup::detail
