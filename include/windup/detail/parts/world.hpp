#pragma once

// A world's calls, and what changes it from outside a step.

#include <windup/detail/actor/definitions.hpp>
#include <windup/detail/sim/editing.hpp>
#include <windup/detail/sim/inspecting.hpp>
#include <windup/detail/sim/population.hpp>
#include <windup/detail/sim/reloading.hpp>
#include <windup/detail/sim/spawning_npcs.hpp>
#include <windup/detail/sim/view_definitions.hpp>
#include <windup/detail/sim/world_definitions.hpp>
#include <windup/detail/space/grid_space_definitions.hpp>
#include <windup/detail/space/position_history_definitions.hpp>
#include <windup/detail/space/terrain_building.hpp>
