#pragma once

#include <windup/detail/view/log_fields.hpp>
#include <windup/view/combat_log.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace windup {
namespace detail {

struct sentence {
    std::string_view kind;
    std::string_view pattern;
};

/// What follows the actor's name. A part in [ ] is left out if the entry lacks its key.
inline constexpr auto sentences = std::to_array<sentence>({
    {"cast_started", "starts {skill}[ on {target}]"},
    {"cast_finished", "finishes {skill}"},
    {"cast_interrupted", "has {skill} interrupted"},
    {"missed", "misses[ {target}][ with {skill}]"},
    {"refused", "is refused[ {skill}]: {reason}[ ({condition})]"},
    {"ignored", "is left out of a step: {reason}"},
    {"damaged", "takes {amount}[ {critical}] damage[ from {source}][ ({cause})]"},
    {"healed", "heals {amount}[ {critical}][ ({cause})]"},
    {"lost_health", "loses {amount} health[ to {source}][ ({cause})]"},
    {"assisted", "had been hurt by {source}, who assists"},
    {"changed_team", "joins team {team}"},
    {"count_changed", "has a new count of {item}"},
    {"pushed", "is pushed[ by {source}]"},
    {"died", "dies[, killed by {source}]"},
    {"revived", "comes back to life"},
    {"cast_delayed", "is set back by {by_ms} ms"},
    {"evaded", "evades[ {cause}]"},
    {"resisted", "resists[ {cause}]"},
    {"immune", "is immune[ to {cause}]"},
    {"absorbed", "is spared {amount} damage by {status}"},
    {"restored", "has a resource change by {amount}[ ({cause})]"},
    {"status_applied", "gains {status}[ x{stacks}]"},
    {"status_reduced", "has {status} fall[ to x{stacks}]"},
    {"status_extended", "has {status} extended by {by_ms} ms"},
    {"status_removed", "loses {status}"},
    {"dashed", "dashes[ at {target}]"},
    {"launched", "launches[ {cause}][ at {target}]"},
    {"zone_placed", "places[ {cause}]"},
    {"vanished", "has a projectile or zone end[ ({cause})]"},
    {"limit_reached", "reaches a limit: {reason}[ ({cause})]"},
    {"learned", "learns {skill}"},
    {"improved", "gets better at {skill} ({proficiency})"},
    {"gained_experience", "gains {amount} experience"},
    {"levelled_up", "reaches level {level}"},
    {"threatened", "is threatened[ by {source}]"},
    {"taunted", "is taunted[ by {source}]"},
    {"forgotten", "is forgotten"},
    {"approaching", "is nearly there"},
    {"passed_waypoint", "passes a waypoint"},
    {"arrived", "arrives"},
    {"blocked", "finds the way blocked"},
    {"summoned", "is summoned[ by {source}]"},
    {"despawned", "leaves"},
    {"game_event", "gets the event {name} ({amount})[ from {source}]"},
    {"reset", "gives up the fight, and is reset"},
    {"said", "says: {text}"},
    {"starved", "has waited {for_ms} ms for a resource"},
    {"probe", "has {health} health at {at}"},
    {"skipped", ": {what} skipped: {why}[; on {on}][; from {cause}][; target {target}]"},
});

WINDUP_API const std::string* log_entry::find(std::string_view key) const {
    const auto* found = first_where(fields, [key](const auto& each) { return each.first == key; });
    return found == nullptr ? nullptr : &found->second;
}

/// A field as a sentence has it: a name in place of a key. Nothing for what would only clutter.
inline std::optional<std::string> readable(const content& definitions, const log_entry& entry,
                                           std::string_view key) {
    const bool is_cause = key == "cause";
    key = !is_cause ? key : entry.find("status") != nullptr ? "status" : "skill";
    const std::string* found = entry.find(key);
    const std::string* what = is_cause ? entry.find("what") : nullptr;
    if (found == nullptr || (what != nullptr && *what == *found) ||
        (key == "target" && *found == entry.actor) ||
        (key == "stacks" && entry.kind == "status_applied" && *found == "1")) {
        return std::nullopt;
    }
    std::string text = key == "critical" ? "critical" : *found;
    if (const skill* used = key == "skill" ? definitions.find_skill(text) : nullptr) {
        text = name_of(*used->def);
    } else if (const status_def* status =
                   key == "status" ? definitions.find_status(text) : nullptr) {
        text = name_of(*status);
    } else if (key == "reason") {
        std::replace(text.begin(), text.end(), '_', ' ');
    }
    return text;
}

WINDUP_API std::string line_of(const content& definitions, const log_entry& entry) {
    const sentence* known =
        first_where(sentences, [&](const sentence& each) { return each.kind == entry.kind; });
    const std::string_view pattern = known == nullptr ? entry.kind : known->pattern;
    const std::int64_t ms = rounded_quotient(entry.at.us(), 1'000);
    const std::string seconds = std::to_string(ms / 1'000);
    std::string text = concat({std::string(5 - least<std::size_t>(seconds.size(), 5), ' '), seconds,
                               ".", std::to_string(1'000 + ms % 1'000).substr(1), " s  ",
                               entry.actor.empty() ? std::string_view{"Nobody"} : entry.actor,
                               pattern.starts_with(':') ? "" : " "});
    std::size_t part_start = text.size();
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        if (pattern[at] == '[') {
            part_start = text.size();
        } else if (pattern[at] == '{') {
            const std::string_view key = pattern.substr(at + 1, pattern.find('}', at) - at - 1);
            if (const std::optional<std::string> value = readable(definitions, entry, key)) {
                text += *value;
                at += key.size() + 1;
            } else {
                text.resize(part_start);
                at = least(pattern.find(']', at), pattern.size());
            }
        } else if (pattern[at] != ']') {
            text += pattern[at];
        }
    }
    return printable(text);
}

WINDUP_API std::string name_by(const actor_namer& names, actor_id id) {
    return !id ? "" : names ? names(id) : concat({"#", digits_of(id.value >> actor_id::slot_bits)});
}

template <class Told>
std::string line_for(const content& definitions, const Told& told, std::string_view kind,
                     const actor_namer& names) {
    log_entry entry{told.at, std::string{kind}, name_by(names, told.actor)};
    for_each_log_field(
        definitions, told, [&](actor_id id) { return name_by(names, id); },
        [&](std::string_view key, const auto& value) {
            entry.fields.emplace_back(key, field_text(value));
        });
    return line_of(definitions, entry);
}

} // namespace detail

WINDUP_API std::string log_line(const content& definitions, const event& happened,
                                const actor_namer& names) {
    return detail::line_for(definitions, happened, to_string(happened.kind), names);
}

WINDUP_API std::string log_line(const content& definitions, const skip& skipped,
                                const actor_namer& names) {
    return detail::line_for(definitions, skipped, "skipped", names);
}

} // namespace windup
