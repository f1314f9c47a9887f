#pragma once

// Brings a saved actor and its summons into a world.

#include <windup/detail/save/actor_loading.hpp>

namespace windup::detail {

inline spawned add_saved(load_job& job, const saved_actor& saved, std::int64_t team) {
    const spawned made = add_actor(job.sim, {.team = static_cast<std::uint32_t>(team),
                                             .level = saved.level,
                                             .health = saved.max_health,
                                             .at = job.options.at.value_or(saved.at),
                                             .radius = saved.radius,
                                             .speed = saved.speed,
                                             .entity = saved.entity});
    if (made && saved.id && job.new_ids.count_of(saved.id.value) == 0) {
        job.new_ids.add(saved.id.value, static_cast<std::int64_t>(made.value));
    }
    return made;
}

/// Null, with a report, if it cannot come.
inline actor_id add_saved_summon(load_job& job, const saved_actor& saved, std::int64_t team) {
    simulation& sim = job.sim;
    const saved_summon& terms = *saved.summon;
    if (sim.content.find(terms.kind) == nullptr) {
        job.log.add_ended(npc_def::noun, with_id(terms.kind));
        return {};
    }
    const actor_id owner{static_cast<std::uint64_t>(job.new_ids.count_of(terms.owner.value))};
    const actor_id made = owner ? add_saved(job, saved, team) : actor_id{};
    if (!made) {
        job.log.add("summon of the NPC", with_id(terms.kind),
                    "has no owner or no room, and was left out");
        return {};
    }
    const effect_context context =
        context_from(sim.actors[owner], sim.outside_path(owner, event_kind::summoned));
    enlist_summon(sim, sim.actors[made],
                  {.owner = owner,
                   .kind = terms.kind,
                   .roll_id = actor_id{context.path.hash | 1U},
                   .family = family_of(sim, owner, 0),
                   .rank = terms.rank},
                  terms.left ? sim.now + *terms.left : never, context);
    return made;
}

/// The save's fields are in their ranges. One that is refused changes nothing.
inline result<loaded_actor> load_with_summons(simulation& sim, const saved_actor& saved,
                                              const load_options& options, effect_kinds own) {
    struct member {
        const saved_actor* saved = nullptr;
        std::vector<delay_image> delays{};
        /// For a summon, its kind as it was.
        std::optional<npc_def> was{};
        actor_id id{};
    };
    if (saved.team > UINT32_MAX) {
        return std::vector<problem>{{.path = "team", .cause = "is past the limit of 4294967295"}};
    }
    std::vector<member> family{{&saved}};
    for (const saved_actor& each : saved.summons) {
        std::optional<npc_def> was =
            each.summon ? from_text<npc_def>(each.summon->definition, own) : std::nullopt;
        if (!was || !each.summons.empty()) {
            return bad_save(
                R"(is corrupt: each of "summons" needs a whole "summon", and has no list of its own)");
        }
        family.push_back({.saved = &each, .was = std::move(was)});
    }
    for (member& each : family) {
        for (const saved_delay& delay : each.saved->delays) {
            std::optional<delay_image> image = from_text<delay_image>(delay.state, own);
            if (!image) {
                return bad_save(
                    "has a delay that is corrupt, or that holds an effect which these rules lack");
            }
            each.delays.push_back(std::move(*image));
        }
    }

    load_job job{sim, options};
    const std::size_t first_event = sim.events.size();
    const spawned made = add_saved(job, saved, saved.team);
    if (!made) {
        return bad_save("cannot be spawned: " + std::string{to_string(made.reason)});
    }
    job.first = made;
    // All are added first, since each may have a status from another.
    for (member& each : family) {
        each.id = each.saved == &saved ? actor_id{made.value}
                                       : add_saved_summon(job, *each.saved, saved.team);
    }
    for (member& each : family) {
        if (each.id) {
            actor_loader{job, *each.saved}.fill(sim.actors[each.id], each.delays);
        }
    }
    // Their health and resources come last, since each may be in another's aura.
    for (const member& each : family) {
        if (each.id) {
            check_auras_of_maximums(sim, sim.actors[each.id]);
        }
    }
    for (const member& each : family) {
        if (actor_record* actor = sim.actors.find(each.id)) {
            actor_loader{job, *each.saved}.fill_bars(*actor);
            if (each.was) {
                finish_reload(sim, *actor, {&*each.was, 1}, actor->max_health);
            }
            report_set_aside(sim, *actor, job.log);
        }
    }
    report_ended_statuses(sim, first_event, job.log);
    return loaded_actor{made, job.log.take().dropped};
}

} // namespace windup::detail
