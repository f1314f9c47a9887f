#pragma once

// How NPCs think.

#include <windup/detail/combat/npcs/choosing.hpp>
#include <windup/detail/combat/npcs/errands.hpp>
#include <windup/detail/combat/npcs/evading.hpp>
#include <windup/detail/combat/npcs/fighting.hpp>
#include <windup/detail/combat/npcs/helping.hpp>
#include <windup/detail/combat/npcs/sleeping.hpp>
#include <windup/detail/combat/npcs/thinking.hpp>
#include <windup/detail/combat/npcs/threat.hpp>
