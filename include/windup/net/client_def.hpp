#pragma once

#include <windup/core/time.hpp>

#include <cstddef>

namespace windup {

/// A client's settings.
struct client_def {
    /// How early a command aims to reach the server, beyond the jitter that is measured. It leaves
    /// time to send it again after a loss.
    duration margin = 60_ms;
    /// How far behind the arriving snapshots the others are drawn. Two of the server's steps suit.
    duration delay = 100_ms;
    /// How long a correction takes to draw.
    duration smoothing = 150_ms;
    /// The most actors that the server's world may hold. It bounds what a datagram can allocate.
    std::size_t most_actors = 65'536;
    /// False if the game's engine moves and replicates everyone. The client then only reads
    /// positions from its Space, and moves nobody. The grid space takes no notice of it.
    bool predicts_movement = true;
};

} // namespace windup
