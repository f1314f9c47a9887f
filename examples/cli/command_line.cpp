// The program's commands and their options.

#include "commands.hpp"

#include <windup/core/version.hpp>
#include <windup/io/schema.hpp>

#include <CLI/CLI.hpp>

#include <charconv>
#include <thread>

namespace windup::detail::program {

namespace {

/// Passes only decimal digits, and takes off the zeros that CLI11 would read as octal.
CLI::Validator whole_number(std::uint64_t low, std::uint64_t high) {
    const std::string range = fmt::format("from {} to {}", low, high);
    return {[=](std::string& text) {
                std::uint64_t number = 0;
                if (!is_digits(text) ||
                    std::from_chars(text.data(), text.data() + text.size(), number).ec !=
                        std::errc{} ||
                    number < low || number > high) {
                    return printable(in_quotes(valid_text(text))) +
                           " must be a whole number in decimal digits, " + range;
                }
                text = std::to_string(number);
                return std::string{};
            },
            range};
}

/// An empty argument, as from a variable that was never set, would pass for no option at all.
std::string not_empty(const std::string& text) {
    return text.empty() ? "must not be empty" : "";
}

class command_line {
public:
    explicit command_line(game rules) : rules_{std::move(rules)} {
        app_.require_subcommand(1);
        app_.set_version_flag("--version", std::string{version});
        add_check();
        add_run();
        add_sim();
        add_sheets();
        add_reviews();
        add_schema();
        add_replay();
    }

    int run(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? success : bad_input;
        }
        const result<std::vector<constant_def>> overrides = read_settings(settings_);
        if (complain(overrides ? results_.objections(play_.file) : overrides.problems()) !=
            success) {
            return bad_input;
        }
        return actions_.at(app_.get_subcommands().front())({rules_.effects, *overrides});
    }

private:
    using action = std::function<exit_code(const loader&)>;

    CLI::App* add(const char* name, const char* about, action act) {
        CLI::App* command = app_.add_subcommand(name, about);
        actions_[command] = std::move(act);
        return command;
    }

    void add_settings(CLI::App* command) {
        command
            ->add_option("--set", settings_,
                         "Change a constant, to a number or to a list such as [10,25]")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false);
    }

    void add_output(CLI::App* command, const char* about) {
        command->add_option("-o,--output", output_.path, about)
            ->type_name("FILE")
            ->check(not_empty);
    }

    void add_decimal(CLI::App* command) {
        command
            ->add_option_function<std::string>(
                "--decimal",
                [this](const std::string& mark) {
                    decimal_mark_ = mark == "point" || mark == "." ? '.' : ',';
                },
                "The sheet's decimal mark, where its cells do not show it")
            ->check(CLI::IsMember({"point", "comma", ".", ","}).description(""))
            ->type_name("point|comma");
    }

    void add_playing(CLI::App* command) {
        command->add_option("FILE", play_.file, "A scenario")->required();
        command->add_option("--tick-hz", play_.tick_hz, "Steps a second")
            ->transform(whole_number(1, 1'000'000))
            ->capture_default_str();
        command
            ->add_option_function<std::uint64_t>(
                "--seed", [this](std::uint64_t seed) { play_.seed = seed; },
                "In place of the scenario's")
            ->transform(whole_number(0, UINT64_MAX));
        add_settings(command);
        CLI::Option* report = command
                                  ->add_option("--report", results_.report.path,
                                               "Write a page with a replay, a timeline and plots")
                                  ->type_name("FILE.html")
                                  ->check(not_empty);
        command
            ->add_flag("--replay,!--no-replay", results_.with_replay,
                       "Whether that page shows the fight from above, as it does unless told")
            ->needs(report);
    }

    void add_check() {
        CLI::App* command =
            add("check", "Validate content, and print its two hashes. Exits 2 if a file is bad.",
                [this](const loader& files) {
                    return together_ ? check_together(paths_, files) : check_each(paths_, files);
                });
        command->add_option("PATH", paths_, "A content file, a folder of them, or a scenario")
            ->required();
        command->add_flag("--together", together_, "Join the paths into one content");
        add_settings(command);
    }

    void add_run() {
        CLI::App* command =
            add("run", "Run a scenario. Exits 1 if an expectation fails, or 2 if a file is bad.",
                [this](const loader& files) { return run_file(rules_, play_, results_, files); });
        add_playing(command);
        command->add_flag("--jsonl", results_.json, "Print each event as a line of JSON");
        command->add_flag(
            "--why", play_.why,
            "Add each effect, trigger and NPC choice that did not happen, with its cause");
    }

