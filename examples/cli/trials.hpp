#pragma once

// Plays a scenario under many seeds, on several threads.

#include "scores.hpp"

#include <windup/detail/program/game.hpp>

#include <fmt/format.h>

#include <atomic>
#include <cstdio>
#include <future>

#if defined(_WIN32)
#include <io.h>
#else
#include <unistd.h>
#endif

namespace windup::detail::program {

/// It draws only on a terminal, and rubs itself out.
class progress_bar {
public:
    std::atomic<std::size_t> done = 0;

    explicit progress_bar(std::size_t total) : total_{total} {}
    progress_bar(const progress_bar&) = delete;
    progress_bar& operator=(const progress_bar&) = delete;
    ~progress_bar() {
        if (is_drawn_) {
            fmt::print(stderr, "\r{:{}}\r", "", width + 40);
        }
    }

    void show() {
        if (const std::size_t count = done; isatty(fileno(stderr)) != 0) {
            fmt::print(stderr, "\r[{:<{}}] {} of {} runs", std::string(count * width / total_, '#'),
                       width, count, total_);
            is_drawn_ = true;
        }
    }

private:
    static constexpr std::size_t width = 40;
    std::size_t total_;
    bool is_drawn_ = false;
};

struct trial_options {
    std::size_t runs = 1'000;
    unsigned threads = 1;
    std::int32_t tick_hz = 20;
};

/// Run `i` has the scenario's seed + `i`, so the result does not depend on the threads.
inline std::vector<run_scores> play_trials(const game& rules, const scenario& played,
                                           const trial_options& asked, progress_bar& bar) {
    std::vector<run_scores> results(asked.runs);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        scenario seeded = played;
        for (std::size_t i = next++; i < asked.runs; i = next++, ++bar.done) {
            seeded.seed = played.seed + i;
            judged_fight run{played.length(), false};
            const bool met_expectations = rules.play(seeded, asked.tick_hz, {}, &run).empty();
            results[i] = scores_of(run);
            results[i].met_expectations = met_expectations;
        }
    };
    std::vector<std::future<void>> workers(least<std::size_t>(asked.threads, asked.runs));
    for (std::future<void>& worker : workers) {
        worker = std::async(std::launch::async, work);
    }
    for (std::future<void>& worker : workers) {
        while (worker.wait_for(std::chrono::milliseconds{100}) != std::future_status::ready) {
            bar.show();
        }
        worker.get();
    }
    return results;
}

} // namespace windup::detail::program
