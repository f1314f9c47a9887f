#pragma once

#include <windup/content/catalogue.hpp>

#include <span>

namespace windup {

namespace detail {

/// The indices of the labels that match a skill or a status.
class label_set {
public:
    label_set() = default;
    template <class Def>
    label_set(const Def& def, const directory& labels)
        : label_set{labels, def.key, def.tags, def.school} {}

    [[nodiscard]] bool has(std::uint32_t label) const {
        return any_is(indices_, [label](std::uint32_t each) { return each == label; });
    }
    template <class Label>
    [[nodiscard]] bool has_any(const std::vector<reference<Label>>& wanted) const {
        return any_is(wanted, [this](const reference<Label>& label) { return has(label.index()); });
    }

    /// Whether one of them is the definition's own key, and not a tag or a school.
    template <class Label>
    [[nodiscard]] bool is_named_in(const std::vector<reference<Label>>& wanted) const {
        return any_is(
            wanted, [this](const reference<Label>& label) { return label.index() == indices_[0]; });
    }

private:
    label_set(const directory& labels, std::string_view key, const std::vector<std::string>& tags,
              const reference<school_def>& school);

    std::vector<std::uint32_t> indices_;
};

} // namespace detail

/// A skill as the rules read it.
struct skill {
    skill_id id{};
    std::int32_t level = 1;
    distance reach{};
    commit_point commit{};
    moving_mode moving{};
    target_mode target{};
    /// False for a passive skill, a stage of a combo, and one that only effects cast.
    bool pressable = true;
    /// At rank 1, with `cooldown_of` followed. Give it to a `cooldowns`.
    cooldown_spec cooldown{};
    /// Give it to a `cast_timer`.
    cast_spec cast{};
    std::span<const resource_cost> cost{};
    std::span<const hit_def> hits{};
    /// As it was written, with its key, name and look.
    const skill_def* def = nullptr;

    /// @cond
    /// For the library's own use.
    struct {
        /// Whether it has `requires`, `blocked_by` or `if`.
        bool has_conditions = false;
        /// Whether it has `toggle`, and whether it has `cancel_into`.
        bool is_toggle = false;
        bool can_be_cut_short = false;
        /// Whether any of its hits has a `wait`.
        bool has_waits = false;
        /// Whether its length or a hit's time has to be worked out for each cast.
        bool has_own_times = false;
        /// That, or whether it has `formulas` for a cast to keep.
        bool has_own_numbers = false;
        /// Whether its charges have to be worked out.
        bool has_own_charges = false;
        /// Whether it is the content's attack, or else a weapon's, which everyone knows.
        bool is_attack = false;
        bool is_innate = false;
        /// Whether some item grants it, so that nobody knows it by default.
        bool from_gear = false;
        /// Whether everyone without a skill book knows it.
        bool is_common = true;
        std::uint32_t index = 0;
        std::uint32_t school = detail::no_index;
        /// The skill whose key gives it.
        const skill* root = nullptr;
        std::uint32_t cooldown_owner = 0;
        /// The skill whose rank it has: its root, or if that cannot be pressed, the first skill
        /// that a status swaps for it.
        const skill* ranked_as = nullptr;
        detail::label_set labels{};
        /// Those of its own numbers that have to be worked out, but for its hits'.
        std::vector<const number_formula*> formulas{};
    } inner{};
    /// @endcond
};

namespace detail {

constexpr bool is_for_allies(const skill& used) {
    return used.target == target_mode::ally || used.target == target_mode::dead_ally;
}

struct status {
    const status_def* def = nullptr;
    label_set labels{};
    enum_set<built_in_tag, std::uint16_t> tags{};
    enum_set<trigger_event> listens{};
    enum_set<break_cause, std::uint8_t> breaks{};
    /// Whether it is some skill's `marker`.
    bool is_marker = false;
    /// Whether its periods or its end use the point of the cast that applied it.
    bool keeps_point = false;
    /// Whether it has an aura, or suppresses, compels or swaps.
    bool is_special = false;
};

/// Compiled content. It holds pointers into itself, so it must not be copied or moved.
struct tables {
    tables() = default;
    /// Sizes the lists, for `compile` to fill.
    explicit tables(content_def&& source);

    content_def def;
    catalogue names;
    std::vector<skill> skills;
    /// Skills with ids below 256, indexed by id, so that finding one needs no hash.
    std::array<const skill*, 256> first_skills{};
    std::vector<status> statuses;
    /// Every effect that can last, sorted by identity.
    std::vector<const effect*> lasting;
    /// The indices of the skills that some effect casts, sorted.
    std::vector<std::uint32_t> cast_by_effects;
    /// Every `game_event` effect.
    std::vector<const game_event*> game_events;
    /// Whether any skill aims at an ally, living or dead.
    bool has_ally_skills = false;
    /// Whether any modifier reads its holder, and whether any skill costs health.
    bool has_live_modifiers = false;
    bool has_health_costs = false;
    /// Whether it has live modifiers, or any status that `is_special`.
    bool has_checks = false;
    /// Whether any formula reads `still_ms`, `unhurt_ms` or `new_target`, which actors then keep
    /// track of.
    bool reads_history = false;
    /// Whether any effect has `once`, and whether any summons.
    bool has_once = false;
    bool has_summons = false;

    std::uint64_t hash = 0;
    std::uint64_t client_hash = 0;

    [[nodiscard]] std::uint32_t index_of(skill_id id) const {
        return names.of<skill_def>().by_id.find(id.value);
    }
    /// Null if there is none.
    [[nodiscard]] WINDUP_INLINE const skill* find(skill_id id) const {
        if (id.value < first_skills.size()) [[likely]] {
            return first_skills[id.value];
        }
        const std::uint32_t index = index_of(id);
        return index == no_index ? nullptr : &skills[index];
    }
    [[nodiscard]] std::uint32_t index_of(status_id id) const {
        return names.of<status_def>().by_id.find(id.value);
    }
    /// Null if there is none.
    template <class Def>
    [[nodiscard]] const Def* find_in(const std::vector<Def>& defs, std::uint32_t id) const {
        const std::uint32_t index = names.of<Def>().by_id.find(id);
        return index == no_index ? nullptr : &defs[index];
    }
    template <class Def>
    [[nodiscard]] const Def* find_in(const std::vector<Def>& defs, std::string_view key) const {
        const std::uint32_t index = names.find<Def>(key);
        return index == no_index ? nullptr : &defs[index];
    }
    [[nodiscard]] const effect* find_lasting(std::uint64_t identity) const;
};

} // namespace detail

} // namespace windup
