#pragma once

// What each of the program's commands does.

#include "advice.hpp"
#include "combat_log.hpp"
#include "growth.hpp"
#include "report.hpp"
#include "summary.hpp"

#include <windup/content/warnings.hpp>
#include <windup/io/format.hpp>
#include <windup/save/replay.hpp>

#include <cstdio>
#include <fstream>

#if defined(_WIN32)
#include <io.h>
#else
#include <unistd.h>
#endif

namespace cli {

enum exit_code : int { success = 0, expectation_failed = 1, bad_input = 2 };

inline exit_code complain(const std::vector<windup::problem>& problems) {
    std::fflush(stdout);
    for (const windup::problem& fault : problems) {
        fmt::print(stderr, "{}\n", fault);
    }
    return bad_input;
}

/// Empty for no report.
struct report_file {
    std::string path{};

    /// Call it before the work, so that none is wasted and no input is overwritten.
    [[nodiscard]] std::vector<windup::problem> objections() const {
        const std::filesystem::path file{path};
        if (path.empty()) {
            return {};
        }
        if (file.extension() != ".html" && file.extension() != ".htm") {
            return {{.file = path, .cause = "a report's name must end in .html"}};
        }
        if (file.has_parent_path() && !std::filesystem::is_directory(file.parent_path())) {
            return {{.file = path, .cause = "cannot be written: its folder does not exist"}};
        }
        return {};
    }

    [[nodiscard]] exit_code write(const std::string& html) const {
        std::ofstream file{path, std::ios::binary};
        file << html << std::flush;
        return file ? success : complain({{.file = path, .cause = "cannot be written"}});
    }
};

template <class Def>
void warn_of_growth(const windup::content& content, const Def& def) {
    for (const std::string& warning : growth_check{content, def}.warnings) {
        fmt::print("  warning: {} \"{}\": {}; it may reach the limit on work\n", Def::noun,
                   windup::printable(def.key), warning);
    }
}

inline void print_verdict(const std::string& name, const windup::content& content) {
    fmt::print("{}: ok, {} skills, {} statuses, hash {:016x}, client hash {:016x}\n",
               windup::printable(name), content.skills().size(), content.def().statuses.size(),
               content.hash(), content.client_hash());
    for (const windup::skill_def& skill : content.def().skills) {
        for (const std::string& advice : advice_on(skill)) {
            fmt::print("  note: skill \"{}\": {}\n", windup::printable(skill.key), advice);
        }
        warn_of_growth(content, skill);
    }
    for (const windup::status_def& status : content.def().statuses) {
        warn_of_growth(content, status);
    }
    for (const windup::problem& each : windup::formula_warnings(content)) {
        fmt::print("  warning: {}: {}: {}\n", windup::printable(each.subject),
                   windup::printable(each.path), windup::printable(each.cause));
    }
}

/// Each is content or a scenario.
inline exit_code check_each(const std::vector<std::string>& paths) {
    exit_code code = success;
    for (const std::string& path : paths) {
        const auto content = windup::load_content(path);
        if (content) {
            print_verdict(path, *content);
        } else if (!content.problems().front().cause.starts_with("is a scenario")) {
            code = complain(content.problems());
        } else if (const auto scenario = windup::load_scenario(path)) {
            print_verdict(path, scenario->content);
        } else {
            code = complain(scenario.problems());
        }
    }
    return code;
}

inline exit_code check_together(const std::vector<std::string>& paths) {
    const auto content = windup::load_content_files({paths.begin(), paths.end()});
    if (!content) {
        return complain(content.problems());
    }
    print_verdict("together", *content);
    return success;
}

struct play_options {
    std::string file{};
    std::optional<std::uint64_t> seed{};
    report_file report{};
    trial_options trials{};
    bool json = false;
    /// Other content for `sim` to compare with.
    std::string compared{};
};

inline windup::result<windup::scenario>
scenario_for(const play_options& asked, const std::optional<windup::content>& instead = {}) {
    if (std::vector<windup::problem> faults = asked.report.objections(); !faults.empty()) {
        return faults;
    }
    auto loaded = windup::load_scenario(asked.file, instead);
    if (!loaded) {
        return loaded;
    }
    windup::scenario played = *std::move(loaded);
    played.seed = asked.seed.value_or(played.seed);
    return played;
}

inline exit_code run_file(const play_options& asked) {
    const auto played = scenario_for(asked);
    if (!played) {
        return complain(played.problems());
    }
    if (!asked.json && !played->about().empty()) {
        fmt::print("{}\n\n", windup::printable(played->about()));
    }
    const auto print = [&](const nlohmann::json& entry) {
        fmt::print("{}\n",
                   windup::printable(asked.json ? entry.dump() : log_line(entry, played->content)));
    };
    const int tick_hz = asked.trials.tick_hz;
    std::vector<windup::problem> failures;
    if (asked.report.path.empty()) {
        failures = windup::run_scenario(*played, tick_hz, print, windup::default_rules{},
                                        marsh::hooks<windup::world>());
    } else {
        const fight_record run{*played, tick_hz, true, print};
        if (asked.report.write(report_html(*played, run, {})) != success) {
            return bad_input;
        }
        failures = run.failures;
    }
    complain(failures);
    return failures.empty() ? success : expectation_failed;
}

/// It draws only on a terminal, and rubs itself out.
class progress_bar {
public:
    explicit progress_bar(std::size_t total) : total_{total} {}
    progress_bar(const progress_bar&) = delete;
    progress_bar& operator=(const progress_bar&) = delete;
    ~progress_bar() {
        if (is_drawn_) {
            fmt::print(stderr, "\r{:{}}\r", "", width + 30);
        }
    }

