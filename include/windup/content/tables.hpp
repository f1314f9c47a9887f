#pragma once

#include <windup/content/catalogue.hpp>

#include <span>

namespace windup {

namespace detail {

/// The indices of the labels that a skill or a status answers to.
class label_set {
public:
    label_set() = default;
    template <class Def>
    label_set(const Def& def, const key_lookup& labels) : indices_{labels.find(def.key)} {
        for (const std::string& tag : def.tags) {
            indices_.push_back(labels.find(tag));
        }
        if (def.school) {
            indices_.push_back(def.school.index());
        }
    }

    [[nodiscard]] bool has(std::uint32_t label) const {
        return any_is(indices_, [label](std::uint32_t each) { return each == label; });
    }
    template <class Label>
    [[nodiscard]] bool has_any(const std::vector<reference<Label>>& wanted) const {
        return any_is(wanted, [this](const reference<Label>& label) { return has(label.index()); });
    }

private:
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

    /// For the library's own use.
    struct {
        /// Whether it needs none of the rules that `cast_plan` and `judge_state` hold.
        bool plain = true;
        /// Whether it is the content's attack, or else a weapon's, which everyone knows.
        bool is_attack = false;
        bool is_innate = false;
        /// Whether some item grants it, so that nobody knows it by default.
        bool from_gear = false;
        /// The lowest level at which a press is quiet, as command_batches.hpp means it.
        std::int32_t quiet_from = INT32_MAX;
        std::uint32_t index = 0;
        std::uint32_t school = detail::no_index;
        /// The skill whose key gives it and whose rank it has.
        std::uint32_t root = 0;
        std::uint32_t cooldown_owner = 0;
        detail::label_set labels{};
    } inner{};
};

namespace detail {

struct status {
    const status_def* def = nullptr;
    label_set labels{};
    enum_set<built_in_tag> tags{};
    enum_set<trigger_event> listens{};
    enum_set<break_cause> breaks{};
    /// Whether some skill aims at it.
    bool is_marker = false;
};

/// It points into itself, so it stays where it was built.
struct tables {
    content_def def{};
    catalogue names{};
    std::vector<skill> skills{};
    /// Those with the lowest ids, by id, which saves hashing.
    std::array<const skill*, 256> first_skills{};
    std::vector<status> statuses{};
    /// Every effect that can outlast its instant, in order of identity.
    std::vector<const effect*> lasting{};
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
    [[nodiscard]] const effect* find_lasting(std::uint64_t identity) const {
        const auto found =
            std::partition_point(lasting.begin(), lasting.end(),
                                 [&](const effect* each) { return each->identity < identity; });
        return found != lasting.end() && (*found)->identity == identity ? *found : nullptr;
    }
};

} // namespace detail

} // namespace windup
