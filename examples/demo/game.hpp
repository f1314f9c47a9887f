#pragma once

// What the demo's server, client and bots agree on.

#include <windup/net/protocol.hpp>
#include <windup/space/terrain.hpp>
#include <windup/windup.hpp>

#include <chrono>
#include <filesystem>
#include <map>

namespace demo {

using namespace windup;

inline constexpr std::uint16_t usual_port = 47'474;
inline constexpr std::array<std::string_view, 5> kits{"meadows", "pyromancer", "cinder_dancer",
                                                      "greatsword", "summoner"};
inline constexpr item_id blade{1};
inline constexpr item_id staff{2};

/// The demo's own commands. A login's body is `KIT CAMP SECRET NAME`, with a digit for each of the
/// first two. That of `inspect` is the value of an actor's id, or 0 to stop.
enum message_kind : std::uint32_t { login, chat, inspect };

/// Why a connection ended, as ENet carries it. A time-out gives 0.
enum class parting : std::uint32_t {
    silence,
    shut_down,
    dropped,
    displaced,
    wrong_secret,
    unclaimed,
    unsaved
};

/// An actor's label is one of these, and then its name. A player's is its kit's digit.
enum figure_kind : char {
    skeleton_figure = 's',
    mage_figure = 'm',
    guard_figure = 'g',
    dummy_figure = 'd'
};

/// From `demo/content` in that folder. It has a class for each kit.
result<content> load_game(const std::filesystem::path& examples);

/// Tells when any of the content's files has been saved, added or removed.
class content_watch {
public:
    explicit content_watch(const std::filesystem::path& examples);
    bool has_changed();

private:
    using save_times = std::map<std::filesystem::path, std::filesystem::file_time_type>;

    std::filesystem::path folder_;
    save_times times_;
};

terrain_def island();

/// The first is the village, and the last is the boss's barrow.
inline constexpr std::array<position, 10> camps{{{},
                                                 {-15_m, {}, 17_m},
                                                 {38_m, {}, 26_m},
                                                 {-40_m, {}, 30_m},
                                                 {-20_m, {}, 48_m},
                                                 {50_m, {}, 0_m},
                                                 {-52_m, {}, -4_m},
                                                 {34_m, {}, -36_m},
                                                 {-32_m, {}, -38_m},
                                                 {0_m, {}, -50_m}}};

/// Valid UTF-8 of at most this many bytes, with no control characters and no spaces at its ends.
std::string plain_text(std::string_view text, std::size_t most_bytes);

inline duration steady_now() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

/// Set by Ctrl-C, by closing the terminal, or by a request to terminate.
bool is_stopping();
void catch_stop_signals();

/// Runs a program's `run`, and turns an exception into a message and the exit code 2.
int guarded(std::string_view program, int (*run)(int, char**), int argc, char** argv);

} // namespace demo
