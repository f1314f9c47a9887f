#pragma once

#include <windup/combat/combatant.hpp>
#include <windup/content/own_effect.hpp>
#include <windup/core/random.hpp>

#include <optional>

namespace windup {

/// How a roll for a hit came out.
enum class outcome : std::uint8_t { landed, critical, evaded, resisted };

/// What a roll is given. Only an effect with a school, or with a `miss` or a `resist` of its own,
/// is rolled.
struct attempt {
    /// Nothing for an effect from nobody, or from someone who has left.
    std::optional<combatant> source;
    combatant target;
    skill_id skill;
    /// Never null. For an effect with none, it is a `school_def` at its defaults.
    const school_def* school;
    /// From the school's formulas. Healing and an ally's effects have no chance to miss or be
    /// resisted.
    fixed miss;
    fixed resist;
    fixed critical;
    keyed_dice dice;
};

/// What the damage formula is given.
struct blow {
    /// Nothing for damage from nobody, or from someone who has left.
    std::optional<combatant> source;
    combatant target;
    skill_id skill;
    /// Null if it has none.
    const school_def* school;
    bool critical;
    /// With the source's level, the stacks and `skill_damage` counted in.
    fixed base;
    /// That, times the school's factors, `damage_dealt` and `damage_taken`.
    fixed amount;
};

/// What a game's rule of sight is asked, about something that stealth does not hide from the
/// viewer.
struct sighting {
    combatant viewer;
    /// Where the viewer is.
    position from;
    /// Nothing for a projectile, a zone, the point of a cast or the place of a game event.
    std::optional<combatant> other;
    position at;
    /// Whether it is unseen, so that the viewer sees it only as an ally or by `sees_unseen`.
    bool is_unseen;

    /// Whether no wall stands between the two places.
    [[nodiscard]] bool has_line_of_sight() const;
};

/// The decisions that a game may replace. Derive from it and hide the ones to change. For fog of
/// war, add `bool sees(const sighting&) const`.
/// Each must give the same answer to the same question on every machine.
struct default_rules {
    /// Each needs a `void perform(const type&, auto& scene)`. See `basic_effect_scene`.
    using effects = own_effects<>;

    /// Whether the first team's skills strike the second.
    static constexpr bool hostile(team_id ours, team_id theirs) { return ours != theirs; }

    static constexpr outcome roll(const attempt& tried) {
        if (tried.dice.roll(0) < tried.miss) {
            return outcome::evaded;
        }
        if (tried.dice.roll(1) < tried.resist) {
            return outcome::resisted;
        }
        return tried.dice.roll(2) < tried.critical ? outcome::critical : outcome::landed;
    }

    /// The health to take, before shields. The world keeps it between 0 and what the target has.
    static constexpr std::int64_t damage_of(const blow& dealt) { return dealt.amount.rounded(); }
};

/// What a world needs of its `Rules`. Derive from `default_rules` to have it all.
template <class Rules>
concept combat_rules = requires(const Rules& rules, team_id team, const attempt& tried,
                                const blow& dealt) {
    typename Rules::effects;
    bool{rules.hostile(team, team)};
    outcome{rules.roll(tried)};
    { rules.damage_of(dealt) } -> std::integral;
};

} // namespace windup
