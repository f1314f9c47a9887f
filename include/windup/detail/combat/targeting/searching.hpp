#pragma once

#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

#include <compare>
#include <span>
#include <utility>

namespace windup::detail {

/// The ground as someone with a lag sees it. Null for anyone else.
WINDUP_APART inline past_ground ground_seen_by(const simulation& sim, actor_id id) {
    const actor_record* viewer = sim.actors.find(id);
    const duration lag = viewer == nullptr ? duration{} : sim.actors.get<aim_lag>(*viewer).behind;
    return lag == duration{} ? past_ground{} : sim.history.as_of(sim.now - lag);
}

WINDUP_HOT_API bool sees_last_life(const simulation& sim, viewpoint ours,
                                   const actor_record& other) {
    if (!ours.looks_back || other.id == ours.id || !other.has<revival>()) {
        return false;
    }
    const past_ground then = ground_seen_by(sim, ours.id);
    return then && then.at <= revived_at(sim, other);
}

/// Nobody is seen on the way from where they fell to where they were revived.
inline std::optional<flat> past_spot(const simulation& sim, past_ground then, actor_id id) {
    if (then.before != nullptr && then.before->at <= revived_at(sim, sim.actors[id])) {
        then.before = nullptr;
    }
    return then.spot_of(id);
}

WINDUP_HOT_API position seen_at(const simulation& sim, viewpoint ours, actor_id id) {
    const position present = position_of(sim, id);
    if (!ours.looks_back || id == ours.id) {
        return present;
    }
    return at_height(past_spot(sim, ground_seen_by(sim, ours.id), id).value_or(on_ground(present)),
                     present.y);
}

/// Files everyone as a circle that covers their whole way from the frame before.
WINDUP_APART inline const cell_grid& index_of(simulation& sim, past_ground then) {
    history_frame& frame = sim.history.frames[as_size(then.after - sim.history.frames.data())];
    if (!std::exchange(frame.is_indexed, true)) {
        frame.index.reset(frame.prints.size());
        const past_ground earlier{nullptr, then.before};
        for (std::uint32_t slot = 0; slot < frame.prints.size(); ++slot) {
            const footprint& each = frame.prints[slot];
            if (const actor_record* actor = sim.actors.find(each.id);
                actor != nullptr && each.id.slot() == slot) {
                const flat to{each.at.x.mm(), each.at.z.mm()};
                const flat way = to - earlier.spot_of(each.id).value_or(to);
                const auto stray =
                    static_cast<std::int64_t>(most(magnitude(way.x), magnitude(way.z)));
                frame.index.add(slot, to, actor->radius + distance::from_mm(stray), 0);
            }
        }
    }
    return frame.index;
}

WINDUP_INLINE void add_if_near(simulation& sim, const search_request& wanted,
                               const actor_record& other, flat spot) {
    if (const flat apart = spot - on_ground(wanted.centre);
        within(apart, wanted.reach, other.radius) &&
        is_on_side(sim, wanted.who, wanted.ours, other)) {
        sim.nearby.add(&other, apart);
    }
}

/// Returns false if the viewer has no lag.
WINDUP_APART inline bool search_the_past(simulation& sim, const search_request& wanted) {
    const actor_id viewer = wanted.ours.id;
    const past_ground then = ground_seen_by(sim, viewer);
    if (!then) {
        return false;
    }
    add_if_near(sim, wanted, sim.actors[viewer], on_ground(position_of(sim, viewer)));
    index_of(sim, then).gather(on_ground(wanted.centre), wanted.box, team_filter{0},
                               sim.candidates);
    for (const std::uint32_t slot : sim.candidates) {
        if (const actor_record* other = sim.actors.find(then.after->prints[slot].id);
            other != nullptr && other->id != viewer && !sees_last_life(sim, wanted.ours, *other)) {
            add_if_near(sim, wanted, *other, *past_spot(sim, then, other->id));
        }
    }
    return true;
}

/// Calls `visit(actor_record)` for those of that side whom a game's own space may have in reach,
/// now or in the time `ahead`. It has them filed where they were at its last step.
template <class Visit>
WINDUP_APART void search_own_space(simulation& sim, const search_request& wanted, duration ahead,
                                   Visit visit) {
    constexpr std::int64_t moved_by_the_game = 20'000'000; // In micrometres a second.
    const duration time =
        moves_in_steps(sim) ? duration{} : sim.now + ahead - sim.own_space_stepped;
    const std::int64_t margin =
        time <= duration{} ? 0 : furthest_travel(most(sim.own_top_speed, moved_by_the_game), time);
    sim.own_space->for_each_near(*sim.whole,
                                 {wanted.centre, wanted.reach + distance::from_mm(margin),
                                  teams_for(sim, wanted.who, wanted.ours)},
                                 [&](actor_id id) {
                                     if (const actor_record* other = sim.actors.find(id);
                                         other != nullptr &&
                                         is_on_side(sim, wanted.who, wanted.ours, *other)) {
                                         visit(*other);
                                     }
                                 });
}

WINDUP_APART WINDUP_API std::span<const nearby_actor> find_nearby(simulation& sim,
                                                                  const search_request& wanted) {
    sim.candidates.clear();
    sim.nearby.clear();
    if (wanted.ours.looks_back && search_the_past(sim, wanted)) [[unlikely]] {
        return sim.nearby;
    }
    if (sim.own_space != nullptr) {
        search_own_space(sim, wanted, {}, [&](const actor_record& other) {
            const position at = position_of(sim, other.id);
            WINDUP_ASSERT(at.in_world(),
                          "position_of gave a place more than 500 km from the origin");
            add_if_near(sim, wanted, other, on_ground(at));
        });
        return sim.nearby;
    }
    grid_access::gather(sim.grid, on_ground(wanted.centre), wanted.box,
                        teams_for(sim, wanted.who, wanted.ours), {}, sim.candidates);
    // Reading a record costs a cache miss.
    grid_access::sift(sim.grid, sim.candidates, on_ground(wanted.centre), wanted.reach,
                      [&](std::uint32_t slot, flat spot) WINDUP_INLINE_LAMBDA {
                          add_if_near(sim, wanted, sim.actors.records()[slot], spot);
                      });
    return sim.nearby;
}

WINDUP_APART WINDUP_API std::span<const nearby_actor>
find_oncoming(simulation& sim, const search_request& wanted, duration ahead) {
    sim.candidates.clear();
    sim.nearby.clear();
    if (sim.own_space != nullptr) {
        search_own_space(sim, wanted, ahead,
                         [&](const actor_record& other) { sim.nearby.add(&other); });
        return sim.nearby;
    }
    grid_access::gather(sim.grid, on_ground(wanted.centre), wanted.box,
                        teams_for(sim, wanted.who, wanted.ours), ahead, sim.candidates);
    for (const std::uint32_t slot : sim.candidates) {
        if (const actor_record& other = sim.actors.records()[slot];
            is_on_side(sim, wanted.who, wanted.ours, other)) {
            sim.nearby.add(&other);
        }
    }
    return sim.nearby;
}

WINDUP_API refusal validate_path(const simulation& sim, distance height, bool line_of_sight,
                                 position from, position to) {
    if (magnitude(to.y.mm() - from.y.mm()) > magnitude(height.mm())) {
        return refusal::out_of_reach;
    }
    return line_of_sight && obstruction(sim, from, to, {}) ? refusal::no_line_of_sight
                                                           : refusal::none;
}

WINDUP_API bool has_line_of_sight(const simulation& sim, position from, actor_id id) {
    const position to = position_of(sim, id);
    return on_ground(from) == on_ground(to) || !obstruction(sim, from, to, {});
}

WINDUP_APART WINDUP_API bool is_nearer(const nearby_actor& a, const nearby_actor& b,
                                       measured_to measure) {
    const auto gap = [measure](const nearby_actor& each) {
        return edge_gap{squared(each.apart),
                        measure == measured_to::edge ? each.who->radius : distance{}};
    };
    const auto order = gap(a) <=> gap(b);
    return std::is_lt(order) || (order == 0 && a.who->id < b.who->id);
}

} // namespace windup::detail
