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
    /// Whether it sees the others as they were, by its actor's lag.
    bool looks_back = false;
};

WINDUP_INLINE viewpoint viewpoint_of(const cause& why) {
    return {why.source, why.team, why.aimed.actor(), why.looks_back};
}

WINDUP_INLINE viewpoint viewpoint_of(const actor_record& actor) {
    return {actor.id, actor.team, {}, actor.has_extras};
}

/// The ground as someone with a lag sees it. Null for anyone else.
WINDUP_APART inline past_ground ground_seen_by(const arena_base& arena, actor_id id) {
    const actor_record* viewer = arena.actors.find(id);
    const duration lag = viewer == nullptr ? duration{} : arena.actors.extras.lag(*viewer);
    return lag == duration{} ? past_ground{} : arena.history.as_of(arena.now - lag);
}

/// Where an actor is, for judging aim.
template <class Arena>
WINDUP_INLINE position seen_at(const Arena& arena, viewpoint ours, actor_id id) {
    const position present = arena.space.position_of(id);
    if (!ours.looks_back || id == ours.id) {
        return present;
    }
    return at_height(ground_seen_by(arena, ours.id).spot_of(id).value_or(on_ground(present)),
                     present.y);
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

/// Files everyone as a circle that covers their whole way from the frame before.
WINDUP_APART inline const cell_grid& index_of(arena_base& arena, past_ground then) {
    history_frame& frame = arena.history.frames[as_size(then.after - arena.history.frames.data())];
    if (!std::exchange(frame.is_indexed, true)) {
        frame.index.reset(frame.prints.size());
        const past_ground earlier{nullptr, then.before};
        for (std::uint32_t slot = 0; slot < frame.prints.size(); ++slot) {
            const footprint& each = frame.prints[slot];
            if (const actor_record* actor = arena.actors.find(each.id);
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

/// Asks for those of one side whose edge is in reach.
struct lookout {
    side who{};
    viewpoint ours{};
    position centre{};
    distance reach{};
    /// Anyone whose edge is further off than this along either axis may be left out.
    flat box{reach.mm(), reach.mm()};
};

template <class Arena>
WINDUP_INLINE void sight(Arena& arena, const lookout& wanted, const actor_record& other,
                         flat spot) {
    if (const flat apart = spot - on_ground(wanted.centre);
        within(apart, wanted.reach, other.radius) &&
        is_on_side(arena, wanted.who, wanted.ours, other)) {
        arena.sighted.add(&other, apart);
    }
}

/// Returns false if the viewer has no lag.
template <class Arena>
WINDUP_APART bool sight_in_the_past(Arena& arena, const lookout& wanted) {
    const actor_id viewer = wanted.ours.id;
    const past_ground then = ground_seen_by(arena, viewer);
    if (!then) {
        return false;
    }
    sight(arena, wanted, arena.actors[viewer], on_ground(arena.space.position_of(viewer)));
    index_of(arena, then)
        .gather(on_ground(wanted.centre), wanted.box, team_filter{0}, arena.candidates);
    for (const std::uint32_t slot : arena.candidates) {
        if (const actor_record* other = arena.actors.find(then.after->prints[slot].id);
            other != nullptr && other->id != viewer) {
            sight(arena, wanted, *other, *then.spot_of(other->id));
        }
    }
    return true;
}

/// The teams that can have anyone of that side.
template <class Arena>
WINDUP_INLINE team_filter teams_for(const Arena& arena, side who, viewpoint ours) {
    if (who == side::everyone || !ours.id || !arena.tables().def.factions.empty()) {
        return arena.teams.all();
    }
    return arena.teams.those([&](team_id team) WINDUP_INLINE_LAMBDA {
        const bool hostile = arena.rules.hostile(ours.team, team);
        return who == side::enemies ? hostile : !hostile || team == ours.team;
    });
}

/// In no fixed order, and some perhaps twice. They last until the next search.
template <class Arena>
WINDUP_APART std::span<const sighting> those_near(Arena& arena, const lookout& wanted) {
    arena.candidates.clear();
    arena.sighted.clear();
    if (wanted.ours.looks_back && sight_in_the_past(arena, wanted)) [[unlikely]] {
        return arena.sighted;
    }
    const team_filter teams = teams_for(arena, wanted.who, wanted.ours);
    if constexpr (in_grid_space<Arena>) {
        grid_access::gather(arena.space, on_ground(wanted.centre), wanted.box, teams,
                            arena.candidates);
        for (const std::uint32_t slot : arena.candidates) {
            sight(arena, wanted, arena.actors.slots()[slot],
                  grid_access::spot_of(arena.space, slot));
        }
    } else {
        arena.space.for_each_near(search{wanted.centre, wanted.reach, teams}, [&](actor_id id) {
            if (const actor_record* other = arena.actors.find(id);
                other != nullptr && is_on_side(arena, wanted.who, wanted.ours, *other)) {
                const position at = arena.space.position_of(id);
                WINDUP_ASSERT(at.in_world(),
                              "position_of gave a place more than 500 km from the origin");
                sight(arena, wanted, *other, on_ground(at));
            }
        });
    }
    return arena.sighted;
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
