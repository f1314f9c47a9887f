#pragma once

// What a director asks of NPCs' thinking, which is the same for every kind of world and is behind
// the compile boundary, and what that asks in return.

#include <windup/npc/brain_table.hpp>
#include <windup/sim/world_state.hpp>

#include <functional>

namespace windup::detail {

/// One NPC during a thought.
struct thinker {
    const actor_record& actor;
    npc_brain& brain;
    const npc_def& def;
};

/// A director and its world, for the length of one call.
class npc_host {
public:
    world_state& sim;
    brain_table& brains;
    // From the director's settings.
    const std::function<std::vector<position>(position, position)>& find_path;
    duration thought;
    duration doze;
    distance wake_range;
    distance melee_range;
    bool waits_out_casts;

    template <class Settings>
    npc_host(world_state& state, brain_table& all, const Settings& settings)
        : sim{state}, brains{all}, find_path{settings.find_path}, thought{settings.thought},
          doze{settings.doze}, wake_range{settings.wake_range}, melee_range{settings.melee_range},
          waits_out_casts{settings.waits_out_casts} {}
    npc_host(const npc_host&) = delete;
    npc_host& operator=(const npc_host&) = delete;
    virtual ~npc_host() = default;

    // Through the world's own calls, which a class derived from it may hide.
    virtual void submit(actor_id id, const command& asked) = 0;
    virtual void heal_fully(actor_id id) = 0;
    virtual void revive_at(actor_id id, position at) = 0;

    // The behaviour's hooks.
    virtual bool proximity_aggro(const thinker& self, actor_id enemy) = 0;
    virtual void aggro(const thinker& self, actor_id enemy) = 0;
};

/// Runs every thought that is due. Returns whether one was for an actor or a kind that has gone.
bool run_thoughts(npc_host& host);

/// Takes up its errand, or else walks home.
void go_on(npc_host& host, const thinker& self);

/// That place becomes its home.
inline void end_errand(npc_brain& brain, position at) {
    brain.errand.clear();
    brain.legs.clear();
    brain.home = at;
    brain.mood = npc_mood::idle;
}

} // namespace windup::detail
