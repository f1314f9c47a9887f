#pragma once

// Definitions as bytes, for saves and the network.

#include <windup/detail/save/definition_codec.hpp>
