#pragma once

// The rules that most steps run, in one file so that they inline into each other.

#include <windup/detail/combat/casting/cast_numbers.hpp>
#include <windup/detail/combat/casting/combos.hpp>
#include <windup/detail/combat/casting/costs.hpp>
#include <windup/detail/combat/casting/presses.hpp>
#include <windup/detail/combat/casting/readiness.hpp>
#include <windup/detail/combat/casting/timeline.hpp>
#include <windup/detail/combat/effects/actions.hpp>
#include <windup/detail/combat/effects/applying.hpp>
#include <windup/detail/combat/effects/budget.hpp>
#include <windup/detail/combat/effects/health.hpp>
#include <windup/detail/combat/effects/hits.hpp>
#include <windup/detail/combat/motion/walking.hpp>
#include <windup/detail/combat/progression/skill_book.hpp>
#include <windup/detail/combat/state/schedule.hpp>
#include <windup/detail/combat/stats/formulas.hpp>
#include <windup/detail/combat/stats/modifiers.hpp>
#include <windup/detail/combat/stats/settling.hpp>
#include <windup/detail/combat/statuses/applying.hpp>
#include <windup/detail/combat/statuses/ending.hpp>
#include <windup/detail/combat/statuses/periods.hpp>
#include <windup/detail/combat/statuses/queries.hpp>
#include <windup/detail/combat/statuses/triggers.hpp>
#include <windup/detail/combat/targeting/aiming.hpp>
#include <windup/detail/combat/targeting/areas.hpp>
#include <windup/detail/combat/targeting/relations.hpp>
#include <windup/detail/combat/targeting/searching.hpp>
#include <windup/detail/sim/executing.hpp>
#include <windup/detail/sim/stepping.hpp>
