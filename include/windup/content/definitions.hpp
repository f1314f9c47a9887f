#pragma once

// What WINDUP_COMPILED leaves to the file that defines WINDUP_IMPLEMENTATION.

#include <windup/content/consistency_checks.hpp>
#include <windup/content/effect_definitions.hpp>
#include <windup/content/formula_definitions.hpp>
#include <windup/content/hashing.hpp>
#include <windup/content/indexing.hpp>
#include <windup/content/number_validation.hpp>
#include <windup/content/table_building.hpp>
#include <windup/content/validation.hpp>
#include <windup/core/problem_log_definitions.hpp>
