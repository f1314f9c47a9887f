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
    duration at{};
    duration every{};
    std::int32_t times = 1;
    /// With no area, the hit strikes the cast's target, or the caster if this says `source`.
    party to = party::target;
    std::optional<area_def> area{};
    /// Its area leaves out those whom a hit with `once` has struck in this cast.
    bool once = false;
    /// The cast finishes early if its area strikes nobody.
    bool until_empty = false;
    std::vector<effect> effects{};
    number_formulas formulas{};
    std::optional<wait_def> wait{};
};

/// A shared timer that a skill waits for and starts, such as a global cooldown.
struct group_time {
    using is_map_entry = void;
    std::string key{};
    duration value{};
};

/// Damage to the caster delays the cast, but never back past its start.
struct pushback_def {
    duration by{};
    /// How many times in one cast.
    std::int32_t most = limits::repeats;
    /// Whether periodic damage counts.
    bool periodic = true;
    number_formulas formulas{};
};

/// A held skill waits to be released before its cast runs. Formulas read `charge`, from 0 to 1.
struct charge_up_def {
    /// It waits this long even if it is released sooner, or only pressed.
    duration shortest{};
    /// When `charge` reaches 1.
    duration full{};
    /// When it goes off by itself. With none, at `full`.
    std::optional<duration> longest{};
    /// It takes the aim of the latest `hold` as it goes off, and not the first.
    bool aims_at_release = false;
    number_formulas formulas{};
};

/// After the skill, pressing it again casts each of the stages in turn.
struct combo_def {
    std::vector<reference<skill_def>> stages{};
    /// From the end of one cast. After it, the chain starts again.
    duration window{};
    number_formulas formulas{};
};

/// A part of a cast in which other skills may cut it short.
struct cancel_window {
    duration from{};
    /// With none, the end of the cast.
    std::optional<duration> until{};
    skill_labels skills{};
    number_formulas formulas{};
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

    by_rank<duration> cooldown{};
    std::int32_t charges = 1;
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

    duration cast{};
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
    distance reach{};
    distance min_reach{};
    /// How far above or below the caster the target may be.
    distance height = everywhere;
    bool line_of_sight = false;
    std::vector<hit_def> hits{};
    look_def look{};
    /// Its hits miss a target whom the caster can no longer see.
    bool misses_unseen = false;
    /// Its cast follows the cast rate as that changes.
    bool live_cast_rate = false;
    number_formulas formulas{};
    std::string description{};
    game_data data{};
};

