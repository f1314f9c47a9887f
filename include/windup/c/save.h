#pragma once

// Saves, in the same bytes as the C++ API's. One that is refused changes nothing. After a load,
// `windup_world_problems` says what was set aside.

#include <windup/c/base.h>

/// How a saved actor comes into a world.
typedef struct windup_load_def {
    /// Whether it comes to `at`, and not to where it was.
    bool moves;
    /// For the world that it was saved from, where those who gave it statuses have the same ids.
    bool same_world;
    windup_vec3 at;
    /// How long it has been away, which ages its cooldowns.
    windup_seconds offline;
} windup_load_def;

/// Fills in the defaults.
WINDUP_C_API windup_result windup_load_def_init(windup_load_def* def, size_t size);

/// The whole world, NPCs and all, but not its content or terrain.
WINDUP_C_API windup_result windup_world_save(windup_world world, const uint8_t** bytes,
                                             size_t* count);

/// Replaces the world's state. Its content may differ from the save's.
WINDUP_C_API windup_result windup_world_load(windup_world world, const uint8_t* bytes,
                                             size_t count);

/// One actor, with its summons.
WINDUP_C_API windup_result windup_world_save_actor(windup_world world, windup_actor_id actor,
                                                   const uint8_t** bytes, size_t* count);

/// Spawns a saved actor under a new id.
WINDUP_C_API windup_result windup_world_load_actor(windup_world world, const uint8_t* bytes,
                                                   size_t count, const windup_load_def* def,
                                                   size_t size, windup_actor_id* made);
