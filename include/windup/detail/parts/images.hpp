#pragma once

// Images of worlds, for saves and recordings.

#include <windup/detail/save/world_image_coding.hpp>
#include <windup/detail/save/world_imaging.hpp>
