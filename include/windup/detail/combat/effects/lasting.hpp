#pragma once

// What projectiles, zones, dashes and moves share, and zones and delays themselves.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/core/shared.hpp>

#include <optional>
#include <utility>
#include <variant>

namespace windup::detail {

WINDUP_API void reschedule_lasting(simulation& sim, lasting_effect& timed, instant due) {
    timed.due = due;
    file_timer(sim, {due, phase::lasting}, lasting_table::owner_for(timed));
}

WINDUP_HOT_API void lose_target(simulation& sim, actor_id lost) {
    sim.lasting.take_those_sent_at(lost, [&](projectile& each) {
        if (std::get_if<launch>(&each.what->what)->homing) {
            each.must_end = true;
            reschedule_lasting(sim, each, sim.now);
        }
    });
}

WINDUP_API void emit_lasting_event(simulation& sim, event_kind kind, const lasting_effect& about) {
    event& made = sim.add_event(kind, about.context.source, about.context.path, about.target);
    made.amount = static_cast<std::int32_t>(about.number & INT32_MAX);
    made.status = about.context.status;
}

WINDUP_API lasting_effect* add_lasting(simulation& sim, const effect& what, any_lasting any) {
    lasting_effect& made = shared_part(any);
    if (sim.is_predicting() || !spend_work(sim, lasting_work, made.context)) {
        return nullptr;
    }
    if (!sim.lasting.has_room_for(made.context.root)) {
        report_limit(sim, refusal::too_many_things, made.context.source, made.context);
        return nullptr;
    }
    if (const actor_record* source = sim.actors.find(made.context.source);
        source != nullptr && source->has<npc_state>()) {
        sim.actors.edit<npc_state>(*source).has_left_things = true;
    }
    made.since = sim.now;
    made.context.looks_back = false;
    made.context.touched = made.context.receiver = {};
    made.context.repeats_us = 0;
    made.context.is_repeated = false;
    made.context.set_off = least(made.context.set_off, sim.now);
    snapshot_source(sim, made.context, {&what, 1});
    lasting_effect& added = sim.lasting.add(what, std::move(any));
    reschedule_lasting(sim, added, added.due);
    return &added;
}

WINDUP_API void end_lasting(simulation& sim, lasting_effect& over) {
    if (is_one_of<launch, zone>(*over.what)) {
        emit_lasting_event(sim, event_kind::vanished, over);
    }
    sim.lanes.withdraw(over.lane);
    sim.lasting.end(over);
}

WINDUP_API actor_record* target_in_same_life(simulation& sim, const lasting_effect& each) {
    actor_record* target = sim.actors.find(each.target);
    return target != nullptr && revived_at(sim, *target) <= each.since ? target : nullptr;
}

/// Leaves a source with at most that many zones of one effect of the content's.
WINDUP_RARE inline void end_oldest(simulation& sim, const effect& what, actor_id source,
                                   std::int32_t kept) {
    const std::span<any_lasting> all = sim.lasting.all();
    for (std::size_t i = all.size(); i-- > 0;) {
        if (lasting_effect& each = shared_part(all[i]); each.what.get() == &what &&
                                                        each.context.source == source &&
                                                        !each.must_end && kept-- <= 0) {
            each.must_end = true; // It may be giving effects just now, so its timer ends it.
            reschedule_lasting(sim, each, sim.now);
        }
    }
}

/// Whether a zone keeps the numbers that it was placed with, whatever a reload makes of them.
inline bool has_own_numbers(const zone& action) {
    const area_def& area = action.area;
    return action.status || action.grows.at(1) != 0 ||
           (area.radius && is_evaluated(*area.radius)) ||
           is_any_evaluated(action.at, action.every, action.times, action.grows, action.duration,
                            area.inner, area.angle, area.length, area.width, area.height,
                            area.centre.ahead, area.centre.aside);
}

WINDUP_API void place_zone(simulation& sim, const effect& what, const zone& action,
                           const actor_record* struck, effect_context context) {
    context.looks_back = false;
    const std::optional<placement> placed = place_area(sim, action.area, struck, context);
    if (!placed) {
        return;
    }
    placed_zone made{{.context = context,
                      .due = sim.now + evaluate(sim, action.at, context),
                      .target = placed->middle},
                     placed->centre,
                     placed->heading};
    if (has_own_numbers(action)) {
        made.grows = evaluate(sim, action.grows, context);
        made.first_radius = placed->size.radius;
        made.has_own_numbers = true;
        made.size = placed->size;
        made.every = evaluate(sim, action.every, context);
        made.length = evaluate(sim, action.duration, context);
        made.pulses = evaluate(sim, action.times, context);
    }
    if (!action.pulse_effects.empty()) {
        // Those keep the cast's line and its point, wherever the source goes.
        const position source = source_spot(sim, context).value_or(made.centre);
        made.heading = made.heading == flat{}
                           ? heading_of(focus_of(sim, source, struck, context).way)
                           : made.heading;
        made.point =
            locate(sim, area_centre::point, nullptr, context).value_or(located{made.centre}).at;
    }
    if (action.most && !sim.is_predicting()) {
        end_oldest(sim, what, context.source,
                   most(evaluate_count(sim, *action.most, context), 1) - 1);
    }
    if (const lasting_effect* added = add_lasting(sim, what, std::move(made))) {
        emit_lasting_event(sim, event_kind::zone_placed, *added);
    }
}

/// `copy` is the zone as it was, since its effects may move the table. A zone whose budget has run
/// out ends.
inline void pulse_zone(simulation& sim, const placed_zone& copy, const zone& action) {
    effect_context context = copy.context.branch(copy.pulses_done);
    context.here = copy.centre;
    const bool is_last = pulses_left(copy, action) == 1;
    const duration every = period_of(copy, action);
    context.is_repeated = !is_last || copy.pulses_done != 0;
    context.repeats_in(is_last || action.until_struck ? duration{} : every);
    bool within_budget = !copy.must_end && spend_work(sim, 1, context);
    std::size_t struck = 0;
    if (within_budget) {
        const placement placed{copy.centre, copy.heading, copy.target, size_of(copy, action)};
        trace_area(sim, action.area, action.effects, placed, context);
        struck = for_each_struck(sim, action.area, placed, context, {},
                                 [&](actor_record& each, const effect_context& on_each) {
                                     within_budget =
                                         apply_effects(sim, action.effects, &each, on_each);
                                 });
    }
    if (within_budget && !action.pulse_effects.empty()) {
        context.centre = copy.centre;
        context.kept_point = copy.point;
        context.aimed = direction::between({}, at_height(with_length(copy.heading, 1'000'000), {}));
        context.count = static_cast<std::int32_t>(struck);
        within_budget = apply_effects(sim, action.pulse_effects, nullptr, context);
    }
    within_budget = within_budget && !(action.until_struck && struck != 0);
    placed_zone& self = *sim.lasting.find<placed_zone>(lasting_table::owner_for(copy));
    ++self.pulses_done;
    if (!is_last && within_budget && !self.must_end) {
        reschedule_lasting(sim, self, sim.now + every);
    } else {
        end_lasting(sim, self);
    }
}

WINDUP_API area_size size_at(const placed_zone& placed, const zone& action, instant at) {
    area_size size = size_of(placed, action);
    if (placed.grows != 0) {
        const distance radius = placed.first_radius + covered_in(at - placed.since, placed.grows);
        if (action.area.shape == area_shape::ring) {
            size.inner = most(size.inner + (radius - size.radius), distance{});
        }
        size.radius = radius;
    }
    return size;
}

inline void run_zone(simulation& sim, placed_zone& placed, const zone& action) {
    if (placed.grows != 0) {
        placed.size = size_at(placed, action, sim.now);
    }
    if (action.status) {
        check_zone(sim, placed_zone{placed}, action);
    } else {
        pulse_zone(sim, placed_zone{placed}, action);
    }
}

WINDUP_API void defer(simulation& sim, const effect& what, const delayed& action,
                      const actor_record* struck, const effect_context& context) {
    pending_delay made{{.context = context,
                        .due = sim.now + evaluate(sim, action.by, context),
                        .target = struck == nullptr ? actor_id{} : struck->id}};
    // Once time has passed it is as shallow as a period, so an effect may give itself again.
    made.context.depth = made.due > sim.now ? 1 : context.depth;
    made.context.provokes = false;
    if (const std::optional<position> spot = source_spot(sim, context)) {
        made.source_spot = *spot;
        made.source = context.source;
    }
    add_lasting(sim, what, std::move(made));
}

/// A receiver who has left, or has died and come back, is nobody. One who is dead stays so.
inline void give_delayed(simulation& sim, pending_delay& due, const delayed& action) {
    effect_context context = due.context;
    actor_record* struck = target_in_same_life(sim, due);
    if (struck == nullptr && sim.actors.find(due.target) != nullptr &&
        context.aimed.actor() == due.target) {
        context.aimed = {};
    }
    if (due.source && sim.actors.find(due.source) == nullptr && !context.here) {
        context.here = context.centre.value_or(due.source_spot);
    }
    end_lasting(sim, due);
    apply_effects(sim, action.effects, struck, context);
}

WINDUP_APART WINDUP_API bool run_lasting(simulation& sim, actor_id owner) {
    lasting_effect* const found = sim.lasting.find(owner);
    if (found == nullptr || found->due > sim.now) {
        return false;
    }

    const shared<const effect> what = found->what; // It must outlast the entry.
    if (const auto* flight = std::get_if<launch>(&what->what)) {
        fly_projectile(sim, static_cast<projectile*>(found), *flight);
    } else if (const auto* area = std::get_if<zone>(&what->what)) {
        run_zone(sim, static_cast<placed_zone&>(*found), *area);
    } else if (const auto* later = std::get_if<delayed>(&what->what)) {
        give_delayed(sim, static_cast<pending_delay&>(*found), *later);
    } else if (const auto* carries = std::get_if<carry>(&what->what)) {
        run_ride(sim, static_cast<ride&>(*found), *carries);
    } else if (is_one_of<dash, force_move>(*what)) {
        run_move(sim, owner, *what);
    }
    return is_one_of<summon_npc>(*what);
}

} // namespace windup::detail