namespace detail {

constexpr auto keywords(type_tag<haste_mode> /*type*/) {
    return word_list("live", "snapshot", "none");
}
constexpr auto keywords(type_tag<commit_point> /*type*/) {
    return word_list("start", "hit");
}
constexpr auto keywords(type_tag<moving_mode> /*type*/) {
    return word_list("held", "free", "cancels");
}
constexpr auto keywords(type_tag<target_mode> /*type*/) {
    return word_list("nearest", "chosen", "self", "ally", "point", "direction", "marker", "any",
                     "dead_ally");
}

void describe(type_tag<wait_def> /*type*/, auto visit) {
    visit(field{.name = "shortest_ms", .required = true}, &wait_def::shortest);
    visit(field{.name = "longest_ms", .required = true, .positive = true}, &wait_def::longest);
}

void describe(type_tag<hit_def> /*type*/, auto visit) {
    visit(varying("at_ms"), &hit_def::at);
    visit(period_field, &hit_def::every);
    visit(varying(times_field), &hit_def::times);
    visit(field{"to"}, &hit_def::to);
    visit(field{"area"}, &hit_def::area);
    visit(field{"once"}, &hit_def::once);
    visit(field{"until_empty"}, &hit_def::until_empty);
    visit(effects_field, &hit_def::effects);
    visit(formulas_field, &hit_def::formulas);
    visit(field{"wait"}, &hit_def::wait);
}

void describe(type_tag<pushback_def> /*type*/, auto visit) {
    visit(varying(field{.name = "by_ms", .required = true}), &pushback_def::by);
    visit(varying(field{.name = "most", .limit = limits::repeats}), &pushback_def::most);
    visit(field{"periodic"}, &pushback_def::periodic);
    visit(formulas_field, &pushback_def::formulas);
}

void describe(type_tag<charge_up_def> /*type*/, auto visit) {
    visit(varying("shortest_ms"), &charge_up_def::shortest);
    visit(varying(field{.name = "full_ms", .required = true, .positive = true}),
          &charge_up_def::full);
    visit(varying("longest_ms"), &charge_up_def::longest);
    visit(field{"aims_at_release"}, &charge_up_def::aims_at_release);
    visit(formulas_field, &charge_up_def::formulas);
}

void describe(type_tag<combo_def> /*type*/, auto visit) {
    visit(list_field("stages", true), &combo_def::stages);
    visit(varying(field{.name = "window_ms", .required = true}), &combo_def::window);
    visit(formulas_field, &combo_def::formulas);
}

void describe(type_tag<cancel_window> /*type*/, auto visit) {
    visit(varying("from_ms"), &cancel_window::from);
    visit(varying("until_ms"), &cancel_window::until);
    visit(list_field("skills", true), &cancel_window::skills);
    visit(formulas_field, &cancel_window::formulas);
}

void describe(type_tag<skill_def> /*type*/, auto visit) {
    visit(id_field, &skill_def::id);
    visit(key_field, &skill_def::key);
    visit(field{"name"}, &skill_def::name);
    visit(field{.name = "level", .required = true, .positive = true, .limit = limits::level},
          &skill_def::level);
    visit(list_field("tags"), &skill_def::tags);
    visit(field{"school"}, &skill_def::school);
    visit(field{"passive"}, &skill_def::passive);
    visit(field{"pressable"}, &skill_def::pressable);
    visit(varying("cooldown_ms"), &skill_def::cooldown);
    visit(varying(field{.name = "charges",
                        .positive = true,
                        .limit = limits::charges,
                        .reads = formula_scope::steady}),
          &skill_def::charges);
    visit(field{"cooldown_of"}, &skill_def::cooldown_of);
    visit(varying("groups"), &skill_def::groups);
    visit(field{"haste"}, &skill_def::haste);
    visit(varying("cost"), &skill_def::cost);
    visit(field{"commit"}, &skill_def::commit);
    visit(list_field("requires"), &skill_def::needs);
    visit(list_field("blocked_by"), &skill_def::blocked_by);
    visit(field{.name = "if", .reads = formula_scope::steady}, &skill_def::when);
    visit(field{"while_stunned"}, &skill_def::while_stunned);
    visit(field{"during_cast"}, &skill_def::during_cast);
    visit(varying("cast_ms"), &skill_def::cast);
    visit(field{"moving"}, &skill_def::moving);
    visit(field{"can_cancel"}, &skill_def::can_cancel);
    visit(field{"can_interrupt"}, &skill_def::can_interrupt);
    visit(field{"pushback"}, &skill_def::pushback);
    visit(field{"charge_up"}, &skill_def::charge_up);
    visit(field{"combo"}, &skill_def::combo);
    visit(list_field("cancel_into"), &skill_def::cancel_into);
    visit(field{"toggle"}, &skill_def::toggle);
    visit(field{"target"}, &skill_def::target);
    visit(field{"marker"}, &skill_def::marker);
    visit(varying("reach"), &skill_def::reach);
    visit(varying("min_reach"), &skill_def::min_reach);
    visit(varying("height"), &skill_def::height);
    visit(field{"line_of_sight"}, &skill_def::line_of_sight);
    visit(field{.name = "hits", .limit = limits::hits_per_skill}, &skill_def::hits);
    visit(field{"look"}, &skill_def::look);
    visit(field{"misses_unseen"}, &skill_def::misses_unseen);
    visit(field{"live_cast_rate"}, &skill_def::live_cast_rate);
    visit(formulas_field, &skill_def::formulas);
    describe_for_game<skill_def>(visit);
}

} // namespace detail
} // namespace windup
