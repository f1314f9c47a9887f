#include "game.hpp"

#include <windup/io/json.hpp>

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <csignal>
#include <numbers>

namespace demo {
namespace {

volatile std::sig_atomic_t stop_was_asked = 0;

std::filesystem::path content_folder(const std::filesystem::path& examples) {
    return examples / "demo" / "content";
}

position on_circle(double turns, double metres) {
    const double angle = 2 * std::numbers::pi * turns;
    // To the decimetre, so that no library's rounding can move a tree.
    return {100_mm * static_cast<std::int32_t>(std::lround(std::cos(angle) * metres * 10)),
            {},
            100_mm * static_cast<std::int32_t>(std::lround(std::sin(angle) * metres * 10))};
}

} // namespace

result<content> load_game(const std::filesystem::path& examples) {
    return load_content(content_folder(examples));
}

content_watch::content_watch(const std::filesystem::path& examples)
    : folder_{content_folder(examples)} {
    has_changed();
}

bool content_watch::has_changed() {
    save_times times;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator next{folder_, error}, end;
         !error && next != end; next.increment(error)) {
        std::error_code missing;
        times[next->path()] = next->last_write_time(missing);
    }
    return std::exchange(times_, times) != times;
}

terrain_def island() {
    terrain_def def{.blocked = {{.outside = true}}};
    constexpr int corners = 72;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        // A bay comes in towards the village from the north.
        const double bay = 50 * std::exp(-std::pow((angle - 1.27) / 0.3, 2));
        def.blocked[0].outline.push_back(on_circle(
            1.0 * i / corners, 68 + 4 * std::sin(3 * angle) + 2.5 * std::sin(7 * angle + 1) - bay));
    }
    const terrain land = *terrain::build(def);
    for (std::uint64_t i = 0; i < 260; ++i) {
        const keyed_dice dice{i};
        const position at =
            on_circle(dice.roll(0).to_double(), 62 * std::sqrt(dice.roll(1).to_double()));
        const auto is_near = [at](position other, double metres) {
            return std::hypot((at.x - other.x).metres(), (at.z - other.z).metres()) < metres;
        };
        const auto& shore = def.blocked[0].outline;
        if (!land.is_blocked(at) && !is_near({8_m, {}, 6_m}, 8) && !is_near({-7_m, {}, 9_m}, 7) &&
            std::none_of(camps.begin(), camps.end(),
                         [&](position camp) { return is_near(camp, 10); }) &&
            std::none_of(shore.begin(), shore.end(),
                         [&](position corner) { return is_near(corner, 7); }) &&
            std::none_of(def.obstacles.begin(), def.obstacles.end(),
                         [&](const obstacle& tree) { return is_near(tree.at, 3); })) {
            def.obstacles.push_back({at, 0.4_m});
        }
    }
    return def;
}

std::string plain_text(std::string_view text, std::size_t most_bytes) {
    const nlohmann::json quoted = std::string{text.substr(0, most_bytes)};
    auto valid =
        nlohmann::json::parse(quoted.dump(-1, ' ', false, nlohmann::json::error_handler_t::ignore))
            .get<std::string>();
    std::erase_if(valid, [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' || letter == '\x7f';
    });
    // The second block of control characters, which a terminal may obey.
    for (std::size_t at = valid.size(); at-- > 1;) {
        if (valid[at - 1] == '\xc2' && static_cast<unsigned char>(valid[at]) < 0xa0) {
            valid.erase(--at, 2);
        }
    }
    valid.erase(valid.find_last_not_of(' ') + 1);
    return valid.erase(0, valid.find_first_not_of(' '));
}

bool is_stopping() {
    return stop_was_asked != 0;
}

void catch_stop_signals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        std::signal(number, [](int /*number*/) { stop_was_asked = 1; });
    }
}

int guarded(std::string_view program, int (*run)(int, char**), int argc, char** argv) {
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    // A write that fails must be an error to report, and not the end of the process.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        // Unlike `fmt::print`, this does not throw if the disk is full.
        std::fputs(fmt::format("{}: {}\n", program, error.what()).c_str(), stderr);
        return 2;
    }
}

} // namespace demo
