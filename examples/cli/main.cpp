// The `windup` program: validates content and runs scenarios.

#include "../marsh/marsh.hpp"
#include "combat_log.hpp"

#include <windup/io/format.hpp>
#include <windup/io/scenario_run.hpp>

#include <CLI/CLI.hpp>

#include <cstdio>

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

int run_program(int argc, char** argv) {
    CLI::App app{"Validates windup content and runs scenarios.", "windup"};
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

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? success : bad_input;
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
