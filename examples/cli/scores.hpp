#pragma once

// The figures of one run.

#include "victory.hpp"

#include <functional>

namespace windup::detail::program {

using tally_by_key = std::map<std::string, double>;

/// What adds up over a fight.
enum amount_kind : std::uint8_t { dealt, healing, overhealing, absorbs, taken };

struct amount_name {
    std::string_view key;
    std::string_view words;
};

inline constexpr std::array<amount_name, 5> amount_names{{{"damage", "damage"},
                                                          {"healing", "healing"},
                                                          {"overhealing", "overhealing"},
                                                          {"absorbs", "absorbs"},
                                                          {"damage_taken", "damage taken"}}};

/// One actor's figures, or one team's. Times are in seconds.
struct score {
    /// From its spawn until it died or left, its last enemy did, or time ran out.
    double fought = 0;
    std::array<double, amount_names.size()> amounts{};
    double casting = 0;
    double starved = 0;
    double controlled = 0;
    /// Nothing unless it outlived all of its enemies.
    std::optional<double> time_to_kill{};
    bool died = false;
    /// The last that it was on.
    team_id team{};
    tally_by_key damage_by_skill{};
    tally_by_key healing_by_skill{};
    tally_by_key damage_by_status{};
    tally_by_key casts_by_skill{};
    tally_by_key time_by_status{};

    /// Nothing for a fight that was over at once.
    [[nodiscard]] std::optional<double> a_second(std::size_t kind) const {
        return fought > 0 ? std::optional{amounts[kind] / fought} : std::nullopt;
    }
};

struct run_scores {
    /// In order of spawning, which is the same under every seed. Summons have none of their own.
    std::vector<std::pair<std::string, score>> actors{};
    std::map<std::uint32_t, score> teams{};
    bool met_expectations = false;
};

inline score score_of(const fight_record& run, const fighter& actor, std::optional<instant> won) {
    const instant end = most(actor.spawned, least(actor.died.value_or(actor.left.value_or(run.end)),
                                                  won.value_or(run.end)));
    const auto seconds_in = [end](const std::vector<stretch>& all) {
        double total = 0;
        for (const stretch& each : all) {
            total += (least(each.to.value_or(end), end) - least(each.from, end)).seconds();
        }
        return total;
    };
    score made{.fought = (end - actor.spawned).seconds(),
               .starved = seconds_in(actor.starved),
               .controlled = seconds_in(actor.controlled),
               .died = actor.died.has_value(),
               .team = actor.team};
    if (won && (!actor.died || *won < *actor.died)) {
        made.time_to_kill = (most(*won, actor.spawned) - actor.spawned).seconds();
    }
    const auto add = [&](const std::vector<amount_given>& all, amount_kind kind,
                         tally_by_key* by_cause) {
        for (auto each = all.begin(); each != all.end() && each->at <= end; ++each) {
            made.amounts[kind] += static_cast<double>(each->amount);
            made.amounts[overhealing] += static_cast<double>(each->overhealing);
            if (by_cause != nullptr) {
                (*by_cause)[each->cause] += static_cast<double>(each->amount);
            }
            if (kind == dealt && !each->status.empty()) {
                made.damage_by_status[each->status] += static_cast<double>(each->amount);
            }
        }
    };
    add(actor.hits, dealt, &made.damage_by_skill);
    add(actor.heals, healing, &made.healing_by_skill);
    add(actor.absorbs, absorbs, nullptr);
    for (const auto& [at, amount] : actor.wounds) {
        made.amounts[taken] += at <= end ? static_cast<double>(amount) : 0;
    }
    for (const auto& [key, casts] : actor.casts) {
        made.casting += seconds_in(casts);
        made.casts_by_skill[key] = static_cast<double>(std::count_if(
            casts.begin(), casts.end(), [end](const stretch& cast) { return cast.from <= end; }));
    }
    for (const auto& [key, starts] : actor.summons_casts) {
        made.casts_by_skill[key] += static_cast<double>(
            std::upper_bound(starts.begin(), starts.end(), end) - starts.begin());
    }
    for (const auto& [key, spells] : actor.statuses) {
        made.time_by_status[key] = seconds_in(spells);
    }
    return made;
}

/// A team has won if any of it has, and its fight is as long as its longest.
inline run_scores scores_of(const judged_fight& run) {
    run_scores made;
    for (std::size_t i = 0; i < run.fighters.size(); ++i) {
        const fighter& actor = run.fighters[i];
        if (actor.is_summon) {
            continue;
        }
        const score& own =
            made.actors.emplace_back(actor.name, score_of(run, actor, run.last_kills.at(i))).second;
        score& team = made.teams[actor.team.value];
        team.fought = most(team.fought, own.fought);
        team.time_to_kill = (std::max)(team.time_to_kill, own.time_to_kill);
        for (std::size_t kind = 0; kind < own.amounts.size(); ++kind) {
            team.amounts[kind] += own.amounts[kind];
        }
    }
    return made;
}

} // namespace windup::detail::program
