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

/// With no label.
template <class Arena>
actor_replica capture(const Arena& arena, const actor_record& actor) {
    const basic_actor_view<Arena> view{arena, actor};
    const velocity moving = view.velocity();
    const item_def* weapon = view.weapon();
    actor_replica made{{actor.team, actor.level, actor.max_health, actor.radius, view.scale(),
                        weapon == nullptr ? item_id{} : weapon->id,
                        view.faction() == nullptr ? 0 : number_for(view.faction()->key)},
                       {arena.now, view.position(),
                        in_speed_steps({moving.x_um_per_s, moving.z_um_per_s}),
                        arena.actors.extras.is_shoved(actor)},
                       {in_steps(view.facing(), bearing::step)},
                       {actor.health}};
    if (const std::optional<cast_info> cast = view.cast()) {
        made.cast = {cast->skill, quantised(cast->target), cast->started,
                     cast->ends,  actor.cast_number,       cast->charging};
    }
    const std::span<const status_instance> all = arena.actors.extras.statuses(actor);
    for (const status_instance& held : all.first(least(all.size(), limits::shown_statuses))) {
        made.statuses.push_back({arena.status_of(held).def->id, held.stacks,
                                 held.ends == never ? std::nullopt : std::optional{held.ends}});
    }
    return made;
}

inline thing_replica capture(const thing& each, const thing_info& info, instant now) {
    const std::int64_t speed = info.projectile == nullptr ? 0 : info.projectile->speed.millionths();
    return {
        {info.source, info.skill, each.what->identity},
        {now, info.at, in_speed_steps(mul_div(in_millionths(info.heading), speed, fixed::scale))},
        in_steps(info.heading, aim_step)};
}

} // namespace windup::detail
