#pragma once

// Everything that a fight needs. It includes only the standard library.

// The one file that compiles the definitions may have seen their declarations already.
#if defined(WINDUP_IMPLEMENTATION)
#include <windup/core/linkage.hpp>

#include <windup/content/definitions.hpp>
#include <windup/net/definitions.hpp>
#include <windup/npc/definitions.hpp>
#include <windup/sim/definitions.hpp>
#include <windup/space/definitions.hpp>
#endif

#include <windup/actor/cast_timer.hpp>
#include <windup/actor/cooldowns.hpp>
#include <windup/content/compile.hpp>
#include <windup/core/version.hpp>
#include <windup/sim/world.hpp>
