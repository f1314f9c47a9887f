#pragma once

#include <windup/detail/npc/hooks.hpp>
#include <windup/npc/any_director.hpp>

#include <memory>

namespace windup {

/// Spawns a world's NPCs, gives the world its settings, and runs their behaviours between steps.
/// The NPCs think inside the world, which has all of their state. A world has one director.
template <class World>
class basic_npc_director : public any_director {
public:
    basic_npc_director() : basic_npc_director{basic_npc_settings<World>{}} {}
    explicit basic_npc_director(basic_npc_settings<World> settings)
        : any_director{std::make_shared<const detail::habits_for<World>>(std::move(settings))} {}

    /// Spawns an NPC of the content's, at home, with its skills and gear.
    spawned spawn(World& where, std::string_view key, position at) {
        return spawn_in(where, key, at);
    }

    /// Thinks for an actor that the game has spawned or loaded, as that kind of NPC, with its home
    /// where it stands. It keeps its own team, numbers and gear, and is taught those of the NPC's
    /// skills that it lacks. If it has a brain already, it starts afresh.
    refusal adopt(World& where, actor_id id, std::string_view key) {
        return adopt_in(where, id, key);
    }

    /// Call it after each step, with that step's events.
    void update(World& where, std::span<const event> events) { update_in(where, events); }

    /// Sends an NPC through these places, and makes the last its home. A fight interrupts the
    /// errand, which goes on afterwards. With a notice, its `proximity` hook runs that far from the
    /// end.
    refusal walk(World& where, actor_id id, const std::vector<position>& waypoints,
                 distance notice = {}) {
        return walk_in(where, id, waypoints, notice);
    }

    /// Runs that NPC's `said_to` hook.
    refusal tell(World& where, actor_id id, actor_id speaker, std::string_view text) {
        return tell_in(where, id, speaker, text);
    }

    /// Runs that NPC's `hailed` hook.
    refusal hail(World& where, actor_id id, actor_id by) { return hail_in(where, id, by); }
};

/// The NPCs' brains for a `world`.
using npc_director = basic_npc_director<world>;

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/npcs.hpp>
#endif
