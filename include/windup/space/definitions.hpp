#pragma once

// What WINDUP_COMPILED leaves to the file that defines WINDUP_IMPLEMENTATION.

#include <windup/space/position_history_definitions.hpp>
#include <windup/space/terrain_building.hpp>
