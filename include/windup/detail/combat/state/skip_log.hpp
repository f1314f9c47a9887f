#pragma once

#include <windup/combat/skip.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace windup::detail {

/// Whom a world traces, and what it has found since it last reported. No rule reads it.
struct skip_log {
    bool is_on = false;
    bool has_everyone = false;
    std::vector<actor_id> actors{};
    std::vector<skip> skips{};
    /// What was last said of each thing that is polled, as hashes of the thing and of the cause.
    /// Two things may share a place, and then a skip is repeated.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> said{};
};

} // namespace windup::detail
