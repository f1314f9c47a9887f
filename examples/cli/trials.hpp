#pragma once

// Plays a scenario under many seeds, on several threads.

#include "scores.hpp"

#include <windup/detail/program/game.hpp>

#include <atomic>
#include <future>

namespace windup::detail::program {

struct trial_options {
    std::size_t runs = 1;
    /// The caller's is one of them.
    unsigned threads = 1;
    std::int32_t tick_hz = 20;
};

/// Run `i` has the scenario's seed + `i`, so the result does not depend on the threads. The
/// caller's thread tells `progress` how many are done.
inline std::vector<run_scores> play_trials(const game& rules, const scenario& played,
                                           const trial_options& asked,
                                           const std::function<void(std::size_t)>& progress) {
    std::vector<run_scores> results(asked.runs);
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    const auto work = [&](bool tells) {
        scenario seeded = played;
        for (std::size_t i = next++; i < asked.runs; i = next++) {
            seeded.seed = played.seed + i;
            judged_fight run{played.length()};
            const bool met_expectations = rules.play(seeded, asked.tick_hz, {}, &run).empty();
            results[i] = scores_of(run);
            results[i].met_expectations = met_expectations;
            if (const std::size_t count = ++done; tells) {
                progress(count);
            }
        }
    };
    std::vector<std::future<void>> helpers(least<std::size_t>(asked.threads, asked.runs) - 1);
    for (std::future<void>& helper : helpers) {
        helper = std::async(std::launch::async, work, false);
    }
    work(true);
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
    return results;
}

} // namespace windup::detail::program
