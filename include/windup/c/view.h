#pragma once

// Reading a world, in order to draw it. On a client's world these give what the client should show:
// its own actors predicted, and the others a little in the past.

#include <windup/c/command.h>

/// An actor as it should be drawn.
typedef struct windup_actor_view {
    windup_actor_id id;
    /// For a summon: whose it is.
    windup_actor_id summoner;
    uint64_t entity;
    /// What a server gave to `windup_server_set_label`.
    const char* label;
    /// Whether this client controls it.
    bool own;
    /// Whether it moves because of a push, a pull or a dash.
    bool shoved;
    /// Whether its cast waits for a release.
    bool charging;
    /// Whether a hit waits for a `proceed`.
    bool awaits_proceed;
    uint32_t team;
    int32_t level;
    /// It is dead at 0.
    int32_t health;
    int32_t max_health;
    windup_item_id weapon;
    windup_npc_id summoned_as;
    /// Null unless it is casting.
    windup_skill_id casting;
    /// From 0 to 1: of the cast, or of the charge while it is charging up.
    double cast_progress;
    windup_seconds cast_elapsed;
    windup_seconds cast_left;
    windup_vec3 at;
    windup_vec3 velocity;
    windup_vec3 facing;
    windup_metres radius;
    double scale;
} windup_actor_view;

/// A buff's or a debuff's icon. Several instances of one status share it.
typedef struct windup_status_icon {
    windup_status_id status;
    int32_t stacks;
    const char* name;
    const char* icon;
    /// Rounded up to whole seconds.
    windup_seconds left;
} windup_status_icon;

/// Where a hit will land if nothing changes: a telegraph.
typedef struct windup_hit {
    /// Whom it strikes, or whom its area moves with. Null for a fixed spot.
    windup_actor_id on;
    /// Without one, the shape and its measurements are 0.
    bool has_area;
    windup_shape shape;
    windup_vec3 centre;
    windup_vec3 heading;
    windup_metres radius;
    windup_metres inner;
    windup_metres length;
    windup_metres width;
    /// A cone's whole width, in degrees.
    double angle;
    /// Infinite if no hit is to come.
    windup_seconds lands_in;
} windup_hit;

/// A projectile or a zone.
typedef struct windup_thing {
    /// As in the `amount` of its events.
    int32_t number;
    windup_skill_id skill;
    windup_actor_id source;
    bool is_zone;
    /// Of a zone.
    windup_shape shape;
    windup_vec3 at;
    windup_vec3 heading;
    windup_metres radius;
    windup_metres inner;
    windup_metres length;
    windup_metres width;
    double angle;
} windup_thing;

/// All that a button needs in order to be drawn.
typedef struct windup_slot {
    /// What to press. It is null in an empty slot.
    windup_skill_id skill;
    /// What a press gives now, which may be a combo's next stage, and its name and icon.
    windup_skill_id shown;
    const char* name;
    const char* icon;
    int32_t charges;
    int32_t most_charges;
    /// 0 unless the actor's level is too low.
    int32_t level_needed;
    /// What is left of the item that it spends. It is -1 if it spends none.
    int32_t count;
    windup_refusal why_not;
    bool toggled_on;
    /// Whether a press of it waits for a cast, a cooldown or a walk into reach.
    bool waiting;
    /// From 1 down to 0: what is left of the timer that holds it back, or else of its next charge.
    double sweep;
    /// Of that timer, rounded up.
    int64_t seconds;
} windup_slot;

/// The world's clock.
WINDUP_C_API windup_result windup_world_now(windup_world world, windup_seconds* now);

/// Equal for two worlds that will continue identically. Only the built-in space has one.
WINDUP_C_API windup_result windup_world_checksum(windup_world world, uint64_t* checksum);

/// One of the content's `globals`.
WINDUP_C_API windup_result windup_world_global(windup_world world, const char* key, double* value);

/// Every actor.
WINDUP_C_API windup_result windup_world_actors(windup_world world, const windup_actor_view** actors,
                                               size_t size, size_t* count);

/// It is refused for one who has left, or is out of a client's view.
WINDUP_C_API windup_result windup_world_actor(windup_world world, windup_actor_id actor,
                                              windup_actor_view* view, size_t size);

/// Its statuses, oldest first.
WINDUP_C_API windup_result windup_world_statuses(windup_world world, windup_actor_id actor,
                                                 const windup_status_icon** icons, size_t size,
                                                 size_t* count);

/// Of all of its statuses with this key, tag or school.
WINDUP_C_API windup_result windup_world_stacks(windup_world world, windup_actor_id actor,
                                               const char* label, int32_t* stacks);

/// The next hit of its cast.
WINDUP_C_API windup_result windup_world_next_hit(windup_world world, windup_actor_id actor,
                                                 windup_hit* hit, size_t size);

/// Every projectile and zone.
WINDUP_C_API windup_result windup_world_things(windup_world world, const windup_thing** things,
                                               size_t size, size_t* count);

/// Its nine slots start empty.
WINDUP_C_API windup_result windup_hotbar_create(windup_hotbar* made);

/// Frees it.
WINDUP_C_API windup_result windup_hotbar_destroy(windup_hotbar hotbar);

/// Puts the skills that the actor has or will grow into on empty slots, when they are new to it,
/// and takes off those that it has lost. It moves no other. Call it after a change of gear, level
/// or content.
WINDUP_C_API windup_result windup_hotbar_update(windup_hotbar hotbar, windup_world world,
                                                windup_actor_id actor);

/// Puts a skill on a slot, counted from 0. A null skill empties it.
WINDUP_C_API windup_result windup_hotbar_bind(windup_hotbar hotbar, uint32_t slot,
                                              windup_skill_id skill);

/// All nine, for presses at that target. They are empty for an unknown actor.
WINDUP_C_API windup_result windup_hotbar_slots(windup_hotbar hotbar, windup_world world,
                                               windup_actor_id actor, windup_aim target,
                                               const windup_slot** slots, size_t size,
                                               size_t* count);
