#pragma once

#include <windup/detail/npc/director.hpp>
#include <windup/detail/save/first_format.hpp>
#include <windup/detail/save/world_image.hpp>

namespace windup {

namespace detail {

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

} // namespace detail

WINDUP_API result<bytes> save_world(const any_world& from, const any_director* npcs) {
    const detail::world_state& sim = detail::state_of(from);
    const detail::brain_table* brains = npcs == nullptr ? nullptr : &detail::brains_of(*npcs);
    if (detail::would_lose_a_brain(sim, brains)) {
        return detail::bad_save(
            "cannot be made: it would lose NPCs' brains; pass the director that thinks for them");
    }
    detail::world_image image = detail::image_of(sim);
    if (brains != nullptr) {
        image.brains = brains->all();
    }
    return detail::sealed_if_possible(detail::world_saves, image,
                                      detail::own_effects_of(detail::state_of(from)));
}

WINDUP_API result<load_report> load_world(std::span<const std::uint8_t> whole, any_world& into,
                                          any_director* npcs) {
    result<detail::world_image> read = detail::read_save<detail::world_image>(
        detail::world_saves, whole, detail::own_effects_of(detail::state_of(into)));
    if (!read) {
        return read.problems();
    }
    detail::world_image image = *std::move(read);
    if (npcs == nullptr && !image.brains.empty()) {
        return detail::bad_save("holds NPCs' brains, so it needs a director to load them into");
    }
    detail::name_npcs(image);
    result<load_report> report = detail::load_image(image, detail::state_of(into));
    if (report && npcs != nullptr) {
        detail::state_of(into).has_npcs = !image.brains.empty();
        detail::brains_of(*npcs).replace(std::move(image.brains));
    }
    return report;
}

} // namespace windup
