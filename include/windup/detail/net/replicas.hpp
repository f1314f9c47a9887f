#pragma once

#include <windup/detail/combat/state/lasting_record.hpp>
#include <windup/detail/net/course.hpp>
#include <windup/detail/save/soundness.hpp>
#include <windup/net/seen_actor.hpp>

#include <tuple>
#include <utility>

namespace windup::detail {

/// All of an actor's look but its label and its kind.
struct actor_traits {
    team_id team{};
    std::int32_t level = 1;
    std::int32_t max_health = 1;
    distance radius{};
    fixed scale = 1;
    item_id weapon{};
    /// An index into the content.
    std::uint32_t faction = no_index;
    /// For a summon.
    actor_id owner{};
    npc_id summoned_as{};
    /// It is not sent. It is its `kind_stamp`, and 1 more if the owner is unseen, so that the look
    /// is news when either changes.
    std::uint32_t stamp = 0;
    std::uint64_t entity = 0;

    friend bool operator==(const actor_traits&, const actor_traits&) = default;
};

struct actor_look : actor_traits {
    std::string label{};
    /// Only where the content has a use for them: the indices of its tags, and its NPC unless it is
    /// a summon.
    std::vector<std::uint32_t> tags{};
    npc_id npc{};
};

struct vitality {
    std::int32_t health = 0;

    friend bool operator==(vitality, vitality) = default;
};

/// The bits of the parts that every replica starts with.
inline constexpr std::uint32_t look_part = 1;
inline constexpr std::uint32_t course_part = 2;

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

/// As in the `amount` of its events.
constexpr std::int32_t number_of(actor_id thing) {
    return static_cast<std::int32_t>(thing.value >> actor_id::slot_bits & INT32_MAX);
}

template <class Replica>
inline constexpr std::size_t part_count = std::tuple_size_v<decltype(Replica::parts())>;

template <class Replica>
inline constexpr std::uint32_t all_parts = (1U << part_count<Replica>)-1;

/// Calls `visit(index, member)`.
template <class Replica, class Visit>
WINDUP_INLINE void for_each_part(Visit visit) {
    [&]<std::size_t... Index>(std::index_sequence<Index...> /*all*/) WINDUP_INLINE_LAMBDA {
        (visit(Index, std::get<Index>(Replica::parts())), ...);
    }
    (std::make_index_sequence<part_count<Replica>>{});
}

/// How an update starts. Each of its parts is whole, so it needs no earlier datagram.
struct update_head {
    static constexpr unsigned age_shift = 6;
    static constexpr std::uint32_t oldest = 3;

    std::uint32_t slot = 0;
    /// A bit for each. With none, it has left the view.
    std::uint32_t parts = 0;
    /// How many steps ago its course began, up to `oldest`.
    std::uint32_t age = 0;
    /// Only with its look: the high bits of its id.
    std::uint64_t serial = 0;
};

template <class Archive>
WINDUP_INLINE void code_head(Archive& archive, update_head& head) {
    head.slot = up_to(archive, head.slot, limits::actors - 1);
    const std::uint32_t both =
        archive.byte(static_cast<std::uint8_t>(head.parts | head.age << head.age_shift));
    head.age = both >> head.age_shift;
    head.parts = both - (head.age << head.age_shift);
    if ((head.parts & look_part) != 0) {
        head.serial = up_to(archive, head.serial, (UINT64_MAX >> actor_id::slot_bits) - 1);
        archive.require(head.serial != 0, "an update names nobody");
    }
}

template <class Replica>
struct replica_update : update_head {
    Replica replica{};

    [[nodiscard]] bool has(std::size_t part) const { return (parts >> part & 1U) != 0; }

