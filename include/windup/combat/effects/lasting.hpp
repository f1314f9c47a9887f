#pragma once

// What projectiles, zones, dashes and moves share, and zones and delays themselves.

#include <windup/combat/effects/effects.hpp>
#include <windup/combat/motion/motion.hpp>
#include <windup/combat/state/simulation.hpp>
#include <windup/combat/state/state.hpp>
#include <windup/combat/stats/stats.hpp>
#include <windup/combat/statuses/statuses.hpp>
#include <windup/combat/targeting/targeting.hpp>

#include <memory>
#include <optional>
#include <utility>
#include <variant>

namespace windup::detail {

WINDUP_API void reschedule_lasting(simulation& sim, lasting_effect& timed, instant due) {
    timed.due = due;
    file_timer(sim, {due, phase::lasting}, lasting_table::owner_for(timed));
}

WINDUP_HOT_API void lose_target(simulation& sim, actor_id lost) {
    sim.lasting.take_those_sent_at(lost, [&](lasting_effect& each) {
        if (const auto* flight = std::get_if<launch>(&each.what->what);
            flight != nullptr && flight->homing) {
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

WINDUP_API lasting_effect* add_lasting(simulation& sim, const effect& what, lasting_effect made) {
    if (sim.is_predicting() || !spend_work(sim, lasting_work, made.context)) {
        return nullptr;
    }
    if (!sim.lasting.has_room_for(made.context.root)) {
        report_limit(sim, refusal::too_many_things, made.context.source, made.context);
        return nullptr;
    }
    made.since = sim.now;
    made.context.looks_back = false;
    made.context.touched = {};
    made.context.repeats_us = 0;
    made.context.is_repeated = false;
    made.context.set_off = least(made.context.set_off, sim.now);
    snapshot_source(sim, made.context, {&what, 1});
    lasting_effect& added = sim.lasting.add(what, std::move(made));
    reschedule_lasting(sim, added, added.due);
    return &added;
}

WINDUP_API void end_lasting(simulation& sim, lasting_effect& over) {
    if (is_one_of<launch, zone>(*over.what)) {
        emit_lasting_event(sim, event_kind::vanished, over);
    }
    sim.lasting.end(over);
}

/// Leaves a source with at most that many zones of one effect of the content's.
WINDUP_RARE inline void end_oldest(simulation& sim, const effect& what, actor_id source,
                                   std::int32_t kept) {
    const std::span<lasting_effect> all = sim.lasting.all();
    for (std::size_t i = all.size(); i-- > 0;) {
        if (lasting_effect& each = all[i]; each.what.get() == &what &&
                                           each.context.source == source && !each.must_end &&
                                           kept-- <= 0) {
            each.must_end = true; // It may be giving effects just now, so its timer ends it.
            reschedule_lasting(sim, each, sim.now);
        }
    }
}

WINDUP_API void place_zone(simulation& sim, const effect& what, const zone& action,
                           const actor_record* struck, effect_context context) {
    context.looks_back = false;
    const std::optional<placement> placed = place_area(sim, action.area, struck, context);
    if (!placed) {
        return;
    }
    lasting_effect made{.context = context,
                        .due = sim.now + number_of(sim, action, action.at, context),
                        .from = placed->centre,
                        .heading = placed->heading,
                        .target = placed->middle};
    if (varies(action) || varies(action.area) || action.status || action.grows != 0) {
        made.speed = number_of(sim, action, action.grows, context);
        made.range = placed->size.radius;
        made.has_own_numbers = true;
        made.size = placed->size;
        made.every = number_of(sim, action, action.every, context);
        made.length = number_of(sim, action, action.duration, context);
        made.times = number_of(sim, action, action.times, context);
    }
    if (!action.pulse_effects.empty()) {
        // Those keep the cast's line and its point, wherever the source goes.
        const position source = source_spot(sim, context).value_or(made.from);
        made.heading = made.heading == flat{}
                           ? heading_of(focus_of(sim, source, struck, context).way)
                           : made.heading;
        made.goal =
            locate(sim, area_centre::point, nullptr, context).value_or(located{made.from}).at;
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
inline void pulse_zone(simulation& sim, const lasting_effect& copy, const zone& action) {
    effect_context context = copy.context.branch(copy.count);
    context.here = copy.from;
    const bool is_last = pulses_left(copy, action) == 1;
    const duration every = period_of(copy, action);
    context.is_repeated = !is_last || copy.count != 0;
    context.repeats_in(is_last || action.until_struck ? duration{} : every);
    bool within_budget = !copy.must_end && spend_work(sim, 1, context);
    std::size_t struck = 0;
    if (within_budget) {
        struck = for_each_struck(
            sim, action.area, {copy.from, copy.heading, copy.target, size_of(copy, action)},
            context, {}, [&](actor_record& each, const effect_context& on_each) {
                within_budget = apply_effects(sim, action.effects, &each, on_each);
            });
    }
    if (within_budget && !action.pulse_effects.empty()) {
        context.centre = copy.from;
        context.kept_point = copy.goal;
        context.aimed = direction::between({}, at_height(with_length(copy.heading, 1'000'000), {}));
        context.count = static_cast<std::int32_t>(struck);
        within_budget = apply_effects(sim, action.pulse_effects, nullptr, context);
    }
    within_budget = within_budget && !(action.until_struck && struck != 0);
    lasting_effect& self = *sim.lasting.find(lasting_table::owner_for(copy));
    ++self.count;
    if (!is_last && within_budget && !self.must_end) {
        reschedule_lasting(sim, self, sim.now + every);
    } else {
        end_lasting(sim, self);
    }
}

WINDUP_API area_size size_at(const lasting_effect& placed, const zone& action, instant at) {
    area_size size = size_of(placed, action);
    if (placed.speed != 0) {
        const distance radius = placed.range + covered_in(at - placed.since, placed.speed);
        if (action.area.shape == area_shape::ring) {
            size.inner = most(size.inner + (radius - size.radius), distance{});
        }
        size.radius = radius;
    }
    return size;
}

WINDUP_API void put_off(simulation& sim, const effect& what, const delayed& action,
                        const actor_record* struck, const effect_context& context) {
    lasting_effect made{.context = context,
                        .due = sim.now + number_of(sim, action, action.by, context),
                        .target = struck == nullptr ? actor_id{} : struck->id};
    // Once time has passed it is as shallow as a period, so an effect may give itself again.
    made.context.depth = made.due > sim.now ? 1 : context.depth;
    made.context.provokes = false;
    if (const std::optional<position> spot = source_spot(sim, context)) {
        made.from = *spot;
        made.mover = context.source;
    }
    add_lasting(sim, what, std::move(made));
}

/// A receiver who has left, or has died and come back, is nobody. One who is dead stays so.
inline void give_delayed(simulation& sim, lasting_effect& due, const delayed& action) {
    effect_context context = due.context;
    actor_record* struck = sim.actors.find(due.target);
    const bool is_same_life = struck != nullptr && revived_at(sim, *struck) <= due.since;
    if (struck != nullptr && !is_same_life) {
        context.aimed = context.aimed.actor() == struck->id ? aim{} : context.aimed;
    }
    if (due.mover && sim.actors.find(due.mover) == nullptr && !context.here) {
        context.here = context.centre.value_or(due.from);
    }
    end_lasting(sim, due);
    apply_effects(sim, action.effects, is_same_life ? struck : nullptr, context);
}

WINDUP_APART WINDUP_API bool run_lasting(simulation& sim, actor_id owner) {
    lasting_effect* const found = sim.lasting.find(owner);
    if (found == nullptr || found->due > sim.now) {
        return false;
    }

    const std::shared_ptr<const effect> what = found->what; // It must outlast the entry.
    if (const auto* flight = std::get_if<launch>(&what->what)) {
        fly_projectile(sim, found, *flight);
    } else if (const auto* area = std::get_if<zone>(&what->what)) {
        if (found->speed != 0) {
            found->size = size_at(*found, *area, sim.now);
        }
        area->status ? check_zone(sim, lasting_effect{*found}, *area)
                     : pulse_zone(sim, lasting_effect{*found}, *area);
    } else if (const auto* rush = std::get_if<dash>(&what->what)) {
        finish_dash(sim, lasting_effect{*found}, *rush);
    } else if (const auto* going = std::get_if<force_move>(&what->what)) {
        run_move(sim, owner, *going);
    } else if (const auto* later = std::get_if<delayed>(&what->what)) {
        give_delayed(sim, *found, *later);
    }
    return is_one_of<summon_npc>(*what);
}

} // namespace windup::detail
