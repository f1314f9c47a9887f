#pragma once

#include <windup/content/area_def.hpp>
#include <windup/core/ids.hpp>
#include <windup/core/time.hpp>

#include <optional>

namespace windup {

/// When and where the next hit of a cast, or pulse of a zone, will land if nothing changes: a
/// telegraph.
struct coming_hit {
    /// For a hit that waits for `proceed`, the latest that it can land.
    instant at{};
    /// Whom it strikes, or whom its area is centred on and moves with. Null for a fixed spot.
    actor_id on{};
    position centre{};
    /// Nothing for a hit with no area. Then the size and the heading are unset.
    std::optional<area_shape> shape{};
    area_size size{};
    /// Only for a cone or a line.
    direction heading{};

    friend bool operator==(const coming_hit&, const coming_hit&) = default;
};

} // namespace windup
