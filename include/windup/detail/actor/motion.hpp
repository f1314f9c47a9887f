#pragma once

#include <windup/detail/actor/stored_fields.hpp>
#include <windup/detail/content/queries.hpp>

#include <bit>

namespace windup::detail {

/// Where an actor looks, to about a hundredth of a degree. Its length means nothing.
struct facing {
    std::int16_t x = 0;
    std::int16_t z = 1;

    /// The way is not zero.
    WINDUP_INLINE static facing along(flat way) {
        const auto bits = static_cast<int>(std::bit_width(magnitude(way.x) | magnitude(way.z)));
        const int excess = most(bits - 15, 0);
        return {static_cast<std::int16_t>(way.x >> excess),
                static_cast<std::int16_t>(way.z >> excess)};
    }

    WINDUP_INLINE static facing along(direction walk) {
        const flat way = in_millionths(walk);
        const bool is_faint = squared(way) < fixed::scale * fixed::scale / 16;
        return is_faint ? along(way)
                        : facing{static_cast<std::int16_t>(way.x >> 5U),
                                 static_cast<std::int16_t>(way.z >> 5U)};
    }

    [[nodiscard]] flat way() const { return {x, z}; }
};

constexpr void stored_fields(type_tag<facing> /*type*/, auto visit) {
    visit(always_written({1}), &facing::x);
    visit(always_written({2}), &facing::z);
}

/// How an actor walks. The space holds its position.
struct motion {
    /// When it last stopped walking. A skill that walking cancels is never dated before this.
    instant still_since{};
    direction walk{};
    detail::facing facing{};
    /// In millionths of a metre a second, before its scale and modifiers.
    std::int32_t base_speed = 0;
    /// Derived: with its scale and modifiers.
    std::int32_t speed = 0;
    /// Whether its cast keeps it from walking.
    bool held_by_cast = false;
    /// Derived: whether it is stunned or rooted.
    bool immobile = false;
    /// Derived: whether its velocity is other than 0.
    bool in_motion = false;
    /// Derived: whether its `character` has a scale other than 1.
    bool is_scaled = false;

    /// Whether it would walk if no cast held it.
    [[nodiscard]] bool walking() const { return walk && speed > 0 && !immobile; }
};

constexpr void stored_fields(type_tag<motion> /*type*/, auto visit) {
    visit(stored{.tag = 1, .is_past = true}, &motion::still_since);
    visit(always_written({2}), &motion::walk);
    visit(always_written({3}), &motion::facing);
    visit(stored{4, 0, limits::speed * fixed::scale}, &motion::base_speed);
    visit(always_written({5}), &motion::held_by_cast);
}

/// A push, pull or dash that takes time. It overrides the walk.
struct forced_move {
    static constexpr std::uint32_t tag = 1;

    velocity moving{};
    instant until = never;
    /// Goes up whenever one starts or is cut short, so that a dash can tell whether it arrived.
    std::uint32_t count = 0;
    bool is_dash = false;
    /// Null unless it is being carried.
    actor_id carrier{};

    [[nodiscard]] bool active() const { return until != never; }
};

constexpr void stored_fields(type_tag<forced_move> /*type*/, auto visit) {
    visit(stored{1}, &forced_move::moving);
    visit(stored{2}, &forced_move::until);
    visit(stored{3}, &forced_move::count);
    visit(stored{4}, &forced_move::is_dash);
    visit(stored{5}, &forced_move::carrier);
}

/// A `carry` that is to hear of each change in the actor's course. It may be over.
struct passenger {
    static constexpr std::uint32_t tag = 45;

    /// What its timer has in place of an id.
    actor_id ride{};

    static bool is_used_by(const auto& tables) {
        return any_is(tables.lasting, [](const effect* each) { return is_one_of<carry>(*each); });
    }
};

constexpr void stored_fields(type_tag<passenger> /*type*/, auto visit) {
    visit(stored{1}, &passenger::ride);
}

} // namespace windup::detail
