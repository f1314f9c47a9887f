#pragma once

// World saves.

#include <windup/detail/save/world_save_definitions.hpp>
