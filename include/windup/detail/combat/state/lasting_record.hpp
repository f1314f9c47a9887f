#pragma once

// How a lasting effect is stored.

#include <windup/detail/combat/state/lasting_effects.hpp>
#include <windup/detail/space/shapes.hpp>

namespace windup::detail {

/// The fields of every kind, as saves and the checksum have them. A save tells the kind only by the
/// effect, which is not known until the content is.
struct lasting_record {
    std::uint64_t number = 0;
    effect_context context{};
    instant due{};
    position from{};
    flat heading{};
    instant since{};
    distance flown{};
    distance range{};
    distance clear = everywhere;
    actor_id target{};
    position goal{};
    std::uint32_t count = 0;
    bool must_end = false;
    fixed speed{};
    actor_id mover{};
    bool meets_wall = false;
    /// Only release 0.2 wrote it.
    bool is_held_up = false;
    bool has_own_numbers = false;
    area_size size{};
    duration every{};
    duration length{};
    std::int32_t times = 0;
    fixed grows{};

    [[nodiscard]] bool is_sound(instant now) const {
        return context.aimed.point().value_or(position{}).in_world() &&
               squared(heading) <= 2 * heading_unit * heading_unit && due != never && due >= now &&
               flown <= least(range, clear);
    }
};

constexpr void stored_fields(type_tag<flat> /*type*/, auto visit) {
    visit(stored{1, -INT32_MAX, INT32_MAX}, &flat::x);
    visit(stored{2, -INT32_MAX, INT32_MAX}, &flat::z);
}

constexpr void stored_fields(type_tag<area_size> /*type*/, auto visit) {
    visit(stored{1, 0}, &area_size::radius);
    visit(stored{2, 0}, &area_size::inner);
    visit(stored{3, 0}, &area_size::length);
    visit(stored{4, 0}, &area_size::width);
    visit(stored{5, 0}, &area_size::height);
    visit(stored{6, 0, 360 * fixed::scale}, &area_size::angle);
}

/// Its effect and its two lists are stored beside it.
constexpr void stored_fields(type_tag<lasting_record> /*type*/, auto visit) {
    visit(stored{1}, &lasting_record::number);
    visit(stored{2}, &lasting_record::context);
    visit(stored{3}, &lasting_record::due);
    visit(stored{4}, &lasting_record::from);
    visit(stored{5}, &lasting_record::heading);
    visit(stored{.tag = 6, .low = 0, .is_past = true}, &lasting_record::since);
    visit(stored{7, 0}, &lasting_record::flown);
    visit(stored{8}, &lasting_record::range);
    visit(stored{9}, &lasting_record::clear);
    visit(stored{10}, &lasting_record::target);
    visit(stored{11}, &lasting_record::goal);
    visit(stored{12}, &lasting_record::count);
    visit(stored{13}, &lasting_record::must_end);
    visit(stored{14, 0, limits::projectile_speed * fixed::scale}, &lasting_record::speed);
    visit(stored{15}, &lasting_record::mover);
    visit(stored{16}, &lasting_record::meets_wall);
    visit(stored{17}, &lasting_record::is_held_up);
    visit(stored{18}, &lasting_record::has_own_numbers);
    visit(stored{19}, &lasting_record::size);
    visit(stored{20, 0, limits::longest_time.us()}, &lasting_record::every);
    visit(stored{21, 0, limits::amount}, &lasting_record::times);
    visit(stored{22, 0, limits::longest_time.us()}, &lasting_record::length);
    visit(stored{23, 0, limits::speed * fixed::scale}, &lasting_record::grows);
}

/// Calls `pair(member, stored)` for each stored member of one kind.
template <class Held, class Record, class Pair>
void pair_fields(Held& held, Record& stored, Pair pair) {
    using kind = std::remove_const_t<Held>;
    pair(held.number, stored.number);
    pair(held.context, stored.context);
    pair(held.due, stored.due);
    pair(held.since, stored.since);
    pair(held.target, stored.target);
    pair(held.must_end, stored.must_end);
    if constexpr (std::is_base_of_v<course_leg, kind>) {
        pair(held.from, stored.from);
        pair(held.heading, stored.heading);
        pair(held.range, stored.range);
        pair(held.speed, stored.speed);
    }
    if constexpr (std::is_same_v<kind, projectile>) {
        pair(held.flown, stored.flown);
        pair(held.clear, stored.clear);
        pair(held.goal, stored.goal);
        pair(held.spared, stored.mover);
        pair(held.has_own_numbers, stored.has_own_numbers);
        pair(held.radius, stored.size.radius);
        pair(held.height, stored.size.height);
        pair(held.pierce, stored.times);
        pair(held.grows, stored.grows);
    }
    if constexpr (std::is_same_v<kind, placed_zone>) {
        pair(held.centre, stored.from);
        pair(held.heading, stored.heading);
        pair(held.point, stored.goal);
        pair(held.pulses_done, stored.count);
        pair(held.has_own_numbers, stored.has_own_numbers);
        pair(held.size, stored.size);
        pair(held.first_radius, stored.range);
        pair(held.grows, stored.speed);
        pair(held.every, stored.every);
        pair(held.pulses, stored.times);
        pair(held.length, stored.length);
    }
    if constexpr (std::is_same_v<kind, move_under_way>) {
        pair(held.mover, stored.mover);
        pair(held.count, stored.count);
        pair(held.allowance, stored.clear);
        pair(held.spot, stored.goal);
        pair(held.meets_wall, stored.meets_wall);
        pair(held.touch_radius, stored.size.radius);
        pair(held.most_touches, stored.times);
    }
    if constexpr (std::is_same_v<kind, pending_delay>) {
        pair(held.source, stored.mover);
        pair(held.source_spot, stored.from);
    }
    if constexpr (std::is_same_v<kind, pending_summon>) {
        pair(held.spot, stored.from);
        pair(held.has_length, stored.has_own_numbers);
        pair(held.length, stored.length);
        pair(held.most, stored.times);
        pair(held.level, stored.count);
    }
    if constexpr (std::is_same_v<kind, ride>) {
        pair(held.mover, stored.mover);
        pair(held.count, stored.count);
        pair(held.carrier_spot, stored.from);
        pair(held.mover_spot, stored.goal);
        pair(held.length, stored.length);
    }
}

inline lasting_record record_of(const any_lasting& any) {
    lasting_record made;
    std::visit(
        [&](const auto& held) {
            pair_fields(held, made, [](const auto& member, auto& stored) { stored = member; });
        },
        any);
    return made;
}

/// With no effect and no lists yet.
inline any_lasting from_record(const lasting_record& record, const effect& what) {
    any_lasting made = lasting_for(what);
    std::visit(
        [&](auto& held) {
            pair_fields(held, record, [](auto& member, const auto& stored) { member = stored; });
        },
        made);
    return made;
}

} // namespace windup::detail
