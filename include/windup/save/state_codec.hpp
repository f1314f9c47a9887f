#pragma once

#include <windup/npc/brain.hpp>
#include <windup/save/codec.hpp>
#include <windup/sim/world.hpp>

// A world's state, field by field. The order is part of the save format.

namespace windup::detail {

template <class Archive>
void code_value(Archive& archive, rate& pace) {
    pace = bounded(archive, pace, 0, std::int64_t{limits::rate} * per_us(rate::normal));
}

template <class Archive>
void code_value(Archive& archive, team_id& team) {
    code(archive, team.value);
}

template <class Archive>
void code_value(Archive& archive, velocity& moving) {
    code_all(archive, moving.x_um_per_s, moving.z_um_per_s);
}

struct timer_access {
    template <class Archive>
    static void code_timer(Archive& archive, cast_progress& timer) {
        code_all(archive, timer.started_, timer.next_offset_, timer.pace_, timer.next_hit_);
        archive.insist(timer.pace_ != rate::paused && timer.next_offset_ <= limits::longest_time &&
                           timer.started_ != never,
                       "a cast is out of range");
    }
};

template <class Archive>
void code_value(Archive& archive, actor_record& actor) {
    code_all(archive, actor.id, actor.health, actor.level, actor.casting, actor.cast_number,
             actor.waiting, actor.speed, actor.walk, actor.team, actor.radius, actor.facing.x,
             actor.facing.z, actor.refusals, actor.has_extras, actor.cast_aim, actor.able_since,
             actor.wake_at, actor.cooldown_rate, actor.max_health);
    timer_access::code_timer(archive, actor.timer);
    const auto flag = [&](bool set) { return bounded(archive, set, 0, 1); };
    actor.committed = flag(actor.committed);
    actor.planted = flag(actor.planted);
    actor.waiting_is_aimed = flag(actor.waiting_is_aimed);
    actor.holding = flag(actor.holding);
    actor.watching = flag(actor.watching);
    actor.planned = flag(actor.planned);
    actor.stuck = flag(actor.stuck);
}

template <class Archive>
void code_value(Archive& archive, cooldown_entry& entry) {
    code_all(archive, entry.mark, entry.length, entry.id, entry.pace, entry.slack, entry.missing,
             entry.reserved);
    entry.kind = bounded(archive, entry.kind, 0, static_cast<std::int64_t>(timer_kind::unused));
}

template <class Archive>
void code_value(Archive& archive, resource_pool& pool) {
    pool.whole = bounded(archive, pool.whole, 0, limits::amount);
    pool.fraction = bounded(archive, pool.fraction, 0, resource_pool::per_whole - 1);
    code(archive, pool.since);
}

template <class Archive>
void code_value(Archive& archive, origin& from) {
    code_all(archive, from.source, from.line.path, from.line.cast, from.line.skill, from.team,
             from.depth, from.trigger_depth, from.quiet, from.dealt, from.charge, from.value);
    from.level = bounded(archive, from.level, 1, limits::level);
    from.rank = bounded(archive, from.rank, 0, limits::rank);
}

template <class Archive>
void code_value(Archive& archive, status_instance& held) {
    code_all(archive, held.status, held.ends, held.next_period, held.from, held.applied,
             held.serial, held.acts, held.spot, held.toggle, held.passive, held.broken);
    held.stacks = bounded(archive, held.stacks, 1, limits::stacks);
    held.shield = bounded(archive, held.shield, 0, limits::amount);
}

template <class Archive>
void code_value(Archive& archive, note& each) {
    each.key.about = bounded(archive, each.key.about, 0, static_cast<std::int64_t>(topic::struck));
    code_all(archive, each.key.part, each.key.subject, each.value, each.count);
}

template <class Archive>
void code_value(Archive& archive, extra_record& extra) {
    cast_plan& plan = extra.plan;
    route& walk = extra.route;
    character& who = extra.who;
    code_all(archive, extra.base_speed, extra.base_max_health, extra.last_serial);
    code_all(archive, plan.began, plan.zero, plan.length, plan.charge, plan.pace, plan.rank,
             plan.pushbacks, plan.charging);
    code_all(archive, extra.forced.moving, extra.forced.until, extra.forced.count,
             extra.forced.is_dash);
    code_all(archive, walk.goal, walk.moving, walk.speed, walk.gap, walk.arrives, walk.due,
             walk.notice, walk.events, walk.active);
    code_all(archive, who.character_class, who.race, who.faction, who.worth, who.experience,
             who.scale, who.has_book, who.fully_trained, extra.lag);
}

template <class Archive>
void code_value(Archive& archive, footprint& print) {
    position at{print.at.x, {}, print.at.z};
    code_all(archive, print.id, at);
    print.at = {at.x, at.z};
}

template <class Archive>
void code_value(Archive& archive, history_frame& frame) {
    code_all(archive, frame.at, frame.prints);
}

struct actor_image {
    loose_actor loose{};
    windup::body body{};
};

template <class Archive>
void code_value(Archive& archive, actor_image& image) {
    loose_actor& loose = image.loose;
    code_all(archive, loose.record, loose.cold.waiting_aim, loose.cold.held.skill,
             loose.cold.held.target, loose.cold.still_since, loose.cooldowns, loose.resources,
             image.body.at, image.body.fraction_x, image.body.fraction_z);
    if (loose.record.has_extras) {
        code_all(archive, loose.extras.record, loose.extras.statuses, loose.extras.notes);
    }
}

struct thing_image {
    thing state{};
    /// Its effect: which of the content's, or else the effect itself.
    std::uint64_t identity = 0;
    std::optional<effect> own{};
    std::vector<actor_id> pierced{};
    std::vector<actor_id> ahead{};
};

template <class Archive>
void code_value(Archive& archive, thing_image& image) {
    thing& state = image.state;
    cause& why = state.why;
    code_all(archive, image.identity, image.own, image.pierced, image.ahead, state.number,
             state.due, state.from, state.since, state.flown, state.range, state.clear,
             state.target, state.goal, state.count);
    state.heading = {bounded(archive, state.heading.x, -INT32_MAX, INT32_MAX),
                     bounded(archive, state.heading.z, -INT32_MAX, INT32_MAX)};
    code_all(archive, static_cast<origin&>(why), why.struck, why.aimed, why.centre, why.status,
             why.stacks, why.order, why.event_amount, why.last_amount, why.event_critical,
             why.event_periodic, why.event_expired, why.last_critical, why.periodic,
             why.remembered);
}

template <class Archive>
void code_value(Archive& archive, future_command& queued) {
    code_all(archive, queued.at, queued.what.actor, queued.what.target, queued.what.skill,
             queued.what.verb_and_lateness);
}

template <class Archive>
void code_value(Archive& archive, event& each) {
    code_all(archive, each.at, each.actor, each.other, each.skill, each.amount, each.cast,
             each.ordinal, each.kind, each.reason, each.critical, each.status);
}

template <class Archive>
void code_value(Archive& archive, threat_entry& entry) {
    code_all(archive, entry.who, entry.threat, entry.provoked);
}

template <class Archive>
void code_value(Archive& archive, npc_brain& brain) {
    code_all(archive, brain.id, brain.kind, brain.mood, brain.origin, brain.home,
             brain.hated.entries, brain.hated.target, brain.errand, brain.notice, brain.set_off,
             brain.legs, brain.next_thought, brain.rests_until, brain.memory);
}

} // namespace windup::detail
