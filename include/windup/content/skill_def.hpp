#pragma once

#include <windup/content/status_def.hpp>
#include <windup/content/timing.hpp>

namespace windup {

/// When the cost is paid and the charge is spent.
enum class commit_point : std::uint8_t {
    start,
    hit, ///< Just before the first hit, or at the finish if there is none.
};

/// What walking does during a cast.
enum class moving_mode : std::uint8_t {
    held,    ///< The caster stays in place, and walks on afterwards.
    free,    ///< The caster walks.
    cancels, ///< Walking ends the cast.
};

/// What a skill's cast points at.
enum class target_mode : std::uint8_t {
    nearest, ///< The nearest living enemy in reach. The cast starts even with none.
    chosen,  ///< The command's target, who must be a living enemy in reach.
    self,
    ally,      ///< The command's target, who must be a living ally in reach, or else the caster.
    point,     ///< The command's point, which must be in reach.
    direction, ///< The command's direction, or else the way that the caster faces.
    marker,    ///< The spot of one of the caster's markers, which the cast uses up.
    any,       ///< The command's target, who must be alive and in reach, on whatever side.
    dead_ally, ///< The command's target, who must be a dead ally in reach.
    object,    ///< The command's target, which must be an object in reach.
};

/// When a hit's time comes, its cast stands still until a `proceed` command. Both times follow the
/// cast rate.
struct wait_def {
    /// It waits this long even if the command comes sooner.
    duration shortest{};
    /// When it goes on by itself.
    duration longest{};
};

/// A moment of a cast at which effects land, on its target or in an area. It may repeat.
struct hit_def {
    number<duration> at{};
    number<duration> every{};
    number<std::int32_t> times = 1;
    /// With no area, the hit strikes the cast's target, or the caster if this says `source`.
    party to = party::target;
    std::optional<area_def> area{};
    /// Its area leaves out those whom a hit with `once` has struck in this cast.
    bool once = false;
    /// The cast finishes early if its area strikes nobody.
    bool until_empty = false;
    std::vector<effect> effects{};
    std::optional<wait_def> wait{};
};

/// A shared timer that a skill waits for and starts, such as a global cooldown.
struct group_time {
    std::string key{};
    number<duration> value{};
};

/// Damage to the caster delays the cast, but never back past its start.
struct pushback_def {
    number<duration> by{};
    /// How many times in one cast.
    number<std::int32_t> most = limits::repeats;
    /// Whether periodic damage counts.
    bool periodic = true;
};

/// A held skill waits to be released before its cast runs. Formulas read `charge`, from 0 to 1.
struct charge_up_def {
    /// It waits this long even if it is released sooner, or only pressed.
    number<duration> shortest{};
    /// When `charge` reaches 1.
    number<duration> full{};
    /// When it goes off by itself. With none, at `full`.
    std::optional<number<duration>> longest{};
    /// It takes the aim of the latest `hold` as it goes off, and not the first.
    bool aims_at_release = false;
};

/// After the skill, pressing it again casts each of the stages in turn.
struct combo_def {
    std::vector<reference<skill_def>> stages{};
    /// From the end of one cast. After it, the chain starts again.
    number<duration> window{};
};

/// A part of a cast in which other skills may cut it short.
struct cancel_window {
    number<duration> from{};
    /// With none, the end of the cast.
    std::optional<number<duration>> until{};
    skill_labels skills{};
};

/// An ability: what it costs, how it is aimed and cast, and what its hits do.
struct skill_def {
    static constexpr std::string_view noun = "skill";

    skill_id id{};
    std::string key{};
    std::string name{};
    /// The lowest level that can use it. Required.
    std::int32_t level = 0;
    std::vector<std::string> tags{};
    reference<school_def> school{};
    /// Whoever is taught it has this status while alive. With no hits, toggle or combo, it is never
    /// cast.
    reference<status_def> passive{};
    /// False for a skill that only effects cast.
    bool pressable = true;

    number<duration> cooldown{};
    number<std::int32_t> charges = 1;
    /// Uses that skill's cooldown and charges in place of its own.
    reference<skill_def> cooldown_of{};
    std::vector<group_time> groups{};
    haste_mode haste = haste_mode::live;
    std::vector<resource_cost> cost{};
    commit_point commit = commit_point::start;

    /// The caster must have all of these, and none of those.
    status_labels needs{};
    status_labels blocked_by{};
    std::optional<formula> when{};
    bool while_stunned = false;
    /// An instant skill that leaves a cast under way alone.
    bool during_cast = false;

    number<duration> cast{};
    moving_mode moving = moving_mode::held;
    /// Whether the `cancel` command, and the `interrupt` effect, end its cast.
    bool can_cancel = true;
    bool can_interrupt = true;
    std::optional<pushback_def> pushback{};
    std::optional<charge_up_def> charge_up{};
    std::optional<combo_def> combo{};
    std::vector<cancel_window> cancel_into{};
    /// The caster gets it at the finish, and a press takes it off. The cooldown waits for its end.
    reference<status_def> toggle{};

    target_mode target = target_mode::nearest;
    /// The status that a `marker` target looks for. It remembers where it was aimed.
    reference<status_def> marker{};
    /// From the caster's centre to the target's edge.
    number<distance> reach{};
    number<distance> min_reach{};
    /// How far above or below the caster the target may be.
    number<distance> height = everywhere;
    bool line_of_sight = false;
    std::vector<hit_def> hits{};
    look_def look{};
    /// Its hits miss a target whom the caster can no longer see.
    bool misses_unseen = false;
    /// Its cast follows the cast rate as that changes.
    bool live_cast_rate = false;
    std::string description{};
    game_data data{};
};

namespace detail {

constexpr auto keywords(type_tag<commit_point> /*type*/) {
    return word_list("start", "hit");
}

constexpr auto keywords(type_tag<moving_mode> /*type*/) {
    return word_list("held", "free", "cancels");
}

constexpr auto keywords(type_tag<target_mode> /*type*/) {
    return word_list("nearest", "chosen", "self", "ally", "point", "direction", "marker", "any",
                     "dead_ally", "object");
}

} // namespace detail
} // namespace windup
