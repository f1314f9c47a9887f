#pragma once

// Schemas, and actors as JSON.

#include <windup/detail/io/actor_json_definitions.hpp>
#include <windup/detail/io/schema_writer.hpp>
