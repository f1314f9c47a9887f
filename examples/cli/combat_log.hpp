#pragma once

#include <windup/content/content.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <string>

namespace cli {

/// A sentence for each kind of event. A part in [ ] is left out if the event lacks its key.
inline const std::map<std::string, std::string_view> sentences = {
    {"cast_started", "starts {skill}[ on {target}]"},
    {"cast_finished", "finishes {skill}"},
    {"cast_interrupted", "has {skill} interrupted"},
    {"missed", "misses[ {target}][ with {skill}]"},
    {"refused", "cannot use {skill}: {reason}"},
    {"ignored", "is left out of a step: {reason}"},
    {"damaged", "takes {amount} damage[ from {source}][ ({skill})]"},
    {"healed", "heals {amount}[ ({skill})]"},
    {"pushed", "is pushed[ by {source}]"},
    {"died", "dies[, killed by {source}]"},
    {"revived", "comes back to life"},
    {"probe", "has {health} health at {at}"},
};

inline std::string word_for(const std::string& key, const nlohmann::json& value,
                            const windup::content& content) {
    std::string word = value.is_string() ? value.get<std::string>() : value.dump();
    if (const windup::skill* skill = key == "skill" ? content.find_skill(word) : nullptr) {
        return skill->def->name.empty() ? word : skill->def->name;
    }
    if (key == "reason") {
        std::replace(word.begin(), word.end(), '_', ' ');
    }
    return word;
}

inline std::string log_line(nlohmann::json entry, const windup::content& content) {
    const auto kind = entry["event"].get<std::string>();
    if (entry.contains("target") && entry["target"] == entry["actor"]) {
        entry.erase("target");
    }
    const std::string_view pattern = sentences.contains(kind) ? sentences.at(kind) : kind;
    std::string text;
    std::size_t part_start = 0;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        if (pattern[at] == '[') {
            part_start = text.size();
        } else if (pattern[at] == '{') {
            const std::string key{pattern.substr(at + 1, pattern.find('}', at) - at - 1)};
            if (entry.contains(key)) {
                text += word_for(key, entry[key], content);
                at += key.size() + 1;
            } else {
                text.resize(part_start);
                at = std::min(pattern.find(']', at), pattern.size());
            }
        } else if (pattern[at] != ']') {
            text += pattern[at];
        }
    }
    return fmt::format("{:9.3f} s  {} {}", entry["t"].get<double>() / 1000,
                       entry["actor"].get<std::string>(), text);
}

} // namespace cli