    /// An actor's id, or what a projectile's or a zone's timer has for one.
    [[nodiscard]] actor_id key() const {
        return actor_id{serial << actor_id::slot_bits |
                        (std::is_same_v<Replica, actor_replica> ? slot : 0)};
    }
};

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, actor_look& look) {
    bool is_scaled = look.scale != 1;
    bool is_armed{look.weapon};
    bool has_faction = look.faction != no_index;
    bool has_label = !look.label.empty();
    bool has_entity = look.entity != 0;
    bool is_summon{look.summoned_as};
    bool has_kind = !look.tags.empty() || look.npc;
    code_flags(archive, is_scaled, is_armed, has_faction, has_label, has_entity, is_summon,
               has_kind);
    look.team.value = up_to(archive, look.team.value, UINT32_MAX);
    look.level = bounded(archive, look.level, 1, limits::level);
    look.max_health = bounded(archive, look.max_health, 1, limits::amount);
    look.radius = distance::from_mm(up_to(archive, look.radius.mm(), limits::radius_mm));
    if (is_scaled) {
        look.scale = fixed::from_millionths(
            bounded(archive, look.scale.millionths(), 1, limits::scale * fixed::scale));
    }
    if (is_armed) {
        code_in(archive, frame, look.weapon);
    }
    if (has_faction) {
        look.faction = up_to(archive, look.faction, UINT32_MAX);
    }
    if (has_label) {
        code_raw(archive, look.label, limits::label_bytes);
    }
    if (has_entity) {
        code(archive, look.entity);
    }
    if (is_summon) {
        code_all_in(archive, frame, look.summoned_as, look.owner);
    }
    if (has_kind) {
        code_in(archive, frame, look.npc);
        code_list(archive, look.tags, limits::shown_tags,
                  [&](std::uint32_t& tag) { tag = up_to(archive, tag, UINT32_MAX); });
    }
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
        code_all(archive, hit.at, plan.last);
        archive.require(hit.at >= instant{} && hit.at != never, "a pulse is out of range");
        code_place(archive, frame, hit, true);
        plan.every = duration::from_us(up_to(archive, plan.every.us(), limits::longest_time.us()));
    }
}

/// How many of the clock's milliseconds there are from one time to a later one. A round number
/// takes a byte less.
template <class Archive>
duration code_span(Archive& archive, instant start, instant end) {
    constexpr std::int64_t round = 50;
    constexpr std::int64_t longest = 2 * limits::world_age.us() / 1'000;
    const auto ms = clamped<std::int64_t>(end.us() / 1'000 - start.us() / 1'000, 0, longest);
    const std::int64_t sent =
        up_to(archive, ms % round == 0 ? ms / round * 2 : ms * 2 + 1, 2 * longest + 1);
    return duration::from_us(least(sent / 2 * (sent % 2 == 0 ? round : 1), longest) * 1'000);
}

/// Its times are cut to milliseconds. It is under way at the datagram's time.
template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, seen_cast& cast) {
    code_in(archive, frame, cast.target);
    const duration length = code_span(archive, cast.started, cast.ends);
    if (length < 60_s) {
        code_recent(archive, frame, cast.started);
    } else {
        code_in_ms(archive, cast.started);
    }
    cast.ends = cast.started + length;
    cast.number = up_to(archive, cast.number, UINT32_MAX);
    bool has_hit = cast.next_hit.has_value();
    bool is_on_target = has_hit && cast.next_hit->on == cast.target.actor();
    bool has_shape = has_hit && cast.next_hit->shape;
    code_flags(archive, cast.charging, cast.awaits_proceed, has_hit, is_on_target, has_shape);
    if (has_hit) {
        coming_hit& hit = cast.next_hit ? *cast.next_hit : cast.next_hit.emplace();
        hit.at = cast.started + code_span(archive, cast.started, hit.at);
        if (is_on_target) {
            hit.on = cast.target.actor();
        } else {
            code_in(archive, frame, hit.on);
        }
        code_place(archive, frame, hit, has_shape);
    }
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, std::optional<seen_cast>& cast) {
    skill_id used = cast ? cast->skill : skill_id{};
    code_in(archive, frame, used);
    if (used) {
        (cast ? *cast : cast.emplace()).skill = used;
        code_in(archive, frame, *cast);
    }
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, seen_status& held) {
    code_in(archive, frame, held.id);
    const std::int32_t both =
        up_to(archive, 2 * (held.stacks - 1) + (held.ends ? 1 : 0), 2 * limits::stacks - 1);
    held.stacks = both / 2 + 1;
    if (both % 2 == 1) {
        code_in_ms(archive, held.ends ? *held.ends : held.ends.emplace());
    }
}

template <class Archive>
void code_in(Archive& archive, const wire_frame& frame, thing_look& look) {
    code_all_in(archive, frame, look.source, look.skill);
    look.identity = low_bytes<8>(archive, look.identity);
    code(archive, look.size);
}

template <class Archive, class Replica>
void code_in(Archive& archive, const wire_frame& frame, replica_update<Replica>& update) {
    code_head(archive, update);
    archive.require(update.parts <= all_parts<Replica>, "an update has an unknown part");
    for_each_part<Replica>([&](std::size_t part, auto member) {
        if (update.has(part)) {
            code_in(archive, frame, update.replica.*member);
        }
    });
}

} // namespace windup::detail
