#pragma once

// What a log says of each event and skip, whether it is written as JSON or as English.

#include <windup/combat/event.hpp>
#include <windup/combat/skip.hpp>
#include <windup/detail/content/tables.hpp>
#include <windup/detail/core/text.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace windup::detail {

constexpr bool is_about_thing(event_kind kind) {
    return kind == event_kind::launched || kind == event_kind::zone_placed ||
           kind == event_kind::vanished;
}

/// What the log calls an event's `amount`. Empty if it leaves it out.
constexpr std::string_view amount_key(event_kind kind) {
    switch (kind) {
    case event_kind::damaged:
    case event_kind::lost_health:
    case event_kind::healed:
    case event_kind::absorbed:
    case event_kind::restored:
    case event_kind::gained_experience:
    case event_kind::threatened:
    case event_kind::game_event:
        return "amount";
    case event_kind::levelled_up:
        return "level";
    case event_kind::changed_team:
        return "team";
    case event_kind::improved:
        return "proficiency";
    case event_kind::status_applied:
    case event_kind::status_reduced:
        return "stacks";
    case event_kind::status_extended:
        return "by_ms";
    default:
        return is_about_thing(kind) ? "number" : "";
    }
}

/// What the content lacks is given as its number.
template <class Visit>
void visit_causes(const content& definitions, skill_id used, status_id status, const Visit& visit) {
    if (used) {
        const skill* found = definitions.find(used);
        visit("skill", found == nullptr ? digits_of(used.value) : found->def->key);
    }
    if (status) {
        const status_def* found = definitions.find(status);
        visit("status", found == nullptr ? digits_of(status.value) : found->key);
    }
}

/// Calls `visit(key, value)` with a text, a whole number, a `duration` or true. `name_of(actor_id)`
/// gives a text.
template <class Names, class Visit>
void for_each_log_field(const content& definitions, const event& happened, const Names& name_of,
                        const Visit& visit) {
    const event_kind kind = happened.kind;
    visit_causes(definitions, happened.skill, happened.status, visit);
    if (happened.other) {
        const bool aimed = kind == event_kind::cast_started || kind == event_kind::missed ||
                           kind == event_kind::dashed || is_about_thing(kind);
        visit(aimed ? "target" : "source", name_of(happened.other));
    }
    if (!amount_key(kind).empty()) {
        visit(amount_key(kind), happened.amount);
    } else if (kind == event_kind::cast_delayed) {
        visit("by_ms", duration::from_us(happened.amount));
    } else if (kind == event_kind::count_changed) {
        const item_def* item =
            definitions.find(item_id{static_cast<std::uint32_t>(happened.amount)});
        visit("item", item == nullptr ? digits_of(magnitude(happened.amount)) : item->key);
    }
    if (happened.name) {
        const std::string_view text = definitions.text_of(happened.name);
        visit(kind == event_kind::refused ? "condition" : "name",
              text.empty() ? digits_of(happened.name.value) : std::string{text});
    }
    if (happened.critical) {
        visit("critical", true);
    }
    if (happened.reason != refusal::none) {
        visit("reason", to_string(happened.reason));
    }
}

template <class Names, class Visit>
void for_each_log_field(const content& definitions, const skip& skipped, const Names& name_of,
                        const Visit& visit) {
    visit_causes(definitions, skipped.skill, skipped.status, visit);
    visit("kind", to_string(skipped.kind));
    visit("what", skipped.what);
    visit("why", skipped.cause);
    if (skipped.other) {
        visit("target", name_of(skipped.other));
    }
    if (skipped.on) {
        visit("on", to_string(*skipped.on));
    }
}

inline std::string field_text(std::string_view text) {
    return std::string{text};
}

inline std::string field_text(std::int32_t number) {
    return std::to_string(number);
}

/// In milliseconds.
inline std::string field_text(duration time) {
    return decimal_text(time.us(), 1'000);
}

/// One entry of a log, with each field as text.
struct log_entry {
    instant at{};
    std::string kind{};
    std::string actor{};
    std::vector<std::pair<std::string, std::string>> fields{};

    /// Null if it has none such.
    [[nodiscard]] const std::string* find(std::string_view key) const;
};

std::string line_of(const content& definitions, const log_entry& entry);

/// Empty for nobody.
std::string name_by(const std::function<std::string(actor_id)>& names, actor_id id);

} // namespace windup::detail
