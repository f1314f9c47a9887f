#pragma once

#include <windup/detail/io/log_vocabulary.hpp>
#include <windup/detail/io/scenario_player.hpp>

namespace windup::detail {

WINDUP_API std::vector<problem> play_bound(any_world& empty, const scenario& played,
                                           std::int32_t tick_hz, const log_reader& reader,
                                           const bound_hooks& hooks, scenario_observer* observer) {
    if (tick_hz < 1 || tick_hz > 1'000'000) {
        return {{.file = played.file, .cause = "the tick rate must be from 1 to 1000000"}};
    }
    const std::vector<expectation>& expected = scenario_access::expectations(played);
    std::vector<expectation_tally> tallies(expected.begin(), expected.end());
    log_vocabulary vocabulary{played};
    const log_reader everyone = [&](const nlohmann::json& entry) {
        if (hooks.probe) {
            vocabulary.see(entry);
        }
        // A trace must not change what an expectation counts.
        if (entry["event"] != "skipped") {
            for (expectation_tally& tally : tallies) {
                tally.see(entry);
            }
        }
        if (reader) {
            reader(entry);
        }
    };
    const log_reader& wanted = expected.empty() ? reader : everyone;
    if (played.why) {
        empty.trace_all();
    }
    scenario_stage stage{played, empty, wanted, hooks, observer};
    scenario_player{stage, tick_hz}.play_to(instant{played.length()});

    std::vector<problem> failures;
    for (const expectation_tally& tally : tallies) {
        if (std::optional<problem> failure = tally.failure(vocabulary)) {
            failure->file = played.file;
            failures.push_back(std::move(*failure));
        }
    }
    return failures;
}

} // namespace windup::detail
