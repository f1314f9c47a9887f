#pragma once

// Every part of the compiled library. `windup::compiled` makes a file of each line.

#include <windup/detail/parts/actor_saves.hpp>
#include <windup/detail/parts/client.hpp>
#include <windup/detail/parts/codec.hpp>
#include <windup/detail/parts/content.hpp>
#include <windup/detail/parts/images.hpp>
#include <windup/detail/parts/lasting_rules.hpp>
#include <windup/detail/parts/npc_rules.hpp>
#include <windup/detail/parts/npcs.hpp>
#include <windup/detail/parts/rare_rules.hpp>
#include <windup/detail/parts/recorder.hpp>
#include <windup/detail/parts/replay.hpp>
#include <windup/detail/parts/rules.hpp>
#include <windup/detail/parts/server.hpp>
#include <windup/detail/parts/storage.hpp>
#include <windup/detail/parts/text.hpp>
#include <windup/detail/parts/view.hpp>
#include <windup/detail/parts/world.hpp>
#include <windup/detail/parts/world_saves.hpp>

#if __has_include(<nlohmann/json.hpp>) && defined(__cpp_exceptions)
#include <windup/detail/parts/json/content.hpp>
#include <windup/detail/parts/json/scenario_loading.hpp>
#include <windup/detail/parts/json/scenario_playing.hpp>
#include <windup/detail/parts/json/writing.hpp>
#endif
