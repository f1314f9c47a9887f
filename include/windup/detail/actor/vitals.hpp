#pragma once

#include <windup/detail/actor/stored_fields.hpp>

namespace windup::detail {

/// Who an actor is, and how healthy.
struct vitals {
    /// Null in a free slot.
    actor_id id{};
    std::int32_t health = 0;
    std::int32_t level = 1;
    team_id team{};
    distance radius{};
    std::int32_t base_max_health = 0;
    /// Derived: the base with its modifiers.
    std::int32_t max_health = 0;

    [[nodiscard]] bool alive() const { return health > 0; }
    [[nodiscard]] bool is_sound(instant /*now*/) const { return bool{id}; }
};

constexpr void stored_fields(type_tag<vitals> /*type*/, auto visit) {
    visit(stored{1}, &vitals::id);
    visit(stored{2, 0, limits::amount}, &vitals::health);
    visit(stored{3, 1, limits::level}, &vitals::level);
    visit(stored{4}, &vitals::team);
    visit(stored{5, 0, limits::radius_mm}, &vitals::radius);
    visit(stored{6, 1, limits::amount}, &vitals::base_max_health);
}

/// Someone who has lately hurt the actor, or whose summon has.
struct recent_attacker {
    static constexpr std::uint32_t tag = 43;

    actor_id id{};
    instant at{};

    [[nodiscard]] std::uint64_t key() const { return id.value; }
    static bool is_used_by(const auto& tables) { return tables.def.rules.assist != duration{}; }
};

constexpr void stored_fields(type_tag<recent_attacker> /*type*/, auto visit) {
    visit(stored{1}, &recent_attacker::id);
    visit(stored{.tag = 2, .is_past = true}, &recent_attacker::at);
}

/// The team that an actor is to be on while no status converts it. It has one such entry while one
/// does, and until a `convert` effect takes hold.
struct own_team {
    static constexpr std::uint32_t tag = 46;

    team_id team{};

    static bool is_used_by(const auto& tables) {
        return any_is(tables.def.statuses, [](const auto& each) { return each.converts; });
    }
};

constexpr void stored_fields(type_tag<own_team> /*type*/, auto visit) {
    visit(stored{1}, &own_team::team);
}

/// When an actor last came back to life. What was aimed at it before then misses.
struct revival {
    static constexpr std::uint32_t tag = 21;

    instant at = long_ago;
    /// Derived: the health that it was revived with while it was still dying.
    std::int32_t asked_for = 0;
};

constexpr void stored_fields(type_tag<revival> /*type*/, auto visit) {
    visit(stored{.tag = 1, .is_past = true}, &revival::at);
}

} // namespace windup::detail
