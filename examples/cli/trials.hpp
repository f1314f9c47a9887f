#pragma once

// Plays a scenario under many seeds, on several threads.

#include "fight_record.hpp"

#include <atomic>
#include <functional>
#include <future>

namespace cli {

/// One actor's figures in one run. Times are in seconds.
struct score {
    /// From its spawn until it died or left, its last enemy did, or time ran out.
    double fought = 0;
    double damage = 0;
    double casting = 0;
    double starved = 0;
    /// Nothing unless it outlived all of its enemies.
    std::optional<double> time_to_kill{};
    bool died = false;
    std::map<std::string, double> damage_by_skill{};
    std::map<std::string, double> casts_by_skill{};
    std::map<std::string, double> time_by_status{};

    /// Nothing for a fight that was over at once.
    [[nodiscard]] std::optional<double> damage_a_second() const {
        return fought > 0 ? std::optional{damage / fought} : std::nullopt;
    }
};

struct run_scores {
    /// In order of spawning.
    std::vector<std::pair<std::string, score>> actors{};
    bool met_expectations = false;
};

/// When the last of those on other teams first died. Nothing if there are none, or one never did.
inline std::optional<windup::instant> last_kill(const fight_record& run, const fighter& actor) {
    std::optional<windup::instant> last;
    for (const fighter& other : run.fighters) {
        if (other.team != actor.team) {
            if (!other.died) {
                return std::nullopt;
            }
            last = std::max(last, other.died);
        }
    }
    return last;
}

inline score score_of(const fight_record& run, const fighter& actor) {
    const std::optional<windup::instant> won = last_kill(run, actor);
    const windup::instant end =
        std::max(actor.spawned, std::min(actor.died.value_or(actor.seen), won.value_or(run.end)));
    const auto seconds_in = [end](const std::vector<stretch>& all) {
        double total = 0;
        for (const stretch& each : all) {
            total += (std::min(each.to.value_or(end), end) - std::min(each.from, end)).seconds();
        }
        return total;
    };
    score made{.fought = (end - actor.spawned).seconds(),
               .starved = seconds_in(actor.starved),
               .died = actor.died.has_value()};
    if (won && (!actor.died || *won < *actor.died)) {
        made.time_to_kill = (std::max(*won, actor.spawned) - actor.spawned).seconds();
    }
    for (const hit_dealt& hit : actor.hits) {
        if (hit.at <= end) {
            made.damage += static_cast<double>(hit.amount);
            made.damage_by_skill[hit.cause] += static_cast<double>(hit.amount);
        }
    }
    for (const auto& [key, casts] : actor.casts) {
        made.casting += seconds_in(casts);
        made.casts_by_skill[key] = static_cast<double>(std::count_if(
            casts.begin(), casts.end(), [end](const stretch& cast) { return cast.from <= end; }));
    }
    for (const auto& [key, spells] : actor.statuses) {
        made.time_by_status[key] = seconds_in(spells);
    }
    return made;
}

struct trial_options {
    std::size_t runs = 1'000;
    unsigned threads = 1;
    int tick_hz = 20;
};

/// Run `i` has the scenario's seed + `i`, so the result does not depend on the threads.
/// `progress(runs done)` is called on this thread, about ten times a second.
inline std::vector<run_scores> play_trials(const windup::scenario& played,
                                           const trial_options& asked,
                                           const std::function<void(std::size_t)>& progress) {
    std::vector<run_scores> results(asked.runs);
    std::atomic<std::size_t> taken = 0;
    std::atomic<std::size_t> done = 0;
    const auto work = [&] {
        windup::scenario seeded = played;
        for (std::size_t i = taken++; i < asked.runs; i = taken++, ++done) {
            seeded.seed = played.seed + i;
            const fight_record run{seeded, asked.tick_hz, false};
            results[i].met_expectations = run.failures.empty();
            for (const fighter& actor : run.fighters) {
                results[i].actors.emplace_back(actor.name, score_of(run, actor));
            }
        }
    };
    std::vector<std::future<void>> workers(std::min<std::size_t>(asked.threads, asked.runs));
    for (std::future<void>& worker : workers) {
        worker = std::async(std::launch::async, work);
    }
    for (std::future<void>& worker : workers) {
        while (worker.wait_for(std::chrono::milliseconds{100}) != std::future_status::ready) {
            progress(done);
        }
        worker.get();
    }
    return results;
}

} // namespace cli
