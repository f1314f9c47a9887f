#pragma once

#include <windup/save/state_codec.hpp>

namespace windup::detail {

/// Adds actors just as they were. They are sound, their slots are free, and nobody is watching yet.
template <class Arena>
void restore_actors(Arena& arena, std::span<const actor_image> images) {
    for (const actor_image& each : images) {
        actor_record& actor = arena.actors.add(each.loose);
        actor.in_motion = false;
        if (actor.busy()) {
            actor.timer.retune(arena.skill_at(actor.casting).cast);
        }
        for (status_instance& held : arena.actors.extras.statuses(actor)) {
            // A period of no length would never end.
            held.next_period =
                arena.status_of(held).def->every == duration{} ? never : held.next_period;
        }
        arena.space.add(
            actor.id,
            {each.body.at, actor.radius, actor.team, each.body.fraction_x, each.body.fraction_z},
            arena.now);
    }
    // Setting the walkers off again must not wake those who watch them.
    for (const actor_image& each : images) {
        enrol(arena, arena.actors[each.loose.record.id]);
        arena.watchers.take_all([](std::uint32_t /*slot*/) {});
    }
    refile_watchers(arena, 0);
}

} // namespace windup::detail
