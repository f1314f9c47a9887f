#pragma once

// Reading scenarios.

#include <windup/detail/io/scenario_loading.hpp>
