#pragma once

#include <windup/core/time.hpp>

#include <cstddef>

/// Input past one of these is refused, with an error that names it.
namespace windup::limits {

inline constexpr duration longest_time = std::chrono::hours{24 * 3'650};
inline constexpr instant world_age{std::chrono::hours{24 * 365'000}};
/// How late a command may be dated, and how far back an actor may aim.
inline constexpr duration lateness = std::chrono::seconds{60};
/// How many times a world keeps everyone's position.
inline constexpr std::size_t history = 1'000;

/// Health, damage, healing, costs and resources.
inline constexpr std::int32_t amount = 2'000'000'000;
inline constexpr std::int32_t level = 1'000'000;
inline constexpr std::int32_t rank = 1'000;
inline constexpr std::int32_t stacks = 1'000'000;
inline constexpr std::int32_t charges = 10'000;
/// A cooldown or cast rate above this runs at this.
inline constexpr std::int32_t rate = 100'000;
/// In metres a second.
inline constexpr std::int32_t speed = 2'000;
inline constexpr std::int32_t projectile_speed = 1'000'000;
inline constexpr std::int32_t coordinate_mm = 500'000'000;
inline constexpr std::int32_t radius_mm = 10'000'000;

inline constexpr std::size_t actors = std::size_t{1} << 24U;
inline constexpr std::size_t skills = 1'000'000;
inline constexpr std::size_t statuses = 1'000'000;
/// Items, or kinds of NPC.
inline constexpr std::size_t items = 1'000'000;
inline constexpr std::size_t waypoints = 1'000;
inline constexpr std::int32_t scale = 1'000;
inline constexpr std::size_t resources = 64;
/// Attributes, schools or diminishing groups, and the entries of a list with no limit of its own.
inline constexpr std::size_t list_entries = 1'000;
inline constexpr std::size_t hits_per_skill = 1'000;
/// The groups or the costs of one skill.
inline constexpr std::size_t map_entries = 64;
inline constexpr std::size_t effects_per_list = 1'000;
inline constexpr std::int32_t repeats = 1'000'000;

inline constexpr std::size_t formula_letters = 1'000;
inline constexpr std::size_t formula_nesting = 16;
/// Attributes whose modifiers read one another, in a chain.
inline constexpr int attribute_depth = 8;
inline constexpr std::size_t constants = 100'000;
/// A period that a formula gives is raised to this.
inline constexpr duration shortest_formula_period = duration::from_us(1'000);

// A fight that reaches one of these goes on, with a `limit_reached` event.
inline constexpr std::size_t statuses_per_actor = 1'024;
/// Projectiles, zones, and dashes with effects to give, at one time.
inline constexpr std::size_t things = 250'000;
/// Those of them that one root cause has made, so that a runaway leaves room for the rest.
inline constexpr std::size_t things_per_cause = 25'000;
/// Those of one summoner, with all that they have summoned in turn.
inline constexpr std::int32_t summons = 1'000;
/// Triggers that fire one another.
inline constexpr int trigger_depth = 8;
/// Lists of effects that cause one another.
inline constexpr int effect_depth = 32;
/// The work that one cast, one status's periods or one act of the game may cause in a second.
inline constexpr int effect_work = 100'000;

/// An actor keeps track of this many auras and zones that give it one status, and any stronger.
inline constexpr std::size_t aura_givers = 32;

inline constexpr std::size_t datagram_bytes = 1'200;
inline constexpr std::size_t message_bytes = 512;
inline constexpr std::size_t label_bytes = 64;
/// Of one client.
inline constexpr std::size_t controlled_actors = 16;
inline constexpr std::size_t kept_in_view = 256;
/// A client is shown this many of someone's oldest statuses, and then one of each other kind.
inline constexpr std::size_t shown_statuses = 32;
/// And this many of its tags.
inline constexpr std::size_t shown_tags = 32;

inline constexpr std::size_t file_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t file_nesting = 64;
/// Reported by one load.
inline constexpr std::size_t problems = 100'000;

/// The stack that the deepest chain of effects needs.
inline constexpr std::size_t stack_bytes = std::size_t{512} << 10U;

/// In one step of a recording.
inline constexpr std::size_t replayed_events = 4'000'000;

} // namespace windup::limits
