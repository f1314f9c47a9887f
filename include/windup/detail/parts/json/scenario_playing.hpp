#pragma once

// Playing scenarios.

#include <windup/detail/io/scenario_playing.hpp>
