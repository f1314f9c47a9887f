#pragma once

// Characters, auras and the other rules that few steps run.

#include <windup/detail/combat/casting/approaching.hpp>
#include <windup/detail/combat/casting/explaining.hpp>
#include <windup/detail/combat/casting/retiming.hpp>
#include <windup/detail/combat/casting/waits.hpp>
#include <windup/detail/combat/effects/cooldown_effects.hpp>
#include <windup/detail/combat/effects/game_views.hpp>
#include <windup/detail/combat/progression/changes.hpp>
#include <windup/detail/combat/progression/gear.hpp>
#include <windup/detail/combat/progression/kills.hpp>
#include <windup/detail/combat/progression/levels.hpp>
#include <windup/detail/combat/progression/tags.hpp>
#include <windup/detail/combat/state/storage.hpp>
#include <windup/detail/combat/state/watching.hpp>
#include <windup/detail/combat/stats/values.hpp>
#include <windup/detail/combat/statuses/auras.hpp>
#include <windup/detail/combat/statuses/spreading.hpp>
#include <windup/detail/combat/statuses/used_up.hpp>
#include <windup/detail/combat/targeting/counting.hpp>
#include <windup/detail/combat/targeting/sight.hpp>
#include <windup/detail/combat/tracing/skips.hpp>
#include <windup/detail/combat/tracing/wording.hpp>
