#pragma once

// The effects that outlast the instant in which they are given.

#include <windup/detail/combat/state/effect_context.hpp>
#include <windup/detail/core/list_pool.hpp>
#include <windup/detail/core/shared.hpp>

#include <variant>

namespace windup::detail {

/// What they all have.
struct lasting_effect {
    /// Counts up from 1.
    std::uint64_t number = 0;
    /// Null once it is over. It owns only an effect that is not part of the content.
    shared<const effect> what{};
    effect_context context{};
    instant due{};
    /// When it began, or last took its heading.
    instant since{};
    /// Whom it follows, was placed on, goes to, is for, or is a copy of.
    actor_id target{};
    /// Those whom it has struck or touched, or who are in it.
    list_handle reached{};
    /// Whether it is to end at once: it has lost the one whom it homes on, or a newer zone replaces
    /// it.
    bool must_end = false;
    /// Derived: its place in the simulation's `lanes`.
    std::uint32_t lane = no_index;
};

/// A straight stretch of a flight or a move.
struct course_leg {
    position from{};
    flat heading{};
    distance range{};
    fixed speed{};
};

struct projectile : lasting_effect, course_leg {
    /// Along the heading: how far it has been checked, and is clear of walls.
    distance flown{};
    distance clear = everywhere;
    /// Where its target was when it last took its heading.
    position goal{};
    /// Whom it sets out from, and does not strike.
    actor_id spared{};
    /// In a space that moves in steps, those who were ahead of it when it last woke.
    list_handle ahead{};
    /// It passes those who are further above or below it.
    distance height = everywhere;
    /// Whether `speed` and the rest stand in for its effect's.
    bool has_own_numbers = false;
    /// As it was launched.
    distance radius{};
    std::int32_t pierce = 0;
    fixed grows{};
};

struct placed_zone : lasting_effect {
    position centre{};
    flat heading{};
    /// The point of the cast that placed it.
    position point{};
    std::uint32_t pulses_done = 0;
    /// Whether the rest stand in for its effect's numbers.
    bool has_own_numbers = false;
    area_size size{};
    distance first_radius{};
    fixed grows{};
    duration every{};
    std::int32_t pulses = 0;
    /// For one that gives a status.
    duration length{};
};

/// A `move` that takes time, or a `dash` that has effects to give.
struct move_under_way : lasting_effect, course_leg {
    actor_id mover{};
    /// The `forced_move::count` of its leg.
    std::uint32_t count = 0;
    /// How far it may go from the start of its leg.
    distance allowance = everywhere;
    /// Where its mover was when it last woke. For a dash, where that should end.
    position spot{};
    /// Whether its leg ends at a wall.
    bool meets_wall = false;
    distance touch_radius{};
    std::int32_t most_touches = 0;
};

/// A `carry`. Its `target` is the carrier.
struct ride : lasting_effect {
    actor_id mover{};
    /// The mover's `forced_move::count`.
    std::uint32_t count = 0;
    /// Where the two were as it began.
    position carrier_spot{};
    position mover_spot{};
    duration length{};
};

struct pending_delay : lasting_effect {
    /// Null unless the source had a place, which is used if it leaves.
    actor_id source{};
    position source_spot{};
};

struct pending_summon : lasting_effect {
    position spot{};
    bool has_length = false;
    duration length{};
    /// How many of its kind its owner may have.
    std::int32_t most = 0;
    /// 0 unless its effect gives one.
    std::uint32_t level = 0;
};

using any_lasting =
    std::variant<projectile, placed_zone, move_under_way, pending_delay, pending_summon, ride>;

/// The kind that an effect becomes, at its defaults. The effect can last.
inline any_lasting lasting_for(const effect& what) {
    return is_one_of<launch>(what)       ? any_lasting{projectile{}}
           : is_one_of<zone>(what)       ? any_lasting{placed_zone{}}
           : is_one_of<delayed>(what)    ? any_lasting{pending_delay{}}
           : is_one_of<summon_npc>(what) ? any_lasting{pending_summon{}}
           : is_one_of<carry>(what)      ? any_lasting{ride{}}
                                         : any_lasting{move_under_way{}};
}

template <class Any>
WINDUP_INLINE auto& shared_part(Any& any) {
    using common = std::conditional_t<std::is_const_v<Any>, const lasting_effect, lasting_effect>;
    return std::visit([](common& each) -> common& { return each; }, any);
}

} // namespace windup::detail
