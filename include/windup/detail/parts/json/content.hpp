#pragma once

// Content from JSON.

#include <windup/detail/io/json_definitions.hpp>
#include <windup/detail/io/json_objects.hpp>
#include <windup/detail/io/json_parser.hpp>
