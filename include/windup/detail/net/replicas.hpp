#pragma once

#include <windup/detail/combat/state/lasting_record.hpp>
#include <windup/detail/net/wire_values.hpp>
#include <windup/detail/save/soundness.hpp>
#include <windup/net/seen_actor.hpp>

#include <tuple>

namespace windup::detail {

/// A straight walk. It is sent again only when it stops being true, so walking costs nothing.
struct course {
    static constexpr std::int32_t speed_step = 1'000;

    instant since{};
    position from{};
    /// In whole millimetres a second.
    velocity moving{};
    bool forced = false;

    [[nodiscard]] position at(instant then) const {
        const flat speed{moving.x_um_per_s, moving.z_um_per_s};
        const flat travel = mul_div(speed, most(then - since, duration{}).us(), 1'000'000'000);
        return at_height(kept_in_world(on_ground(from) + travel), from.y);
    }

    friend bool operator==(const course&, const course&) = default;
};

struct actor_look {
    team_id team{};
    std::int32_t level = 1;
    std::int32_t max_health = 1;
    distance radius{};
    fixed scale = 1;
    item_id weapon{};
    /// `number_for` its key, or 0.
    std::uint32_t faction = 0;
    std::string label{};
    /// For a summon.
    npc_id summoned_as{};
    actor_id owner{};
    std::uint64_t entity = 0;
    /// It is not sent. It makes the look news when the owner hides or shows itself.
    bool is_owner_unseen = false;

    friend bool operator==(const actor_look&, const actor_look&) = default;
};

/// To about a degree.
struct bearing {
    static constexpr std::int64_t step = fixed::scale / 62;

    direction way{};

    friend bool operator==(bearing, bearing) = default;
};

struct vitality {
    std::int32_t health = 0;

    friend bool operator==(vitality, vitality) = default;
};

/// What anyone may know of an actor. Each part is sent when it changes.
struct actor_replica {
    actor_look look{};
    detail::course course{};
    bearing facing{};
    vitality life{};
    std::optional<seen_cast> cast{};
    std::vector<seen_status> statuses{};

    static constexpr auto parts() {
        using self = actor_replica;
        return std::tuple{&self::look, &self::course, &self::facing,
                          &self::life, &self::cast,   &self::statuses};
    }
};

struct thing_look {
    actor_id source{};
    skill_id skill{};
    /// Which of the content's effects it is, or 0.
    std::uint64_t identity = 0;
    /// If it is not the effect's own.
    std::optional<area_size> size{};

    friend bool operator==(const thing_look&, const thing_look&) = default;
};

/// A zone's pulses. It is sent again only when it stops being true.
struct pulse_plan {
    /// The first that it tells of.
    std::optional<coming_hit> hit{};
    duration every{};
    instant last{};

    /// The next after that instant.
    [[nodiscard]] std::optional<coming_hit> after(instant then) const {
        std::optional<coming_hit> next = then < last ? hit : std::nullopt;
        if (next && next->at <= then && every > duration{}) {
            next->at = then + every - duration::from_us((then - next->at).us() % every.us());
        }
        return next;
    }

    friend bool operator==(const pulse_plan&, const pulse_plan&) = default;
};

/// The same for a projectile or a zone.
struct lasting_replica {
    thing_look look{};
    detail::course course{};
    direction heading{};
    pulse_plan pulses{};

    static constexpr auto parts() {
        return std::tuple{&lasting_replica::look, &lasting_replica::course,
                          &lasting_replica::heading, &lasting_replica::pulses};
    }
};

template <class Replica>
inline constexpr std::size_t part_count = std::tuple_size_v<decltype(Replica::parts())>;

/// Calls `visit(index, member)`.
template <class Replica, class Visit>
void for_each_part(Visit visit) {
    std::size_t index = 0;
    std::apply([&](auto... members) { (visit(index++, members), ...); }, Replica::parts());
}

/// The parts that have changed since the viewer last acknowledged any. Each is whole, so it needs
/// no earlier datagram.
template <class Replica>
struct replica_update {
    static constexpr std::uint32_t whole = (1U << part_count<Replica>)-1;

    actor_id key{};
    /// A bit for each. With none, it has left the view.
    std::uint32_t parts = 0;
    Replica replica{};

