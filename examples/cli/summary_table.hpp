#pragma once

// A summary as rows of text, which the terminal and the report both show.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>
#include <set>

namespace cli {

/// The first row is the heading.
using text_table = std::vector<std::vector<std::string>>;

inline std::string percent_text(const nlohmann::json& share) {
    return fmt::format("{:.1f}%", share.is_null() ? 0 : share.get<double>() * 100);
}

inline std::string estimate_text(const nlohmann::json& estimate, bool with_sign = false,
                                 double scale = 1) {
    if (estimate.is_null() || estimate["mean"].is_null()) {
        return "-";
    }
    const auto mean = estimate["mean"].get<double>() * scale;
    return fmt::format("{}{:.2f}", with_sign && mean >= 0 ? "+" : "", mean) +
           (estimate["error"].is_null()
                ? ""
                : fmt::format(" ± {:.2f}", estimate["error"].get<double>() * scale));
}

/// `versions` is one actor's summary under each content. `change` is null unless there are two.
inline text_table table_of(std::vector<nlohmann::json> versions, nlohmann::json change) {
    text_table rows{{versions[0]["name"].get<std::string>()}};
    if (versions.size() == 2) {
        rows[0].insert(rows[0].end(), {"before", "after", "change"});
    }
    const auto add = [&](const std::string& label, auto text_of) {
        rows.push_back({label});
        for (nlohmann::json& version : versions) {
            rows.back().push_back(text_of(version));
        }
    };
    const auto add_estimate = [&](const std::string& label, const char* key) {
        add(label, [&](nlohmann::json& version) { return estimate_text(version[key]); });
        if (!change.is_null()) {
            rows.back().push_back(estimate_text(change[key], true));
        }
    };
    const auto keys_in = [&](const char* part) {
        std::set<std::string> keys;
        for (nlohmann::json& version : versions) {
            for (const auto& item : version[part].items()) {
                keys.insert(item.key());
            }
        }
        return keys;
    };
    if (const std::set<std::string> skills = keys_in("skills"); !skills.empty()) {
        add_estimate("damage a second", "damage_per_s");
        add_estimate("time to kill, in seconds", "time_to_kill_s");
        if (!change.is_null() && change["won_by_both"] < 1) {
            rows.back().back() +=
                fmt::format(", in the {} won both times", percent_text(change["won_by_both"]));
        }
        add("runs won", [](nlohmann::json& version) { return percent_text(version["won"]); });
        if (!change.is_null()) {
            rows.back().push_back(estimate_text(change["won"], true, 100) + " points");
        }
        add("time casting",
            [](nlohmann::json& version) { return percent_text(version["casting"]); });
        add("time starved of a resource",
            [](nlohmann::json& version) { return percent_text(version["starved"]); });
        for (const std::string& key : skills) {
            add("share of damage: " + key, [&](nlohmann::json& version) {
                nlohmann::json& skill = version["skills"][key];
                return fmt::format("{} in {:.1f} casts", percent_text(skill["share"]),
                                   skill["casts"].is_null() ? 0 : skill["casts"].get<double>());
            });
        }
    }
    add("runs in which it died",
        [](nlohmann::json& version) { return percent_text(version["died"]); });
    for (const std::string& key : keys_in("status_uptime")) {
        add("uptime: " + key,
            [&](nlohmann::json& version) { return percent_text(version["status_uptime"][key]); });
    }
    return rows;
}

inline std::vector<text_table> tables_of(const nlohmann::json& summary) {
    std::vector<text_table> tables;
    for (const nlohmann::json& actor : summary["actors"]) {
        std::vector<nlohmann::json> versions(1, actor);
        nlohmann::json change;
        if (summary.contains("compared")) {
            for (const nlohmann::json& other : summary["compared"]["actors"]) {
                if (other["name"] == actor["name"]) {
                    versions.push_back(other);
                    change = summary["changes"][actor["name"].get<std::string>()];
                }
            }
        }
        tables.push_back(table_of(std::move(versions), std::move(change)));
    }
    return tables;
}

inline std::string runs_text(const nlohmann::json& summary) {
    std::string text =
        fmt::format("Runs: {}, from seed {}. The figure after ± is the standard error of the mean.",
                    summary["runs"].dump(), summary["first_seed"].dump());
    if (!summary["expectations_met"].is_null()) {
        text +=
            "\nRuns in which every expectation held: " + percent_text(summary["expectations_met"]) +
            (summary.contains("compared")
                 ? " before, and " + percent_text(summary["compared"]["expectations_met"]) +
                       " after."
                 : ".");
    }
    const auto deals_damage = [](const nlohmann::json& actor) {
        return actor["damage_per_s"]["mean"] > 0 || actor["won"] > 0;
    };
    if (std::none_of(summary["actors"].begin(), summary["actors"].end(), deals_damage)) {
        text += "\nNobody dealt any damage. Check each actor's team, level and priority, and each "
                "skill's reach.";
    }
    return text;
}

inline void print_table(text_table rows) {
    for (std::vector<std::string>& row : rows) {
        std::transform(row.begin(), row.end(), row.begin(), windup::printable);
    }
    const auto letters = [](const std::string& text) {
        return static_cast<std::size_t>(std::count_if(
            text.begin(), text.end(), [](char byte) { return (byte & 0xc0) != 0x80; }));
    };
    std::map<std::size_t, std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], letters(row[i]) + 3);
        }
    }
    fmt::print("\n");
    for (const std::vector<std::string>& row : rows) {
        std::string line = &row == rows.data() ? "" : "  ";
        std::size_t column = 2;
        for (std::size_t i = 0; i < row.size(); ++i) {
            line.append(i == 0 ? 0 : column - letters(line), ' ').append(row[i]);
            column += widths[i];
        }
        fmt::print("{}\n", line);
    }
}

} // namespace cli
