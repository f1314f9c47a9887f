#pragma once

#include <windup/detail/sim/world_state.hpp>

namespace windup::detail {

/// Follows a scenario's run. While it does, the world keeps breakdowns and its trace.
class scenario_observer {
public:
    virtual ~scenario_observer() = default;

    /// An actor has spawned, been summoned or logged in again. A summon may have left already.
    virtual void arrive(const world_state& sim, actor_id id, const std::string& name,
                        instant at) = 0;
    /// The script has changed or despawned the actor.
    virtual void change(const world_state& sim, actor_id id) = 0;
    /// The events of one instant, with the world as they left it.
    virtual void see(const world_state& sim, std::span<const event> events) = 0;
    virtual void end_step(const world_state& sim) = 0;
    /// When it next wants a step to end, even if nothing happens until then.
    [[nodiscard]] virtual instant next_look(const world_state& /*sim*/) const { return never; }
    /// Its priority list has just waited this long for a resource.
    virtual void starved(const world_state& sim, const std::string& name, duration length) = 0;
};

} // namespace windup::detail
