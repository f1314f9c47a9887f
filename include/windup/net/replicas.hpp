#pragma once

#include <windup/net/wire_values.hpp>

namespace windup {

/// Someone's cast, with enough to play its clip from the right frame.
struct seen_cast {
    skill_id skill{};
    /// Nothing if it would give away someone unseen.
    aim target{};
    instant started{};
    instant ends{};
    /// As in its events.
    std::uint32_t number = 0;
    bool charging = false;

    friend bool operator==(const seen_cast&, const seen_cast&) = default;
};

struct seen_status {
    status_id id{};
    std::int32_t stacks = 1;
    /// Nothing if it lasts until removed.
    std::optional<instant> ends{};

    friend bool operator==(const seen_status&, const seen_status&) = default;
};

namespace detail {

/// A straight walk. It is sent again only when it stops being true, so walking costs nothing.
struct course {
    static constexpr std::int32_t speed_step = 1'000;

    instant since{};
    position from{};
    /// In whole millimetres a second.
    velocity moving{};
    bool shoved = false;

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

    friend bool operator==(const thing_look&, const thing_look&) = default;
};

/// The same for a projectile or a zone.
struct thing_replica {
    thing_look look{};
    detail::course course{};
    direction heading{};

    static constexpr auto parts() {
        return std::tuple{&thing_replica::look, &thing_replica::course, &thing_replica::heading};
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
    code(archive, walk.shoved);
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
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& /*frame*/, bearing& facing) {
    code_in_steps(archive, facing.way, bearing::step);
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& /*frame*/, vitality& life) {
    life.health = up_to(archive, life.health, limits::amount);
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, seen_cast& cast) {
    code_all_in(archive, frame, cast.skill, cast.target, cast.started, cast.ends);
    cast.number = up_to(archive, cast.number, UINT32_MAX);
    code(archive, cast.charging);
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
    code(archive, look.identity);
}

template <class Archive, class Replica>
void code_in(Archive& archive, const wire_frame& frame, replica_update<Replica>& update) {
    code_in(archive, frame, update.key);
    archive.insist(bool{update.key}, "an update names nobody");
    update.parts = up_to(archive, update.parts, update.whole);
    for_each_part<Replica>([&](std::size_t part, auto member) {
        if (update.has(part)) {
            code_in(archive, frame, update.replica.*member);
        }
    });
}

} // namespace detail

} // namespace windup
