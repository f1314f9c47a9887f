#pragma once

#include <windup/core/time.hpp>

#include <cstddef>
#include <optional>

namespace windup {

/// What a world starts with.
struct world_def {
    /// The clock's first reading.
    instant start{};
    /// How far back a late command's cast may be dated, up to `limits::lateness`.
    duration lateness{};
    /// Keys every roll. With none it is 0, until a server gives the world a secret one.
    std::optional<std::uint64_t> seed{};
};

/// How much to make room for. Whatever runs out grows, which is the only time a step allocates.
struct capacity {
    std::size_t actors = 0;
    /// Running cooldowns and groups in all. An actor that has any takes at least four.
    std::size_t cooldowns = actors * 4;
    /// Waiting for the next step, and waiting for a later time.
    std::size_t commands = actors / 8 + 64;
    std::size_t later_commands = 64;
    /// In one step. One search has room to find 256 more actors than this.
    std::size_t events = actors / 8 + 64;
    /// In all. An actor that has any takes at least `statuses_each`. Give some if ranks, combos or
    /// routes are used.
    std::size_t statuses = 0;
    /// Projectiles and zones at one time.
    std::size_t things = 0;
    /// The room that an actor with any status takes, which doubles when it has more. It counts only
    /// before anyone has had one.
    std::size_t statuses_each = 4;
    /// In all, on routes of more than one.
    std::size_t waypoints = statuses;
};

} // namespace windup
