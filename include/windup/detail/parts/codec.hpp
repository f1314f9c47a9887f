#pragma once

// Definitions and actors as bytes.

#include <windup/detail/save/actor_image_reading.hpp>
#include <windup/detail/save/definition_codec.hpp>
