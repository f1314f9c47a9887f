#pragma once

// The three programs' command lines.

#include "game.hpp"

namespace demo {

struct shared_options {
    std::string host = "127.0.0.1";
    std::uint16_t port = usual_port;
    std::string examples = WINDUP_SOURCE_DIR "/examples";
    /// 0 runs until it is stopped.
    int seconds = 0;
    bool log = false;

    [[nodiscard]] bool is_over(duration run_for) const {
        return is_stopping() || (seconds != 0 && run_for >= 1_s * seconds);
    }
};

struct server_options : shared_options {
    std::string saves = "windup-saves";
    int save_every_s = 5;
    int report_every_s = 10;
    int most_players = 256;
    bool inspect = false;
};

struct player_options : shared_options {
    std::string secrets;
};

struct client_options : player_options {
    std::string name = "Hero";
    std::string kit = "meadows";
    std::size_t camp = 0;
    int lag_ms = 0;
};

struct bots_options : player_options {
    int count = 4;
    int vandals = 0;
};

// Each gives an exit code if the program should stop.
std::optional<int> parse(int argc, char** argv, server_options& options);
std::optional<int> parse(int argc, char** argv, client_options& options);
std::optional<int> parse(int argc, char** argv, bots_options& options);

/// Throws if it is bad.
content content_for(const shared_options& options);

} // namespace demo