    void add_sim() {
        CLI::App* command = add(
            "sim",
            "Run a scenario under many seeds, and report damage, healing, wins and time to kill.",
            [this](const loader& files) { return simulate(rules_, play_, sim_, results_, files); });
        add_playing(command);
        sim_.threads = most(std::thread::hardware_concurrency(), 1U);
        command->add_option("--runs", sim_.runs, "How many seeds")
            ->transform(whole_number(1, sim_options::most_runs))
            ->capture_default_str();
        command->add_option("--threads", sim_.threads, "One for each core, unless given")
            ->transform(whole_number(1, 1'024));
        CLI::Option* compare =
            command
                ->add_option("--compare", sim_.compared,
                             "Run the same seeds with this content, or this scenario")
                ->type_name("PATH")
                ->check(not_empty);
        command
            ->add_option("--sweep", sim_.swept, "Run each value of a constant, and plot the curve")
            ->type_name("NAME=FROM:TO:STEP")
            ->check(not_empty)
            ->excludes(compare);
        command->add_flag("--json", results_.json, "Print one JSON object");
    }

    void add_sheets() {
        CLI::App* command =
            add("import", "Print a spreadsheet's numbers as a content file of constants.",
                [this](const loader& files) {
                    return import_sheet(first_, decimal_mark_, output_, files);
                });
        command
            ->add_option("SHEET", first_,
                         "CSV or TSV, with the columns name, and value or 1, 2, ...")
            ->required();
        add_decimal(command);
        add_output(command, "Put the numbers in this content file, and keep all else in it");
        command = add("export", "Print the content's constants as a spreadsheet.",
                      [this](const loader& files) {
                          return export_sheet(paths_, decimal_mark_, output_, files);
                      });
        command->add_option("PATH", paths_, "Content files or folders, or a scenario")->required();
        add_decimal(command);
        add_output(command, "Put the numbers in this sheet, and keep all else in it");
    }

    void add_reviews() {
        CLI::App* command =
            add("diff", "Say what has changed, and whether clients need the update.",
                [this](const loader& files) {
                    return diff_contents(first_, second_, writes_delta_, output_, files);
                });
        command->add_option("OLD", first_, "A content file, a folder of them, or a scenario")
            ->required();
        command->add_option("NEW", second_)->required();
        command->add_flag("--json", writes_delta_, "Write a delta, for patch");
        add_output(command, "Write this file, which is new or an earlier diff");
        command = add(
            "patch", "Print the content with a delta applied. Exits 2 if it no longer fits.",
            [this](const loader& files) { return patch_content(first_, second_, output_, files); });
        command->add_option("PATH", first_, "A content file, a folder of them, or a scenario")
            ->required();
        command->add_option("DELTA", second_, "From diff --json")->required();
        add_output(command, "Write this file, which must be new");
    }

    void add_schema() {
        add("schema", "Print a JSON Schema, for an editor.",
            [this](const loader& /*files*/) {
                return output_.write((first_ == "content" ? schema_of_content(rules_.effects)
                                                          : schema_of_scenarios(rules_.effects))
                                         .dump(1) +
                                     "\n");
            })
            ->add_option("KIND", first_)
            ->required()
            ->check(CLI::IsMember({"content", "scenario"}));
    }

    void add_replay() {
        CLI::App* command = add(
            "replay", "Run a recording again. Exits 1 if a step differs, or 2 if a file is bad.",
            [this](const loader& files) { return replay_file(rules_, recording_, files); });
        command->add_option("FILE", recording_.file, "A recording")->required();
        command
            ->add_option("--content", recording_.content_path,
                         "Retuned content to use in place of the recording's")
            ->check(not_empty);
        command->add_flag("--events", recording_.prints_events, "Print each event");
        command->add_flag("--keep-going", recording_.keep_going,
                          "Play on to the end after a step that differs");
        command
            ->add_option_function<std::uint32_t>(
                "--longest", [this](std::uint32_t seconds) { recording_.longest_s = seconds; },
                "Allow this many seconds of game time, however few the steps")
            ->transform(whole_number(1, UINT32_MAX));
    }

    game rules_;
    CLI::App app_{"Checks, balances and compares windup content, and replays recordings."};
    std::map<const CLI::App*, action> actions_;

    std::vector<std::string> paths_;
    /// The arguments of a command that takes one or two.
    std::string first_;
    std::string second_;
    std::vector<std::string> settings_;
    output_file output_;
    play_options play_;
    sim_options sim_;
    result_options results_;
    recording_options recording_;
    /// 0 unless it is given.
    char decimal_mark_ = 0;
    bool together_ = false;
    bool writes_delta_ = false;
};

} // namespace

int run_front_end(int argc, char** argv, game rules) {
    try {
        const int code = command_line{std::move(rules)}.run(argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            return complain({{.file = "standard output", .cause = "cannot be written"}});
        }
        return code;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "windup: %s\n", printable(error.what()).c_str());
        return bad_input;
    }
}

} // namespace windup::detail::program
