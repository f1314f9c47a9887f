// `windup sim`

#include "commands.hpp"
#include "report.hpp"
#include "summary.hpp"
#include "trials.hpp"

namespace windup::detail::program {

namespace {

class simulator {
public:
    simulator(const game& rules, const play_options& play, const sim_options& asked,
              const loader& files)
        : rules_{rules}, play_{play}, asked_{asked}, files_{files} {}

    exit_code run() {
        if (complain(asked_.swept.empty() ? load_versions() : load_sweep()) != success) {
            return bad_input;
        }
        const nlohmann::json summary = simulate();
        if (play_.json) {
            fmt::print("{}\n", printable(summary.dump()));
        } else {
            print(summary);
        }
        if (play_.report.path.empty()) {
            return success;
        }
        const drawn_run first{rules_, versions_[0], play_.tick_hz, play_.with_replay};
        std::optional<drawn_run> second;
        if (versions_.size() > 1) {
            second.emplace(rules_, versions_.back(), play_.tick_hz, false);
        }
        return play_.report.write(report_html(first, second ? &*second : nullptr, summary));
    }

private:
    [[nodiscard]] result<scenario> compared_version() const {
        if (files_.is_scenario_at(asked_.compared)) {
            return play_options{asked_.compared, versions_[0].seed}.load(files_);
        }
        const result<content> other = files_.joined_content({asked_.compared});
        return other ? play_.load(files_, *other) : other.problems();
    }

    std::vector<problem> load_versions() {
        const result<scenario> played = play_.load(files_);
        if (!played) {
            return played.problems();
        }
        versions_.push_back(*played);
        if (!asked_.compared.empty()) {
            const result<scenario> other = compared_version();
            if (!other) {
                std::vector<problem> faults = other.problems();
                faults.push_back({.file = asked_.compared,
                                  .cause = "cannot be compared, for the reasons above"});
                return faults;
            }
            versions_.push_back(*other);
        }
        std::vector<problem> faults = files_.unused_overrides({versions_.front().content});
        if (faults.empty()) {
            faults = files_.unused_overrides({versions_.back().content});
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
        sweep_ = *read;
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
            versions_.push_back(*played);
        }
        return {};
    }

    [[nodiscard]] nlohmann::json simulate() const {
        progress_bar bar{asked_.runs * versions_.size()};
        const auto play = [&](const scenario& played) {
            return play_trials(rules_, played, {asked_.runs, asked_.threads, play_.tick_hz}, bar);
        };
        if (sweep_) {
            nlohmann::json summary{{"runs", asked_.runs}, {"first_seed", versions_[0].seed}};
            summary["sweep"]["constant"] = sweep_->constant;
            for (std::size_t i = 0; i < versions_.size(); ++i) {
                summary["sweep"]["points"].emplace_back(summarise(
                    versions_[i], play(versions_[i])))["value"] = json_fixed(sweep_->values[i]);
            }
            return summary;
        }
        const std::vector<run_scores> before = play(versions_[0]);
        nlohmann::json summary = summarise(versions_[0], before);
        if (versions_.size() == 2) {
            const std::vector<run_scores> after = play(versions_[1]);
            summary["compared"] = summarise(versions_[1], after);
            add_changes(summary, score_lists{before}, score_lists{after});
        }
        return summary;
    }

    void print(const nlohmann::json& summary) const {
        const std::string& about = versions_[0].about();
        fmt::print("{}{}{}\n", printable(about), about.empty() ? "" : "\n", runs_text(summary));
        for (const text_table& rows :
             sweep_ ? sweep_tables(summary["sweep"]) : tables_of(summary)) {
            print_table(rows);
        }
        if (sweep_) {
            const std::vector<curve> curves = curves_of(summary["sweep"]);
            const curve* shown =
                first_where(curves, [](const curve& each) { return each.varies(); });
            if (shown != nullptr) {
                print_table(text_plot(*shown));
            } else {
                fmt::print("\nNo figure changes with {}.\n", printable(sweep_->constant));
            }
        }
    }

    const game& rules_;
    const play_options& play_;
    const sim_options& asked_;
    const loader& files_;
    std::vector<scenario> versions_;
    std::optional<sweep> sweep_;
};

} // namespace

exit_code simulate(const game& rules, const play_options& play, const sim_options& asked,
                   const loader& files) {
    return simulator{rules, play, asked, files}.run();
}

} // namespace windup::detail::program
