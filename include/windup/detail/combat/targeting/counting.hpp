#pragma once

// `enemies_within` and its like.

#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

/// Calls `visit(actor_record)` once for each that the search finds, and leaves alone the results of
/// any search that is under way.
template <class Visit>
void search_aside(simulation& sim, const search_request& wanted, Visit visit) {
    const auto swap_scratch = [&] {
        sim.candidates.swap(sim.spare_candidates);
        sim.nearby.swap(sim.spare_nearby);
    };
    swap_scratch();
    find_nearby(sim, wanted);
    sort_range(sim.nearby.begin(), sim.nearby.end(),
               [](const nearby_actor& a, const nearby_actor& b) { return a.who < b.who; });
    for (const actor_record* last = nullptr; const nearby_actor& each : sim.nearby) {
        if (std::exchange(last, each.who) != each.who) {
            visit(*each.who);
        }
    }
    swap_scratch();
}

WINDUP_API head_count count_near(const simulation& sim, const actor_record& centre,
                                 const formula_step& step) {
    const side who = step.op == formula_op::enemies_within  ? side::enemies
                     : step.op == formula_op::allies_within ? side::allies
                                                            : side::objects;
    const distance reach =
        distance::from_mm(clamped<fixed>(step.number * 1'000, 0, everywhere.mm()).rounded());
    const search_request wanted{who, {centre.id, centre.team}, position_of(sim, centre.id), reach};
    head_count counted;
    const auto count = [&](const actor_record& other) {
        ++counted.looked_at;
        counted.found +=
            &other != &centre && (step.index == no_index || stacks_of(sim, other, step.index) != 0)
                ? 1
                : 0;
    };
    if (sim.is_stepping) {
        search_aside(const_cast<simulation&>(sim), wanted, count);
        return counted;
    }
    // A search updates the grid, and reading a world must change nothing in it.
    for (const actor_record& other : sim.actors.records()) {
        if (other.id && is_on_side(sim, who, wanted.ours, other) &&
            within(ground_of(sim, other.id) - on_ground(wanted.centre), reach, other.radius)) {
            count(other);
        }
    }
    return counted;
}

} // namespace windup::detail
