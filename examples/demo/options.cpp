#include "options.hpp"

#include <CLI/CLI.hpp>

namespace demo {
namespace {

void add_shared(CLI::App& app, shared_options& options, const std::string& host,
                const std::string& log) {
    app.option_defaults()->always_capture_default();
    app.add_option("--host", options.host, host);
    app.add_option("--port", options.port, "A UDP port. For a server, 0 takes any that is free");
    app.add_option("--examples", options.examples, "The folder with the content")
        ->check(CLI::ExistingDirectory);
    app.add_option("--seconds", options.seconds, "Stop after this long. 0 runs until Ctrl-C")
        ->check(CLI::NonNegativeNumber);
    app.add_flag("--log", options.log, log);
}

void add_player(CLI::App& app, player_options& options, const std::string& log) {
    add_shared(app, options, "The server's address", log);
    const char* home = std::getenv("HOME");
    options.secrets = home == nullptr ? "" : std::string{home} + "/.windup-secrets";
    app.add_option("--secrets", options.secrets, "The folder for the secret of each of your names")
        ->required(home == nullptr);
}

std::optional<int> parsed(CLI::App& app, int argc, char** argv) {
    try {
        app.parse(argc, argv);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
}

} // namespace

std::optional<int> parse(int argc, char** argv, server_options& options) {
    CLI::App app{"Serves the demo's island.", "windup-server"};
    add_shared(app, options, "The address to listen on. Nothing is encrypted", "Print the fight");
    app.add_option("--saves", options.saves, "The folder for characters");
    app.add_option("--save-every", options.save_every_s, "Seconds between saves")
        ->check(CLI::Range(1, 3'600));
    app.add_option("--report-every", options.report_every_s,
                   "Seconds between reports of tick times")
        ->check(CLI::Range(1, 3'600));
    app.add_flag("--inspect", options.inspect, "Let every client inspect any actor, seen or not");
    app.add_option("--most-players", options.most_players)->check(CLI::Range(1, 4'095));
    return parsed(app, argc, argv);
}

std::optional<int> parse(int argc, char** argv, client_options& options) {
    CLI::App app{"Plays the demo in a window.", "windup-client"};
    add_player(app, options, "Print the hotbar's countdowns, the chat and the inspector");
    app.add_option("--name", options.name, "Your character's name");
    app.add_option("--camp", options.camp,
                   "Where a new character starts, and any comes back to life. 9 is by the boss")
        ->check(CLI::Range(std::size_t{0}, camps.size() - 1));
    app.add_option("--lag-ms", options.lag_ms, "More lag, there and back")
        ->check(CLI::Range(0, 600));
    app.add_option("--kit", options.kit)
        ->check(CLI::IsMember(std::vector<std::string>{kits.begin(), kits.end()}));
    return parsed(app, argc, argv);
}

std::optional<int> parse(int argc, char** argv, bots_options& options) {
    CLI::App app{"Plays the demo with no window. Exits 1 if a bot could not play to the end.",
                 "windup-bots"};
    add_player(app, options, "Print the chat");
    app.add_option("--count", options.count, "How many bots")->check(CLI::Range(0, 4'000));
    app.add_option("--vandals", options.vandals, "More clients, who send only nonsense")
        ->check(CLI::Range(0, 100));
    return parsed(app, argc, argv);
}

content content_for(const shared_options& options) {
    const result<content> loaded = load_game(options.examples);
    if (!loaded) {
        throw std::runtime_error{"the content is bad:\n" + loaded.error()};
    }
    return *loaded;
}

} // namespace demo
