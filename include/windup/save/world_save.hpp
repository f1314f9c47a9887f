#pragma once

#include <windup/npc/director.hpp>
#include <windup/save/actor_restoring.hpp>
#include <windup/save/dropped.hpp>
#include <windup/save/world_image.hpp>
#include <windup/sim/world_access.hpp>

namespace windup {

struct load_report {
    /// What the save names that the content no longer has.
    std::vector<problem> dropped{};
};

namespace detail {

struct director_access {
    template <class Director>
    static auto& brains(Director& owner) {
        return owner.brains_;
    }
};

/// Those that wait for a later time, in order.
inline std::vector<future_command> future_commands(const command_queue& commands) {
    std::vector<future_command> all;
    for (auto rest = commands.future; !rest.empty(); rest.drop_first()) {
        all.push_back(rest.first());
    }
    return all;
}

/// With no outline and no history.
template <class World>
world_image partial_image_of(const World& from) {
    const auto& arena = world_access::arena(from);
    world_image image{{},
                      arena.now,
                      world_access::lateness(from),
                      arena.seed,
                      arena.outside_acts,
                      arena.actors.spawned(),
                      arena.things.last_number()};
    for (const actor_record& actor : arena.actors.slots()) {
        image.slots.push_back(actor.id ? 1 : 0);
        if (actor.id) {
            image.actors.push_back(
                {arena.actors.copy_of(actor), arena.space.body_of(actor.id, arena.now)});
        }
    }
    for (const thing& each : arena.things.all()) {
        if (each.what) {
            const std::span<const actor_id> pierced = arena.things.pierced[each.pierced];
            const std::span<const actor_id> ahead = arena.things.pierced[each.ahead];
            image.things.push_back(
                {each,
                 each.what->identity,
                 each.what->identity == 0 ? std::optional{*each.what} : std::nullopt,
                 {pierced.begin(), pierced.end()},
                 {ahead.begin(), ahead.end()}});
        }
    }
    for (const packed_command& queued : world_access::commands(from).prompt) {
        image.prompt.push_back({arena.now, queued});
    }
    image.future = future_commands(world_access::commands(from));
    image.events.assign(arena.events.begin(), arena.events.end());
    return image;
}

template <class World>
world_image image_of(const World& from) {
    world_image image = partial_image_of(from);
    image.outline = outline_of(from.content());
    image.history = world_access::arena(from).history;
    return image;
}

inline void restore_things(arena_base& arena, world_image& image, load_report& report) {
    game_vector<thing> things;
    for (thing_image& each : image.things) {
        if (const effect* same = arena.tables().find_lasting(each.identity)) {
            each.state.what = thing_table::borrowed(*same);
        } else if (each.own && is_one_of<launch, zone, dash>(*each.own) &&
                   admit(arena, *each.own)) {
            each.state.what = std::make_shared<const effect>(std::move(*each.own));
        } else {
            report.dropped.push_back(gone("projectile, zone or dash",
                                          "with number " + std::to_string(each.state.number)));
            continue;
        }
        arena.things.pierced.assign(each.state.pierced, each.pierced);
        arena.things.pierced.assign(each.state.ahead, each.ahead);
        things.push_back(std::move(each.state));
    }
    arena.things.resume(std::move(things), image.last_thing);
    for (thing& each : arena.things.all()) {
        reschedule(arena, each, each.due);
    }
}

inline void report_removals(const content_outline& outline, const content& now,
                            load_report& report) {
    for (const outlined_skill& each : outline.skills) {
        if (now.find(each.id) == nullptr) {
            report.dropped.push_back(
                gone(skill_def::noun, "with id " + std::to_string(each.id.value)));
        }
    }
    for (const status_id id : outline.statuses) {
        if (now.find(id) == nullptr) {
            report.dropped.push_back(gone(status_def::noun, "with id " + std::to_string(id.value)));
        }
    }
}

/// Fills a new world. `written_under` is the image's content, or a stand-in for it.
template <class World>
load_report restore_world(World& fresh, world_image& image, const content& written_under) {
    auto& arena = world_access::arena(fresh);
    const bool foreign = &written_under.tables() != &arena.tables();
    load_report report;
    arena.outside_acts = image.outside_acts;
    arena.history = std::move(image.history);
    arena.actors.resume(image.slots.size(), image.spawned);
    arena.space.end_step(arena.now);
    for (const event& pending : image.events) {
        arena.events.add(pending);
    }
    for (std::size_t i = 0; foreign && i < image.actors.size(); ++i) {
        adapt(image.actors[i].loose, written_under.tables(), arena.tables(), arena.now);
    }
    restore_actors(arena, image.actors);
    restore_things(arena, image, report);
    if (foreign) {
        report_removals(image.outline, fresh.content(), report);
        for (actor_record& actor : arena.actors.slots()) {
            settle_in(arena, actor);
        }
    }
    for (const future_command& queued : image.prompt) {
        world_access::commands(fresh).prompt.add(queued.what);
    }
    for (const future_command& queued : image.future) {
        world_access::commands(fresh).future.add(queued.at, queued.what);
    }
    return report;
}

/// An image that is refused changes nothing. Its brains are left in it.
template <class Rules>
result<load_report> load_image(world_image& image, basic_world<grid_space, Rules>& into) {
    const result<content> written_under =
        image.outline.hash == into.content().hash() ? into.content() : stand_in_for(image.outline);
    if (!written_under || !is_sound(image, written_under->tables())) {
        return bad_save("is corrupt: its parts do not agree");
    }
    basic_world<grid_space, Rules> fresh{into.content(),
                                         into.space().terrain(),
                                         {image.now, image.lateness, image.seed},
                                         into.rules()};
    load_report report = restore_world(fresh, image, *written_under);
    into = std::move(fresh);
    return report;
}

} // namespace detail

/// Saves a world, and its NPCs' brains if there are any. Call it between steps.
/// The content, the terrain and the rules are not part of it.
template <class Rules>
result<bytes> save_world(const basic_world<grid_space, Rules>& from,
                         const basic_npc_director<basic_world<grid_space, Rules>>* npcs = nullptr) {
    detail::world_image image = detail::image_of(from);
    if (npcs != nullptr) {
        image.brains = detail::director_access::brains(*npcs).all();
    }
    return detail::sealed_if_possible("WUPW", image);
}

/// Replaces a world's state, and keeps its content, terrain and rules. The content may differ from
/// the save's. A save that is refused changes nothing.
template <class Rules>
result<load_report> load_world(std::span<const std::uint8_t> whole,
                               basic_world<grid_space, Rules>& into,
                               basic_npc_director<basic_world<grid_space, Rules>>* npcs = nullptr) {
    result<detail::world_image> read =
        detail::decoded<detail::world_image>("WUPW", "a world", whole);
    if (!read) {
        return read.problems();
    }
    detail::world_image image = *std::move(read);
    if (npcs == nullptr && !image.brains.empty()) {
        return detail::bad_save("holds NPCs' brains, so it needs a director to load them into");
    }
    result<load_report> report = detail::load_image(image, into);
    if (report && npcs != nullptr) {
        detail::director_access::brains(*npcs).replace(std::move(image.brains));
    }
    return report;
}

} // namespace windup
