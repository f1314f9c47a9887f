#pragma once

// The director, and how NPCs think.

#include <windup/detail/npc/director_definitions.hpp>
#include <windup/detail/npc/thinking.hpp>
