#pragma once

// What others are shown of an actor, a projectile or a zone.

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/net/replicas.hpp>
#include <windup/detail/sim/world_access.hpp>

namespace windup::detail {

/// Cut to what a `course` holds.
inline velocity in_speed_steps(flat um_per_s) {
    const auto cut = [](std::int64_t speed) {
        return static_cast<std::int32_t>(clamped<std::int64_t>(speed, -INT32_MAX, INT32_MAX) /
                                         course::speed_step * course::speed_step);
    };
    return {cut(um_per_s.x), cut(um_per_s.z)};
}

inline std::optional<coming_hit> quantised(std::optional<coming_hit> hit) {
    if (hit) {
        hit->heading = in_steps(hit->heading, aim_step);
    }
    return hit;
}

/// With no label. It uses the room of `spare`.
inline actor_replica capture(const simulation& sim, const actor_record& actor,
                             actor_replica spare = {}) {
    const actor_view view = view_of(sim, actor);
    const velocity moving = view.velocity();
    const item_def* weapon = view.weapon();
    actor_replica made{{actor.team,
                        actor.level,
                        actor.max_health,
                        actor.radius,
                        view.scale(),
                        weapon == nullptr ? item_id{} : weapon->id,
                        view.faction() == nullptr ? 0 : number_for(view.faction()->key),
                        {},
                        view.summoned_as(),
                        view.owner(),
                        view.entity()},
                       {sim.now, view.position(),
                        in_speed_steps({moving.x_um_per_s, moving.z_um_per_s}),
                        sim.actors.get<forced_move>(actor).active()},
                       {in_steps(view.facing(), bearing::step)},
                       {actor.health}};
    if (const std::optional<cast_info> cast = view.cast()) {
        made.cast = {cast->skill,          quantised(cast->target),   cast->started,
                     cast->ends,           actor.cast_number,         cast->charging,
                     cast->awaits_proceed, quantised(view.next_hit())};
    }
    made.look.label = std::move(spare.look.label);
    made.look.label.clear();
    made.statuses = std::move(spare.statuses);
    made.statuses.clear();
    const std::span<const status_instance> all = sim.actors.statuses(actor);
    for (const status_instance& held : all.first(least(all.size(), limits::shown_statuses))) {
        made.statuses.push_back({sim.status_of(held).def->id, held.stacks,
                                 held.ends == never ? std::nullopt : std::optional{held.ends}});
    }
    return made;
}

inline seen_actor to_seen(actor_id id, const actor_replica& replica, instant now) {
    const actor_look& look = replica.look;
    seen_actor made{id,
                    false,
                    now,
                    replica.course.at(now),
                    replica.course.moving,
                    replica.course.forced,
                    replica.facing.way,
                    look.team,
                    look.level,
                    replica.life.health,
                    look.max_health,
                    look.radius,
                    look.scale,
                    look.weapon,
                    look.label,
                    replica.cast,
                    replica.statuses,
                    look.summoned_as,
                    look.owner,
                    look.entity};
    if (made.cast && made.cast->next_hit && made.cast->next_hit->at <= now) {
        made.cast->next_hit.reset();
    }
    return made;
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
