#pragma once

#include <windup/combat/motion.hpp>
#include <windup/combat/relations.hpp>
#include <windup/fwd.hpp>

namespace windup::detail {

/// Whose point of view says who is an enemy. To nobody, everyone is.
struct viewpoint {
    actor_id id{};
    team_id team{};
    /// Someone who was picked as a target on purpose, so that no standing protects them.
    actor_id picked{};
};

WINDUP_INLINE viewpoint viewpoint_of(const cause& why) {
    return {why.source, why.team, why.aimed.actor()};
}

template <class Arena>
WINDUP_INLINE bool is_hostile(const Arena& arena, viewpoint ours, const actor_record& other) {
    if (other.id == ours.id || !ours.id) {
        return !ours.id;
    }
    const bool by_team = arena.rules.hostile(ours.team, other.team);
    if (arena.tables().def.factions.empty() || (by_team && other.id == ours.picked)) {
        return by_team;
    }
    return at_war(arena, ours.id, other).value_or(by_team);
}

/// The dead are on no side.
template <class Arena>
WINDUP_INLINE bool is_on_side(const Arena& arena, side who, viewpoint ours,
                              const actor_record& other) {
    return other.alive() &&
           (who == side::everyone || is_hostile(arena, ours, other) == (who == side::enemies));
}

/// Calls `visit(actor, offset)` for each one of that side whose edge is in reach, in no fixed order
/// and perhaps twice.
template <class Arena, class Visit>
WINDUP_INLINE void for_each_near(Arena& arena, side who, viewpoint ours, position centre,
                                 distance reach, Visit visit) {
    const search area{centre, reach, arena.teams.those([&](team_id team) {
                          const bool hostile = !ours.id || arena.rules.hostile(ours.team, team);
                          return (who == side::enemies
                                      ? hostile
                                      : who == side::everyone || !hostile || team == ours.team) ||
                                 !arena.tables().def.factions.empty();
                      })};
    if constexpr (std::is_same_v<decltype(arena.space), grid_space>) {
        arena.space.for_each_sighted(area, [&](sighting found) {
            if (const actor_record& other = arena.actors.slots()[found.slot];
                is_on_side(arena, who, ours, other)) {
                visit(other, found.apart);
            }
        });
    } else {
        arena.space.for_each_near(area, [&](actor_id id) {
            const actor_record* other = arena.actors.find(id);
            if (other == nullptr || !is_on_side(arena, who, ours, *other)) {
                return;
            }
            const flat apart = on_ground(arena.space.position_of(id)) - on_ground(centre);
            if (within(apart, reach, other->radius)) {
                visit(*other, apart);
            }
        });
    }
}

/// For a skill or an area: whether its `height` and `line_of_sight` let it get from one to the
/// other.
template <class Arena, class Def>
refusal judge_path(const Arena& arena, const Def& def, position from, position to) {
    if (magnitude(to.y.mm() - from.y.mm()) > magnitude(def.height.mm())) {
        return refusal::out_of_reach;
    }
    return def.line_of_sight && arena.space.obstruction(from, to, {}) ? refusal::no_line_of_sight
                                                                      : refusal::none;
}

} // namespace windup::detail
