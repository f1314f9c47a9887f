#pragma once

// What others are shown of an actor, a projectile or a zone.

#include <windup/net/replicas.hpp>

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
    const basic_actor_view<simulation> view{sim, actor};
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

inline pulse_plan pulses_of(const lasting_effect& placed, const thing_info& info) {
    if (!info.next_hit) {
        return {};
    }
    const duration every = period_of(placed, *info.zone);
    const std::int64_t rest = saturating_product(every.us(), pulses_left(placed, *info.zone) - 1);
    return {quantised(info.next_hit), every,
            placed.due + duration::from_us(least(rest, limits::longest_time.us()))};
}

inline lasting_replica capture(const lasting_effect& each, const thing_info& info, instant now) {
    const std::int64_t speed =
        info.projectile == nullptr ? 0 : speed_of(each, *info.projectile).millionths();
    return {
        {info.source, info.skill, each.what->identity,
         each.has_own_numbers ? std::optional{each.size} : std::nullopt},
        {now, info.at, in_speed_steps(mul_div(in_millionths(info.heading), speed, fixed::scale))},
        in_steps(info.heading, aim_step),
        pulses_of(each, info)};
}

} // namespace windup::detail
