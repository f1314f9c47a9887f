// The `windup` program: validates content, runs scenarios and replays recordings.

#include "../marsh/marsh.hpp"
#include "combat_log.hpp"

#include <windup/io/format.hpp>
#include <windup/io/scenario_run.hpp>
#include <windup/save/replay.hpp>

#include <CLI/CLI.hpp>

#include <cstdio>
#include <fstream>

namespace {

enum exit_code : int { success = 0, expectation_failed = 1, bad_input = 2 };

void report(const std::vector<windup::problem>& problems) {
    std::fflush(stdout);
    for (const windup::problem& fault : problems) {
        fmt::print(stderr, "{}\n", fault);
    }
}

exit_code check_files(const std::vector<std::string>& files) {
    exit_code code = success;
    for (const std::string& file : files) {
        if (const auto content = windup::load_content(file)) {
            fmt::print("{}: ok, {} skills, {} statuses, hash {:016x}, client hash {:016x}\n", file,
                       content->skills().size(), content->def().statuses.size(), content->hash(),
                       content->client_hash());
        } else {
            report(content.problems());
            code = bad_input;
        }
    }
    return code;
}

exit_code run_file(const std::string& file, int tick_hz, bool jsonl) {
    const auto scenario = windup::load_scenario(file);
    if (!scenario) {
        report(scenario.problems());
        return bad_input;
    }
    if (!jsonl && !scenario->about().empty()) {
        fmt::print("{}\n\n", scenario->about());
    }
    const auto failures = windup::run_scenario(
        *scenario, tick_hz,
        [&](const nlohmann::json& entry) {
            fmt::print("{}\n", jsonl ? entry.dump() : cli::log_line(entry, scenario->content));
        },
        windup::default_rules{}, marsh::hooks<windup::world>());
    report(failures);
    return failures.empty() ? success : expectation_failed;
}

exit_code replay_file(const std::string& file, const std::string& content_file, bool logs) {
    windup::replay_options options;
    if (!content_file.empty()) {
        const auto content = windup::load_content(content_file);
        if (!content) {
            report(content.problems());
            return bad_input;
        }
        options.content = *content;
    }
    std::ifstream stream{file, std::ios::binary};
    if (!stream || !std::filesystem::is_regular_file(file)) {
        report({{.file = file, .cause = "cannot be opened as a file"}});
        return bad_input;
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
        report(problems);
        return bad_input;
    }
    if (replayed->difference) {
        fmt::print("{}: differs at {}\n", file, to_string(*replayed->difference));
        return expectation_failed;
    }
    fmt::print("{}: all {} steps match\n", file, replayed->steps);
    return success;
}

int run_program(int argc, char** argv) {
    CLI::App app{"Validates windup content, runs scenarios and replays recordings.", "windup"};
    app.require_subcommand(1);

    std::vector<std::string> files;
    CLI::App* check = app.add_subcommand("check", "Validate content files. Exits 2 if one is bad.");
    check->add_option("FILE", files, "A content file")->required();

    std::string file;
    int tick_hz = 20;
    bool jsonl = false;
    CLI::App* run = app.add_subcommand(
        "run", "Run a scenario. Exits 1 if an expectation fails, or 2 if a file is bad.");
    run->add_option("FILE", file, "A scenario")->required();
    run->add_option("--tick-hz", tick_hz, "Steps a second")
        ->check(CLI::Range(1, 1'000'000))
        ->capture_default_str();
    run->add_flag("--jsonl", jsonl, "Print each event as a line of JSON");

    std::string content_file;
    bool logs = false;
    CLI::App* replay = app.add_subcommand(
        "replay", "Run a recording again. Exits 1 if a step differs, or 2 if a file is bad.");
    replay->add_option("FILE", file, "A recording")->required();
    replay->add_option("--content", content_file,
                       "Retuned content to use in place of the recording's");
    replay->add_flag("--events", logs, "Print each event");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? success : bad_input;
    }
    if (replay->parsed()) {
        return replay_file(file, content_file, logs);
    }
    return check->parsed() ? check_files(files) : run_file(file, tick_hz, jsonl);
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run_program(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "windup: %s\n", error.what());
        return bad_input;
    }
}
