#pragma once

#include <windup/windup.hpp>

/// A kick, for own_world.cpp.
windup::content own_content();
