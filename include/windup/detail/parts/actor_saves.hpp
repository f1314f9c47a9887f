#pragma once

// Saves of actors and of plain values.

#include <windup/detail/save/actor_save_definitions.hpp>
#include <windup/detail/save/value_save_definitions.hpp>
