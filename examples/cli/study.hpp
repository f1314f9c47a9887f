#pragma once

// Loads the versions of a scenario that are to be compared, and sums up many runs of each.

#include "loading.hpp"
#include "summary.hpp"
#include "sweep.hpp"
#include "trials.hpp"

#include <windup/detail/io/scenario_log.hpp>

namespace windup::detail::program {

struct play_options {
    std::string file{};
    std::optional<std::uint64_t> seed{};
    std::int32_t tick_hz = 20;
    bool why = false;

    [[nodiscard]] result<scenario> load(const loader& files,
                                        const std::optional<content>& instead = {}) const {
        result<scenario> loaded = files.scenario_at(file, instead);
        if (!loaded) {
            return loaded;
        }
        scenario played = *std::move(loaded);
        played.seed = seed.value_or(played.seed);
        played.why = why;
        return played;
    }
};

struct sim_options {
    static constexpr std::size_t most_runs = 100'000;

    std::size_t runs = 1'000;
    unsigned threads = 1;
    /// Other content, or another scenario.
    std::string compared{};
    std::string swept{};
};

/// Its arguments must outlast it.
class study {
public:
    /// One scenario, two that are compared, or one for each value of the sweep.
    std::vector<scenario> versions;
    std::optional<sweep> swept;
    /// With any, it cannot be run.
    std::vector<problem> problems;

    study(const play_options& play, const sim_options& asked, const loader& files)
        : play_{play}, asked_{asked}, files_{files} {
        problems = asked_.swept.empty() ? load_versions() : load_sweep();
    }

    /// Returns what `windup sim --json` prints. `progress` is told the runs that are done, and how
    /// many there are.
    [[nodiscard]] nlohmann::json
    run(const game& rules, const std::function<void(std::size_t, std::size_t)>& progress) const {
        const auto play = [&](std::size_t version) {
            return play_trials(rules, versions[version],
                               {asked_.runs, asked_.threads, play_.tick_hz}, [&](std::size_t done) {
                                   progress(version * asked_.runs + done,
                                            versions.size() * asked_.runs);
                               });
        };
        if (swept) {
            nlohmann::json summary{{"runs", asked_.runs}, {"first_seed", versions[0].seed}};
            summary["sweep"]["constant"] = swept->constant;
            for (std::size_t i = 0; i < versions.size(); ++i) {
                summary["sweep"]["points"].emplace_back(summarise(versions[i], play(i)))["value"] =
                    json_fixed(swept->values[i]);
            }
            return summary;
        }
        const std::vector<run_scores> before = play(0);
        nlohmann::json summary = summarise(versions[0], before);
        if (versions.size() == 2) {
            const std::vector<run_scores> after = play(1);
            summary["compared"] = summarise(versions[1], after);
            add_changes(summary, score_lists{before}, score_lists{after});
        }
        return summary;
    }

private:
    [[nodiscard]] result<scenario> compared_version() const {
        if (files_.is_scenario_at(asked_.compared)) {
            return play_options{asked_.compared, versions[0].seed}.load(files_);
        }
        const result<content> other = files_.joined_content({asked_.compared});
        return other ? play_.load(files_, *other) : other.problems();
    }

    std::vector<problem> load_versions() {
        const result<scenario> played = play_.load(files_);
        if (!played) {
            return played.problems();
        }
        versions.push_back(*played);
        if (!asked_.compared.empty()) {
            const result<scenario> other = compared_version();
            if (!other) {
                std::vector<problem> faults = other.problems();
                faults.push_back({.file = asked_.compared,
                                  .cause = "cannot be compared, for the reasons above"});
                return faults;
            }
            versions.push_back(*other);
        }
        std::vector<problem> faults = files_.unused_overrides({versions.front().content});
        if (faults.empty()) {
            faults = files_.unused_overrides({versions.back().content});
            for (problem& fault : faults) {
                fault.file = asked_.compared;
            }
        }
        return faults;
    }

    /// Every value is checked before any is run.
    std::vector<problem> load_sweep() {
        const result<sweep> read = sweep::read(asked_.swept);
        if (!read) {
            return read.problems();
        }
        swept = *read;
        if (any_is(files_.overrides,
                   [&](const constant_def& each) { return each.key == read->constant; })) {
            return {
                {.file = "--sweep " + read->constant, .cause = "is also given to --set; keep one"}};
        }
        for (const fixed value : read->values) {
            loader files = files_;
            files.overrides.push_back({read->constant, value});
            const result<scenario> played = play_.load(files);
            std::vector<problem> faults =
                played ? files.unused_overrides({played->content}) : played.problems();
            if (!played && play_.load(files_)) {
                faults.push_back({.file = "--sweep " + read->constant,
                                  .cause = "cannot be " + number_text(value)});
            }
            if (!faults.empty()) {
                return faults;
            }
            versions.push_back(*played);
        }
        return {};
    }

    const play_options& play_;
    const sim_options& asked_;
    const loader& files_;
};

} // namespace windup::detail::program
