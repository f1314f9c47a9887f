#pragma once

// Making recordings.

#include <windup/detail/save/digest_definitions.hpp>
#include <windup/detail/save/recorder_definitions.hpp>
