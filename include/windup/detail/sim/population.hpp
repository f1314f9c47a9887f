#pragma once

// Actors' coming and going.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/prefetching.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/sim/content_outline.hpp>
#include <windup/detail/sim/operations.hpp>

#include <span>
#include <utility>

namespace windup::detail {

WINDUP_API void reserve_room(world_state& sim, const capacity& room) {
    const std::size_t with_components = room.statuses == 0 ? 0 : room.actors;
    sim.actors.reserve(room.actors, room.cooldowns);
    sim.actors.reserve_components(
        {with_components, room.statuses, room.waypoints, room.statuses_each}, sim.tables());
    sim.fired.reserve(room.statuses == 0 ? 0 : limits::statuses_per_actor);
    sim.lasting.reserve(room.things);
    sim.this_second.reserve(with_components / 2, with_components * 2 + room.things * 4);
    sim.lanes.reserve(room.things);
    sim.contacts.reserve(room.things == 0 ? 0 : room.events);
    sim.touches.reserve(sim.contacts.capacity());
    sim.timers.reserve(most_timers(room.actors + with_components + room.things));
    sim.events.reserve(room.events);
    sim.hit_times.reserve(own_hit_time::is_used_by(sim.tables()) ? 64 : 0);
    sim.reported.reserve(room.events);
    sim.struck.reserve(room.events);
    sim.candidates.reserve(room.events + 256);
    sim.nearby.reserve(room.events + 256);
    sim.sources.values.reserve(sim.tables().reads_cast_values
                                   ? room.actors / 4 + 2 * (room.statuses + room.things) + 128
                                   : 0);
    refile_watchers(sim, room.actors / 32 + 64);
    sim.commands.prompt.reserve(room.commands);
    sim.commands.future.reserve(room.later_commands);
}

WINDUP_API void reserve_npcs(world_state& sim, std::size_t count) {
    const std::size_t room = most(sim.actors.capacity(), count);
    sim.actors.reserve_npcs(count);
    sim.timers.reserve(most_timers(2 * room + count + sim.lasting.capacity()));
    sim.npcs.sleepers.reserve(count);
    sim.npcs.with_news.reserve(count / 8 + 64);
    refile_hunters(sim, count + room / 8 + 8);
}

constexpr refusal validate_actor(const actor_def& def) {
    if (def.scale <= 0 || def.scale > limits::scale) {
        return refusal::bad_scale;
    }
    const bool radius_fits =
        def.radius.mm() >= 0 && scaled(def.radius, def.scale).mm() <= limits::radius_mm;
    for (const refusal reason :
         {validate_level(def.level), validate_health(def.health.value_or(usual_health)),
          validate_place(def.at), radius_fits ? refusal::none : refusal::bad_radius,
          validate_speed(def.speed),
          def.worth < 0 || def.worth > limits::amount ? refusal::bad_amount : refusal::none}) {
        if (reason != refusal::none) {
            return reason;
        }
    }
    return refusal::none;
}

inline character character_of(const catalogue& names, const actor_def& def) {
    return {.character_class = names.find<class_def>(def.character_class),
            .race = names.find<race_def>(def.race),
            .faction = names.find<faction_def>(def.faction),
            .worth = def.worth,
            .scale = def.scale,
            .has_book = def.taught_only || def.fully_trained || !def.character_class.empty() ||
                        !def.race.empty(),
            .fully_trained = def.fully_trained,
            .entity = def.entity,
            .health_follows_level = !def.health && !def.character_class.empty()};
}

inline refusal validate_character(const catalogue& names, const actor_def& def,
                                  const character& who) {
    if (!def.character_class.empty() && who.character_class == no_index) {
        return refusal::unknown_class;
    }
    if (!def.race.empty() && who.race == no_index) {
        return refusal::unknown_race;
    }
    if (any_is(def.tags,
               [&](std::string_view tag) { return names.find<actor_tag>(tag) == no_index; })) {
        return refusal::unknown_tag;
    }
    return !def.faction.empty() && who.faction == no_index ? refusal::unknown_faction
                                                           : validate_actor(def);
}

inline void count_family(simulation& sim, const actor_record& actor, std::int32_t by) {
    if (const std::uint64_t family = sim.actors.get<summon_state>(actor).family) {
        sim.families.add(family, by);
    }
}

/// Forgets the families that have nobody left.
WINDUP_RARE inline void recount_families(simulation& sim) {
    sim.families.clear();
    for (const actor_record& actor : sim.actors.records()) {
        count_family(sim, actor, 1);
    }
}

WINDUP_API void register_actor(simulation& sim, actor_record& actor) {
    sim.teams.add(actor.team);
    if (actor.has<npc_state>()) {
        sim.actors.edit<npc_state>(actor).lookout = no_index; // It may be another world's.
    }
    count_family(sim, actor, 1);
    if (sim.tables().has_live_modifiers && !actor.in_motion) {
        // Its modifiers must see at once that it is moving.
        derive_speed(sim, actor);
        actor.in_motion = velocity_of(sim, actor) != velocity{};
        sim.movers += actor.in_motion ? 1U : 0U;
    }

    derive_numbers(sim, actor);
    reschedule_statuses(sim, actor);
    const facing looking = actor.facing;
    const bool awaits_target = std::exchange(actor.awaits_target, false);
    refresh_motion(sim, actor);
    actor.facing = looking;
    set_awaits_target(sim, actor, awaits_target);
    reschedule(sim, actor);
    if (actor.has<npc_state>()) {
        register_brain(sim, actor);
    }
}

WINDUP_API void unregister_actor(simulation& sim, actor_record& actor) {
    unregister_brain(sim, actor);
    sim.movers -= actor.in_motion ? 1U : 0U;
    count_family(sim, actor, -1);
    sim.actors.remove(actor);
    if (sim.families.size() > 2 * sim.actors.records().size()) {
        recount_families(sim);
    }
}

WINDUP_API spawned add_actor(simulation& sim, const actor_def& def) {
    const character who = character_of(sim.tables().names, def);
    if (const refusal reason = validate_character(sim.tables().names, def, who);
        reason != refusal::none) {
        return {actor_id{}, reason};
    }
    const actor_id id = sim.actors.next_id();
    if (!id) {
        return {id, refusal::no_room};
    }
    actor_record& actor = sim.actors.add(id);
    actor.team = def.team;
    actor.level = def.level;
    const std::optional<std::int32_t> health =
        who.health_follows_level ? health_for_level(sim.tables(), def.level) : def.health;
    actor.health = actor.base_max_health = health.value_or(usual_health);
    actor.radius = scaled(def.radius, def.scale);
    actor.base_speed = static_cast<std::int32_t>(def.speed.millionths());
    actor.able_since = actor.still_since = sim.now;
    fill_resources(sim, actor);
    if (!is_default(who, {})) {
        sim.actors.edit<character>(actor) = who;
    }
    for (const std::string_view tag : def.tags) {
        sim.actors.put(actor, given_tag{sim.tables().names.find<actor_tag>(tag)});
    }
    add_body(sim, id, body_at(sim, actor, {def.at}));
    register_actor(sim, actor);
    note_appearance(sim, actor);
    return {id};
}

WINDUP_API void fill_up(simulation& sim, actor_record& actor) {
    check_auras_of_maximums(sim, actor);
    actor.health = actor.alive() ? actor.max_health : 0;
    fill_resources(sim, actor);
    note_live_change(sim, actor);
}

WINDUP_API spawned spawn(simulation& sim, const actor_def& def) {
    const spawned made = add_actor(sim, def);
    if (actor_record* actor = sim.actors.find(made); actor != nullptr && actor->has<character>()) {
        grant_skills(sim, *actor, nullptr);
        settle_character(sim, *actor);
        fill_up(sim, *actor);
    }
    return made;
}

WINDUP_API void respawn(simulation& sim, actor_record& actor) {
    restore_bases(sim, actor);
    fill_resources(sim, actor);
    forget_timers(sim, actor);
    sim.actors.clear<faction_standing>(actor);
    sim.actors.clear<grudge>(actor);
    actor.facing = {};
    if (const std::optional<team_id> first = sim.actors.get<character>(actor).first_team) {
        set_team(sim, actor, *first);
        character& who = sim.actors.edit<character>(actor);
        if (const npc_def* def = who.is_adopted ? nullptr : sim.content.find(who.npc)) {
            who.faction = def->faction.index(); // A `convert` may have changed it.
        }
    }
    place_actor(sim, actor, sim.actors.get<npc_state>(actor).origin);
    revive_actor(sim, actor);
}

WINDUP_API void despawn(simulation& sim, actor_record& actor) {
    prefetch_actor(sim, actor.id);
    stop_all_actions(sim, actor);
    end_auras(sim, actor);
    if (actor.has<summon_state>()) {
        wake_watchers(sim, actor.id); // Or the next to have its slot would wake them.
    }
    wake_hunters(sim, actor.id);
    dismiss_summons(sim, actor);
    if (const summon_state state = sim.actors.get<summon_state>(actor); state.kind) {
        sim.add_event(event_kind::despawned, actor.id, causal_path{state.roll_id.value},
                      state.owner);
        const actor_record* owner = sim.actors.find(state.owner);
        if (const auto* listed = owner == nullptr
                                     ? nullptr
                                     : sim.actors.entry<owned_summon>(*owner, actor.id.value)) {
            sim.actors.erase(*owner, *listed);
            note_summon_changed(sim, actor);
        }
    }
    if (actor.has_any<summon_state, character, faction_standing, grudge>() &&
        (actor.has<summon_state>() || !sim.tables().def.factions.empty())) {
        // What it has launched, placed or applied stays on its side.
        kept_side side = side_of(sim, actor.id);
        side.owner = sim.actors.get<summon_state>(actor).owner;
        side.roll_id = sim.actors.get<summon_state>(actor).roll_id;
        side.family = sim.actors.get<summon_state>(actor).family;
        sim.sources.put_side(std::move(side));
    }
    remove_body(sim, actor.id);
    unregister_actor(sim, actor);
}

WINDUP_API actor_copy copy_actor(const simulation& sim, const actor_record& actor) {
    actor_copy copy{sim.actors.copy_of(actor)};
    for (const status_instance& held : sim.actors.statuses(actor)) {
        copy_source(sim, held.from, copy.sources);
    }
    if (actor.busy()) {
        copy_values(sim.sources.values, context_of_cast(sim, actor).values_key(),
                    copy.sources.values);
    }
    return copy;
}

WINDUP_API refusal put_actor(simulation& sim, actor_copy copy, const content& under,
                             const body& place) {
    const actor_id id = copy.actor.record.id;
    if (!id || !place.at.in_world()) {
        return id ? refusal::out_of_world : refusal::unknown_actor;
    }
    const bool is_new = sim.actors.find(id) == nullptr;
    if (actor_record* same = sim.actors.find(id)) {
        copy.actor.record.jumps = static_cast<std::uint8_t>(same->jumps + 1);
        remove_body(sim, id);
        unregister_actor(sim, *same);
    } else if (id.slot() < sim.actors.records().size() && sim.actors[id].id) {
        return refusal::no_room;
    }
    std::optional<content_outline> foreign;
    if (under.hash() != sim.content.hash()) {
        foreign = outline_of(under);
        fit_to_content(copy.actor, *foreign, sim.tables(), sim.now);
        renumber(copy.sources, *foreign, sim.tables());
    }
    for (kept_side& each : copy.sources.sides) {
        if (each.id != id && sim.actors.find(each.id) == nullptr) {
            sim.sources.add_side(std::move(each));
        }
    }
    for (kept_bonuses& each : copy.sources.bonuses) {
        add_kept(sim.sources.bonuses, std::move(each));
    }
    for (const remembered_value& each : copy.sources.values) {
        put_value(sim.sources.values, each);
    }
    actor_record& actor = sim.actors.add(copy.actor);
    actor.in_motion = false;
    sim.history.drop_indices();
    add_body(sim, id, body_at(sim, actor, place));
    register_actor(sim, actor);
    if (foreign) {
        finish_reload(sim, actor, foreign->npcs, copy.actor.record.max_health);
        refit_cooldowns(sim, actor, *foreign);
    }
    if (is_new && actor.has<aura_giver>()) {
        check_auras_soon(sim, actor); // Their holders may have stayed behind.
    }
    note_appearance(sim, actor);
    wake_watchers(sim, id);
    return refusal::none;
}

} // namespace windup::detail
