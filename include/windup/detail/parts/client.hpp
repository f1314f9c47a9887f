#pragma once

// The predicting client.

#include <windup/detail/net/client_definitions.hpp>
