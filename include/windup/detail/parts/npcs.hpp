#pragma once

// The director.

#include <windup/detail/npc/director_definitions.hpp>
