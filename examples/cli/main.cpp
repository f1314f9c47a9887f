// The `windup` program: checks content, plays scenarios and replays recordings.

#include "commands.hpp"

#include <windup/core/version.hpp>
#include <windup/io/schema.hpp>

#include <CLI/CLI.hpp>

#include <thread>

namespace {

CLI::App* add_playing(CLI::App& app, const char* name, const char* about,
                      cli::play_options& asked) {
    CLI::App* command = app.add_subcommand(name, about);
    command->add_option("FILE", asked.file, "A scenario")->required();
    command->add_option("--tick-hz", asked.trials.tick_hz, "Steps a second")
        ->check(CLI::Range(1, 1'000'000))
        ->capture_default_str();
    command
        ->add_option_function<std::uint64_t>(
            "--seed", [&asked](std::uint64_t seed) { asked.seed = seed; },
            "In place of the scenario's")
        ->check(CLI::NonNegativeNumber);
    command->add_option("--report", asked.report.path, "Write a page with a timeline and plots")
        ->type_name("FILE.html");
    return command;
}

int run_program(int argc, char** argv) {
    CLI::App app{"Checks windup content, plays scenarios and replays recordings.", "windup"};
    app.require_subcommand(1);
    app.set_version_flag("--version", std::string{windup::version});

    std::vector<std::string> paths;
    bool together = false;
    CLI::App* check = app.add_subcommand(
        "check", "Validate content, and print its two hashes. Exits 2 if a file is bad.");
    check->add_option("PATH", paths, "A content file, a folder of them, or a scenario")->required();
    check->add_flag("--together", together, "Join the paths into one content");

    cli::play_options asked;
    CLI::App* run = add_playing(
        app, "run", "Run a scenario. Exits 1 if an expectation fails, or 2 if a file is bad.",
        asked);
    run->add_flag("--jsonl", asked.json, "Print each event as a line of JSON");

    asked.trials.threads = std::max(std::thread::hardware_concurrency(), 1U);
    CLI::App* sim = add_playing(
        app, "sim", "Run a scenario under many seeds, and report damage, uptime and time to kill.",
        asked);
    sim->add_option("--runs", asked.trials.runs, "How many seeds")
        ->check(CLI::Range(1, 100'000))
        ->capture_default_str();
    sim->add_option("--threads", asked.trials.threads, "One for each core, unless given")
        ->check(CLI::Range(1, 1'024));
    sim->add_option("--compare", asked.compared, "Also run with this content: a file or a folder")
        ->type_name("PATH");
    sim->add_flag("--json", asked.json, "Print one JSON object");

    std::string kind;
    CLI::App* schema = app.add_subcommand("schema", "Print a JSON Schema, for an editor.");
    schema->add_option("KIND", kind)->required()->check(CLI::IsMember({"content", "scenario"}));

    std::string content_path;
    bool logs = false;
    bool keep_going = false;
    CLI::App* replay = app.add_subcommand(
        "replay", "Run a recording again. Exits 1 if a step differs, or 2 if a file is bad.");
    replay->add_option("FILE", asked.file, "A recording")->required();
    replay->add_option("--content", content_path,
                       "Retuned content to use in place of the recording's");
    replay->add_flag("--events", logs, "Print each event");
    replay->add_flag("--keep-going", keep_going, "Play on to the end after a step that differs");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? cli::success : cli::bad_input;
    }
    if (schema->parsed()) {
        fmt::print(
            "{}\n",
            (kind == "content" ? windup::content_schema() : windup::scenario_schema()).dump(1));
        return cli::success;
    }
    if (check->parsed()) {
        return together ? cli::check_together(paths) : cli::check_each(paths);
    }
    if (replay->parsed()) {
        return cli::replay_file(asked.file, content_path, logs, keep_going);
    }
    return sim->parsed() ? cli::sim_file(asked) : cli::run_file(asked);
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run_program(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "windup: %s\n", windup::printable(error.what()).c_str());
        return cli::bad_input;
    }
}
