// `windup-netsim`: measures the netcode over a simulated link.

#include "crowd_trial.hpp"
#include "duel_trials.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <fstream>

namespace netsim {
namespace {

using figures = std::vector<std::pair<std::string_view, std::string>>;

std::string in_ms(std::optional<duration> time) {
    return time ? detail::decimal_text(time->us(), 1'000) : "null";
}

figures measure(const link_def& link, const crowd_result& battle) {
    link_def nearby = link;
    nearby.round_trip = {};
    const tapping_result tapped = tap(link);
    const stun_result stunned = stun(link);
    const crowd_result crowd = crowd_trial{{.link = link, .actors = 500, .length = 5_s}}.run();
    const gains honest = forge(2, [](instant real) { return real; });
    const gains hasty = forge(2, [](instant real) { return instant::from_us(real.us() * 10); });
    const gains noisy = forge(20, [](instant real) { return real; });
    const auto text = [](auto number) { return fmt::to_string(number); };
    return {{"casts", text(tapped.casts)},
            {"casts_at_zero_ping", text(tap(nearby).casts)},
            {"mispredicted_casts", text(tapped.mispredicted_casts)},
            {"repeated_cues", text(tapped.repeated_cues)},
            {"largest_datagram", text(std::max({tapped.largest_datagram, battle.largest_datagram,
                                                crowd.largest_datagram}))},
            {"bytes_per_client_per_s", text(battle.bytes_per_client_per_s)},
            {"median_press_ms", in_ms(tapped.median_press)},
            {"presses_shown_late", text(tapped.presses_shown_late)},
            {"stun_corrected_frames_late", text(stunned.frames_late)},
            {"stalest_ms", in_ms(battle.stalest)},
            {"battle_events", text(battle.events)},
            {"battle_events_dropped", text(battle.events_dropped)},
            {"crowd_converged_ms", in_ms(crowd.converged_in)},
            {"casts_gained_by_cheating", text(std::max(hasty.casts, noisy.casts) - honest.casts)},
            {"mm_gained_by_cheating",
             text(std::max(hasty.surplus(), noisy.surplus()).mm() - honest.surplus().mm())}};
}

void print(const figures& all, bool as_json) {
    std::string_view before = "{";
    for (const auto& [name, value] : all) {
        if (as_json) {
            fmt::print("{}\"{}\":{}", std::exchange(before, ","), name, value);
        } else {
            fmt::print("{:28}{:>8}\n", name, value);
        }
    }
    fmt::print("{}", as_json ? "}\n" : "");
}

int run_program(int argc, char** argv) {
    CLI::App app{"Measures windup's netcode over a simulated link.", "windup-netsim"};
    app.option_defaults()->always_capture_default();
    double rtt_ms = 100;
    double jitter_ms = 30;
    double loss = 0.1;
    std::uint64_t seed = 1;
    bool as_json = false;
    std::string record;
    app.add_option("--rtt-ms", rtt_ms, "The round trip")->check(CLI::Range(0.0, 5'000.0));
    app.add_option("--jitter-ms", jitter_ms, "How much sooner or later each datagram may come")
        ->check(CLI::Range(0.0, 1'000.0));
    app.add_option("--loss", loss, "The share of datagrams lost, each way")
        ->check(CLI::Range(0.0, 0.9));
    app.add_option("--seed", seed, "Decides the delays, the losses and the battles");
    app.add_option("--record", record, "Write the battle to this file, for `windup replay`");
    app.add_flag("--json", as_json, "Print one JSON object");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    const auto round_trip = duration::from_seconds(rtt_ms / 1'000);
    const auto jitter = duration::from_seconds(jitter_ms / 1'000);
    const auto lost = fixed::from_double(loss);
    if (!round_trip || !jitter || !lost) {
        throw std::invalid_argument{"--rtt-ms, --jitter-ms and --loss must be numbers"};
    }
    const link_def link{*round_trip, *jitter, *lost, 0.01, seed};
    const crowd_result battle = crowd_trial{{.link = link, .records = !record.empty()}}.run();
    if (!record.empty() &&
        !(std::ofstream{record, std::ios::binary}
          << std::string{battle.recording.begin(), battle.recording.end()} << std::flush)) {
        throw std::runtime_error{record + " cannot be written"};
    }
    print(measure(link, battle), as_json);
    return 0;
}

} // namespace
} // namespace netsim

int main(int argc, char** argv) {
    try {
        return netsim::run_program(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "windup-netsim: %s\n", error.what());
        return 2;
    }
}
