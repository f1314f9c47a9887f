#pragma once

// Making, changing and stepping a world. A change happens at once, and its events come with the
// next step's. A client's world takes only commands, terrain and content.

#include <windup/c/command.h>
#include <windup/c/content.h>
#include <windup/c/space.h>

/// What a world starts with.
typedef struct windup_world_def {
    /// The clock's first reading.
    windup_seconds start;
    /// How far back a late command's cast may be dated.
    windup_seconds lateness;
    /// Keys every roll. A server replaces 0 with a secret one.
    uint64_t seed;
} windup_world_def;

/// What an actor spawns with.
typedef struct windup_actor_def {
    uint32_t team;
    int32_t level;
    /// Its maximum. With 0, one with a class has the progression's, and any other has 100.
    int32_t health;
    /// The experience that its killer gets.
    int32_t worth;
    /// Keys, or null. With a class or a race it knows only what its skill book holds.
    const char* character_class;
    const char* race;
    const char* faction;
    /// It has all that its class and race allow, at full proficiency.
    bool fully_trained;
    /// It knows only what it is taught. A client can control only this, or one with a class or
    /// race.
    bool taught_only;
    windup_vec3 at;
    windup_metres radius;
    /// In metres a second.
    double speed;
    double scale;
    /// A number of the game's own. It is saved, and shown to clients.
    uint64_t entity;
} windup_actor_def;

/// Fills in the defaults.
WINDUP_C_API windup_result windup_world_def_init(windup_world_def* def, size_t size);

/// Fills in the defaults.
WINDUP_C_API windup_result windup_actor_def_init(windup_actor_def* def, size_t size);

/// In the built-in space: round actors on flat ground.
WINDUP_C_API windup_result windup_world_create(windup_content content, const windup_world_def* def,
                                               size_t size, windup_world* made);

/// In a game's own space. The table is copied.
WINDUP_C_API windup_result windup_world_create_in(windup_content content,
                                                  const windup_world_def* def, size_t size,
                                                  const windup_space* space, size_t space_size,
                                                  windup_world* made);

/// Its server or client then gives only errors, and is still to be destroyed.
WINDUP_C_API windup_result windup_world_destroy(windup_world world);

/// Gives the built-in space `walls`, `obstacles` and `blocked` ground, as a scenario writes them.
WINDUP_C_API windup_result windup_world_set_terrain(windup_world world, const char* json);

/// Carries on under new content, matching by id. `windup_world_problems` says what that ended.
WINDUP_C_API windup_result windup_world_switch_content(windup_world world, windup_content content);

/// What its latest load or reload set aside, or else the faults of its latest JSON or save.
WINDUP_C_API windup_result windup_world_problems(windup_world world,
                                                 const windup_problem** problems, size_t size,
                                                 size_t* count);

/// Keeps everyone's position this many times, this far apart, for a `look_back`.
WINDUP_C_API windup_result windup_world_set_history(windup_world world, uint32_t frames,
                                                    windup_seconds every);

/// Sets one of the content's `globals`.
WINDUP_C_API windup_result windup_world_set_global(windup_world world, const char* key,
                                                   double value);

// Commands and time

/// Queues a command. If the rules refuse it, an event says why. On a client it takes effect at
/// once, and is refused with a fault if the actor is not the client's own.
WINDUP_C_API windup_result windup_world_submit(windup_world world, windup_actor_id actor,
                                               const windup_command* command, size_t size);

/// Runs the fight on. A world that has a server is stepped by that.
WINDUP_C_API windup_result windup_world_step(windup_world world, windup_seconds length);

/// What happened in the last step, in order. A client has `windup_client_cues` instead.
WINDUP_C_API windup_result windup_world_events(windup_world world, const windup_event** events,
                                               size_t size, size_t* count);

/// One line of English for an event.
WINDUP_C_API windup_result windup_world_describe(windup_world world, const windup_event* happened,
                                                 size_t size, const char** text);

/// Has `windup_world_skips` tell of this actor and its summons, or with a null id of everyone.
WINDUP_C_API windup_result windup_world_trace(windup_world world, windup_actor_id actor,
                                              bool wanted);