    void show(std::size_t done) {
        if (isatty(fileno(stderr)) != 0) {
            fmt::print(stderr, "\r[{:<{}}] {} of {} runs", std::string(done * width / total_, '#'),
                       width, done, total_);
            is_drawn_ = true;
        }
    }

private:
    static constexpr std::size_t width = 40;
    std::size_t total_;
    bool is_drawn_ = false;
};

/// With a second version, the summary has that too, and the changes.
inline nlohmann::json simulate(const std::vector<windup::scenario>& versions,
                               const trial_options& asked) {
    progress_bar bar{asked.runs * versions.size()};
    std::vector<std::vector<run_scores>> results;
    results.reserve(versions.size());
    for (const windup::scenario& played : versions) {
        const std::size_t earlier = results.size() * asked.runs;
        results.push_back(
            play_trials(played, asked, [&](std::size_t done) { bar.show(earlier + done); }));
    }
    nlohmann::json summary = summarise(versions[0], results[0]);
    if (versions.size() == 2) {
        summary["compared"] = summarise(versions[1], results[1]);
        summary["changes"] = changes_between(results[0], results[1]);
    }
    return summary;
}

inline exit_code sim_file(const play_options& asked) {
    const auto played = scenario_for(asked);
    if (!played) {
        return complain(played.problems());
    }
    std::vector<windup::scenario> versions{*played};
    if (!asked.compared.empty()) {
        const auto content = windup::load_content(asked.compared);
        const auto changed = content ? scenario_for(asked, *content) : content.problems();
        if (!changed) {
            complain(changed.problems());
            return complain(
                {{.file = asked.compared, .cause = "cannot be compared, for the reasons above"}});
        }
        versions.push_back(*changed);
    }
    const nlohmann::json summary = simulate(versions, asked.trials);
    if (asked.json) {
        fmt::print("{}\n", windup::printable(summary.dump()));
    } else {
        fmt::print("{}{}{}\n", windup::printable(played->about()),
                   played->about().empty() ? "" : "\n", runs_text(summary));
        for (const text_table& rows : tables_of(summary)) {
            print_table(rows);
        }
    }
    return asked.report.path.empty()
               ? success
               : asked.report.write(report_html(
                     *played, fight_record{*played, asked.trials.tick_hz, true}, summary));
}

inline exit_code replay_file(const std::string& file, const std::string& content_file, bool logs,
                             bool keep_going) {
    windup::replay_options options{.keep_going = keep_going};
    if (!content_file.empty()) {
        const auto content = windup::load_content(content_file);
        if (!content) {
            return complain(content.problems());
        }
        options.content = *content;
    }
    std::ifstream stream{file, std::ios::binary};
    if (!stream || !std::filesystem::is_regular_file(file)) {
        return complain({{.file = file, .cause = "cannot be opened as a file"}});
    }
    const windup::bytes recording{std::istreambuf_iterator<char>{stream}, {}};
    const auto replayed = windup::replay(
        recording, options, windup::default_rules{},
        [logs](const windup::world& /*fight*/, std::span<const windup::event> happened) {
            for (const windup::event& each : happened.first(logs ? happened.size() : 0)) {
                fmt::print("{}\n", each);
            }
        });
    if (!replayed) {
        std::vector<windup::problem> problems = replayed.problems();
        for (windup::problem& fault : problems) {
            fault.file = file;
        }
        return complain(problems);
    }
    const std::string name = windup::printable(file);
    if (replayed->difference) {
        fmt::print("{}: differs at {}\n", name, to_string(*replayed->difference));
        if (keep_going) {
            fmt::print("{}: played all {} steps\n", name, replayed->steps);
        }
        return expectation_failed;
    }
    fmt::print("{}: all {} steps match\n", name, replayed->steps);
    return success;
}

} // namespace cli
