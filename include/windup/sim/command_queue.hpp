#pragma once

#include <windup/core/ordered_queue.hpp>
#include <windup/sim/command.hpp>

namespace windup::detail {

struct queued_command {
    instant at{};
    actor_id actor{};
    /// How long before `at` it may be dated.
    duration late{};
    command what{};

    friend bool operator<(const queued_command& a, const queued_command& b) { return a.at < b.at; }
};

using command_queue = ordered_queue<queued_command>;

inline void hash_commands(hasher& sum, command_queue rest) {
    for (; !rest.empty(); rest.drop_first()) {
        const queued_command& next = rest.first();
        sum.add(next.at, next.actor, next.late, next.what.index());
        std::visit([&](const auto& asked) { sum.add(asked); }, next.what);
    }
}

} // namespace windup::detail
