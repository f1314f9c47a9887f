#pragma once

#include <windup/content/content.hpp>
#include <windup/detail/content/catalogue.hpp>
#include <windup/detail/content/queries.hpp>

#include <span>

namespace windup::detail {

/// Whether any of a hit's times has to be worked out.
inline bool has_own_times(const hit_def& hit) {
    return is_any_evaluated(hit.at, hit.every, hit.times);
}

constexpr bool is_for_allies(const skill& used) {
    return used.target == target_mode::ally || used.target == target_mode::dead_ally;
}

/// It may seem to have more than were added.
struct school_set {
    std::uint64_t bits = 0;

    void add(std::uint32_t school) {
        bits |= school == no_index ? 0 : std::uint64_t{1} << school % 64;
    }
    [[nodiscard]] bool has(std::uint32_t school) const { return (bits >> school % 64 & 1U) != 0; }
};

inline constexpr school_set any_school{UINT64_MAX};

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
    /// Whether it has an aura, or suppresses, compels, swaps or converts.
    bool is_special = false;
    /// Those that its damage and healing may have in place of their skill's.
    school_set schools{};
};

/// One of the tags that an actor can have.
struct tag_facts {
    label_set labels{};
    enum_set<built_in_tag, std::uint16_t> built_in{};
};

/// The indices of the tags of a class, a race or an NPC.
using tag_list = std::vector<std::uint32_t>;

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
    /// For an effect that is rolled, and has none.
    school_def no_school;
    std::vector<label_set> resources;
    /// By `actor_tag`.
    std::vector<tag_facts> tags;
    std::vector<tag_list> class_tags;
    std::vector<tag_list> race_tags;
    std::vector<tag_list> npc_tags;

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
    /// Whether any formula counts summons.
    bool counts_summons = false;
    /// Whether any effect sets an attribute.
    bool sets_attributes = false;
    /// Whether an actor can have a label by its class, its race or its NPC.
    bool has_kinds = false;
    /// Whether any formula reads `paid`, and whether a cast has anything at all to remember.
    bool reads_paid = false;
    bool reads_cast_values = false;
    /// Whether a modifier of what a source deals names a school.
    bool has_school_bonuses = false;
    /// Whether time alone can change the `if` of any swap.
    bool has_timed_swaps = false;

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

/// The body of `compile`. With `reads_history`, worlds keep what `still_ms` and its like read, even
/// if no formula of the content does.
result<content> compile_content(content_def&& def, bool reads_history = false);

struct content_access {
    static content make(shared<const tables> compiled) { return content{std::move(compiled)}; }
    WINDUP_INLINE static const tables& tables_of(const content& whole) { return *whole.tables_; }
};

WINDUP_INLINE const tables& tables_of(const content& whole) {
    return content_access::tables_of(whole);
}

template <class Def>
std::string key_at(const std::vector<Def>& defs, std::uint32_t index) {
    return index == no_index ? std::string{} : defs[index].key;
}

template <class Def>
const std::string& name_of(const Def& def) {
    return def.name.empty() ? def.key : def.name;
}

} // namespace windup::detail
