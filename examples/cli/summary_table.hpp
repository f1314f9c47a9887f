#pragma once

// A summary as tables.

#include "scores.hpp"
#include "text_table.hpp"

#include <set>

namespace windup::detail::program {

inline std::string wins_text(const nlohmann::json& side) {
    return percent_text(side["won"]) +
           (side["won_error"] > 0 ? " \xc2\xb1 " + percent_text(side["won_error"]) : "");
}

/// The table of one actor or one team.
class side_table {
public:
    using json = nlohmann::json;

    text_table rows;

    /// `versions` has its summary under each version. `change` is null unless there are two.
    side_table(std::string name, std::vector<json> versions, json change)
        : rows{{std::move(name)}}, versions_(std::move(versions)), change_(std::move(change)) {
        if (versions_.size() == 2) {
            rows[0].insert(rows[0].end(), {"before", "after", "change"});
        }
        const bool is_team = !versions_[0].contains("name");
        const std::set<std::string> skills = keys_in("skills");
        if (is_team || !skills.empty()) {
            add_estimate("damage a second", "damage_per_s");
            add_kills();
        }
        for (const amount_kind kind : {healing, overhealing, absorbs, taken}) {
            if (const std::string key{amount_names[kind].key}; has_any("/" + key + "/mean")) {
                add_estimate(fmt::format("{} a second", amount_names[kind].words), key + "_per_s");
            }
        }
        if (!is_team) {
            add_actors_own(skills);
        }
    }

private:
    template <class Text>
    void add(const std::string& label, Text text_of) {
        rows.push_back({label});
        for (json& version : versions_) {
            rows.back().push_back(text_of(version));
        }
    }

    void add_estimate(const std::string& label, const std::string& key) {
        add(label, [&](json& version) { return estimate_text(version[key]); });
        if (!change_.is_null()) {
            rows.back().push_back(estimate_text(change_[key], true));
        }
    }

    void add_share(const std::string& label, const char* key) {
        add(label, [&](json& version) { return percent_text(version[key]); });
    }

    [[nodiscard]] bool has_any(const std::string& pointer) const {
        return any_is(versions_, [&](const json& version) {
            return version.at(json::json_pointer{pointer}) > 0;
        });
    }

    std::set<std::string> keys_in(const char* part) {
        std::set<std::string> keys;
        for (json& version : versions_) {
            for (const auto& item : version[part].items()) {
                keys.insert(item.key());
            }
        }
        return keys;
    }

    void add_kills() {
        add_estimate("time to kill, in seconds", "time_to_kill_s");
        if (!change_.is_null() && change_["won_by_both"] < 1) {
            rows.back().back() +=
                fmt::format(", in the {} won both times", percent_text(change_["won_by_both"]));
        }
        if (has_any("/won")) {
            add("its 10th, 50th, 90th and 99th percentiles", [](json& version) {
                std::string text;
                for (const json& each : version["time_to_kill_percentiles_s"]) {
                    text += fmt::format("{}{:.2f}", text.empty() ? "" : ", ", each.get<double>());
                }
                return text.empty() ? "-" : text;
            });
        }
        add("runs won", wins_text);
        if (!change_.is_null()) {
            rows.back().push_back(estimate_text(change_["won"], true, 100) + " points");
        }
    }

    void add_skill(const std::string& key, const char* noun, const char* part) {
        add(fmt::format("share of {}: {}", noun, key), [&](json& version) {
            json& used = version["skills"][key];
            return fmt::format("{} in {:.1f} casts", percent_text(used[part]),
                               used["casts"].is_null() ? 0 : used["casts"].get<double>());
        });
    }

    void add_actors_own(const std::set<std::string>& skills) {
        if (!skills.empty()) {
            add_share("time casting", "casting");
            add_share("time starved of a resource", "starved");
        }
        if (has_any("/controlled")) {
            add_share("time under control", "controlled");
        }
        for (const std::string& key : skills) {
            const auto has_share = [&](const char* part) {
                return any_is(versions_, [&](const json& version) {
                    return version["skills"].contains(key) &&
                           version["skills"][key].value(part, json{}) > 0;
                });
            };
            const bool heals = has_share("healing_share");
            if (!heals || has_share("share")) {
                add_skill(key, "damage", "share");
            }
            if (heals) {
                add_skill(key, "healing", "healing_share");
            }
        }
        for (const std::string& key : keys_in("status_shares")) {
            add("of the damage, by the status " + key,
                [&](json& version) { return percent_text(version["status_shares"][key]); });
        }
        add_share("runs in which it died", "died");
        for (const std::string& key : keys_in("status_uptime")) {
            add("uptime: " + key,
                [&](json& version) { return percent_text(version["status_uptime"][key]); });
        }
    }

