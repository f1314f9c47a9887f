#pragma once

// Everything that a fight needs. It includes only the standard library.

#include <windup/actor/cast_timer.hpp>
#include <windup/actor/cooldowns.hpp>
#include <windup/content/compile.hpp>
#include <windup/core/version.hpp>
#include <windup/sim/world.hpp>
