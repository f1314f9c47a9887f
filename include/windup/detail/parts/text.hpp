#pragma once

// Text, reports of faults and shared values.

#include <windup/detail/core/problem_log_definitions.hpp>
#include <windup/detail/core/shared_definitions.hpp>
#include <windup/detail/core/text_definitions.hpp>
