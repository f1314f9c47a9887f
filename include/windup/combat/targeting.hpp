#pragma once

#include <windup/combat/searching.hpp>

namespace windup::detail {

/// Whether a skill can start from the caster at a spot with a radius.
template <class Arena>
refusal judge_start_reach(const Arena& arena, const actor_record& actor, const skill& used,
                          position from, position to, distance radius) {
    const std::int64_t hole = used.def->min_reach.mm() + radius.mm();
    if (used.def->min_reach > distance{} &&
        squared(on_ground(to) - on_ground(from)) < hole * hole) {
        return refusal::too_close;
    }
    return is_within(to, from, reach_of(arena, actor, used), radius)
               ? judge_path(arena, *used.def, from, to)
               : refusal::out_of_reach;
}

/// What the distance alone does not settle.
template <class Arena>
WINDUP_APART bool can_pick(const Arena& arena, const actor_record& actor, const skill& used,
                           const actor_record& enemy) {
    return can_see(arena, actor, enemy) &&
           judge_start_reach(arena, actor, used, arena.space.position_of(actor.id),
                             seen_at(arena, viewpoint_of(actor), enemy.id),
                             enemy.radius) == refusal::none;
}

/// How far to look at first for the nearest, so that a crowd or a long reach costs little more.
template <class Arena>
WINDUP_INLINE distance first_look(const Arena& arena, [[maybe_unused]] position from) {
    if constexpr (in_grid_space<Arena>) {
        return grid_access::elbow_room(arena.space, from);
    } else {
        return distance::from_mm(8'000);
    }
}

/// Measured to the edge. The lower id wins a tie.
WINDUP_APART inline bool is_nearer(const sighting& a, const sighting& b) {
    const auto order =
        edge_gap{squared(a.apart), a.who->radius} <=> edge_gap{squared(b.apart), b.who->radius};
    return std::is_lt(order) || (order == 0 && a.who->id < b.who->id);
}

/// Turns the actor to it. Null if none is in reach.
template <class Arena>
actor_id face_nearest_enemy(Arena& arena, actor_record& actor, const skill& used) {
    const position from = arena.space.position_of(actor.id);
    const distance reach = reach_of(arena, actor, used);
    for (distance look = least(first_look(arena, from), reach);; look = least(look * 4, reach)) {
        const sighting* nearest = nullptr;
        for (const sighting& enemy :
             those_near(arena, {side::enemies, viewpoint_of(actor), from, look})) {
            if ((nearest == nullptr || is_nearer(enemy, *nearest)) &&
                ((used.inner.plain && !enemy.who->has_extras) ||
                 can_pick(arena, actor, used, *enemy.who))) {
                nearest = &enemy;
            }
        }
        if (nearest != nullptr) {
            face(actor, nearest->apart);
            return nearest->who->id;
        }
        if (look == reach) {
            return {};
        }
    }
}

/// The spot of a point or an actor. Nothing for any other aim, a stale id or a point off the world.
template <class Arena>
std::optional<position> spot_of(const Arena& arena, viewpoint ours, aim asked) {
    if (arena.actors.find(asked.actor()) != nullptr) {
        return seen_at(arena, ours, asked.actor());
    }
    return asked.point() && asked.point()->in_world() ? asked.point() : std::nullopt;
}

/// Nothing, if it points at someone whom the actor cannot see.
inline aim as_seen(const arena_base& arena, const actor_record& actor, aim asked) {
    const actor_record* target = arena.actors.find(asked.actor());
    return target == nullptr || can_see(arena, actor, *target) ? asked : aim{};
}

/// The spot that a command points at, as the actor sees it.
template <class Arena>
std::optional<position> spot_seen(const Arena& arena, const actor_record& actor, aim asked) {
    return spot_of(arena, viewpoint_of(actor), as_seen(arena, actor, asked));
}

/// Whether a press names someone in reach whom only standing keeps from being an enemy.
template <class Arena>
WINDUP_APART bool breaks_the_peace(const Arena& arena, const actor_record& actor, const skill& used,
                                   aim asked) {
    const actor_record* target = arena.actors.find(as_seen(arena, actor, asked).actor());
    return target != nullptr && !at_war(arena, actor.id, *target).value_or(true) &&
           is_on_side(arena, side::enemies, {actor.id, actor.team, target->id}, *target) &&
           judge_start_reach(arena, actor, used, arena.space.position_of(actor.id),
                             seen_at(arena, viewpoint_of(actor), target->id),
                             target->radius) == refusal::none;
}

/// Of the actor's markers in reach, the nearest to what the press points at, or else the newest.
template <class Arena>
const status_instance* pick_marker(const Arena& arena, const actor_record& actor, const skill& used,
                                   aim asked) {
    const std::optional<position> wanted = spot_seen(arena, actor, asked);
    const auto gap = [&](const status_instance& held) {
        return wanted ? squared(on_ground(held.spot) - on_ground(*wanted)) : 0;
    };
    const status_instance* best = nullptr;
    for (const status_instance& held : arena.actors.extras.statuses(actor)) {
        if (held.status == used.def->marker.index() && !held.passive &&
            (best == nullptr || gap(held) <= gap(*best)) &&
            judge_start_reach(arena, actor, used, arena.space.position_of(actor.id), held.spot,
                              {}) == refusal::none) {
            best = &held;
        }
    }
    return best;
}

template <class Arena>
WINDUP_APART refusal judge_pointed(const Arena& arena, const actor_record& actor, const skill& used,
                                   aim asked) {
    const position from = arena.space.position_of(actor.id);
    if (used.target == target_mode::marker) {
        if (pick_marker(arena, actor, used, asked) != nullptr) {
            return refusal::none;
        }
        return first_instance(arena, actor, used.def->marker.index()) == nullptr
                   ? refusal::no_target
                   : refusal::out_of_reach;
    }
    const std::optional<position> to = spot_seen(arena, actor, asked);
    if (used.target == target_mode::point) {
        return to ? judge_start_reach(arena, actor, used, from, *to, {}) : refusal::no_target;
    }
    const bool wants_ally = used.target == target_mode::ally;
    if (wants_ally && (!asked.actor() || asked.actor() == actor.id)) {
        return refusal::none;
    }
    const actor_record* target = arena.actors.find(asked.actor());
    if (!to || target == nullptr ||
        !is_on_side(arena, wants_ally ? side::allies : side::enemies,
                    {actor.id, actor.team, wants_ally ? actor_id{} : target->id}, *target)) {
        return refusal::no_target;
    }
    return judge_start_reach(arena, actor, used, from, *to, target->radius);
}

/// Why the skill cannot start at what the press points at, if it cannot.
template <class Arena>
WINDUP_INLINE refusal judge_aim(const Arena& arena, const actor_record& actor, const skill& used,
                                const aim& asked) {
    const bool always_starts = used.target == target_mode::nearest ||
                               used.target == target_mode::self ||
                               used.target == target_mode::direction;
    return always_starts ? refusal::none : judge_pointed(arena, actor, used, asked);
}

template <class Arena>
WINDUP_APART aim take_pointed_aim(Arena& arena, actor_record& actor, const skill& used, aim asked) {
    const position from = arena.space.position_of(actor.id);
    if (used.target == target_mode::ally && !asked.actor()) {
        return actor.id;
    }
    const std::optional<position> to = spot_seen(arena, actor, asked);
    const flat way = to ? on_ground(*to) - on_ground(from) : in_millionths(asked.heading());
    face(actor, way);
    if (used.target == target_mode::direction) {
        return direction::between({}, at_height(way == flat{} ? actor.facing.way() : way, {}));
    }
    return used.target == target_mode::point ? aim{*to} : asked;
}

/// For a skill that aims at a marker, that marker's spot. The aim has been judged.
template <class Arena>
WINDUP_INLINE aim with_marker(const Arena& arena, const actor_record& actor, const skill& used,
                              aim asked) {
    return used.target == target_mode::marker ? pick_marker(arena, actor, used, asked)->spot
                                              : asked;
}

/// Settles what a starting cast points at, and turns the caster to it. The aim has been judged.
template <class Arena>
WINDUP_INLINE aim take_aim(Arena& arena, actor_record& actor, const skill& used, aim asked) {
    if (used.target == target_mode::self) {
        return actor.id;
    }
    if (used.target == target_mode::nearest &&
        !(asked && breaks_the_peace(arena, actor, used, asked))) {
        return face_nearest_enemy(arena, actor, used);
    }
    return take_pointed_aim(arena, actor, used, asked);
}

/// What an effect is directed at, as seen from a spot.
struct focus {
    /// Never zero.
    flat way{};
    /// Nothing for a bare direction.
    std::optional<position> at{};
    const actor_record* actor = nullptr;
};

/// The one struck, unless that is the source; or else what the cast points at, or else straight
/// ahead.
template <class Arena>
focus focus_of(const Arena& arena, position from, const actor_record* struck, const cause& why) {
    const aim aimed = struck != nullptr && struck->id != why.source ? aim{struck->id} : why.aimed;
    focus found{in_millionths(aimed.heading())};
    if (!aimed.actor() || aimed.actor() != why.source) {
        found.at = spot_of(arena, viewpoint_of(why), aimed);
        found.actor = arena.actors.find(aimed.actor());
    }
    found.way = found.at ? on_ground(*found.at) - on_ground(from) : found.way;
    if (found.way == flat{}) {
        const actor_record* source = arena.actors.find(why.source);
        found.way = (source == nullptr ? facing{} : source->facing).way();
    }
    return found;
}

/// Where the source is, or else where what it set off came from. Nothing if there is neither.
template <class Arena>
std::optional<position> source_spot(const Arena& arena, const cause& why) {
    return arena.actors.find(why.source) != nullptr
               ? std::optional{arena.space.position_of(why.source)}
               : why.centre;
}

} // namespace windup::detail
