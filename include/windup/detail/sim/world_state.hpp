#pragma once

#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/sim/command_queue.hpp>

#include <optional>

namespace windup::detail {

/// All of a world but the game's own Space and Rules.
struct world_state : simulation {
    using simulation::simulation;

    command_queue commands;
    duration lateness;
    /// The events that the last step returned. With two buffers, the game can change the world
    /// while it reads them.
    buffer<event> reported;
    buffer<kept_breakdown> reported_breakdowns;
    std::vector<skip> reported_skips;
    /// After a load or an assignment, how many actors had been spawned in what it got. Later ids
    /// will be given again. A server takes this when it has forgotten those.
    std::optional<std::uint64_t> spawned_at_load;

    /// Whether the id could name an actor. Whether it does is checked when its command runs.
    [[nodiscard]] bool is_addressed(actor_id id) const {
        return id && id.slot() < actors.records().size();
    }
};

} // namespace windup::detail
