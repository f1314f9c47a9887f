#pragma once

#include <windup/sim/world.hpp>

#include <vector>

namespace windup {

/// Closed loops on the ground, as their corners.
using outline = std::vector<std::vector<position>>;

/// The edge of a shape. A ring has two loops, and a chain gives its first jump. With no heading, it
/// points along +z.
outline outline_of(area_shape shape, const area_size& area, position centre,
                   direction heading = {});

/// At rank 1.
outline outline_of(const area_def& area, position centre, direction heading = {});

/// A telegraph's edge. Empty for a hit with no area.
outline outline_of(const coming_hit& hit);

/// A zone's edge. Empty for a projectile.
outline outline_of(const thing_info& thing);

/// The first area of a skill's hits, or of the strikes and zones that they give, with one actor's
/// numbers. `caster` is where the actor is drawn. Empty for an unknown actor or skill.
outline outline_of(const any_world& where, actor_id id, skill_id shown, position caster,
                   position aimed);

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/view/outline_definitions.hpp>
#endif
