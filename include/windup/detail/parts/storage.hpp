#pragma once

// Copies and hashes of actors, and the built-in space.

#include <windup/detail/actor/definitions.hpp>
#include <windup/detail/actor/timer_definitions.hpp>
#include <windup/detail/sim/inspecting.hpp>
#include <windup/detail/space/grid_space_definitions.hpp>
#include <windup/detail/space/position_history_definitions.hpp>
#include <windup/detail/space/terrain_building.hpp>
