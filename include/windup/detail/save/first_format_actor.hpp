#pragma once

// One actor of a format 1 world. State that it did not have keeps its default.

#include <windup/detail/save/actor_image.hpp>
#include <windup/detail/save/first_format_values.hpp>

namespace windup::detail {

inline void read_state(v1_reader& in, cooldown_entry& made) {
    in(made.mark, made.length, made.id, made.pace, made.slack, made.missing, made.reserved,
       made.kind);
}

inline void read_state(v1_reader& in, rate& made) {
    made = rate{in.next<std::int32_t>()};
}

inline void read_state(v1_reader& in, resource_pool& made) {
    made = {in.next<std::int64_t>(), static_cast<std::uint64_t>(in.next<std::int64_t>()),
            in.next<instant>()};
}

inline void read_state(v1_reader& in, effect_origin& made) {
    in(made.source, made.path.hash, made.path.cast, made.path.skill, made.team, made.depth,
       made.trigger_depth, made.fires_no_triggers, made.dealt, made.charge, made.value, made.level,
       made.rank);
}

inline void read_state(v1_reader& in, status_instance& made) {
    in(made.status, made.ends, made.next_period, made.from, made.applied, made.serial, made.acts,
       made.spot, made.toggle, made.passive, made.broken, made.stacks, made.shield);
}

/// Format 1 kept an actor's small lists as one list of notes.
inline void read_note(v1_reader& in, detached_actor& to) {
    enum class topic : std::uint8_t {
        rank,
        gear,
        proficiency,
        standing,
        waypoint,
        attribute,
        diminishing,
        lockout,
        combo,
        trigger,
        struck
    };
    const auto about = in.member<topic>(11);
    const auto part = in.next<std::uint16_t>();
    const auto subject = in.next<std::uint32_t>();
    const auto value = in.next<std::int64_t>();
    const auto count = in.next<std::int32_t>();
    const auto until = [&] {
        in.source.require(is_in_range(instant::from_us(value)), "a number is out of range");
        return instant::from_us(value);
    };
    switch (about) {
    case topic::rank:
        return to.list<skill_rank>().push_back({skill_id{subject}, count});
    case topic::gear:
        return to.list<equipped_item>().push_back({item_id{subject}});
    case topic::proficiency:
        return to.list<skill_proficiency>().push_back({skill_id{subject}, count});
    case topic::standing:
        return to.list<faction_standing>().push_back({subject, count});
    case topic::waypoint:
        return to.list<waypoint>().push_back({at_height(kept_in_world({value, count}), {})});
    case topic::attribute:
        return to.list<base_attribute>().push_back({subject, fixed::from_millionths(value)});
    case topic::diminishing:
        return to.list<diminishing_count>().push_back({subject, count, until()});
    case topic::lockout:
        return to.list<lockout>().push_back({subject, until()});
    case topic::combo:
        return to.list<combo_progress>().push_back({skill_id{subject}, count, until()});
    case topic::trigger:
        return to.list<trigger_cooldown>().push_back({status_id{subject}, part, until()});
    case topic::struck:
        std::vector<struck_once>& struck = to.list<struck_once>();
        const actor_id id{static_cast<std::uint64_t>(value)};
        struck.insert(struck.begin() +
                          static_cast<std::ptrdiff_t>(place_of(std::span{struck}, id.value)),
                      {id});
    }
}

/// What an actor had only if it used more than plain skills. `plan` takes the place of its cast's
/// start and rate, if the record says so.
inline void read_extras(v1_reader& in, detached_actor& to, cast_state& plan) {
    in(to.record.base_speed, to.record.base_max_health, to.get<status_counter>().last_serial);

    in(plan.began, plan.timeline.zero, plan.timeline.modified_length);
    plan.charge = static_cast<std::int32_t>(clamped<fixed>(in.next<fixed>(), 0, 1).millionths());
    in(plan.timeline.pace);
    plan.rank = static_cast<std::int16_t>(clamped(in.next<std::int32_t>(), -1, limits::rank + 1));
    in(plan.pushbacks, plan.charging);

    forced_move& forced = to.get<forced_move>();
    in(forced.moving, forced.until, forced.count, forced.is_dash);
    route& walk = to.get<route>();
    in(walk.goal, walk.moving, walk.speed, walk.gap, walk.arrives, walk.due, walk.notice,
       walk.events, walk.active);
    character& who = to.get<character>();
    in(who.character_class, who.race, who.faction, who.worth, who.experience, who.scale,
       who.has_book, who.fully_trained);
    in(to.get<aim_lag>().behind, to.list<status_instance>());
    in.each([&] { read_note(in, to); });
}

inline void read_state(v1_reader& in, actor_image& made) {
    actor_record& record = made.actor.record;
    cast_state cast;
    bool has_extras = false;
    bool waiting_is_aimed = false;
    bool is_planned = false;
    bool was_stuck = false;
    in(record.id, record.health, record.level, cast.skill, record.cast_number, record.waiting,
       record.base_speed, record.walk, record.team, record.radius, record.facing.x, record.facing.z,
       record.side_acts, has_extras, cast.target, record.able_since, record.wake_at,
       record.cooldown_rate, record.base_max_health);
    in(cast.timeline.zero, cast.timeline.next_offset, cast.timeline.pace, cast.timeline.next_hit);
    in(cast.committed, record.held_by_cast, waiting_is_aimed, record.holding, record.awaits_target,
       is_planned, was_stuck, record.waiting_aim, record.held, record.held_aim, record.still_since,
       made.actor.cooldowns, made.actor.resources, made.body.at, made.body.fraction_x,
       made.body.fraction_z);
    cast.began = cast.timeline.zero;
    cast_state plan = cast;
    if (has_extras) {
        read_extras(in, made.actor, plan);
    }
    record.cast = cast.skill == no_index ? cast_state{} : is_planned ? plan : cast;
    record.waiting_aim = waiting_is_aimed ? record.waiting_aim : aim{};
    // Format 1 counted a combo's stage from its start, and not from its commit.
    for (combo_progress& combo : made.actor.list<combo_progress>()) {
        if (record.busy() && !record.cast.committed && combo.until == never &&
            combo.stages_done > 0) {
            combo = {combo.skill, combo.stages_done - 1, long_ago};
        }
    }
}

} // namespace windup::detail
