#pragma once

#include <windup/content/names.hpp>
#include <windup/content/number.hpp>
#include <windup/detail/core/algorithms.hpp>
#include <windup/fwd.hpp>

#include <vector>

namespace windup::detail {

struct directory;

/// Whether a list picks something, of which `has(index)` says whether it has each label.
template <class Label, class Has>
bool picks(const std::vector<reference<Label>>& list, Has has) {
    bool names_any = false;
    bool found = false;
    for (const reference<Label>& label : list) {
        if (!label.is_left_out()) {
            names_any = true;
            found = found || has(label.index());
        } else if (has(label.index())) {
            return false;
        }
    }
    return names_any ? found : !list.empty();
}

/// The indices of the labels that match a skill, a status, a resource or an actor's tag.
class label_set {
public:
    label_set() = default;
    label_set(const directory& labels, std::string_view key, const std::vector<std::string>& tags,
              std::uint32_t school = no_index);

    template <class Def>
    label_set(const Def& def, const directory& labels)
        : label_set{labels, def.key, def.tags, def.school.index()} {}

    /// `school`, if there is one, stands in for its own.
    [[nodiscard]] bool has(std::uint32_t label, std::uint32_t school = no_index) const {
        return label == (school == no_index ? school_ : school) ||
               any_is(indices_, [label](std::uint32_t each) { return each == label; });
    }

    template <class Label>
    [[nodiscard]] bool is_picked_by(const std::vector<reference<Label>>& list) const {
        return picks(list, [this](std::uint32_t label) { return has(label); });
    }

    /// Whether it is the definition's own key, and not a tag or a school.
    [[nodiscard]] bool is_key(std::uint32_t label) const { return label == indices_[0]; }

private:
    std::vector<std::uint32_t> indices_;
    std::uint32_t school_ = no_index;
};

/// What compiling works out about a skill, for the rules alone.
struct skill_facts {
    /// Whether it has `requires`, `blocked_by` or `if`.
    bool has_conditions = false;
    /// Whether time alone can change its `if`.
    bool has_timed_if = false;
    /// Whether it has `toggle`, and whether it has `cancel_into`.
    bool is_toggle = false;
    bool can_be_cut_short = false;
    /// Whether any of its hits has a `wait`.
    bool has_waits = false;
    /// Whether its length or a hit's time has to be worked out for each cast.
    bool has_own_times = false;
    /// That, or whether it has other numbers for a cast to keep.
    bool has_own_numbers = false;
    /// Whether any of its costs, times or distances has to be worked out.
    bool has_own_terms = false;
    /// Whether its charges have to be worked out.
    bool has_own_charges = false;
    /// Whether it is the content's attack, or else a weapon's, which everyone knows.
    bool is_attack = false;
    bool is_innate = false;
    /// Whether some item grants it, so that nobody knows it by default.
    bool from_gear = false;
    /// Whether one of those items has a count or charges.
    bool may_spend_item = false;
    /// That, or whether it has a `cost`.
    bool has_costs = false;
    /// Whether everyone without a skill book knows it.
    bool is_common = true;
    /// Whether it places an unseen zone or summon, whose spot its aim would give away.
    bool lays_trap = false;
    std::uint32_t index = 0;
    std::uint32_t school = no_index;
    /// The skill whose key gives it.
    const skill* root = nullptr;
    std::uint32_t cooldown_owner = 0;
    /// The skill whose rank it has: its root, or if that cannot be pressed, the first skill
    /// that a status swaps for it.
    const skill* ranked_as = nullptr;
    label_set labels{};
    /// Those of its own numbers that have to be worked out, but for its hits'.
    std::vector<const any_number*> evaluated{};
    /// In words: each of its `requires`, then of its `blocked_by`, and then its `if`.
    std::vector<std::string> conditions{};
};

} // namespace windup::detail
