#pragma once

#include <windup/content/tables.hpp>
#include <windup/core/result.hpp>
#include <windup/core/text.hpp>

#include <memory>

namespace windup {

/// Validated, read-only definitions. Copies share one set of tables, also across threads.
class content {
public:
    explicit content(std::shared_ptr<const detail::tables> compiled)
        : tables_{std::move(compiled)} {}

    /// The definitions that this was compiled from.
    [[nodiscard]] const content_def& def() const { return tables_->def; }
    [[nodiscard]] std::span<const skill> skills() const {
        return {tables_->skills.data(), tables_->skills.size()};
    }

    /// Null if there is none. The pointer lasts as long as any copy of this content.
    [[nodiscard]] WINDUP_INLINE const skill* find(skill_id id) const { return tables_->find(id); }
    [[nodiscard]] const skill* find_skill(std::string_view key) const {
        return skill_at(tables_->names.find<skill_def>(key));
    }

    [[nodiscard]] const status_def* find(status_id id) const {
        return tables_->find_in(def().statuses, id.value);
    }
    [[nodiscard]] const status_def* find_status(std::string_view key) const {
        return tables_->find_in(def().statuses, key);
    }
    [[nodiscard]] const item_def* find(item_id id) const {
        return tables_->find_in(def().items, id.value);
    }
    [[nodiscard]] const item_def* find_item(std::string_view key) const {
        return tables_->find_in(def().items, key);
    }
    [[nodiscard]] const npc_def* find(npc_id id) const {
        return tables_->find_in(def().npcs, id.value);
    }
    [[nodiscard]] const npc_def* find_npc(std::string_view key) const {
        return tables_->find_in(def().npcs, key);
    }

    /// The skill to hold down in order to attack with whatever weapon. Null if there is none.
    [[nodiscard]] const skill* attack() const { return skill_at(def().rules.attack.index()); }

    /// The skills whose name, or key if they have none, holds this text, ignoring case.
    [[nodiscard]] std::vector<skill_id> search_skills(std::string_view text) const;

    /// The text of a game event's name. Empty if no effect of the content has it.
    [[nodiscard]] std::string_view text_of(event_name name) const {
        const auto* found = detail::first_where(tables_->game_events, [&](const game_event* each) {
            return event_name{each->name} == name;
        });
        return found == nullptr ? std::string_view{} : (*found)->name;
    }

    /// Covers everything.
    [[nodiscard]] std::uint64_t hash() const { return tables_->hash; }
    /// Covers what a hotbar and prediction read, so not the amounts of damage and healing.
    [[nodiscard]] std::uint64_t client_hash() const { return tables_->client_hash; }

    /// For the library's own use.
    [[nodiscard]] const detail::tables& tables() const { return *tables_; }

private:
    [[nodiscard]] const skill* skill_at(std::uint32_t index) const {
        return index == detail::no_index ? nullptr : &tables_->skills[index];
    }

    std::shared_ptr<const detail::tables> tables_;
};

namespace detail {

/// The body of `compile`. With `reads_history`, worlds keep what `still_ms` and its like read, even
/// if no formula of the content does.
result<content> compile_content(content_def&& def, bool reads_history = false);

} // namespace detail
} // namespace windup

#if !defined(WINDUP_COMPILED) || defined(WINDUP_IMPLEMENTATION)
#include <windup/content/definitions.hpp>
#endif
