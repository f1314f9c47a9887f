#pragma once

#include <windup/combat/formulas.hpp>
#include <windup/combat/targeting.hpp>
#include <windup/space/shapes.hpp>

namespace windup::detail {

/// Where an area lies.
struct placement {
    position centre{};
    /// Only for a cone or a line.
    flat heading{};
    /// The actor at the centre, if there is one.
    actor_id middle{};
};

/// Nothing if what it is centred on is not there.
template <class Arena>
WINDUP_APART std::optional<placement> place_area(const Arena& arena, const area_def& area,
                                                 const actor_record* struck, const cause& why) {
    const std::optional<position> source = source_spot(arena, why);
    aim middle = why.source;
    if (area.centre != area_centre::source) {
        middle =
            area.centre == area_centre::target && struck != nullptr ? aim{struck->id} : why.aimed;
    }
    const bool at_source = area.centre == area_centre::source || middle.heading();
    const std::optional<position> centre =
        at_source ? source : spot_of(arena, viewpoint_of(why), middle);
    if (!centre) {
        return std::nullopt;
    }
    placement placed{*centre, {}, at_source ? why.source : middle.actor()};
    if (area.shape == area_shape::cone || area.shape == area_shape::line) {
        placed.heading = heading_of(focus_of(arena, source.value_or(*centre), struck, why).way);
    }
    return placed;
}

/// The same, with a short cut for the commonest area.
template <class Arena>
WINDUP_INLINE bool place_area(const Arena& arena, const area_def& area, const actor_record* struck,
                              const cause& why, placement& placed) {
    if (area.shape == area_shape::circle && area.centre == area_centre::source &&
        arena.actors.find(why.source) != nullptr) {
        placed = {arena.space.position_of(why.source), {}, why.source};
        return true;
    }
    const std::optional<placement> found = place_area(arena, area, struck, why);
    placed = found.value_or(placed);
    return found.has_value();
}

/// Whether someone whose edge is within the area's extent is inside its shape.
inline bool covers(const area_def& area, flat heading, flat cone_edge, flat apart,
                   distance radius) {
    switch (area.shape) {
    case area_shape::ring:
        return outside_hole(apart, radius, area.inner);
    case area_shape::cone:
        return touches_cone(seen_along(heading, apart), radius, *area.radius, cone_edge);
    case area_shape::line:
        return touches_strip(seen_along(heading, apart), radius, area.length, area.width);
    default:
        return true;
    }
}

/// Pushes those in the area who pass `wanted(id)` onto `arena.struck`, in order of id.
template <class Arena, class Test>
WINDUP_INLINE void collect(Arena& arena, const area_def& area, const placement& placed,
                           const cause& why, Test wanted) {
    buffer<actor_id>& struck = arena.struck;
    const std::size_t first = struck.size();
    const flat cone_edge =
        area.shape == area_shape::cone ? turned({heading_unit, 0}, area.angle / 2) : flat{};
    const distance extent = area.radius ? *area.radius : area.length + area.width;
    for (const sighting& each :
         those_near(arena, {area.who, viewpoint_of(why), placed.centre, extent})) {
        if (covers(area, placed.heading, cone_edge, each.apart, each.who->radius)) {
            struck.add(each.who->id);
        }
    }
    if (struck.begin() + first == struck.end()) {
        return;
    }
    sort_range(struck.begin() + first, struck.end());
    const auto is_left_out = [&](actor_id id) {
        if ((area.others && id == placed.middle) || !wanted(id)) {
            return true;
        }
        if ((area.line_of_sight || area.height != everywhere) &&
            judge_path(arena, area, placed.centre, seen_at(arena, viewpoint_of(why), id)) !=
                refusal::none) {
            return true;
        }
        if (!area.when) {
            return false;
        }
        cause about = why;
        about.struck = id;
        return evaluate(arena, *area.when, about) == 0;
    };
    actor_id* kept = struck.begin() + first;
    actor_id previous;
    for (const actor_id id : std::span{kept, struck.end()}) {
        if (std::exchange(previous, id) != id && !is_left_out(id)) {
            *kept++ = id;
        }
    }
    struck.cut_at(kept);
}

/// Sorts the top of `arena.struck`, from `first` on, and keeps `count` of them.
template <class Arena>
WINDUP_APART void keep_best(Arena& arena, std::size_t first, std::int32_t count, area_order order,
                            position centre, const cause& why) {
    const keyed_dice dice = arena.dice_for(why.line);
    const auto compare = [&](const actor_record& a, const actor_record& b) {
        const auto gap = [&](const actor_record& each) {
            return edge_gap{
                squared(on_ground(seen_at(arena, viewpoint_of(why), each.id)) - on_ground(centre)),
                each.radius};
        };
        switch (order) {
        case area_order::nearest:
            return gap(a) <=> gap(b);
        case area_order::weakest:
            return std::int64_t{a.health} * b.max_health <=> std::int64_t{b.health} * a.max_health;
        case area_order::random:
            return dice.roll(a.id.value) <=> dice.roll(b.id.value);
        default:
            return std::strong_ordering::equal;
        }
    };
    buffer<actor_id>& struck = arena.struck;
    sort_range(struck.begin() + first, struck.end(), [&](actor_id a, actor_id b) {
        const std::strong_ordering before = compare(arena.actors[a], arena.actors[b]);
        return before == 0 ? a < b : std::is_lt(before);
    });
    const bool is_unknown = order == area_order::random && arena.is_guessing();
    struck.resize(least<std::size_t>(struck.size(), first + (is_unknown ? 0 : as_size(count))));
}

/// Pushes those whom the area strikes onto `arena.struck`, in the order that it strikes them.
/// With `fresh_for`, it leaves out those whom that actor's cast has struck.
template <class Arena>
void gather(Arena& arena, const area_def& area, const placement& start, const cause& why,
            const actor_record* fresh_for = nullptr) {
    buffer<actor_id>& struck = arena.struck;
    const std::size_t first = struck.size();
    placement placed = start;
    const bool chains = area.shape == area_shape::chain;
    const std::int32_t count =
        area.most ? evaluate_count(arena, *area.most, why,
                                   chains ? std::int32_t{limits::list_entries} : limits::amount)
                  : limits::amount;
    for (std::size_t linked = first; linked - first < magnitude(count); linked = struck.size()) {
        collect(arena, area, placed, why, [&](actor_id id) {
            const note* earlier =
                fresh_for == nullptr
                    ? nullptr
                    : arena.actors.extras.find_note(*fresh_for, {topic::struck, 0, id.slot()});
            return (earlier == nullptr || static_cast<std::uint64_t>(earlier->value) != id.value) &&
                   std::count(struck.begin() + first, struck.begin() + linked, id) == 0;
        });
        if (!chains) {
            if (area.most || area.order != area_order::spawn) {
                keep_best(arena, first, count, area.order, placed.centre, why);
            }
            return;
        }
        if (linked == first && std::count(struck.begin() + first, struck.begin() + struck.size(),
                                          placed.middle) != 0) {
            struck[first] = placed.middle;
            struck.resize(first + 1);
        }
        keep_best(arena, linked, 1,
                  area.order == area_order::spawn ? area_order::nearest : area.order, placed.centre,
                  why.branch(linked - first));
        if (struck.size() == linked) {
            return;
        }
        placed.centre = seen_at(arena, viewpoint_of(why), struck.back());
    }
}

/// Calls `visit(actor, cause)` for each one whom the area strikes. Returns how many there were.
template <class Arena, class Visit>
std::size_t for_each_struck(Arena& arena, const area_def& area, const placement& placed,
                            const cause& why, const actor_record* fresh_for, Visit visit) {
    const std::size_t first = arena.struck.size();
    gather(arena, area, placed, why, fresh_for);
    const std::size_t count = arena.struck.size() - first;
    for (std::size_t i = 0; i < count; ++i) {
        cause on_each = why;
        on_each.centre = placed.centre;
        on_each.order = static_cast<std::int32_t>(i);
        visit(arena.actors[arena.struck[first + i]], on_each);
    }
    arena.struck.resize(first);
    return count;
}

template <class Arena>
void strike_area(Arena& arena, const area_def& area, const placement& placed,
                 std::span<const effect> effects, const cause& why) {
    for_each_struck(arena, area, placed, why, nullptr,
                    [&](actor_record& each, const cause& on_each) {
                        give_effects(arena, effects, &each, on_each);
                    });
}

} // namespace windup::detail
