#pragma once

// The C API, in C99. Link `windup::c`. docs/c.md says what all of its calls have in common.

#include <windup/c/content.h>
#include <windup/c/net.h>
#include <windup/c/save.h>
#include <windup/c/sheet.h>
#include <windup/c/view.h>
#include <windup/c/world.h>
