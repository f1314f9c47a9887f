#pragma once

#include <windup/content/content_def.hpp>
#include <windup/content/skill.hpp>
#include <windup/core/result.hpp>
#include <windup/detail/core/shared.hpp>

#include <span>

namespace windup {

namespace detail {
struct content_access;
struct tables;
} // namespace detail

/// Validated, read-only definitions. Copies share one set of tables, also across threads.
class content {
public:
    /// The definitions that this was compiled from.
    [[nodiscard]] const content_def& def() const;
    [[nodiscard]] std::span<const skill> skills() const;

    /// Each is null if there is none. The pointer lasts as long as any copy of this content.
    [[nodiscard]] const skill* find(skill_id id) const;
    [[nodiscard]] const skill* find_skill(std::string_view key) const;
    [[nodiscard]] const status_def* find(status_id id) const;
    [[nodiscard]] const status_def* find_status(std::string_view key) const;
    [[nodiscard]] const item_def* find(item_id id) const;
    [[nodiscard]] const item_def* find_item(std::string_view key) const;
    [[nodiscard]] const npc_def* find(npc_id id) const;
    [[nodiscard]] const npc_def* find_npc(std::string_view key) const;

    /// The skill to hold down in order to attack with whatever weapon. Null if there is none.
    [[nodiscard]] const skill* attack() const;

    /// The skills whose name, or key if they have none, holds this text. It ignores the case of A
    /// to Z.
    [[nodiscard]] std::vector<skill_id> search_skills(std::string_view text) const;

    /// The text of a game event's name, or of a refusal's condition. Empty if the content has none
    /// such.
    [[nodiscard]] std::string_view text_of(event_name name) const;

    /// Covers everything.
    [[nodiscard]] std::uint64_t hash() const;
    /// Covers what a hotbar and prediction read, so not the amounts of damage and healing.
    [[nodiscard]] std::uint64_t client_hash() const;

private:
    friend struct detail::content_access;

    explicit content(detail::shared<const detail::tables> compiled)
        : tables_{std::move(compiled)} {}

    detail::shared<const detail::tables> tables_;
};

/// Validates definitions and builds the tables, or reports every fault.
result<content> compile(content_def def);

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/content.hpp>
#include <windup/detail/parts/text.hpp>
#endif
