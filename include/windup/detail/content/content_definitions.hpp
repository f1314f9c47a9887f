#pragma once

#include <windup/detail/content/tables.hpp>

namespace windup {

WINDUP_API const content_def& content::def() const {
    return tables_->def;
}

WINDUP_API std::span<const skill> content::skills() const {
    return tables_->skills;
}

WINDUP_API const skill* content::find(skill_id id) const {
    return tables_->find(id);
}

WINDUP_API const skill* content::find_skill(std::string_view key) const {
    const std::uint32_t index = tables_->names.find<skill_def>(key);
    return index == detail::no_index ? nullptr : &tables_->skills[index];
}

WINDUP_API const status_def* content::find(status_id id) const {
    return tables_->find_in(def().statuses, id.value);
}

WINDUP_API const status_def* content::find_status(std::string_view key) const {
    return tables_->find_in(def().statuses, key);
}

WINDUP_API const item_def* content::find(item_id id) const {
    return tables_->find_in(def().items, id.value);
}

WINDUP_API const item_def* content::find_item(std::string_view key) const {
    return tables_->find_in(def().items, key);
}

WINDUP_API const npc_def* content::find(npc_id id) const {
    return tables_->find_in(def().npcs, id.value);
}

WINDUP_API const npc_def* content::find_npc(std::string_view key) const {
    return tables_->find_in(def().npcs, key);
}

WINDUP_API const skill* content::attack() const {
    const std::uint32_t index = def().rules.attack.index();
    return index == detail::no_index ? nullptr : &tables_->skills[index];
}

WINDUP_API std::vector<skill_id> content::search_skills(std::string_view text) const {
    std::vector<skill_id> found;
    for (const skill_def& each : def().skills) {
        if (contains_ignoring_case(detail::name_of(each), text)) {
            found.push_back(each.id);
        }
    }
    return found;
}

WINDUP_API std::string_view content::text_of(event_name name) const {
    const auto* found = detail::first_where(tables_->game_events, [&](const game_event* each) {
        return event_name{each->name} == name;
    });
    if (found != nullptr) {
        return (*found)->name;
    }
    for (const skill& each : tables_->skills) {
        for (const std::string& condition : each.conditions) {
            if (event_name{condition} == name) {
                return condition;
            }
        }
    }
    return {};
}

WINDUP_API std::uint64_t content::hash() const {
    return tables_->hash;
}

WINDUP_API std::uint64_t content::client_hash() const {
    return tables_->client_hash;
}

} // namespace windup
