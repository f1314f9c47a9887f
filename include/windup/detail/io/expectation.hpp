#pragma once

#include <windup/detail/io/json_values.hpp>

#include <nlohmann/json.hpp>

namespace windup::detail {

/// What a scenario says its log must hold: how many events match, or exactly when they fall.
struct expectation {
    std::string match{};
    std::string wanted{};
    bool wants_times = false;
    std::size_t line = 0;
};

WINDUP_RARE inline bool is_range(const nlohmann::json& pattern) {
    return pattern.is_object() && !pattern.empty() &&
           pattern.size() == pattern.count("min") + pattern.count("max");
}

/// Whether the value has all that the pattern has, at any depth. Null matches an absent key.
WINDUP_RARE inline bool matches(const nlohmann::json& pattern, const nlohmann::json& value) {
    if (is_range(pattern)) {
        return value.is_number() && (!pattern.contains("min") || pattern["min"] <= value) &&
               (!pattern.contains("max") || value <= pattern["max"]);
    }
    if (pattern.is_array()) {
        return value.is_array() &&
               std::equal(pattern.begin(), pattern.end(), value.begin(), value.end(), matches);
    }
    if (!pattern.is_object() || !value.is_object()) {
        return pattern == value;
    }
    for (auto part = pattern.begin(); part != pattern.end(); ++part) {
        const auto found = value.find(part.key());
        if (found == value.end() ? !part->is_null() : !matches(*part, *found)) {
            return false;
        }
    }
    return true;
}

WINDUP_RARE inline nlohmann::json read_pattern(const json_value& value, problem_log& log) {
    nlohmann::json pattern;
    if (value.kind == json_kind::object) {
        pattern = nlohmann::json::object();
        for_each_member(value, log, [&](const json_value& member) {
            pattern[std::string{member.key}] = read_pattern(member, log);
        });
        if (is_range(pattern) && !(pattern.front().is_number() && pattern.back().is_number())) {
            log.add("a range's min and max must be numbers", value.line);
        }
    } else if (value.kind == json_kind::list) {
        pattern = nlohmann::json::array();
        for (const json_value& item : value.items) {
            pattern.push_back(read_pattern(item, log));
        }
    } else if (value.kind == json_kind::text) {
        pattern = value.text;
    } else if (value.kind != json_kind::number || read_number(value, {"a number", 0, true}, log)) {
        pattern = nlohmann::json::parse(value.text);
    }
    return pattern;
}

WINDUP_RARE inline bool is_number_or_range(const nlohmann::json& pattern) {
    return pattern.is_number() || is_range(pattern);
}

WINDUP_RARE inline void read_expectation(const json_value& value, expectation& expected,
                                         problem_log& log) {
    if (!expect(value, json_kind::object, "an object in { }", log)) {
        return;
    }
    expected.line = value.line;
    for_each_member(value, log, [&](const json_value& member) {
        const nlohmann::json pattern = read_pattern(member, log);
        if (member.key == "match") {
            expect(member, json_kind::object, "an object in { }", log);
            expected.match = pattern.dump();
            return;
        }
        expected.wanted = pattern.dump();
        expected.wants_times = member.key == "times";
        if (member.key != "count" && !expected.wants_times) {
            log.add("is not a known key" +
                        log.suggest(member.key, word_list("match", "count", "times")),
                    member.line);
        } else if (!expected.wants_times && !is_number_or_range(pattern)) {
            log.add("must be a number or a range", member.line);
        } else if (expected.wants_times &&
                   !(pattern.is_array() &&
                     std::all_of(pattern.begin(), pattern.end(), is_number_or_range))) {
            log.add("must be a list of numbers or ranges", member.line);
        }
    });
    if (value.find("match") == nullptr ||
        (value.find("count") == nullptr) == (value.find("times") == nullptr)) {
        log.add(R"(needs "match", and either "count" or "times")", value.line);
    }
}

/// How near an entry comes to a pattern: each key that it matches counts, and its kind counts most.
WINDUP_RARE inline std::size_t likeness(const nlohmann::json& pattern,
                                        const nlohmann::json& entry) {
    std::size_t sum = 0;
    for (auto part = pattern.begin(); part != pattern.end(); ++part) {
        if (const auto found = entry.find(part.key());
            found != entry.end() && matches(*part, *found)) {
            sum += part.key() == "event" ? pattern.size() : 1;
        }
    }
    return sum;
}

/// Of a probe, only what the pattern asks about, since the whole is long.
WINDUP_RARE inline nlohmann::json part_asked(const nlohmann::json& pattern,
                                             const nlohmann::json& value) {
    if (!pattern.is_object() || !value.is_object()) {
        return value;
    }
    nlohmann::json kept = nlohmann::json::object();
    for (auto part = pattern.begin(); part != pattern.end(); ++part) {
        if (value.contains(part.key())) {
            kept[part.key()] = part_asked(*part, value[part.key()]);
        }
    }
    return kept;
}

/// Follows a log as it is written, for one expectation.
class expectation_tally {
public:
    explicit expectation_tally(const expectation& expected)
        : expected_{&expected}, pattern_(nlohmann::json::parse(expected.match)) {}

    void see(const nlohmann::json& entry) {
        if (matches(pattern_, entry)) {
            times_.push_back(entry["t"]);
        } else if (const std::size_t like = likeness(pattern_, entry); like > nearness_) {
            nearness_ = like;
            nearest_ = entry["event"] == "probe" ? part_asked(pattern_, entry) : entry;
            nearest_["t"] = entry["t"];
        }
    }

    /// `vocabulary.fault_in(pattern)` says what it names that does not exist.
    [[nodiscard]] std::optional<problem> failure(const auto& vocabulary) const {
        if (const std::string fault = vocabulary.fault_in(pattern_); !fault.empty()) {
            return problem{.line = expected_->line,
                           .cause = "expected " + expected_->match + ", but " + fault};
        }
        const nlohmann::json got = expected_->wants_times ? times_ : nlohmann::json(times_.size());
        const nlohmann::json wanted = nlohmann::json::parse(expected_->wanted);
        if (matches(wanted, got)) {
            return std::nullopt;
        }
        const nlohmann::json fewest = wanted.is_array()    ? nlohmann::json(wanted.size())
                                      : wanted.is_object() ? wanted.value("min", nlohmann::json(0))
                                                           : wanted;
        const bool shows_nearest = nearness_ != 0 && nlohmann::json(times_.size()) < fewest;
        return problem{.line = expected_->line,
                       .cause = "expected " + expected_->match +
                                (expected_->wants_times ? " at " : " to count ") +
                                expected_->wanted + ", but got " + got.dump().substr(0, 400) +
                                (shows_nearest ? "; the nearest entry is " + nearest_.dump() : "")};
    }

private:
    const expectation* expected_;
    nlohmann::json pattern_;
    nlohmann::json times_ = nlohmann::json::array();
    /// The first of the entries that came nearest to matching, and did not.
    nlohmann::json nearest_;
    std::size_t nearness_ = 0;
};

} // namespace windup::detail