    [[nodiscard]] bool has(std::size_t part) const { return (parts >> part & 1U) != 0; }
};

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, course& walk) {
    constexpr std::int32_t fastest = INT32_MAX / course::speed_step;
    code_all_in(archive, frame, walk.since, walk.from);
    for (std::int32_t* speed : {&walk.moving.x_um_per_s, &walk.moving.z_um_per_s}) {
        *speed =
            bounded(archive, *speed / course::speed_step, -fastest, fastest) * course::speed_step;
    }
    code(archive, walk.forced);
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, actor_look& look) {
    code_all(archive, look.team, look.faction);
    look.level = bounded(archive, look.level, 1, limits::level);
    look.max_health = bounded(archive, look.max_health, 1, limits::amount);
    look.radius = distance::from_mm(up_to(archive, look.radius.mm(), limits::radius_mm));
    look.scale = fixed::from_millionths(
        bounded(archive, look.scale.millionths(), 1, limits::scale * fixed::scale));
    code_in(archive, frame, look.weapon);
    code_raw(archive, look.label, limits::label_bytes);
    code_all(archive, look.entity, look.summoned_as);
    if (look.summoned_as) {
        code_in(archive, frame, look.owner);
    }
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& /*frame*/, bearing& facing) {
    code_in_steps(archive, facing.way, bearing::step);
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& /*frame*/, vitality& life) {
    life.health = up_to(archive, life.health, limits::amount);
}

/// All but its time and whom it is on. One that moves with an actor goes with no centre.
template <class Archive>
void code_place(Archive& archive, const wire_frame& frame, coming_hit& hit, bool has_shape) {
    if (!hit.on) {
        code_in(archive, frame, hit.centre);
    }
    if (has_shape) {
        code_all(archive, hit.shape ? *hit.shape : hit.shape.emplace(), hit.size);
        archive.require(is_sound(hit.size, {}, nullptr), "an area's size is out of range");
        code_in(archive, frame, hit.heading);
    }
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, pulse_plan& plan) {
    if (up_to(archive, plan.hit.has_value(), 1)) {
        coming_hit& hit = plan.hit ? *plan.hit : plan.hit.emplace();
        code_all_in(archive, frame, hit.at, plan.last);
        code_place(archive, frame, hit, true);
        plan.every = duration::from_us(up_to(archive, plan.every.us(), limits::longest_time.us()));
    }
}

/// A cast's times are mostly whole milliseconds after its start, which take a byte less.
template <class Archive>
void code_after(Archive& archive, instant start, instant& at) {
    const std::int64_t furthest = 8 * limits::world_age.us();
    const std::int64_t us = (at - start).us();
    const std::int64_t sent =
        bounded(archive, us % 1'000 == 0 ? us / 500 : us * 2 + 1, -furthest, furthest);
    const std::int64_t in_ms = clamped(sent, -furthest / 1'000, furthest / 1'000);
    at = start + duration::from_us(sent % 2 == 0 ? in_ms * 500 : (sent - 1) / 2);
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, seen_cast& cast) {
    code_all_in(archive, frame, cast.skill, cast.target, cast.started);
    code_after(archive, cast.started, cast.ends);
    cast.number = up_to(archive, cast.number, UINT32_MAX);
    bool has_hit = cast.next_hit.has_value();
    bool is_on_target = has_hit && cast.next_hit->on == cast.target.actor();
    bool has_shape = has_hit && cast.next_hit->shape;
    code_flags(archive, cast.charging, cast.awaits_proceed, has_hit, is_on_target, has_shape);
    if (has_hit) {
        coming_hit& hit = cast.next_hit ? *cast.next_hit : cast.next_hit.emplace();
        code_after(archive, cast.started, hit.at);
        is_on_target ? void(hit.on = cast.target.actor()) : code_in(archive, frame, hit.on);
        code_place(archive, frame, hit, has_shape);
    }
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, std::vector<seen_status>& statuses) {
    code_list(archive, statuses, limits::shown_statuses, [&](seen_status& held) {
        code_all_in(archive, frame, held.id, held.ends);
        held.stacks = bounded(archive, held.stacks, 1, limits::stacks);
    });
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, thing_look& look) {
    code_all_in(archive, frame, look.source, look.skill);
    code_all(archive, look.identity, look.size);
}

template <class Archive, class Replica>
void code_in(Archive& archive, const wire_frame& frame, replica_update<Replica>& update) {
    code_in(archive, frame, update.key);
    archive.require(bool{update.key}, "an update names nobody");
    update.parts = up_to(archive, update.parts, update.whole);
    for_each_part<Replica>([&](std::size_t part, auto member) {
        if (update.has(part)) {
            code_in(archive, frame, update.replica.*member);
        }
    });
}

} // namespace windup::detail
