#pragma once

#include <windup/combat/effect_scene.hpp>
#include <windup/detail/combat/state/simulation.hpp>

namespace windup::detail {

/// Makes the views that a game reads.
struct view_access {
    template <class View>
    WINDUP_INLINE static View view_of(const simulation& sim, const actor_record& actor) {
        return {sim, actor};
    }

    static const simulation& world_of(const combatant& view) { return *view.sim_; }

    static effect_scene scene_of(simulation& sim, actor_id receiver,
                                 const effect_context& context) {
        return {sim, receiver, context};
    }
};

WINDUP_INLINE combatant combatant_of(const simulation& sim, const actor_record& actor) {
    return view_access::view_of<combatant>(sim, actor);
}

WINDUP_INLINE std::optional<combatant> find_combatant(const simulation& sim, actor_id id) {
    const actor_record* found = sim.actors.find(id);
    return found == nullptr ? std::nullopt : std::optional{combatant_of(sim, *found)};
}

} // namespace windup::detail
