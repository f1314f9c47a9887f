#pragma once

// The server.

#include <windup/detail/net/seen_definitions.hpp>
#include <windup/detail/net/server_definitions.hpp>
