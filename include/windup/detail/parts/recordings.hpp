#pragma once

// Recordings and replays.

#include <windup/detail/save/digest_definitions.hpp>
#include <windup/detail/save/recorder_definitions.hpp>
#include <windup/detail/save/replay_definitions.hpp>
