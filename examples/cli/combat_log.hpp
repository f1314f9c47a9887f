#pragma once

#include <windup/content/content.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <string>

namespace windup::detail::program {

/// A sentence for each kind of event. A part in [ ] is left out if the event lacks its key.
inline const std::map<std::string, std::string_view> sentences = {
    {"cast_started", "starts {skill}[ on {target}]"},
    {"cast_finished", "finishes {skill}"},
    {"cast_interrupted", "has {skill} interrupted"},
    {"missed", "misses[ {target}][ with {skill}]"},
    {"refused", "is refused[ {skill}]: {reason}"},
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
};

/// Puts names in place of keys, and drops what would only clutter a sentence.
inline void make_readable(nlohmann::json& entry, const windup::content& content) {
    const auto name = [&](const char* key, const auto& def) {
        entry["cause"] = entry[key] = def.name.empty() ? def.key : def.name;
    };
    if (const windup::skill* skill = content.find_skill(entry.value("skill", ""))) {
        name("skill", *skill->def);
    }
    if (const status_def* status = content.find_status(entry.value("status", ""))) {
        name("status", *status);
    }
    if (entry.contains("reason")) {
        auto reason = entry["reason"].get<std::string>();
        std::replace(reason.begin(), reason.end(), '_', ' ');
        entry["reason"] = reason;
    }
    if (entry.contains("critical")) {
        entry["critical"] = "critical";
    }
    if (entry.contains("target") && entry["target"] == entry["actor"]) {
        entry.erase("target");
    }
    if (entry["event"] == "status_applied" && entry["stacks"] == 1) {
        entry.erase("stacks");
    }
}

inline std::string log_line(nlohmann::json entry, const windup::content& content) {
    const auto kind = entry["event"].get<std::string>();
    make_readable(entry, content);
    const std::string_view pattern = sentences.contains(kind) ? sentences.at(kind) : kind;
    std::string text;
    std::size_t part_start = 0;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        if (pattern[at] == '[') {
            part_start = text.size();
        } else if (pattern[at] == '{') {
            const std::string key{pattern.substr(at + 1, pattern.find('}', at) - at - 1)};
            if (entry.contains(key)) {
                text += entry[key].is_string() ? entry[key].get<std::string>() : entry[key].dump();
                at += key.size() + 1;
            } else {
                text.resize(part_start);
                at = (std::min)(pattern.find(']', at), pattern.size());
            }
        } else if (pattern[at] != ']') {
            text += pattern[at];
        }
    }
    return fmt::format("{:9.3f} s  {} {}", entry["t"].get<double>() / 1000,
                       entry["actor"].get<std::string>(), text);
}

} // namespace windup::detail::program
