#pragma once

// Validating and compiling content.

#include <windup/detail/content/consistency_checks.hpp>
#include <windup/detail/content/content_definitions.hpp>
#include <windup/detail/content/def_list_definitions.hpp>
#include <windup/detail/content/effect_definitions.hpp>
#include <windup/detail/content/hashing.hpp>
#include <windup/detail/content/indexing.hpp>
#include <windup/detail/content/number_definitions.hpp>
#include <windup/detail/content/number_validation.hpp>
#include <windup/detail/content/table_building.hpp>
#include <windup/detail/content/validation.hpp>
#include <windup/detail/content/value_access.hpp>
