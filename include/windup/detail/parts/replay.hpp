#pragma once

// Playing recordings.

#include <windup/detail/save/replay_definitions.hpp>
