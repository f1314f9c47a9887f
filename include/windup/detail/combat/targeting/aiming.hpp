#pragma once

#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

#include <optional>

namespace windup::detail {

WINDUP_API refusal validate_start_reach(const simulation& sim, const skill_use& use, position from,
                                        position to, distance radius) {
    const skill_def& def = *use.used.def;
    const distance nearest = evaluate(sim, use, def.min_reach);
    const std::int64_t hole = nearest.mm() + radius.mm();
    if (nearest > distance{} && squared(on_ground(to) - on_ground(from)) < hole * hole) {
        return refusal::too_close;
    }
    return is_within(to, from, reach_of(sim, use), radius)
               ? validate_path(sim, evaluate(sim, use, def.height), def.line_of_sight, from, to)
               : refusal::out_of_reach;
}

/// Turns the actor to it. Null if none is in reach. The search starts small and widens, so that a
/// crowd or a long reach costs little more.
inline actor_id face_nearest_enemy(simulation& sim, actor_record& actor, const skill& used) {
    const position from = position_of(sim, actor.id);
    const distance reach = reach_of(sim, {actor, used});
    const auto can_pick = [&](const actor_record& enemy) {
        return can_see(sim, actor, enemy) &&
               validate_start_reach(sim, {actor, used}, from,
                                    seen_at(sim, viewpoint_of(actor), enemy.id),
                                    enemy.radius) == refusal::none;
    };
    const distance first = sim.own_space == nullptr ? grid_access::elbow_room(sim.grid, from)
                                                    : distance::from_mm(8'000);
    for (distance look = least(first, reach);; look = least(look * 4, reach)) {
        if (const nearby_actor* nearest =
                nearest_of(find_nearby(sim, {side::enemies, viewpoint_of(actor), from, look}),
                           measured_to::edge, can_pick)) {
            turn_to(actor, nearest->apart);
            return nearest->who->id;
        }
        if (look == reach) {
            return {};
        }
    }
}

WINDUP_API std::optional<position> spot_of(const simulation& sim, viewpoint ours, aim asked) {
    if (sim.actors.find(asked.actor()) != nullptr) {
        return seen_at(sim, ours, asked.actor());
    }
    return asked.point() && asked.point()->in_world() ? asked.point() : std::nullopt;
}

WINDUP_API aim as_seen(const simulation& sim, const actor_record& actor, aim asked) {
    const actor_record* target = sim.actors.find(asked.actor());
    return target == nullptr || (can_see(sim, actor, *target) &&
                                 !sees_last_life(sim, viewpoint_of(actor), *target))
               ? asked
               : aim{};
}

WINDUP_RARE WINDUP_API distance gap_to(const simulation& sim, const skill& used, aim asked,
                                       position from, position to) {
    const actor_record* target =
        used.target == target_mode::point ? nullptr : sim.actors.find(asked.actor());
    return length_of(on_ground(to) - on_ground(from)) -
           (target == nullptr ? distance{} : target->radius);
}

WINDUP_API std::optional<position> spot_seen(const simulation& sim, const actor_record& actor,
                                             aim asked) {
    return spot_of(sim, viewpoint_of(actor), as_seen(sim, actor, asked));
}

/// Whether a skill for the nearest enemy goes at the one in reach whom the press names. It does for
/// a neutral, whom no search finds, and for an NPC, which has chosen by its threat list.
WINDUP_APART inline bool keeps_named_target(const simulation& sim, const actor_record& actor,
                                            const skill& used, aim asked) {
    const actor_record* target = sim.actors.find(as_seen(sim, actor, asked).actor());
    if (target == nullptr || !target->alive() || target->has_tag(built_in_tag::object)) {
        return false;
    }
    const relation side = relation_to(sim, viewpoint_of(actor), *target);
    return (side == relation::neutral || (side == relation::enemy && actor.is_npc)) &&
           validate_start_reach(sim, {actor, used}, position_of(sim, actor.id),
                                seen_at(sim, viewpoint_of(actor), target->id),
                                target->radius) == refusal::none;
}

/// Of the actor's markers in reach, the nearest to what the press points at, or else the newest.
inline const status_instance* pick_marker(const simulation& sim, const actor_record& actor,
                                          const skill& used, aim asked) {
    const std::optional<position> wanted = spot_seen(sim, actor, asked);
    const auto gap = [&](const status_instance& held) {
        return wanted ? squared(on_ground(held.spot) - on_ground(*wanted)) : 0;
    };
    const status_instance* best = nullptr;
    for (const status_instance& held : sim.actors.statuses(actor)) {
        if (held.status == used.def->marker.index() && !held.passive &&
            (best == nullptr || gap(held) <= gap(*best)) &&
            validate_start_reach(sim, {actor, used}, position_of(sim, actor.id), held.spot, {}) ==
                refusal::none) {
            best = &held;
        }
    }
    return best;
}

WINDUP_APART WINDUP_API actor_id forced_target(const simulation& sim, const actor_record& actor) {
    const status_instance* held = compelling(sim, actor, false);
    const actor_record* source = held == nullptr ? nullptr : sim.actors.find(held->from.source);
    return source != nullptr && source->alive() && source != &actor &&
                   !source->has_tag(built_in_tag::object)
               ? source->id
               : actor_id{};
}

constexpr side side_for(target_mode mode) {
    return mode == target_mode::ally        ? side::allies
           : mode == target_mode::dead_ally ? side::dead_allies
           : mode == target_mode::any       ? side::everyone
           : mode == target_mode::object    ? side::objects
                                            : side::enemies;
}

WINDUP_APART inline refusal validate_pointed(const simulation& sim, const actor_record& actor,
                                             const skill& used, aim asked) {
    const position from = position_of(sim, actor.id);
    if (used.target == target_mode::marker) {
        if (pick_marker(sim, actor, used, asked) != nullptr) {
            return refusal::none;
        }
        return first_instance(sim, actor, used.def->marker.index()) == nullptr
                   ? refusal::no_target
                   : refusal::out_of_reach;
    }
    const std::optional<position> to = spot_seen(sim, actor, asked);
    if (used.target == target_mode::point) {
        return to ? validate_start_reach(sim, {actor, used}, from, *to, {}) : refusal::no_target;
    }
    const bool wants_ally = used.target == target_mode::ally;
    if (wants_ally && (!asked.actor() || asked.actor() == actor.id)) {
        return refusal::none;
    }
    const actor_record* target = sim.actors.find(asked.actor());
    if (!to || target == nullptr ||
        !is_on_side(sim,
                    actor.summary.has_forced_target && used.target == target_mode::chosen &&
                            target->id == forced_target(sim, actor)
                        ? side::everyone
                        : side_for(used.target),
                    {.id = actor.id,
                     .team = actor.team,
                     .picked = target->id,
                     .helps = side_for(used.target) != side::enemies},
                    *target)) {
        return refusal::no_target;
    }
    return validate_start_reach(sim, {actor, used, target->id}, from, *to, target->radius);
}

WINDUP_HOT_API refusal validate_aim(const simulation& sim, const actor_record& actor,
                                    const skill& used, const aim& asked) {
    const bool always_starts = used.target == target_mode::nearest ||
                               used.target == target_mode::self ||
                               used.target == target_mode::direction;
    return always_starts ? refusal::none : validate_pointed(sim, actor, used, asked);
}

WINDUP_APART inline aim take_pointed_aim(simulation& sim, actor_record& actor, const skill& used,
                                         aim asked) {
    const position from = position_of(sim, actor.id);
    if (used.target == target_mode::ally && !asked.actor()) {
        return actor.id;
    }
    const std::optional<position> to = spot_seen(sim, actor, asked);
    const flat way = to ? on_ground(*to) - on_ground(from) : in_millionths(asked.heading());
    turn_to(actor, way);
    if (used.target == target_mode::direction) {
        return direction::between({}, at_height(way == flat{} ? actor.facing.way() : way, {}));
    }
    return used.target == target_mode::point ? aim{*to} : asked;
}

WINDUP_HOT_API aim with_marker(const simulation& sim, const actor_record& actor, const skill& used,
                               aim asked) {
    return used.target == target_mode::marker ? pick_marker(sim, actor, used, asked)->spot : asked;
}

WINDUP_HOT_API aim take_aim(simulation& sim, actor_record& actor, const skill& used, aim asked) {
    if (used.target == target_mode::self) {
        return actor.id;
    }
    const bool is_forced =
        actor.summary.has_forced_target && asked && asked.actor() == forced_target(sim, actor);
    if (used.target == target_mode::nearest && !is_forced &&
        !(asked && keeps_named_target(sim, actor, used, asked))) {
        return face_nearest_enemy(sim, actor, used);
    }
    return take_pointed_aim(sim, actor, used, asked);
}

/// With no way to go, it is the way that the source faces.
inline focus facing_if_none(const simulation& sim, focus found, const effect_context& context) {
    if (found.way == flat{}) {
        const actor_record* source = sim.actors.find(context.source);
        found.way = (source == nullptr ? facing{} : source->facing).way();
    }
    return found;
}

WINDUP_API focus focus_on(const simulation& sim, position from, located goal,
                          const effect_context& context) {
    return facing_if_none(
        sim, {on_ground(goal.at) - on_ground(from), goal.at, sim.actors.find(goal.actor)}, context);
}

WINDUP_API focus focus_of(const simulation& sim, position from, const actor_record* struck,
                          const effect_context& context) {
    const aim aimed =
        struck != nullptr && struck->id != context.source ? aim{struck->id} : context.aimed;
    focus found{in_millionths(aimed.heading())};
    if (!aimed.actor() || aimed.actor() != context.source) {
        found.at = spot_of(sim, viewpoint_of(context), aimed);
        found.actor = sim.actors.find(aimed.actor());
    }
    found.way = found.at ? on_ground(*found.at) - on_ground(from) : found.way;
    return facing_if_none(sim, found, context);
}

WINDUP_API std::optional<position> source_spot(const simulation& sim,
                                               const effect_context& context) {
    return sim.actors.find(context.source) != nullptr
               ? std::optional{position_of(sim, context.source)}
               : context.centre;
}

} // namespace windup::detail
