#pragma once

#include <windup/core/bytes.hpp>
#include <windup/save/saved_actor.hpp>
#include <windup/sim/world.hpp>

// Logging an actor out, or moving it to a world with another clock.

namespace windup {

/// How `load_actor` brings a saved actor into a world.
struct load_options {
    /// How long the actor has been away. It ages cooldowns, groups and lockouts, and not statuses,
    /// summons or delays.
    duration offline{};
    /// With none, where it was. Its summons come there too.
    std::optional<position> at{};
    /// For the world that it was saved from, where those who gave it statuses have the same ids.
    bool same_world = false;
};

/// What `load_actor` has made.
struct loaded_actor {
    actor_id id{};
    /// What the load has set aside or ended, since the content lacks it.
    std::vector<problem> dropped{};
};

/// With its summons. Nothing for a stale id.
std::optional<saved_actor> save_actor(const any_world& from, actor_id id);

/// Spawns the actor under a new id. A save that is refused changes nothing.
result<loaded_actor> load_actor(any_world& into, saved_actor saved,
                                const load_options& options = {});

/// An actor save, which `actor_from_bytes` reads.
bytes to_bytes(saved_actor saved);

/// Refuses bytes that are cut short, corrupt or from a newer release.
result<saved_actor> actor_from_bytes(std::span<const std::uint8_t> whole);

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/codec.hpp>
#include <windup/detail/save/actor_save_definitions.hpp>
#endif
