#pragma once

#include <windup/combat/growth.hpp>

namespace windup {

struct actor_def {
    team_id team = 1;
    std::int32_t level = 1;
    /// Also its maximum.
    std::int32_t health = 100;
    position at{};
    distance radius{};
    /// In metres a second.
    fixed speed = 5;
    /// Multiplies its radius, speed and reach, and its weapon's size.
    fixed scale = 1;
    /// Keys. With a class or a race it has a skill book, and knows only what that holds.
    std::string_view character_class{};
    std::string_view race{};
    std::string_view faction{};
    /// The experience that its killer gets.
    std::int32_t worth = 0;
    /// It has a skill book with all that its class and race allow, at full proficiency.
    bool fully_trained = false;
};

/// The new actor's id. It is null if the spawn was refused, and then `reason` says why.
struct spawned : actor_id {
    refusal reason = refusal::none;
};

namespace detail {

constexpr refusal judge_level(std::int32_t level) {
    return level < 1 || level > limits::level ? refusal::bad_level : refusal::none;
}

constexpr refusal judge_health(std::int32_t maximum) {
    return maximum < 1 || maximum > limits::amount ? refusal::bad_health : refusal::none;
}

constexpr refusal judge_speed(fixed speed) {
    return speed < 0 || speed > limits::speed ? refusal::bad_speed : refusal::none;
}

constexpr refusal judge_place(position at) {
    return at.in_world() ? refusal::none : refusal::out_of_world;
}

constexpr refusal judge_actor(const actor_def& def) {
    if (def.scale <= 0 || def.scale > limits::scale) {
        return refusal::bad_scale;
    }
    const bool radius_fits =
        def.radius.mm() >= 0 && scaled(def.radius, def.scale).mm() <= limits::radius_mm;
    for (const refusal reason :
         {judge_level(def.level), judge_health(def.health), judge_place(def.at),
          radius_fits ? refusal::none : refusal::bad_radius, judge_speed(def.speed),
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
            .has_book = def.fully_trained || !def.character_class.empty() || !def.race.empty(),
            .fully_trained = def.fully_trained};
}

constexpr refusal judge_character(const actor_def& def, const character& who) {
    if (!def.character_class.empty() && who.character_class == no_index) {
        return refusal::unknown_class;
    }
    if (!def.race.empty() && who.race == no_index) {
        return refusal::unknown_race;
    }
    return !def.faction.empty() && who.faction == no_index ? refusal::unknown_faction
                                                           : judge_actor(def);
}

/// Enters a record that is already in the table into everything that is derived from it.
template <class Arena>
void enrol(Arena& arena, actor_record& actor) {
    arena.teams.add(actor.team);
    if (actor.has_extras) {
        derive_numbers(arena, actor);
        reschedule_statuses(arena, actor);
    }
    const facing looking = actor.facing;
    const bool watching = actor.watching;
    actor.watching = false;
    refresh_motion(arena, actor);
    actor.facing = looking;
    set_watching(arena, actor, watching);
    reschedule(arena, actor);
}

/// Takes an actor out of the table and of everything derived, with no event. Its body stays.
inline void withdraw(arena_base& arena, actor_record& actor) {

    arena.movers -= actor.in_motion ? 1U : 0U;
    arena.actors.remove(actor);
}

/// Adds an actor who has been granted nothing yet.
template <class Arena>
spawned add_actor(Arena& arena, const actor_def& def) {
    const character who = character_of(arena.tables().names, def);
    if (const refusal reason = judge_character(def, who); reason != refusal::none) {
        return {actor_id{}, reason};
    }
    const actor_id id = arena.actors.next_id();
    if (!id) {
        return {id, refusal::no_room};
    }
    actor_record& actor = arena.actors.add(id);
    actor.team = def.team;
    actor.level = def.level;
    actor.health = actor.max_health = def.health;
    actor.radius = scaled(def.radius, def.scale);
    actor.speed = static_cast<std::int32_t>(def.speed.millionths());
    actor.able_since = arena.actors.cold(actor).still_since = arena.now;
    const std::span<resource_pool> pools = arena.actors.resources(actor);
    for (std::size_t i = 0; i < pools.size(); ++i) {
        pools[i] = {arena.tables().def.resources[i].maximum, 0, arena.now};
    }
    if (who.has_book || who.faction != no_index || who.worth != 0 || who.scale != 1) {
        arena.actors.extras_for(actor).who = who;
    }
    arena.space.add(id, body{def.at, actor.radius, def.team}, arena.now);
    enrol(arena, actor);
    return {id};
}

template <class Arena>
spawned spawn(Arena& arena, const actor_def& def) {
    const spawned made = add_actor(arena, def);
    if (actor_record* actor = arena.actors.find(made); actor != nullptr && actor->has_extras) {
        grant_skills(arena, *actor, nullptr);
        actor->health = actor->alive() ? actor->max_health : 0;
    }
    return made;
}

template <class Arena>
void despawn(Arena& arena, actor_record& actor) {
    let_go(arena, actor);
    arena.space.remove(actor.id);
    withdraw(arena, actor);
}

} // namespace detail
} // namespace windup