    std::vector<json> versions_;
    json change_;
};

/// A table for each of the `actors` or `teams`. One that only one version has stands alone.
inline void add_tables(std::vector<text_table>& tables, const nlohmann::json& summary,
                       bool are_teams) {
    const char* const part = are_teams ? "teams" : "actors";
    const auto key_of = [&](const nlohmann::json& side) {
        return are_teams ? side["team"].dump() : side["name"].get<std::string>();
    };
    const auto add = [&](const std::string& suffix, std::vector<nlohmann::json> versions) {
        const std::string key = key_of(versions[0]);
        nlohmann::json change = versions.size() == 2
                                    ? summary[are_teams ? "team_changes" : "changes"][key]
                                    : nlohmann::json{};
        const std::string name = are_teams ? team_text(summary, versions[0]["team"]) : key;
        tables.push_back(side_table{name + suffix, std::move(versions), std::move(change)}.rows);
    };
    const bool is_compared = summary.contains("compared");
    const nlohmann::json& others = (is_compared ? summary["compared"] : summary)[part];
    std::map<std::string, const nlohmann::json*> unpaired;
    for (std::size_t i = 0; is_compared && i < others.size(); ++i) {
        unpaired[key_of(others[i])] = &others[i];
    }
    for (const nlohmann::json& side : summary[part]) {
        std::vector<nlohmann::json> versions(1, side);
        if (const auto other = unpaired.extract(key_of(side))) {
            versions.push_back(*other.mapped());
        }
        add(is_compared && versions.size() == 1 ? ", only before" : "", versions);
    }
    for (const nlohmann::json& side : others) {
        if (unpaired.contains(key_of(side))) {
            add(", only after", std::vector<nlohmann::json>(1, side));
        }
    }
}

/// Each team's share of the runs, and nobody's.
inline text_table wins_table(const nlohmann::json& summary) {
    const bool is_compared = summary.contains("compared");
    text_table rows{{"runs won by"}};
    std::map<std::uint64_t, std::vector<std::string>> teams;
    std::vector<std::string> nobody{"nobody"};
    for (std::size_t column = 0; column < (is_compared ? 2 : 1); ++column) {
        const nlohmann::json& version = column == 0 ? summary : summary["compared"];
        for (const nlohmann::json& team : version["teams"]) {
            teams.try_emplace(team["team"], is_compared ? 2 : 1, "-").first->second[column] =
                wins_text(team);
        }
        nobody.push_back(percent_text(version["undecided"]));
    }
    for (auto& [team, cells] : teams) {
        const std::string key = std::to_string(team);
        cells.insert(cells.begin(), team_text(summary, team));
        if (is_compared && summary["team_changes"].contains(key)) {
            cells.push_back(estimate_text(summary["team_changes"][key]["won"], true, 100) +
                            " points");
        }
        rows.push_back(std::move(cells));
    }
    rows.push_back(std::move(nobody));
    if (is_compared) {
        rows[0].insert(rows[0].end(), {"before", "after", "change"});
    }
    return rows;
}

inline std::vector<text_table> summary_tables(const nlohmann::json& summary) {
    std::vector<text_table> tables;
    add_tables(tables, summary, false);
    // A team's own table would otherwise repeat its one actor's.
    const std::size_t actors = summary["actors"].size();
    if (actors > summary["teams"].size() ||
        (summary.contains("changes") && summary["changes"].size() < actors)) {
        add_tables(tables, summary, true);
    }
    if (summary["teams"].size() > 1) {
        tables.push_back(wins_table(summary));
    }
    return tables;
}

inline std::string runs_text(const nlohmann::json& summary) {
    std::string text = fmt::format(
        "Runs: {}, from seed {}. The figure after \xc2\xb1 is the standard error of the mean.",
        summary["runs"].dump(), summary["first_seed"].dump());
    if (summary.contains("sweep")) {
        return text;
    }
    if (!summary["expectations_met"].is_null()) {
        text +=
            "\nRuns in which every expectation held: " + percent_text(summary["expectations_met"]) +
            (summary.contains("compared")
                 ? " before, and " + percent_text(summary["compared"]["expectations_met"]) +
                       " after."
                 : ".");
    }
    const auto deals_damage = [](const nlohmann::json& actor) {
        return actor["damage"]["mean"] > 0 || actor["healing"]["mean"] > 0 || actor["won"] > 0;
    };
    if (std::none_of(summary["actors"].begin(), summary["actors"].end(), deals_damage)) {
        text += "\nNobody dealt any damage. Check each actor's team, level and priority, and each "
                "skill's reach.";
    }
    return text;
}

} // namespace windup::detail::program
