#pragma once

// A world's calls, and what changes it from outside a step.

#include <windup/detail/sim/editing.hpp>
#include <windup/detail/sim/population.hpp>
#include <windup/detail/sim/reloading.hpp>
#include <windup/detail/sim/spawning_npcs.hpp>
#include <windup/detail/sim/teams.hpp>
#include <windup/detail/sim/view_definitions.hpp>
#include <windup/detail/sim/world_definitions.hpp>
