#pragma once

#include <windup/core/fixed.hpp>
#include <windup/core/ids.hpp>
#include <windup/core/limits.hpp>

#include <concepts>

namespace windup {

/// What the damage formula is given.
struct blow {
    /// Null for damage from nobody. The source may have left the world.
    actor_id source{};
    actor_id target{};
    skill_id skill{};
    /// With the source's level counted in.
    fixed amount{};
};

/// The decisions that a game may replace. Derive from it and hide the ones to change.
/// Each must give the same answer to the same question on every machine.
struct default_rules {
    /// Whether the first team's skills strike the second.
    static constexpr bool hostile(team_id ours, team_id theirs) { return ours != theirs; }

    /// The health to take. The world keeps it between 0 and what the target has.
    static constexpr std::int64_t damage(const blow& dealt) { return dealt.amount.rounded(); }
};

template <class Rules>
concept combat_rules = requires(const Rules& rules, team_id team, const blow& dealt) {
    { rules.hostile(team, team) } -> std::convertible_to<bool>;
    { rules.damage(dealt) } -> std::convertible_to<std::int64_t>;
};

} // namespace windup
