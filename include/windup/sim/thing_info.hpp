#pragma once

#include <windup/combat/coming_hit.hpp>
#include <windup/content/effects.hpp>

namespace windup {

/// A projectile or a zone, for drawing.
struct thing_info {
    /// As in the `amount` of its events.
    std::int32_t number = 0;
    actor_id source{};
    skill_id skill{};
    position at{};
    /// None for a round zone.
    direction heading{};
    /// One of these is null. The other lasts until the world next changes.
    const launch* projectile = nullptr;
    const windup::zone* zone = nullptr;
    /// A zone's size, or a projectile's `radius`, with any formulas worked out.
    area_size size{};
    /// A zone's next pulse. Nothing for a projectile, or for a zone that keeps up a status.
    std::optional<coming_hit> next_hit{};
};

} // namespace windup
