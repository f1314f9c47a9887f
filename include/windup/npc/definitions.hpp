#pragma once

// The definitions of NPCs' thinking. Under WINDUP_COMPILED only one file includes them.

#include <windup/npc/thinking.hpp>
