#pragma once

#include <windup/core/limits.hpp>
#include <windup/space/geometry.hpp>

namespace windup {

/// A number outside its range is cut to it.
struct server_def {
    /// The length of a step, from 1 ms to 1 s.
    duration tick = 50_ms;

    /// How far ahead of the server a command may be dated, and how much dating back a client may
    /// have in hand.
    duration allowance = 300_ms;
    /// How much of that it regains in each second of server time.
    duration regained_per_s = 20_ms;

    /// How many steps' positions the world keeps, and how far back a client may aim. With none, it
    /// keeps 40, or more if `most_lag` needs them.
    std::optional<std::size_t> history{};
    duration most_lag = 600_ms;

    /// From a client's first actor to the edge of whatever it is told of.
    distance view = 60_m;
    /// For each client, counting 28 bytes a datagram for UDP and IP. At least 1,000.
    std::int32_t bytes_per_s = 12'000;

    /// What each client may send. A third of a second's worth may come at once. At least 60.
    std::int32_t datagrams_per_s = 300;
    std::int32_t commands_per_s = 200;

    /// False if the game's engine replicates positions, and no client `predicts_movement`.
    /// An actor's position is then sent only as it comes into view.
    bool sends_movement = true;
};

} // namespace windup
