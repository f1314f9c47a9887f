#pragma once

// Declarations for a game's own headers. Ids come whole, since they are small and held by value.

#include <windup/core/ids.hpp>

namespace windup {

class duration;
class instant;
class fixed;
class distance;
class direction;
struct position;

struct content_def;
struct skill_def;
struct status_def;
struct effect;
struct skill;
class content;

class cooldowns;
class cast_timer;

struct event;
class combatant;
class actor_view;
struct actor_def;
struct default_rules;
class grid_space;
class any_world;

template <class Space = grid_space, class Rules = default_rules>
class basic_world;

/// A world with the built-in grid space and the default rules.
using world = basic_world<>;

} // namespace windup
