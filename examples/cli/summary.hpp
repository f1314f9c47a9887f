#pragma once

// The statistics of many runs, as the JSON that `windup sim --json` prints.

#include "scores.hpp"

#include <windup/detail/io/scenario.hpp>

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace windup::detail::program {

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

/// By nearest rank. Null with no samples.
inline nlohmann::json percentiles_of(std::vector<double> samples) {
    std::sort(samples.begin(), samples.end());
    nlohmann::json made;
    for (const std::size_t percent : {10U, 50U, 90U, 99U}) {
        if (!samples.empty()) {
            made[fmt::format("p{}", percent)] = samples[(samples.size() * percent + 99) / 100 - 1];
        }
    }
    return made;
}

inline double share(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

/// One actor's or one team's score in each run.
using score_list = std::vector<const score*>;

/// Reads one figure from a score. Nothing if that run has none.
using figure = std::function<std::optional<double>(const score&)>;

inline std::vector<double> samples_of(const score_list& runs, const figure& read) {
    std::vector<double> samples;
    for (const score* each : runs) {
        if (const std::optional<double> sample = read(*each)) {
            samples.push_back(*sample);
        }
    }
    return samples;
}

inline double wins_in(const score& run) {
    return run.time_to_kill ? 1 : 0;
}

/// Those that have a mean and an error, by their keys.
inline std::map<std::string, figure> estimated_figures() {
    std::map<std::string, figure> made{{"time_to_kill_s", &score::time_to_kill}};
    for (std::size_t kind = 0; kind < amount_names.size(); ++kind) {
        const std::string key{amount_names[kind].key};
        made[key] = [kind](const score& run) { return run.amounts[kind]; };
        made[key + "_per_s"] = [kind](const score& run) { return run.a_second(kind); };
    }
    return made;
}

/// What a team and an actor both have.
inline nlohmann::json summarise_side(const score_list& runs) {
    nlohmann::json made;
    for (const auto& [key, read] : estimated_figures()) {
        made[key] = estimate_of(samples_of(runs, read));
    }
    const nlohmann::json wins = estimate_of(samples_of(runs, wins_in));
    made["won"] = wins["mean"];
    made["won_error"] = wins["error"];
    made["time_to_kill_percentiles_s"] = percentiles_of(samples_of(runs, &score::time_to_kill));
    return made;
}

inline nlohmann::json summarise_actor(const score_list& runs) {
    const auto total = [&](const figure& read) {
        const std::vector<double> samples = samples_of(runs, read);
        return std::accumulate(samples.begin(), samples.end(), 0.0);
    };
    const auto total_by_key = [&](tally_by_key score::*member) {
        tally_by_key sums;
        for (const score* run : runs) {
            for (const auto& [key, part] : run->*member) {
                sums[key] += part;
            }
        }
        return sums;
    };
    const auto count = static_cast<double>(runs.size());
    const double fought = total(&score::fought);
    nlohmann::json made = summarise_side(runs);
    made["died"] = total(&score::died) / count;
    made["casting"] = share(total(&score::casting), fought);
    for (const auto& [key, member] :
         {std::pair{"starved", &score::starved}, {"controlled", &score::controlled}}) {
        made[key] = share(total(member), fought);
        made[std::string{key} + "_s"] = total(member) / count;
    }
    made["team"] = runs.front()->team.value;
    made["skills"] = made["status_shares"] = made["status_uptime"] = nlohmann::json::object();
    const auto add_to_skills = [&](const char* part, tally_by_key score::*member, double whole) {
        for (const auto& [key, sum] : total_by_key(member)) {
            made["skills"].emplace(
                key, nlohmann::json{{"casts", 0.0}, {"share", 0.0}, {"healing_share", 0.0}});
            made["skills"][key][part] = share(sum, whole);
        }
    };
    add_to_skills("casts", &score::casts_by_skill, count);
    const double damage = total([](const score& run) { return run.amounts[dealt]; });
    add_to_skills("share", &score::damage_by_skill, damage);
    for (const auto& [key, sum] : total_by_key(&score::damage_by_status)) {
        made["status_shares"][key] = share(sum, damage);
    }
    add_to_skills("healing_share", &score::healing_by_skill,
                  total([](const score& run) { return run.amounts[healing]; }));
    for (const auto& [key, seconds] : total_by_key(&score::time_by_status)) {
        made["status_uptime"][key] = share(seconds, fought);
    }
    return made;
}

/// Everyone's scores over all the runs.
struct score_lists {
    std::map<std::string, score_list> actors;
    std::map<std::uint32_t, score_list> teams;

    explicit score_lists(const std::vector<run_scores>& runs) {
        for (const run_scores& run : runs) {
            for (const auto& [name, each] : run.actors) {
                actors[name].push_back(&each);
            }
            for (const auto& [team, each] : run.teams) {
                teams[team].push_back(&each);
            }
        }
    }
};

inline nlohmann::json summarise(const scenario& played, const std::vector<run_scores>& runs) {
    nlohmann::json made{{"runs", runs.size()},
                        {"first_seed", played.seed},
                        {"content_hash", fmt::format("{:016x}", played.content.hash())},
                        {"actors", nlohmann::json::array()},
                        {"teams", nlohmann::json::array()}};
    const auto share_of_runs = [&](auto test) {
        return static_cast<double>(std::count_if(runs.begin(), runs.end(), test)) /
               static_cast<double>(runs.size());
    };
    made["expectations_met"] = played.expectation_count() == 0
                                   ? nlohmann::json{}
                                   : nlohmann::json(share_of_runs([](const run_scores& run) {
                                         return run.met_expectations;
                                     }));
    made["undecided"] = share_of_runs([](const run_scores& run) {
        return std::none_of(run.teams.begin(), run.teams.end(),
                            [](const auto& team) { return team.second.time_to_kill.has_value(); });
    });
    const score_lists lists{runs};
    for (const auto& each : runs.front().actors) {
        made["actors"].emplace_back(summarise_actor(lists.actors.at(each.first)))["name"] =
            each.first;
    }
    for (const auto& [team, scores] : lists.teams) {
        made["teams"].emplace_back(summarise_side(scores))["team"] = team;
    }
    return made;
}

/// Runs with one seed are paired, so that luck which both had does not count as error.
inline nlohmann::json change_between(const score_list& before, const score_list& after) {
    const auto differences = [&](const figure& read) {
        std::vector<double> samples;
        for (std::size_t i = 0; i < least(before.size(), after.size()); ++i) {
            if (read(*before[i]) && read(*after[i])) {
                samples.push_back(*read(*after[i]) - *read(*before[i]));
            }
        }
        return samples;
    };
    nlohmann::json made{
        {"won", estimate_of(differences(wins_in))},
        {"won_by_both", share(static_cast<double>(differences(&score::time_to_kill).size()),
                              static_cast<double>(before.size()))}};
    for (const auto& [key, read] : estimated_figures()) {
        made[key] = estimate_of(differences(read));
    }
    return made;
}

/// Adds `changes` and `team_changes`, for the actors and teams that both have.
inline void add_changes(nlohmann::json& summary, const score_lists& before,
                        const score_lists& after) {
    summary["changes"] = summary["team_changes"] = nlohmann::json::object();
    for (const auto& [name, scores] : before.actors) {
        if (after.actors.contains(name)) {
            summary["changes"][name] = change_between(scores, after.actors.at(name));
        }
    }
    for (const auto& [team, scores] : before.teams) {
        if (after.teams.contains(team)) {
            summary["team_changes"][std::to_string(team)] =
                change_between(scores, after.teams.at(team));
        }
    }
}

} // namespace windup::detail::program
