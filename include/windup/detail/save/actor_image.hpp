#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/save/bytes.hpp>
#include <windup/detail/sim/world_access.hpp>

namespace windup::detail {

/// The radius and the team are the actor's own.
constexpr void stored_fields(type_tag<body> /*type*/, auto visit) {
    visit(always_written({1}), &body::at);
    visit(always_written({2}), &body::fraction_x);
    visit(always_written({3}), &body::fraction_z);
}

/// One actor and its place, as a save or a datagram holds them.
struct actor_image {
    detached_actor actor{};
    windup::body body{};

    [[nodiscard]] actor_id id() const { return actor.record.id; }
};

constexpr void stored_fields(type_tag<actor_image> /*type*/, auto visit) {
    visit(always_written({1}), &actor_image::body);
    visit(stored{2}, &actor_image::actor);
}

// actor_image_reading.hpp

void code_value(byte_reader& archive, actor_image& image);

/// Adds a sound actor's record just as it was, in a slot that is free. Returns the body that the
/// caller is to give it.
inline body restore_record(simulation& sim, const actor_image& image) {
    actor_record& actor = sim.actors.add(image.actor);
    actor.in_motion = false;
    if (actor.busy()) {
        actor.cast.timeline.retune(times_of(sim, actor));
    }
    for (status_instance& held : sim.actors.statuses(actor)) {
        // A period of no length would never end.
        held.next_period =
            period_of(held, *sim.status_of(held).def) == duration{} ? never : held.next_period;
    }
    return body_at(sim, actor, image.body);
}

/// Follows that, once they all have bodies. Nobody else awaits a target yet.
inline void register_restored(simulation& sim, std::span<const actor_image> images) {
    // Setting the walkers off again must not wake those who await them.
    for (const actor_image& each : images) {
        register_actor(sim, sim.actors[each.id()]);
        sim.watchers.take_all([](std::uint32_t /*slot*/) {});
    }
    refile_watchers(sim, 0);
}

} // namespace windup::detail
