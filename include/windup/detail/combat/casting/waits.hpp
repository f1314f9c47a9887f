#pragma once

// A hit that waits for `proceed`. It puts the cast's timeline off by its shortest wait, and then by
// the rest of its longest, which a `proceed` cuts short.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>

namespace windup::detail {

/// The longest wait of a hit of the actor's cast, less the part that it has sat out by that stage.
inline duration wait_left(const actor_record& actor, const wait_def& wait, wait_stage stage) {
    const rate pace = actor.cast.timeline.pace;
    return stage == wait_stage::none ? hastened(wait.longest, pace)
           : stage == wait_stage::shortest
               ? hastened(wait.longest, pace) - hastened(wait.shortest, pace)
               : duration{};
}

WINDUP_RARE WINDUP_API bool holds_back_hit(simulation& sim, actor_record& actor) {
    cast_state& cast = actor.cast;
    const cast_beat beat = cast.timeline.peek();
    const auto* landed = sim.actors.entry<landed_hit>(actor, beat.hit);
    if (!beat.is_hit || (landed != nullptr && landed->times != 0)) {
        return false;
    }
    const std::optional<wait_def>& wait = sim.skill_at(cast.skill).hits[beat.hit].wait;
    const wait_stage stage = std::exchange(cast.wait, wait_stage::none);
    if (!wait || stage == wait_stage::longest) {
        return false;
    }
    if (stage == wait_stage::none) {
        cast.timeline.delay(hastened(wait->shortest, cast.timeline.pace));
        cast.wait = wait_stage::shortest;
    } else if (cast.proceeds != 0) {
        --cast.proceeds;
        return false;
    } else {
        cast.timeline.delay(wait_left(actor, *wait, stage));
        cast.wait = wait_stage::longest;
    }
    cast.charging = false;
    wake_actor(sim, actor); // Its cancel windows have moved.
    return true;
}

WINDUP_API void let_cast_proceed(simulation& sim, actor_record& actor, const skill& named) {
    cast_state& cast = actor.cast;
    const skill* used = actor.busy() ? &sim.skill_at(cast.skill) : nullptr;
    if (used == nullptr ||
        (used != &named && used->root != skill_for_key(sim, actor, named).root)) {
        return;
    }
    if (cast.wait == wait_stage::longest) {
        cast.timeline.delay(least(sim.now - cast.timeline.due, duration{}));
        reschedule(sim, actor);
        wake_actor(sim, actor);
    } else if (used->has_waits && cast.proceeds != UINT8_MAX) {
        ++cast.proceeds;
    }
}

WINDUP_API instant latest_next_beat(const simulation& sim, const actor_record& actor) {
    const cast_beat beat = actor.cast.timeline.peek();
    const hit_def* hit = beat.is_hit ? &sim.skill_at(actor.cast.skill).hits[beat.hit] : nullptr;
    if (hit == nullptr || !hit->wait) {
        return beat.at;
    }
    const duration spared =
        actor.cast.proceeds == 0 ? duration{} : wait_left(actor, *hit->wait, wait_stage::shortest);
    return beat.at + most(wait_left(actor, *hit->wait, actor.cast.wait) - spared, duration{});
}

WINDUP_API instant latest_end(const simulation& sim, const actor_record& actor) {
    const cast_progress& timeline = actor.cast.timeline;
    const skill& used = sim.skill_at(actor.cast.skill);
    const cast_times times = times_of(sim, actor);
    if (!used.has_waits) {
        return timeline.ends(times);
    }
    std::int64_t waits = (latest_next_beat(sim, actor) - timeline.due).us();
    for (std::uint32_t i = 0; i < used.hits.size(); ++i) {
        if (const std::optional<wait_def>& wait = used.hits[i].wait) {
            const std::int32_t later = times.hit(i).times - timeline.times_taken(times.hit(i), i) -
                                       (i == timeline.next_hit ? 1 : 0);
            waits = saturating_sum(
                waits, saturating_product(wait_left(actor, *wait, wait_stage::none).us(), later));
        }
    }
    return timeline.ends(times) + duration::from_us(least(waits, limits::world_age.us()));
}

} // namespace windup::detail
