#pragma once

#include <windup/core/time.hpp>

#include <cstddef>

/// Input past one of these is refused, with an error that names it.
namespace windup::limits {

inline constexpr duration longest_time = std::chrono::hours{24 * 3'650};
inline constexpr instant world_age{std::chrono::hours{24 * 365'000}};
inline constexpr duration lateness = std::chrono::seconds{60};

/// Health, damage, healing, costs and resources.
inline constexpr std::int32_t amount = 2'000'000'000;
inline constexpr std::int32_t level = 1'000'000;
inline constexpr std::int32_t charges = 10'000;
/// A cooldown or cast rate above this runs at this.
inline constexpr std::int32_t rate = 100'000;
/// In metres a second.
inline constexpr std::int32_t speed = 2'000;
inline constexpr std::int32_t coordinate_mm = 500'000'000;
inline constexpr std::int32_t radius_mm = 10'000'000;

inline constexpr std::size_t actors = std::size_t{1} << 24U;
inline constexpr std::size_t skills = 1'000'000;
inline constexpr std::size_t resources = 64;
inline constexpr std::size_t hits_per_skill = 1'000;
/// The groups or the costs of one skill.
inline constexpr std::size_t map_entries = 64;
inline constexpr std::size_t effects_per_list = 1'000;
inline constexpr std::int32_t repeats = 1'000'000;

inline constexpr std::size_t file_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t file_nesting = 64;
/// Reported by one load.
inline constexpr std::size_t problems = 100'000;

} // namespace windup::limits
