#pragma once

#include <windup/combat/targeting/targeting.hpp>
#include <windup/content/content.hpp>
#include <windup/sim/thing_info.hpp>
#include <windup/sim/world_access.hpp>
#include <windup/space/shapes.hpp>

namespace windup {

/// Closed loops on the ground, as their corners.
using outline = std::vector<std::vector<position>>;

/// The edge of a shape. A ring has two loops, and a chain gives its first jump. With no heading, it
/// points along +z.
inline outline outline_of(area_shape shape, const area_size& area, position centre,
                          direction heading = {}) {
    using namespace detail;
    const flat ahead = heading_of(heading ? in_millionths(heading) : flat{0, 1});
    const auto corner = [&](flat way, std::int64_t along, std::int64_t aside = 0) {
        const flat reach =
            mul_div(way, along, heading_unit) + mul_div(left_of(way), aside, heading_unit);
        return at_height(kept_in_world(on_ground(centre) + reach), centre.y);
    };
    const auto arc = [&](distance radius, fixed degrees) {
        const std::int64_t sides = most<std::int64_t>(degrees.rounded() / 8, 1);
        std::vector<position> corners;
        for (std::int64_t i = 0; i < sides + (degrees < 360 ? 1 : 0); ++i) {
            corners.push_back(
                corner(turned(ahead, degrees * i / sides - degrees / 2), radius.mm()));
        }
        return corners;
    };
    if (shape == area_shape::line) {
        const std::int64_t half = area.width.mm() / 2;
        return {{corner(ahead, 0, -half), corner(ahead, area.length.mm(), -half),
                 corner(ahead, area.length.mm(), half), corner(ahead, 0, half)}};
    }
    const bool is_wedge = shape == area_shape::cone && area.angle < 360;
    outline loops{arc(area.radius, is_wedge ? area.angle : 360)};
    if (is_wedge) {
        loops[0].push_back(centre);
    } else if (shape == area_shape::ring) {
        loops.push_back(arc(area.inner, 360));
    }
    return loops;
}

/// By its plain numbers, which are those of rank 1.
inline outline outline_of(const area_def& area, position centre, direction heading = {}) {
    return outline_of(area.shape, area_size::of(area), centre, heading);
}

/// A telegraph's edge. Empty for a hit with no area.
inline outline outline_of(const coming_hit& hit) {
    return hit.shape ? outline_of(*hit.shape, hit.size, hit.centre, hit.heading) : outline{};
}

/// A zone's edge. Empty for a projectile.
inline outline outline_of(const thing_info& thing) {
    return thing.zone == nullptr
               ? outline{}
               : outline_of(thing.zone->area.shape, thing.size, thing.at, thing.heading);
}

namespace detail {

/// Of a skill's hits, or else of the strikes and zones that they give. Null if it has none.
inline const area_def* first_area(const skill& used) {
    const area_def* found = nullptr;
    for (const hit_def& hit : used.hits) {
        found = found == nullptr && hit.area ? &*hit.area : found;
    }
    for (const hit_def& hit : used.hits) {
        found = found == nullptr ? area_of(hit) : found;
    }
    return found;
}

inline outline preview(const skill& used, const area_def& area, const area_size& size,
                       position caster, position aimed, distance ahead, distance aside) {
    const bool on_caster = area.centre == area_centre::source || area.centre == area_centre::here ||
                           used.target == target_mode::self ||
                           used.target == target_mode::direction;
    const direction way = direction::between(caster, aimed);
    return outline_of(area.shape, size,
                      shifted_along(heading_of(way ? in_millionths(way) : flat{0, 1}),
                                    on_caster ? caster : aimed, ahead, aside),
                      way);
}

} // namespace detail

/// The area of a skill's first hit that has one, at rank 1, for a caster who aims at that spot.
/// Empty if there is none.
inline outline outline_of(const skill& used, position caster, position aimed) {
    for (const hit_def& hit : used.hits) {
        if (const std::optional<area_def>& area = hit.area) {
            return detail::preview(used, *area, area_size::of(*area), caster, aimed, area->ahead,
                                   area->aside);
        }
    }
    return {};
}

/// The same with one actor's numbers, and also for a hit that gives a `strike` or a `zone`.
/// `caster` is where the actor is drawn. Empty for an unknown actor or skill.
template <class World>
outline outline_of(const World& where, actor_id id, skill_id shown, position caster,
                   position aimed) {
    using namespace detail;
    const simulation& sim = world_access::state(where);
    const actor_record* actor = sim.actors.find(id);
    const skill* used = where.content().find(shown);
    const area_def* area = actor == nullptr || used == nullptr ? nullptr : first_area(*used);
    if (area == nullptr) {
        return {};
    }
    effect_context context = context_from(*actor, {.skill = shown});
    context.rank = most(rank_of(sim, *actor, *used), 1);
    return preview(*used, *area, size_of(sim, *area, context), caster, aimed,
                   number_of(sim, *area, area->ahead, context),
                   number_of(sim, *area, area->aside, context));
}

} // namespace windup
