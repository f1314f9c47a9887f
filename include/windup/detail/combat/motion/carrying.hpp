#pragma once

// The `carry` effect. The mover takes its carrier's velocity, and hears of each change to it.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>

namespace windup::detail {

/// The forced move is renewed, so that a mover who is taken to another world is soon free.
inline constexpr duration ride_renewal = duration::from_us(1'000'000);

/// Gives the mover its carrier's velocity.
inline void keep_pace(simulation& sim, actor_record& mover, const actor_record& carrier,
                      instant ends) {
    const velocity moving = velocity_of(sim, carrier);
    forced_move& forced = sim.actors.edit<forced_move>(mover);
    forced.moving = moving;
    forced.until = least(ends, sim.now + ride_renewal * 2);
    refresh_motion(sim, mover);
    reschedule_motion(sim, mover);
}

/// Whether the one is carried by the other, through any number of others.
inline bool rides_on(const simulation& sim, const actor_record& rider, actor_id carrier) {
    const actor_record* next = &rider;
    for (std::size_t links = 0; next != nullptr && next->id != carrier && links < sim.actors.size();
         ++links) {
        next = sim.actors.find(sim.actors.get<forced_move>(*next).carrier);
    }
    return next != nullptr;
}

/// Null if it is over, or was left behind in another world.
inline ride* ride_of(simulation& sim, const actor_record& carrier, passenger listed) {
    ride* going = sim.lasting.find<ride>(listed.ride);
    return going != nullptr && going->target == carrier.id ? going : nullptr;
}

inline void forget_old_rides(simulation& sim, const actor_record& carrier) {
    sim.actors.erase_if<passenger>(
        carrier, [&](passenger each) { return ride_of(sim, carrier, each) == nullptr; });
}

WINDUP_API void start_carry(simulation& sim, const effect& what, const carry& action,
                            actor_record& mover, const effect_context& context) {
    actor_record* carrier = sim.actors.find(id_of(sim, action.by, context));
    const bool is_dash = mover.id == context.source;
    if (carrier == nullptr || carrier == &mover || !carrier->alive()) {
        effect_context about = context;
        trace_effect(sim, {what, &mover, {}, about}, "nobody else is there to carry its receiver");
        return;
    }
    if (!may_be_moved(sim, mover, is_dash, context)) {
        return;
    }
    catch_up(sim, mover.id);
    catch_up(sim, carrier->id);
    const ride going{{.context = context, .due = sim.now, .target = carrier->id},
                     mover.id,
                     sim.actors.get<forced_move>(mover).count + 1,
                     position_of(sim, carrier->id),
                     position_of(sim, mover.id),
                     evaluate(sim, action.duration, context).value_or(limits::longest_time)};
    const lasting_effect* added = add_lasting(sim, what, going);
    if (added == nullptr) {
        return;
    }
    if (rides_on(sim, *carrier, mover.id)) {
        end_forced_move(sim, *carrier); // Or each would follow the other.
    }
    forget_old_rides(sim, *carrier);
    sim.actors.put(*carrier, passenger{lasting_table::owner_for(*added)});
    sim.actors.edit<forced_move>(mover) = {
        .count = going.count, .is_dash = is_dash, .carrier = carrier->id};
    keep_pace(sim, mover, *carrier, sim.now + going.length);
    note_live_change(sim, mover);
    report_set_off(sim, mover, is_dash, carrier->id, context);
    fire_triggers(sim, mover, trigger_event::moved, context.source, context);
}

WINDUP_API void wake_rides_on(simulation& sim, const actor_record& carrier) {
    for (const passenger each : sim.actors.list<passenger>(carrier)) {
        if (ride* going = ride_of(sim, carrier, each); going != nullptr && going->due != sim.now) {
            reschedule_lasting(sim, *going, sim.now);
        }
    }
}

/// Puts the mover back at its offset, after its carrier has jumped or a wall has held either up.
inline void close_gap(simulation& sim, const ride& going, actor_record& mover, position carrier) {
    constexpr distance slack = distance::from_mm(10);
    constexpr distance jump = distance::from_mm(1'000);
    const position at = position_of(sim, mover.id);
    const position wanted =
        at_height(kept_in_world(on_ground(carrier) + on_ground(going.mover_spot) -
                                on_ground(going.carrier_spot)),
                  at.y);
    const position reached =
        short_of_walls(sim, at_height(on_ground(carrier), at.y), wanted, mover.radius);
    const position goal = !may_obstruct(sim) || is_free_spot(sim, reached, mover.radius)
                              ? reached
                              : at_height(on_ground(carrier), at.y);
    if (!is_within(at, goal, slack)) {
        place_body(sim, mover.id, goal);
        mover.jumps = static_cast<std::uint8_t>(mover.jumps + (is_within(at, goal, jump) ? 0 : 1));
        note_jump(sim, mover);
    }
}

WINDUP_API void run_ride(simulation& sim, ride& going, const carry& action) {
    actor_record* mover = sim.actors.find(going.mover);
    const actor_record* carrier = target_in_same_life(sim, going);
    const instant ends = going.since + going.length;
    const bool is_cut_short = mover == nullptr || !mover->alive() ||
                              sim.actors.get<forced_move>(*mover).count != going.count;
    if (!is_cut_short && carrier != nullptr && carrier->alive()) {
        catch_up(sim, mover->id);
        catch_up(sim, carrier->id);
        close_gap(sim, going, *mover, position_of(sim, carrier->id));
        going.context.travelled =
            length_of(ground_of(sim, mover->id) - on_ground(going.mover_spot));
        if (sim.now < ends && spend_work(sim, 1, going.context) &&
            (!action.as_long_as || evaluate(sim, *action.as_long_as, going.context) != 0)) {
            reschedule_lasting(
                sim, going,
                least(ends, sim.now + (may_obstruct(sim) || action.as_long_as ? look_ahead
                                                                              : ride_renewal)));
            keep_pace(sim, *mover, *carrier, ends);
            return;
        }
    }
    const ride over = going;
    end_lasting(sim, going);
    if (carrier != nullptr) {
        forget_old_rides(sim, *carrier);
    }
    if (!is_cut_short) {
        effect_context context = over.context;
        context.here = context.centre = position_of(sim, mover->id);
        context.travelled = length_of(on_ground(*context.here) - on_ground(over.mover_spot));
        end_forced_move(sim, *mover);
        apply_effects(sim, action.effects, mover, context);
    }
}

} // namespace windup::detail
