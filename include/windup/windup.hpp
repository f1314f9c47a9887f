#pragma once

// Everything that a fight needs. It includes only the standard library.

#include <windup/actor/cast_timer.hpp>
#include <windup/actor/cooldowns.hpp>
#include <windup/core/version.hpp>
#include <windup/sim/world.hpp>

#if defined(WINDUP_IMPLEMENTATION)
#include <windup/detail/implementation.hpp>
#endif
