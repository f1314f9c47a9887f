#pragma once

#include "workload.hpp"

#include <nlohmann/json_fwd.hpp>

namespace bench {

struct audience_def {
    std::uint32_t clients = 0;
    /// The chance that a datagram is lost, either way.
    double loss = 0;
};

/// A whole server's mean tick when warm, and how well its clients see the fight. Each sees through
/// one of the players, over a round trip of 100 ms.
nlohmann::ordered_json measure_server(workload load, const audience_def& def, int ticks);

void print_server(const nlohmann::ordered_json& measured);

} // namespace bench
