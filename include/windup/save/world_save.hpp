#pragma once

#include <windup/npc/director.hpp>

#include <windup/save/migration.hpp>
#include <windup/sim/world_access.hpp>

namespace windup {
namespace detail {

/// With no outline and no history.
inline world_image partial_image_of(const world_state& sim) {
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
    for (const lasting_effect& each : sim.lasting.all()) {
        if (each.what) {
            const std::span<const actor_id> pierced = sim.lasting.pierced[each.pierced];
            const std::span<const actor_id> ahead = sim.lasting.pierced[each.ahead];
            image.lasting.push_back(
                {each,
                 each.what->identity,
                 each.what->identity == 0 ? std::optional{*each.what} : std::nullopt,
                 {pierced.begin(), pierced.end()},
                 {ahead.begin(), ahead.end()}});
        }
    }
    for (const packed_command& queued : sim.commands.prompt) {
        image.prompt.push_back({sim.now, queued});
    }
    image.future = future_commands(sim.commands);
    image.events.assign(sim.events.begin(), sim.events.end());
    image.has_chosen_zero = sim.is_seeded && sim.seed == 0;
    image.sources = sim.sources;
    image.jumps = sim.jumps;
    image.counted_until = sim.this_second.until;
    sim.this_second.all().for_each([&](tally::entry each) { image.counts.push_back(each); });
    sort_range(image.counts.data(), image.counts.data() + image.counts.size(),
               [](tally::entry a, tally::entry b) { return a.id < b.id; });
    return image;
}

inline world_image image_of(const world_state& sim) {
    world_image image = partial_image_of(sim);
    image.outline = outline_of(sim.content);
    tally kinds;
    for (const actor_record& actor : sim.actors.records()) {
        if (const npc_id kind = npc_of(sim, actor)) {
            kinds.add(kind.value, 1);
        }
    }
    std::erase_if(image.outline.npcs,
                  [&](const npc_def& each) { return kinds.count_of(each.id.value) == 0; });
    image.history = sim.history;
    return image;
}

inline void restore_lasting(simulation& sim, world_image& image, loss_log& log) {
    game_vector<lasting_effect> lasting;
    for (lasting_image& each : image.lasting) {
        if (const effect* same = sim.tables().find_lasting(each.identity)) {
            each.state.what = lasting_table::borrowed(*same);
        } else if (each.own && can_last(*each.own) &&
                   validate_effect(sim.tables(), sim.faults, *each.own)) {
            each.state.what = std::make_shared<const effect>(std::move(*each.own));
        } else {
            report_lost(each.state, log);
            continue;
        }
        // An image that was taken from a world, and not read, still has that one's handles.
        each.state.pierced = each.state.ahead = {};
        sim.lasting.pierced.assign(each.state.pierced, each.pierced);
        sim.lasting.pierced.assign(each.state.ahead, each.ahead);
        lasting.push_back(std::move(each.state));
    }
    sim.lasting.resume(std::move(lasting), image.last_lasting);
    for (lasting_effect& each : sim.lasting.all()) {
        reschedule_lasting(sim, each, each.due);
    }
}

/// Fills a new world from a sound image.
inline load_report restore_world(world_state& sim, world_image& image) {
    const bool foreign = image.outline.hash != sim.content.hash();
    loss_log log{"save"};
    sim.stray_commands = image.stray_commands;
    sim.sources = std::move(image.sources);
    renumber(sim.sources, image.outline, sim.tables());
    sim.jumps = std::move(image.jumps);
    sim.this_second.until = image.counted_until;
    for (const tally::entry& each : image.counts) {
        sim.this_second.restore(each);
    }
    sim.history = std::move(image.history);
    sim.actors.resume(image.occupied.size(), image.spawned);
    reset_clock(sim);
    for (const event& pending : image.events) {
        sim.events.add(pending);
    }
    for (actor_image& each : image.actors) {
        // Even the same content is numbered differently by a release with more built-in attributes.
        foreign ? fit_to_content(each.actor, image.outline, sim.tables(), sim.now)
                : renumber(each.actor, image.outline, sim.tables());
    }
    for (const actor_image& each : image.actors) {
        add_body(sim, each.id(), restore_record(sim, each));
    }
    register_restored(sim, image.actors);
    restore_lasting(sim, image, log);
    if (foreign) {
        report_removals(image.outline, sim.tables(), log);
        for (lasting_effect& each : sim.lasting.all()) {
            fit_flight(sim, each);
        }
        for (const actor_image& each : image.actors) {
            finish_reload(sim, sim.actors[each.id()], image.outline.npcs);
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

/// A save from release 0.2 or before says only in its brains which NPC an actor is.
inline void name_npcs(world_image& image) {
    for (actor_image& each : image.actors) {
        const auto brain =
            std::partition_point(image.brains.begin(), image.brains.end(),
                                 [&](const npc_brain& one) { return one.id < each.id(); });
        character& who = each.actor.get<character>();
        if (brain != image.brains.end() && brain->id == each.id() && !who.npc &&
            !each.actor.get<summon_state>().kind) {
            who.npc = brain->kind;
            who.is_adopted = !who.fully_trained;
        }
    }
}

/// Whether a save with these brains, which may be null, would leave an NPC without its own.
inline bool would_lose_a_brain(const simulation& sim, const brain_table* brains) {
    return any_is(sim.actors.records(), [&](const actor_record& actor) {
        // A summon has a brain only if a director has heard of it.
        return sim.actors.get<character>(actor).npc
                   ? brains == nullptr || brains->find(actor.id) == nullptr
                   : actor.has<summon_state>() && brains == nullptr && sim.has_npcs;
    });
}

/// Leaves a world with nobody in it, and only its content, terrain, space and rules.
inline void empty_world(world_state& sim) {
    for (const actor_record& actor : sim.actors.records()) {
        if (actor.id) {
            remove_body(sim, actor.id);
        }
    }
    world_state fresh{sim.content};
    fresh.grid = grid_space{sim.grid.terrain()};
    fresh.own_space = sim.own_space;
    fresh.own_rules = sim.own_rules;
    fresh.keeps_breakdowns = sim.keeps_breakdowns;
    sim = std::move(fresh);
}

/// An image that is refused changes nothing. Its brains are left in it.
inline result<load_report> load_image(world_image& image, world_state& into) {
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

} // namespace detail

/// Saves a world and its NPCs' brains, and refuses to leave one out. Call it between steps.
/// The content, the terrain and the rules are not part of it, and of a space, only where each actor
/// is.
template <class Rules, class Space>
result<bytes> save_world(const basic_world<Space, Rules>& from,
                         const basic_npc_director<basic_world<Space, Rules>>* npcs = nullptr) {
    const detail::world_state& sim = detail::world_access::state(from);
    const detail::brain_table* brains =
        npcs == nullptr ? nullptr : &detail::director_access::brains(*npcs);
    if (detail::would_lose_a_brain(sim, brains)) {
        return detail::bad_save(
            "cannot be made: it would lose NPCs' brains; pass the director that thinks for them");
    }
    detail::world_image image = detail::image_of(sim);
    if (brains != nullptr) {
        image.brains = brains->all();
    }
    return detail::sealed_if_possible(detail::world_saves, image, detail::code_own_effect<Rules>);
}

/// Replaces a world's state, and keeps its content, terrain and rules. The content may differ from
/// the save's. A game's own space has each old actor removed, and each saved one added. A save that
/// is refused changes nothing.
template <class Rules, class Space>
result<load_report> load_world(std::span<const std::uint8_t> whole, basic_world<Space, Rules>& into,
                               basic_npc_director<basic_world<Space, Rules>>* npcs = nullptr) {
    result<detail::world_image> read = detail::read_save<detail::world_image, detail::v1::world>(
        detail::world_saves, whole, detail::code_own_effect<Rules>);
    if (!read) {
        return read.problems();
    }
    detail::world_image image = *std::move(read);
    if (npcs == nullptr && !image.brains.empty()) {
        return detail::bad_save("holds NPCs' brains, so it needs a director to load them into");
    }
    detail::name_npcs(image);
    result<load_report> report = detail::load_image(image, detail::world_access::state(into));
    if (report && npcs != nullptr) {
        detail::world_access::state(into).has_npcs = !image.brains.empty();
        detail::director_access::brains(*npcs).replace(std::move(image.brains));
    }
    return report;
}

} // namespace windup
