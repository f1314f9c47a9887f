#pragma once

// Text and reports of faults.

#include <windup/detail/core/problem_log_definitions.hpp>
#include <windup/detail/core/text_definitions.hpp>
