#pragma once

// Projectiles, zones, moves, routes and summons.

#include <windup/detail/combat/effects/lasting.hpp>
#include <windup/detail/combat/effects/own_effects.hpp>
#include <windup/detail/combat/effects/projectiles.hpp>
#include <windup/detail/combat/effects/snapshots.hpp>
#include <windup/detail/combat/effects/summoning.hpp>
#include <windup/detail/combat/effects/telegraphs.hpp>
#include <windup/detail/combat/motion/carrying.hpp>
#include <windup/detail/combat/motion/contacts.hpp>
#include <windup/detail/combat/motion/forced_moves.hpp>
#include <windup/detail/combat/motion/moves.hpp>
#include <windup/detail/combat/motion/routes.hpp>
#include <windup/detail/combat/motion/short_moves.hpp>
#include <windup/detail/combat/motion/steering.hpp>
#include <windup/detail/combat/targeting/places.hpp>
