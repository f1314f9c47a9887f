#pragma once

// Takes the image of a world, and fills a world from one.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/save/envelope.hpp>
#include <windup/detail/save/world_image.hpp>

namespace windup::detail {

WINDUP_API world_image partial_image_of(const world_state& sim) {
    world_image image{{},
                      sim.now,
                      sim.lateness,
                      sim.seed,
                      sim.stray_commands,
                      sim.actors.spawned(),
                      sim.lasting.last_number()};
    for (const actor_record& actor : sim.actors.records()) {
        image.occupied.push_back(actor.id ? 1 : 0);
        if (actor.id) {
            image.actors.push_back({sim.actors.copy_of(actor), body_of(sim, actor.id)});
        }
    }
    for (const any_lasting& any : sim.lasting.all()) {
        const lasting_effect& each = shared_part(any);
        if (each.what) {
            const std::span<const actor_id> reached = sim.lasting.lists[each.reached];
            const std::span<const actor_id> ahead = sim.lasting.ahead_of(any);
            image.lasting.push_back(
                {record_of(any),
                 each.what->identity,
                 each.what->identity == 0 ? std::optional{*each.what} : std::nullopt,
                 {reached.begin(), reached.end()},
                 {ahead.begin(), ahead.end()}});
        }
    }
    for (const packed_command& queued : sim.commands.prompt) {
        image.prompt.push_back({sim.now, queued});
    }
    image.future = future_commands(sim.commands);
    for (const event& pending : sim.events) {
        image.events.push_back(event_image::of(pending));
    }
    image.has_chosen_zero = sim.is_seeded && sim.seed == 0;
    image.sources = sim.sources;
    image.npcs = sim.npcs.rules;
    image.counted_until = sim.this_second.until;
    sim.this_second.all().for_each([&](tally::entry each) { image.counts.push_back(each); });
    sort_range(image.counts.data(), image.counts.data() + image.counts.size(),
               [](tally::entry a, tally::entry b) { return a.id < b.id; });
    return image;
}

WINDUP_API world_image image_of(const world_state& sim) {
    world_image image = partial_image_of(sim);
    image.outline = outline_of(sim.content);
    tally kinds;
    for (const actor_record& actor : sim.actors.records()) {
        if (const npc_id kind = sim.npc_of(actor)) {
            kinds.add(kind.value, 1);
        }
    }
    std::erase_if(image.outline.npcs,
                  [&](const npc_def& each) { return kinds.count_of(each.id.value) == 0; });
    image.history = sim.history;
    return image;
}

/// Null if the content lacks its effect.
inline shared<const effect> effect_of(simulation& sim, lasting_image& image) {
    if (const effect* same = sim.tables().find_lasting(image.identity)) {
        return shared<const effect>::borrow(same);
    }
    const bool is_valid =
        image.own && can_last(*image.own) && validate_effect(sim.tables(), sim.faults, *image.own);
    return is_valid ? shared<const effect>::make(std::move(*image.own)) : shared<const effect>{};
}

/// Format 1 kept no speed. All that is known is where it last woke, which the same speed would
/// agree with.
inline void infer_speed(projectile& flying, instant now, bool is_foreign) {
    const launch& action = *std::get_if<launch>(&flying.what->what);
    flying.speed = action.speed.at(1);
    if (is_foreign) {
        const bool is_faster =
            flown_by(flying, action, most(now - look_ahead, flying.since)) > flying.flown;
        set_out_again(flying,
                      is_faster ? flying.flown : most(flown_by(flying, action, now), flying.flown),
                      now);
        flying.due = now;
    }
}

inline void restore_lasting(simulation& sim, world_image& image, bool is_foreign, loss_log& log) {
    game_vector<any_lasting> lasting;
    for (lasting_image& each : image.lasting) {
        shared<const effect> what = effect_of(sim, each);
        if (!what) {
            report_lost(each.state.number, log);
            continue;
        }
        if (is_one_of<dash>(*what)) {
            each.state.mover = each.state.context.source; // Releases up to 0.2 left it out.
        }
        any_lasting& made = lasting.emplace_back(from_record(each.state, *what));
        shared_part(made).what = std::move(what);
        sim.lasting.lists.assign(shared_part(made).reached, each.reached);
        if (auto* flying = std::get_if<projectile>(&made)) {
            sim.lasting.lists.assign(flying->ahead, each.ahead);
            if (flying->speed == 0) {
                infer_speed(*flying, sim.now, is_foreign);
            }
        }
    }
    sim.lasting.resume(std::move(lasting), image.last_lasting);
    sim.lasting.for_each([&](lasting_effect& each) {
        reschedule_lasting(sim, each, each.due);
        watch_lane(sim, each);
    });
}

/// Fills a new world from a sound image.
inline load_report restore_world(world_state& sim, world_image& image) {
    const bool foreign = image.outline.hash != sim.content.hash();
    loss_log log{"save"};
    sim.stray_commands = image.stray_commands;
    sim.npcs.rules = std::move(image.npcs);
    sim.npcs.thought_at = sim.now;
    sim.npcs.thinker = actor_id{UINT64_MAX};
    sim.sources = std::move(image.sources);
    renumber(sim.sources, image.outline, sim.tables());
    sim.this_second.until = image.counted_until;
    for (const tally::entry& each : image.counts) {
        sim.this_second.restore(each);
    }
    sim.history = std::move(image.history);
    if (sim.history.depth != 0 && sim.history.due <= sim.now) {
        sim.history.due = sim.now + sim.history.every; // Release 0.2 kept one for each step.
    }
    sim.actors.resume(image.occupied.size(), image.spawned);
    sim.spawned_at_load = image.spawned;
    reset_clock(sim);
    for (const event_image& pending : image.events) {
        sim.events.add(pending.whole());
    }
    for (actor_image& each : image.actors) {
        // Even the same content is numbered differently by a release with more built-in attributes.
        if (foreign) {
            fit_to_content(each.actor, image.outline, sim.tables(), sim.now);
        } else {
            renumber(each.actor, image.outline, sim.tables());
        }
    }
    for (const actor_image& each : image.actors) {
        add_body(sim, each.id(), restore_record(sim, each));
    }
    register_restored(sim, image.actors);
    restore_lasting(sim, image, foreign, log);
    if (foreign) {
        report_removals(image.outline, sim.tables(), log);
        sim.lasting.for_each<projectile>([&](projectile& each) { fit_flight(sim, each); });
        for (const actor_image& each : image.actors) {
            finish_reload(sim, sim.actors[each.id()], image.outline.npcs);
            refit_cooldowns(sim, sim.actors[each.id()], image.outline);
        }
        report_ended_statuses(sim, image.events.size(), log);
    }
    for (const actor_image& each : image.actors) {
        report_set_aside(sim, sim.actors[each.id()], log);
    }
    for (const future_command& queued : image.prompt) {
        sim.commands.prompt.add(queued.what);
    }
    for (const future_command& queued : image.future) {
        sim.commands.future.add(queued.at, queued.what);
    }
    return log.take();
}

/// Leaves a world with nobody in it, and only its content, terrain, space, rules and paths.
inline void empty_world(world_state& sim) {
    for (const actor_record& actor : sim.actors.records()) {
        if (actor.id) {
            remove_body(sim, actor.id);
        }
    }
    world_state fresh{sim.content};
    fresh.grid = actor_grid{sim.grid.terrain()};
    fresh.own_space = sim.own_space;
    fresh.own_rules = sim.own_rules;
    fresh.whole = sim.whole;
    fresh.npcs.find_path = sim.npcs.find_path;
    fresh.keeps_breakdowns = sim.keeps_breakdowns;
    fresh.why = {sim.why.is_on, sim.why.has_everyone, sim.why.actors};
    sim = std::move(fresh);
}

WINDUP_API result<load_report> load_image(world_image& image, world_state& into) {
    if (!is_sound_under(image.outline, image, image.now) ||
        (image.outline.hash == into.content.hash() &&
         !has_same_names(image.outline, into.tables()))) {
        return bad_save("is corrupt: its parts do not agree");
    }
    empty_world(into);
    into.now = image.now;
    into.lateness = least(image.lateness, limits::lateness);
    into.seed = image.seed;
    into.is_seeded = image.seed != 0 || image.has_chosen_zero;
    return restore_world(into, image);
}

} // namespace windup::detail
