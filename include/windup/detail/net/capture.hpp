#pragma once

// What others are shown of an actor, a projectile or a zone.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/net/replicas.hpp>
#include <windup/detail/sim/world_access.hpp>

namespace windup::detail {

inline std::optional<coming_hit> quantised(std::optional<coming_hit> hit) {
    if (hit) {
        hit->heading = in_steps(hit->heading, aim_step);
    }
    return hit;
}

WINDUP_INLINE actor_traits traits_of(const simulation& sim, const actor_record& actor) {
    const character& who = sim.actors.get<character>(actor);
    const summon_state& summoned = sim.actors.get<summon_state>(actor);
    const item_def* weapon = actor.has<equipped_item>() ? weapon_of(sim, actor) : nullptr;
    return {actor.team,     actor.level,    actor.max_health,
            actor.radius,   who.scale,      weapon == nullptr ? item_id{} : weapon->id,
            who.faction,    summoned.owner, summoned.kind,
            who.kind_stamp, who.entity};
}

inline void copy_label(const simulation& sim, const actor_record& actor, std::string& label) {
    label.clear();
    for (const label_byte each : sim.actors.list<label_byte>(actor)) {
        label.push_back(static_cast<char>(each.value));
    }
}

/// Built-in tags go first, in case there are too many.
inline void copy_kind(const simulation& sim, const actor_record& actor, actor_look& look) {
    look.npc = sim.tables().has_kinds ? sim.actors.get<character>(actor).npc : npc_id{};
    look.tags.clear();
    for_each_tag(sim, actor, [&](std::uint32_t tag) {
        if (std::count(look.tags.begin(), look.tags.end(), tag) == 0) {
            look.tags.insert(
                sim.tables().tags[tag].built_in.empty() ? look.tags.end() : look.tags.begin(), tag);
        }
    });
    look.tags.resize(least(look.tags.size(), limits::shown_tags));
}

WINDUP_INLINE course course_of(const simulation& sim, const actor_record& actor) {
    course made{sim.now, position_of(sim, actor.id)};
    if (actor.in_motion) {
        made.moving = in_speed_steps(in_um_per_s(velocity_of(sim, actor)));
        made.forced = sim.actors.get<forced_move>(actor).active();
    }
    return made;
}

inline std::optional<seen_cast> cast_of(const simulation& sim, const actor_record& actor) {
    const actor_view view = view_of(sim, actor);
    const std::optional<cast_info> cast = view.cast();
    if (!cast) {
        return std::nullopt;
    }
    return seen_cast{cast->skill,          quantised(cast->target),   cast->started,
                     cast->ends,           actor.cast_number,         cast->charging,
                     cast->awaits_proceed, quantised(view.next_hit())};
}

WINDUP_INLINE seen_status seen_status_of(const simulation& sim, const status_instance& held) {
    return {sim.status_of(held).def->id, most(held.stacks, 1),
            held.ends == never ? std::nullopt : std::optional{held.ends}};
}

/// The oldest few, and after those the oldest of each other kind.
inline void list_statuses(const simulation& sim, const actor_record& actor,
                          std::vector<seen_status>& shown) {
    shown.clear();
    for (const status_instance& held : sim.actors.statuses(actor)) {
        const seen_status next = seen_status_of(sim, held);
        if (shown.size() < limits::shown_statuses ||
            !any_is(shown, [&](const seen_status& each) { return each.id == next.id; })) {
            shown.push_back(next);
        }
    }
}

WINDUP_INLINE void show_traits(const actor_traits& look, seen_actor& made) {
    made.team = look.team;
    made.level = look.level;
    made.max_health = look.max_health;
    made.radius = look.radius;
    made.scale = look.scale;
    made.weapon = look.weapon;
    made.summoned_as = look.summoned_as;
    made.owner = look.owner;
    made.entity = look.entity;
}

/// Sets every member but `own`, from a world that has the actor.
inline void show_actor(const simulation& sim, const actor_record& actor, seen_actor& made) {
    const course walk = course_of(sim, actor);
    made.id = actor.id;
    made.now = sim.now;
    made.at = walk.from;
    made.moving = walk.moving;
    made.shoved = walk.forced;
    made.facing = view_of(sim, actor).facing();
    made.health = actor.health;
    show_traits(traits_of(sim, actor), made);
    copy_label(sim, actor, made.label);
    made.cast = cast_of(sim, actor);
    if (made.cast && made.cast->next_hit && made.cast->next_hit->at <= sim.now) {
        made.cast->next_hit.reset();
    }
    list_statuses(sim, actor, made.statuses);
}

inline pulse_plan pulses_of(const placed_zone& placed, const thing_info& info) {
    if (!info.next_hit) {
        return {};
    }
    const duration every = period_of(placed, *info.zone);
    const std::int64_t rest = saturating_product(every.us(), pulses_left(placed, *info.zone) - 1);
    return {quantised(info.next_hit), every,
            placed.due + duration::from_us(least(rest, limits::longest_time.us()))};
}

inline lasting_replica capture(const lasting_effect& each, const thing_info& info, instant now) {
    const auto* flying =
        info.projectile == nullptr ? nullptr : static_cast<const projectile*>(&each);
    const auto* placed = flying == nullptr ? static_cast<const placed_zone*>(&each) : nullptr;
    const std::int64_t speed =
        flying == nullptr ? 0 : speed_of(*flying, *info.projectile).millionths();
    const bool has_own_size = flying == nullptr ? placed->has_own_numbers : flying->has_own_numbers;
    return {
        {info.source, info.skill, each.what->identity,
         has_own_size ? std::optional{info.size} : std::nullopt},
        {now, info.at, in_speed_steps(mul_div(in_millionths(info.heading), speed, fixed::scale))},
        in_steps(info.heading, aim_step),
        placed == nullptr ? pulse_plan{} : pulses_of(*placed, info)};
}

} // namespace windup::detail
