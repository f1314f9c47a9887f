#pragma once

// Reading an actor's own numbers. A client is refused them for anyone else's, with `not_yours`.

#include <windup/c/command.h>

/// Who an actor is, and how far it has come.
typedef struct windup_character {
    /// Keys, or empty.
    const char* character_class;
    const char* race;
    /// Towards the next level, and what that takes, which is 0 at the highest.
    int64_t experience;
    int64_t experience_needed;
} windup_character;

/// Whether a skill could start now, and what would have to change.
typedef struct windup_readiness {
    windup_refusal why_not;
    /// 0 if it is not learned.
    int32_t rank;
    int32_t charges;
    /// For `cost`, how much more it takes. For `level`, how many more levels.
    int32_t short_by;
    /// The status that forbids it, if one does.
    windup_status_id status;
    /// For `cost`: the resource or the item that is lacking.
    const char* resource;
    /// For `condition`: which.
    const char* condition;
    /// For `out_of_reach` and `too_close`.
    windup_metres off_by;
    /// Until its cooldown and groups allow it.
    windup_seconds ready_in;
} windup_readiness;

/// What an NPC remembers.
typedef struct windup_brain {
    windup_npc_id kind;
    windup_mood mood;
    windup_actor_id target;
    windup_vec3 home;
} windup_brain;

/// One fact of a tooltip, for a game to word in its own way. A number that it lacks is a NaN.
typedef struct windup_tooltip_part {
    windup_tooltip_kind kind;
    /// It belongs to the nearest part before it whose depth is less.
    int32_t depth;
    int32_t times;
    const char* key;
    const char* name;
    /// Of an effect, as `do` has it.
    const char* keyword;
    double amount;
    windup_seconds time;
    windup_metres length;
    /// Of its area.
    windup_metres radius;
} windup_tooltip_part;

/// Its class, race and experience.
WINDUP_C_API windup_result windup_world_character(windup_world world, windup_actor_id actor,
                                                  windup_character* character, size_t size);

/// What it wears.
WINDUP_C_API windup_result windup_world_gear(windup_world world, windup_actor_id actor,
                                             const windup_item_id** items, size_t* count);

/// What it has left of an item. It is refused for one that is not counted.
WINDUP_C_API windup_result windup_world_count(windup_world world, windup_actor_id actor,
                                              windup_item_id item, int32_t* left);

/// Its standing with a faction.
WINDUP_C_API windup_result windup_world_standing(windup_world world, windup_actor_id actor,
                                                 const char* faction, int32_t* standing);

/// How much it has of a resource.
WINDUP_C_API windup_result windup_world_resource(windup_world world, windup_actor_id actor,
                                                 const char* key, int32_t* amount);

/// An attribute, with its modifiers. Each resource has one, as `max_mana`.
WINDUP_C_API windup_result windup_world_attribute(windup_world world, windup_actor_id actor,
                                                  const char* key, double* value);

/// In metres a second, and 0 while it may not walk. For a game that moves its own characters.
WINDUP_C_API windup_result windup_world_allowed_speed(windup_world world, windup_actor_id actor,
                                                      double* speed);

/// As if the actor were free, and pressed that skill at that target.
WINDUP_C_API windup_result windup_world_readiness(windup_world world, windup_actor_id actor,
                                                  windup_skill_id skill, windup_aim target,
                                                  windup_readiness* readiness, size_t size);

/// It is refused for an actor that is no NPC.
WINDUP_C_API windup_result windup_world_brain(windup_world world, windup_actor_id actor,
                                              windup_brain* brain, size_t size);

/// A skill's name, terms, description and effects in English, with that actor's numbers.
WINDUP_C_API windup_result windup_world_tooltip(windup_world world, windup_actor_id actor,
                                                windup_skill_id skill, const char** text);

/// The same, as numbers and keys.
WINDUP_C_API windup_result windup_world_tooltip_parts(windup_world world, windup_actor_id actor,
                                                      windup_skill_id skill,
                                                      const windup_tooltip_part** parts,
                                                      size_t size, size_t* count);
