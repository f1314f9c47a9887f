#pragma once

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>

#include <algorithm>
#include <compare>
#include <optional>
#include <span>
#include <utility>

namespace windup::detail {

WINDUP_HOT_API area_size size_of(const simulation& sim, const area_def& area,
                                 const effect_context& context) {
    return {area.radius ? evaluate(sim, *area.radius, context) : distance{},
            evaluate(sim, area.inner, context),
            evaluate(sim, area.length, context),
            evaluate(sim, area.width, context),
            evaluate(sim, area.height, context),
            evaluate(sim, area.angle, context)};
}

WINDUP_API std::optional<placement> place_area(const simulation& sim, const area_def& area,
                                               const actor_record* struck,
                                               const effect_context& context) {
    const std::optional<located> centre = place_at(sim, area.centre, struck, context, distance{});
    if (!centre) {

        return std::nullopt;
    }
    placement placed{centre->at, {}, centre->actor, size_of(sim, area, context)};
    if (area.shape == area_shape::cone || area.shape == area_shape::line) {
        const position source = source_spot(sim, context).value_or(centre->at);
        placed.heading = heading_of(focus_of(sim, source, struck, context).way);
    }
    return placed;
}

/// Whether someone whose edge is within the area's extent is inside its shape.
inline bool area_covers(area_shape shape, const placement& placed, flat cone_edge, flat apart,
                        distance radius) {
    const area_size& size = placed.size;
    switch (shape) {
    case area_shape::ring:
        return outside_hole(apart, radius, size.inner);
    case area_shape::cone:
        return touches_cone(seen_along(placed.heading, apart), radius, size.radius, cone_edge);
    case area_shape::line:
        return touches_strip(seen_along(placed.heading, apart), radius, size.length, size.width);
    default:
        return true;
    }
}

/// Pushes those in the area who pass `wanted(id)` onto `sim.struck`, in order of id. Returns how
/// many it looked at.
template <class Test>
WINDUP_INLINE std::size_t collect_in_area(simulation& sim, const area_def& area,
                                          const placement& placed, const effect_context& context,
                                          Test wanted) {
    buffer<actor_id>& struck = sim.struck;
    const std::size_t first = struck.size();
    const flat cone_edge =
        area.shape == area_shape::cone ? turned({heading_unit, 0}, placed.size.angle / 2) : flat{};
    const search_request wanted_side{area.who, viewpoint_of(context), placed.centre,
                                     placed.size.extent()};
    for (const nearby_actor& each : find_nearby(sim, wanted_side)) {
        if (area_covers(area.shape, placed, cone_edge, each.apart, each.who->radius)) {
            struck.add(each.who->id);
        }
    }
    if (struck.begin() + first == struck.end()) {
        return 0;
    }
    sort_range(struck.begin() + first, struck.end());
    const auto is_left_out = [&](actor_id id) {
        if (((area.others || placed.spares_middle) && id == placed.middle) || !wanted(id)) {
            return true;
        }
        if ((area.line_of_sight || placed.size.height != everywhere) &&
            validate_path(sim, placed.size.height, area.line_of_sight, placed.centre,
                          seen_at(sim, viewpoint_of(context), id)) != refusal::none) {
            trace_left_out(sim, area, id, context,
                           "a wall is in the way, or they are too far above or below");
            return true;
        }
        if (!area.when) {
            return false;
        }
        effect_context about = context;
        about.struck = id;
        if (evaluate(sim, *area.when, about) != 0) {
            return false;
        }
        trace_passed_by(sim, to_string(area.shape), *area.when, about);
        return true;
    };
    actor_id* kept = struck.begin() + first;
    actor_id previous;
    std::size_t looked_at = 0;
    for (const actor_id id : std::span{kept, struck.end()}) {
        if (std::exchange(previous, id) == id) {
            continue;
        }
        ++looked_at;
        if (!is_left_out(id)) {
            *kept++ = id;
        }
    }
    struck.cut_at(kept);
    return looked_at;
}

/// Sorts the top of `sim.struck`, from `first` on, and keeps `count` of them.
WINDUP_APART inline void keep_best(simulation& sim, std::size_t first, std::int32_t count,
                                   area_order order, position centre,
                                   const effect_context& context) {
    const keyed_dice dice = sim.dice_for(context.path);
    const auto compare = [&](const actor_record& a, const actor_record& b) {
        const auto gap = [&](const actor_record& each) {
            return edge_gap{squared(on_ground(seen_at(sim, viewpoint_of(context), each.id)) -
                                    on_ground(centre)),
                            each.radius};
        };
        switch (order) {
        case area_order::nearest:
            return gap(a) <=> gap(b);
        case area_order::furthest:
            return gap(b) <=> gap(a);
        case area_order::weakest:
            return compare_health(a, b);
        case area_order::random:
            return dice.roll(sim.roll_id(a).value) <=> dice.roll(sim.roll_id(b).value);
        default:
            return std::strong_ordering::equal;
        }
    };
    buffer<actor_id>& struck = sim.struck;
    sort_range(struck.begin() + first, struck.end(), [&](actor_id a, actor_id b) {
        const std::strong_ordering before = compare(sim.actors[a], sim.actors[b]);
        return before == 0 ? a < b : std::is_lt(before);
    });
    const bool is_unknown = order == area_order::random && sim.is_predicting();
    struck.resize(least<std::size_t>(struck.size(), first + (is_unknown ? 0 : as_size(count))));
}

/// Each link is the best of those around the last. The chain ends early if its budget does.
WINDUP_APART inline void gather_chain(simulation& sim, const area_def& area, placement placed,
                                      std::int32_t count, const effect_context& context,
                                      std::span<const struck_once> left_out) {
    buffer<actor_id>& struck = sim.struck;
    sim.linked.clear();
    const auto is_new = [&](actor_id id) {
        return with_key(left_out, id.value) == nullptr &&
               with_key(std::span<const struck_once>{sim.linked}, id.value) == nullptr;
    };
    for (std::size_t link = 0; link < magnitude(count); ++link) {
        const std::size_t first = struck.size();
        const std::size_t looked_at = collect_in_area(sim, area, placed, context, is_new);
        if (struck.size() == first || !spend_work(sim, 1 + search_work(looked_at), context)) {
            struck.resize(first);
            return;
        }
        if (link == 0 && std::count(struck.begin() + first, struck.end(), placed.middle) != 0) {
            struck[first] = placed.middle;
            struck.resize(first + 1);
        }
        keep_best(sim, first, 1, area.order == area_order::spawn ? area_order::nearest : area.order,
                  placed.centre, context.branch(link));
        if (struck.size() == first) {
            return;
        }
        add_in_order(sim.linked, 0, struck.back());
        const position from =
            std::exchange(placed.centre, seen_at(sim, viewpoint_of(context), struck.back()));
        if (sim.trace.is_on) {
            const area_size link_size{.length =
                                          length_of(on_ground(placed.centre) - on_ground(from))};
            sim.trace.areas.add(sim.now, context.source, area_shape::line, link_size, from,
                                direction::between(from, placed.centre), false);
        }
    }
}

WINDUP_API void gather_struck(simulation& sim, const area_def& area, const placement& start,
                              const effect_context& context,
                              std::span<const struck_once> left_out) {
    const std::int32_t count =
        area.most ? evaluate_count(sim, *area.most, context) : limits::amount;
    if (area.shape == area_shape::chain) {
        gather_chain(sim, area, start, count, context, left_out);
        return;
    }
    const std::size_t first = sim.struck.size();
    const std::size_t looked_at = collect_in_area(sim, area, start, context, [&](actor_id id) {
        return with_key(left_out, id.value) == nullptr;
    });
    if (area.most || area.order != area_order::spawn) {
        if (sim.struck.size() - first > as_size(count)) {
            trace_left_out(sim, area, {}, context, R"(it found more than its "most")");
        }
        keep_best(sim, first, count, area.order, start.centre, context);
    }
    if (context.depth != 0 && search_work(looked_at) != 0) {
        spend_work(sim, search_work(looked_at), context);
    }
}

} // namespace windup::detail
