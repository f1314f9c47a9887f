#pragma once

#include <windup/content/tables.hpp>

#include <memory>

namespace windup {

/// Validated, read-only definitions. Copies share one set of tables, also across threads.
class content {
public:
    explicit content(std::shared_ptr<const detail::tables> compiled)
        : tables_{std::move(compiled)} {}

    /// The definitions that this was compiled from.
    [[nodiscard]] const content_def& def() const { return tables_->def; }
    [[nodiscard]] std::span<const skill> skills() const { return tables_->skills; }

    /// Null if there is none. The pointer lasts as long as any copy of this content.
    [[nodiscard]] WINDUP_INLINE const skill* find(skill_id id) const {
        return id.value < tables_->first_skills.size() ? tables_->first_skills[id.value]
                                                       : skill_at(tables_->index_of(id));
    }
    [[nodiscard]] const skill* find_skill(std::string_view key) const {
        return skill_at(tables_->names.find<skill_def>(key));
    }

    [[nodiscard]] const status_def* find(status_id id) const {
        return status_at(tables_->index_of(id));
    }
    [[nodiscard]] const status_def* find_status(std::string_view key) const {
        return status_at(tables_->names.find<status_def>(key));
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

    [[nodiscard]] const status_def* status_at(std::uint32_t index) const {
        return index == detail::no_index ? nullptr : &tables_->def.statuses[index];
    }

    std::shared_ptr<const detail::tables> tables_;
};

} // namespace windup
