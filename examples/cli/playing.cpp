// `windup run` and `windup replay`

#include "commands.hpp"
#include "loading.hpp"
#include "log_text.hpp"
#include "output.hpp"
#include "report.hpp"
#include "report_page.hpp"

namespace windup::detail::program {

std::vector<problem> result_options::objections(const std::string& scenario_file) const {
    const std::filesystem::path kind = std::filesystem::path{report.path}.extension();
    if (!report.path.empty() && kind != ".html" && kind != ".htm") {
        return {{.file = report.path, .cause = "a report's name must end in .html"}};
    }
    const result<std::string> old = report.old_bytes({scenario_file});
    return !old || old->empty() || is_report(*old)
               ? old.problems()
               : report.refusal("it exists, and is not a report; choose another name");
}

exit_code run_file(const game& rules, const play_options& play, const result_options& asked,
                   const loader& files) {
    const result<scenario> played = play.load(files);
    if (complain(played ? files.unused_overrides({played->content}) : played.problems()) !=
        success) {
        return bad_input;
    }
    if (!asked.json && !played->about().empty()) {
        fmt::print("{}\n\n", printable(played->about()));
    }
    const auto print = [&](const nlohmann::json& entry) {
        fmt::print("{}\n", asked.json ? printable(entry.dump()) : log_text(played->content, entry));
    };
    std::vector<problem> failures;
    if (asked.report.path.empty()) {
        failures = rules.play(*played, play.tick_hz, print, nullptr);
    } else {
        const drawn_run run{rules, *played, play.tick_hz, print};
        if (asked.report.write(report_html(report_of(run, play, files, asked.with_replay))) !=
            success) {
            return bad_input;
        }
        failures = run.failures;
    }
    complain(failures);
    return failures.empty() ? success : expectation_failed;
}

exit_code replay_file(const game& rules, const recording_options& asked, const loader& files) {
    replay_options options{.keep_going = asked.keep_going};
    if (asked.longest_s) {
        options.longest = duration::from_us(std::int64_t{*asked.longest_s} * 1'000'000);
    }
    if (!asked.content_path.empty()) {
        const result<content> retuned = files.joined_content({asked.content_path});
        if (!retuned) {
            return complain(retuned.problems());
        }
        options.content = *retuned;
    }
    std::ifstream stream{asked.file, std::ios::binary};
    if (!stream || !std::filesystem::is_regular_file(asked.file)) {
        return complain({{.file = asked.file, .cause = "cannot be opened as a file"}});
    }
    const bytes recording{std::istreambuf_iterator<char>{stream}, {}};
    const auto replayed = rules.replay(recording, options, [&](std::span<const event> happened) {
        for (const event& each : happened.first(asked.prints_events ? happened.size() : 0)) {
            fmt::print("{}\n", each);
        }
    });
    if (!replayed) {
        std::vector<problem> problems = replayed.problems();
        for (problem& fault : problems) {
            fault.file = asked.file;
        }
        return complain(problems);
    }
    const std::string name = printable(asked.file);
    if (replayed->difference) {
        fmt::print("{}: differs at {}\n", name, to_string(*replayed->difference));
        if (asked.keep_going) {
            fmt::print("{}: played all {} steps\n", name, replayed->steps);
        }
        return expectation_failed;
    }
    fmt::print("{}: all {} steps match\n", name, replayed->steps);
    return success;
}

} // namespace windup::detail::program