/// What did not happen to those who are traced in the last step, and why, a line each.
WINDUP_C_API windup_result windup_world_skips(windup_world world, const char** text);

// Actors

/// Adds an actor.
WINDUP_C_API windup_result windup_world_spawn(windup_world world, const windup_actor_def* def,
                                              size_t size, windup_actor_id* made);

/// Interrupts its cast, and leaves its id stale.
WINDUP_C_API windup_result windup_world_despawn(windup_world world, windup_actor_id actor);

/// At full health, where it fell.
WINDUP_C_API windup_result windup_world_revive(windup_world world, windup_actor_id actor);

/// Puts an actor somewhere, whatever is in the way.
WINDUP_C_API windup_result windup_world_place(windup_world world, windup_actor_id actor,
                                              windup_vec3 at);

/// Changes its level, with no event.
WINDUP_C_API windup_result windup_world_set_level(windup_world world, windup_actor_id actor,
                                                  int32_t level);

/// Its summons change sides with it.
WINDUP_C_API windup_result windup_world_set_team(windup_world world, windup_actor_id actor,
                                                 uint32_t team);

/// Changes the game's own number for it.
WINDUP_C_API windup_result windup_world_set_entity(windup_world world, windup_actor_id actor,
                                                   uint64_t entity);

/// Gives the actor a tag of its own, or takes it away.
WINDUP_C_API windup_result windup_world_set_tag(windup_world world, windup_actor_id actor,
                                                const char* tag, bool has);

/// Health above the new maximum is cut to it.
WINDUP_C_API windup_result windup_world_set_max_health(windup_world world, windup_actor_id actor,
                                                       int32_t maximum);

/// Sets its own base for an attribute.
WINDUP_C_API windup_result windup_world_set_attribute(windup_world world, windup_actor_id actor,
                                                      const char* key, double value);

/// Sets its standing with a faction.
WINDUP_C_API windup_result windup_world_set_standing(windup_world world, windup_actor_id actor,
                                                     const char* faction, int32_t standing);

/// Sets its rank in a skill. At 0 it cannot use it.
WINDUP_C_API windup_result windup_world_teach(windup_world world, windup_actor_id actor,
                                              windup_skill_id skill, int32_t rank);

/// Learns a skill that its class or race offers at its level.
WINDUP_C_API windup_result windup_world_train(windup_world world, windup_actor_id actor,
                                              windup_skill_id skill);

/// It may level up.
WINDUP_C_API windup_result windup_world_gain_experience(windup_world world, windup_actor_id actor,
                                                        int32_t amount);

/// Replaces whatever is in the item's slot.
WINDUP_C_API windup_result windup_world_equip(windup_world world, windup_actor_id actor,
                                              windup_item_id item);

/// Empties a slot.
WINDUP_C_API windup_result windup_world_unequip(windup_world world, windup_actor_id actor,
                                                const char* slot);

/// Sets what it has left of an item that is counted.
WINDUP_C_API windup_result windup_world_set_count(windup_world world, windup_actor_id actor,
                                                  windup_item_id item, int32_t left);

/// Gives one effect, written as in content, to an actor or at a point. The source and the skill to
/// credit may be null, and a source that has left counts as nobody.
WINDUP_C_API windup_result windup_world_give(windup_world world, windup_aim to, const char* json,
                                             windup_actor_id source, windup_skill_id credited);

// NPCs, which think inside the step

/// Spawns one of the content's NPCs, at home, with its skills and gear.
WINDUP_C_API windup_result windup_world_spawn_npc(windup_world world, const char* key,
                                                  windup_vec3 at, windup_actor_id* made);

/// Thinks for an actor as that kind of NPC. It keeps its own team, numbers and gear.
WINDUP_C_API windup_result windup_world_adopt_npc(windup_world world, windup_actor_id actor,
                                                  const char* key);

/// Sends an NPC through these places, and makes the last its home.
WINDUP_C_API windup_result windup_world_walk_npc(windup_world world, windup_actor_id actor,
                                                 const windup_vec3* waypoints, size_t count);
