#pragma once

// The Marsh, a corner of a classic MMO, as scenarios run it.

#include "behaviours.hpp"
#include "tracking.hpp"

#include <windup/io/scenario_run.hpp>

namespace marsh {

/// Its NPCs' behaviours, and the tracking list in each tracker's probe.
template <class World>
windup::scenario_hooks<World> hooks() {
    return {npc_settings<World>(), [](World& world, windup::actor_id id, nlohmann::json& probe) {
                for (const trail& each : track(world, id)) {
                    probe["tracks"].push_back({{"level", each.level},
                                               {"metres", std::lround(each.metres)},
                                               {"bearing", std::lround(each.bearing_degrees)}});
                }
            }};
}

} // namespace marsh
