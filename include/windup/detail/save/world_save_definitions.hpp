#pragma once

#include <windup/detail/npc/director.hpp>
#include <windup/detail/save/first_format.hpp>
#include <windup/detail/save/world_image.hpp>

namespace windup {

namespace detail {

/// Makes a brain of release 0.2 or before part of its actor.
inline void take_in(const old_brain& old, detached_actor& actor, world_image& image) {
    character& who = actor.get<character>();
    if (!who.npc && !actor.get<summon_state>().kind) {
        who.npc = old.kind; // Only the brain said which NPC an actor was.
        who.is_adopted = !who.fully_trained;
    }
    npc_state& brain = actor.get<npc_state>();
    brain = {{old.kind, old.mood == npc_mood::asleep ? npc_mood::idle : old.mood, old.origin,
              old.home, old.hated.target, old.memory}};
    brain.next_thought = old.next_thought > limits::world_age ? never : old.next_thought;
    brain.last_thought = image.now;
    brain.rests_until = old.rests_until;
    brain.notice = old.notice;
    brain.has_left_things = true;
    std::vector<hated_actor>& hated = actor.list<hated_actor>();
    for (const threat_entry& each : old.hated.entries) {
        const auto enemy = std::partition_point(
            image.actors.begin(), image.actors.end(),
            [&](const actor_image& one) { return one.id().slot() < each.who.slot(); });
        hated.push_back({each, ++brain.causes,
                         enemy == image.actors.end() ? long_ago : enemy->actor.get<revival>().at});
    }
    std::stable_sort(hated.begin(), hated.end(),
                     [](const hated_actor& a, const hated_actor& b) { return a.who < b.who; });
    for (std::size_t i = 0; i < old.errand.size(); ++i) {
        actor.list<errand_stop>().push_back({old.errand[i], i < old.legs.size() ? old.legs[i] : 0});
    }
}

inline void take_in_old_brains(world_image& image) {
    image.npcs.is_directed = true;
    for (actor_image& each : image.actors) {
        const auto brain =
            std::partition_point(image.brains.begin(), image.brains.end(),
                                 [&](const old_brain& one) { return one.id < each.id(); });
        if (brain != image.brains.end() && brain->id == each.id()) {
            take_in(*brain, each.actor, image);
        }
    }
}

/// Those brains had yet to hear of the events that the next step would report.
inline void hear_pending_events(simulation& sim) {
    for (const event& each : sim.events) {
        using enum event_kind;
        const actor_record* npc = sim.actors.find(each.actor);
        if (each.kind == forgotten) {
            forget_everywhere(sim, each.actor);
        } else if (npc == nullptr || !npc->has<npc_state>()) {
            continue;
        } else if (each.kind == died) {
            note_npc_died(sim, *npc);
        } else if (each.kind == revived) {
            note_npc_revived(sim, *npc);
        } else if (each.kind == taunted) {
            taunt_npc(sim, *npc, each.other);
        } else if (const bool adds =
                       each.kind == damaged || each.kind == absorbed || each.kind == threatened;
                   adds || each.provokes) {
            provoke(sim, *npc, each.other, adds ? each.amount : 0);
        }
    }
}

} // namespace detail

WINDUP_API result<bytes> save_world(const any_world& from, const any_director* /*npcs*/) {
    detail::world_image image = detail::image_of(detail::state_of(from));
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
    const bool has_old_brains = !image.brains.empty();
    if (has_old_brains) {
        detail::take_in_old_brains(image);
    }
    result<load_report> report = detail::load_image(image, detail::state_of(into));
    if (report && npcs != nullptr) {
        detail::director& director = detail::director_access::of(*npcs);
        director.serve(into);
        if (has_old_brains) {
            director.direct(into); // Such a save has no settings.
        }
    }
    if (report && has_old_brains) {
        detail::hear_pending_events(detail::state_of(into));
    }
    return report;
}

} // namespace windup
