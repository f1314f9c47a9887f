#pragma once

#include <windup/combat/coming_hit.hpp>
#include <windup/detail/core/buffer.hpp>

namespace windup::detail {

/// An area that a hit, a `strike` or a zone's pulse has swept, or a chain's link.
struct landed_area {
    instant at{};
    actor_id source{};
    area_shape shape{};
    area_size size{};
    position centre{};
    direction heading{};
    bool is_search = false;
};

/// What the rules did that no event tells, for the scenario player. Whoever switches it on empties
/// it.
struct rules_trace {
    bool is_on = false;
    buffer<landed_area> areas;
    /// Those who may now be able to use a skill sooner, as when a cooldown is cut.
    buffer<actor_id> enabled;
};

} // namespace windup::detail
