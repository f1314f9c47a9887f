#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/sim/world_access.hpp>
#include <windup/detail/space/shapes.hpp>
#include <windup/view/outline.hpp>

namespace windup {

WINDUP_API outline outline_of(area_shape shape, const area_size& area, position centre,
                              direction heading) {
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

WINDUP_API outline outline_of(const area_def& area, position centre, direction heading) {
    return outline_of(area.shape, area_size::of(area), centre, heading);
}

WINDUP_API outline outline_of(const coming_hit& hit) {
    return hit.shape ? outline_of(*hit.shape, hit.size, hit.centre, hit.heading) : outline{};
}

WINDUP_API outline outline_of(const thing_info& thing) {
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
    const bool on_caster =
        area.centre.of == area_centre::source || area.centre.of == area_centre::here ||
        used.target == target_mode::self || used.target == target_mode::direction;
    const direction way = direction::between(caster, aimed);
    return outline_of(area.shape, size,
                      shifted_along(heading_of(way ? in_millionths(way) : flat{0, 1}),
                                    on_caster ? caster : aimed, ahead, aside),
                      way);
}

} // namespace detail

WINDUP_API outline outline_of(const any_world& where, actor_id id, skill_id shown, position caster,
                              position aimed) {
    using namespace detail;
    const simulation& sim = state_of(where);
    const actor_record* actor = sim.actors.find(id);
    const skill* used = where.content().find(shown);
    const area_def* area = actor == nullptr || used == nullptr ? nullptr : first_area(*used);
    if (area == nullptr || area->centre.of == area_centre::remembered) {
        return {};
    }
    effect_context context = context_from(*actor, {.skill = shown});
    context.rank = most(rank_of(sim, *actor, *used), 1);
    return preview(*used, *area, size_of(sim, *area, context), caster, aimed,
                   evaluate(sim, area->centre.ahead, context),
                   evaluate(sim, area->centre.aside, context));
}

} // namespace windup
