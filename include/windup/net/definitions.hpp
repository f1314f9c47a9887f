#pragma once

// The definitions of the server and the client, for the one file that compiles them.

#include <windup/net/client_definitions.hpp>
#include <windup/net/seen_definitions.hpp>
#include <windup/net/server_definitions.hpp>
