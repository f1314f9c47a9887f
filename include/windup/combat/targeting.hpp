#pragma once

#include <windup/combat/motion.hpp>
#include <windup/fwd.hpp>

namespace windup::detail {

template <class Arena>
bool is_enemy(const Arena& arena, const actor_record& actor, const actor_record& other) {
    return other.alive() && other.id != actor.id && arena.rules.hostile(actor.team, other.team);
}

template <class Arena>
bool in_reach(const Arena& arena, const actor_record& actor, const actor_record& other,
              distance reach) {
    return within(between(arena, actor.id, other.id), reach, other.radius);
}

/// Calls `visit(enemy, offset)` for each living enemy in reach, in no fixed order.
template <class Arena, class Visit>
WINDUP_INLINE void for_each_enemy(Arena& arena, const actor_record& actor, distance reach,
                                  Visit visit) {
    const search area{
        arena.space.position_of(actor.id), reach,
        arena.teams.those([&](team_id team) { return arena.rules.hostile(actor.team, team); })};
    if constexpr (std::is_same_v<decltype(arena.space), grid_space>) {
        arena.space.for_each_sighted(area, [&](sighting found) {
            if (const actor_record& other = arena.actors.slots()[found.slot];
                is_enemy(arena, actor, other)) {
                visit(other, found.apart);
            }
        });
    } else {
        arena.space.for_each_near(area, [&](actor_id id) {
            const actor_record* other = arena.actors.find(id);
            if (other == nullptr || !is_enemy(arena, actor, *other)) {
                return;
            }
            const flat apart = on_ground(arena.space.position_of(id)) - on_ground(area.centre);
            if (within(apart, reach, other->radius)) {
                visit(*other, apart);
            }
        });
    }
}

/// Measured to the edge. The lower id wins a tie. The actor turns to face it.
template <class Arena>
actor_id face_nearest_enemy(Arena& arena, actor_record& actor, distance reach) {
    const actor_record* nearest = nullptr;
    flat way;
    for_each_enemy(arena, actor, reach, [&](const actor_record& enemy, flat apart) {
        const auto order = nearest == nullptr ? std::strong_ordering::less
                                              : edge_gap{squared(apart), enemy.radius} <=>
                                                    edge_gap{squared(way), nearest->radius};
        if (std::is_lt(order) || (std::is_eq(order) && enemy.id < nearest->id)) {
            nearest = &enemy;
            way = apart;
        }
    });
    face(actor, way);
    return nearest == nullptr ? actor_id{} : nearest->id;
}

/// Pushes those inside the area onto `arena.struck`, in order of id.
template <class Arena>
void gather(Arena& arena, const actor_record& caster, const area_def& area) {
    std::vector<actor_id>& struck = arena.struck;
    const auto first = static_cast<std::ptrdiff_t>(struck.size());
    for_each_enemy(arena, caster, area.radius,
                   [&](const actor_record& enemy, flat /*apart*/) { struck.push_back(enemy.id); });
    std::sort(struck.begin() + first, struck.end());
    struck.erase(std::unique(struck.begin() + first, struck.end()), struck.end());
}

/// Why the skill cannot start at what the press points at, if it cannot.
template <class Arena>
refusal judge_aim(const Arena& arena, const actor_record& actor, const skill& used, aim asked) {
    if (used.target != target_mode::chosen) {
        return refusal::none;
    }
    const actor_record* target = arena.actors.find(asked.actor());
    if (target == nullptr || !is_enemy(arena, actor, *target)) {
        return refusal::no_target;
    }
    return in_reach(arena, actor, *target, used.reach) ? refusal::none : refusal::out_of_reach;
}

/// Settles what a starting cast points at, and turns the caster to it.
template <class Arena>
aim take_aim(Arena& arena, actor_record& actor, const skill& used, aim asked) {
    if (used.target == target_mode::self) {
        return actor.id;
    }
    if (used.target == target_mode::nearest) {
        return face_nearest_enemy(arena, actor, used.reach);
    }
    face(actor, between(arena, actor.id, asked.actor()));
    return asked;
}

} // namespace windup::detail
