#pragma once

#include "workload.hpp"

namespace bench {

/// A server's mean tick, when warm.
struct snapshot_cost {
    /// The fight, with the history that lag compensation keeps.
    double tick_us = 0;
    /// Publishing the tick, and making every client's datagrams.
    double snapshots_us = 0;
    double bytes = 0;
    double allocations = 0;
};

/// Each client sees through one of the players.
snapshot_cost measure_snapshots(workload load, std::size_t clients, int ticks);

} // namespace bench
