#pragma once

// Timers, and waking actors. Whatever moves a deadline files a new timer, and none is cancelled: an
// outdated one is recognised when it fires, since it no longer matches.

#include <windup/detail/combat/state/simulation.hpp>

namespace windup::detail {

/// What an actor's first timer is for, and when it is due, which may have passed.
struct deadline {
    instant due{};
    phase part{};
};

/// How many timers may be filed, outdated ones included.
constexpr std::size_t most_timers(std::size_t owners) {
    return owners + owners / 4 + 64;
}

// schedule.hpp

deadline first_deadline(const actor_record& actor);
void file_timer(simulation& sim, moment when, actor_id owner);
/// Follows a change to an actor's cast or `wake_at`.
void reschedule(simulation& sim, const actor_record& actor);
/// Has the rules look at one thing about an actor at this instant, once what is under way is done.
void check_soon(simulation& sim, const actor_record& actor, instant check_timers::*which);

/// The same for its auras. Auras can switch each other on and off, so after a few checks in one
/// instant the next one waits.
void check_auras_soon(simulation& sim, const actor_record& actor);

/// Follows a change to what a live modifier may read: health, a resource, moving or casting.
WINDUP_INLINE void note_live_change(simulation& sim, const actor_record& actor) {
    if (actor.summary.has_live_numbers) [[unlikely]] {
        check_soon(sim, actor, &check_timers::numbers);
    }
}

/// Follows a change to its forced move, its route or its checks.
void reschedule_motion(simulation& sim, const actor_record& actor);
/// Follows a change to its statuses.
void reschedule_statuses(simulation& sim, const actor_record& actor);
/// Makes an actor try its waiting press or held skill again, since that may now start sooner.
void wake_actor(simulation& sim, actor_record& actor);
/// For a change that may have made a skill usable: wakes the actor, and lets no late press be dated
/// before now.
void mark_able_now(simulation& sim, actor_record& actor);

// watching.hpp

/// Whatever waits for someone to walk into reach tries again at each multiple of this.
inline constexpr duration poll_period = duration::from_us(50'000);

constexpr instant first_poll_from(instant at) {
    return at +
           duration::from_us((poll_period.us() - at.us() % poll_period.us()) % poll_period.us());
}

constexpr instant poll_after(instant at) {
    return first_poll_from(at + duration::from_us(1));
}

/// Whether a watcher must leave its skill until the next poll: it was out of reach, and a walk may
/// change that, or time may change its `if`. Otherwise its timing would depend on whatever else
/// happened to wake it.
bool must_wait_for_poll(const simulation& sim, const actor_record& watcher);
/// Says whether its next skill waits only for its target.
void set_awaits_target(simulation& sim, actor_record& actor, bool awaits_target);
/// Wakes this actor if it awaits a target, and all who await it.
void wake_watchers(simulation& sim, actor_id changed);
void wake_all_watchers(simulation& sim);
/// Lists those who await a target afresh, with room for at least this many more.
void refile_watchers(simulation& sim, std::size_t spare);

} // namespace windup::detail
