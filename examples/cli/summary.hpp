#pragma once

// The statistics of many runs, as the JSON that `windup sim --json` prints.

#include "trials.hpp"

#include <fmt/format.h>

#include <numeric>

namespace cli {

/// The mean and its standard error. Null stands for what too few samples cannot give.
inline nlohmann::json estimate_of(const std::vector<double>& samples) {
    nlohmann::json made{{"mean", nullptr}, {"error", nullptr}};
    const auto count = static_cast<double>(samples.size());
    if (samples.empty()) {
        return made;
    }
    const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
    made["mean"] = mean;
    if (samples.size() > 1) {
        double squares = 0;
        for (const double sample : samples) {
            squares += (sample - mean) * (sample - mean);
        }
        made["error"] = std::sqrt(squares / (count - 1) / count);
    }
    return made;
}

/// Null in a run in which that actor never spawned.
inline const score* score_in(const run_scores& run, const std::string& name) {
    const auto found = std::find_if(run.actors.begin(), run.actors.end(),
                                    [&](const auto& each) { return each.first == name; });
    return found == run.actors.end() ? nullptr : &found->second;
}

inline double share(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

inline nlohmann::json summarise_actor(const std::vector<run_scores>& runs,
                                      const std::string& name) {
    score total;
    std::vector<double> rates;
    std::vector<double> kills;
    double deaths = 0;
    const auto add_all = [](std::map<std::string, double>& sums,
                            const std::map<std::string, double>& parts) {
        for (const auto& [key, part] : parts) {
            sums[key] += part;
        }
    };
    for (const run_scores& run : runs) {
        if (const score* each = score_in(run, name)) {
            if (const std::optional<double> rate = each->damage_a_second()) {
                rates.push_back(*rate);
            }
            if (each->time_to_kill) {
                kills.push_back(*each->time_to_kill);
            }
            deaths += each->died ? 1 : 0;
            total.fought += each->fought;
            total.damage += each->damage;
            total.casting += each->casting;
            total.starved += each->starved;
            add_all(total.damage_by_skill, each->damage_by_skill);
            add_all(total.casts_by_skill, each->casts_by_skill);
            add_all(total.time_by_status, each->time_by_status);
        }
    }
    const auto count = static_cast<double>(runs.size());
    nlohmann::json made{{"name", name},
                        {"damage_per_s", estimate_of(rates)},
                        {"time_to_kill_s", estimate_of(kills)},
                        {"won", static_cast<double>(kills.size()) / count},
                        {"died", deaths / count},
                        {"casting", share(total.casting, total.fought)},
                        {"starved", share(total.starved, total.fought)},
                        {"starved_s", total.starved / count}};
    made["skills"] = made["status_uptime"] = nlohmann::json::object();
    for (const auto& [key, damage] : total.damage_by_skill) {
        total.casts_by_skill.try_emplace(key);
    }
    for (const auto& [key, casts] : total.casts_by_skill) {
        made["skills"][key] = {{"casts", casts / count},
                               {"share", share(total.damage_by_skill[key], total.damage)}};
    }
    for (const auto& [key, seconds] : total.time_by_status) {
        made["status_uptime"][key] = share(seconds, total.fought);
    }
    return made;
}

inline nlohmann::json summarise(const windup::scenario& played,
                                const std::vector<run_scores>& runs) {
    nlohmann::json made{{"runs", runs.size()},
                        {"first_seed", played.seed},
                        {"content_hash", fmt::format("{:016x}", played.content.hash())},
                        {"actors", nlohmann::json::array()}};
    const auto met = std::count_if(runs.begin(), runs.end(),
                                   [](const run_scores& run) { return run.met_expectations; });
    made["expectations_met"] =
        played.expectation_count() == 0
            ? nlohmann::json{}
            : nlohmann::json(static_cast<double>(met) / static_cast<double>(runs.size()));
    for (const auto& each : runs.front().actors) {
        made["actors"].push_back(summarise_actor(runs, each.first));
    }
    return made;
}

/// Runs with one seed are paired, so that luck which both had does not count as error.
inline nlohmann::json changes_between(const std::vector<run_scores>& before,
                                      const std::vector<run_scores>& after) {
    nlohmann::json made = nlohmann::json::object();
    for (const auto& each : before.front().actors) {
        std::vector<double> wins;
        std::vector<double> rates;
        std::vector<double> kills;
        for (std::size_t i = 0; i < before.size(); ++i) {
            const score* old = score_in(before[i], each.first);
            const score* fresh = score_in(after[i], each.first);
            if (old != nullptr && fresh != nullptr) {
                if (old->damage_a_second() && fresh->damage_a_second()) {
                    rates.push_back(*fresh->damage_a_second() - *old->damage_a_second());
                }
                wins.push_back((fresh->time_to_kill ? 1 : 0) - (old->time_to_kill ? 1 : 0));
                if (old->time_to_kill && fresh->time_to_kill) {
                    kills.push_back(*fresh->time_to_kill - *old->time_to_kill);
                }
            }
        }
        made[each.first] = {{"won", estimate_of(wins)},
                            {"won_by_both", share(static_cast<double>(kills.size()),
                                                  static_cast<double>(wins.size()))},
                            {"damage_per_s", estimate_of(rates)},
                            {"time_to_kill_s", estimate_of(kills)}};
    }
    return made;
}

} // namespace cli
