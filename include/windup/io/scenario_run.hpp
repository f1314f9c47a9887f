#pragma once

// Runs scenarios. It needs nlohmann/json.

#include <windup/io/log_vocabulary.hpp>
#include <windup/io/scenario_player.hpp>

namespace windup {

namespace detail {

template <class World>
std::vector<problem> play_scenario(World& empty, const scenario& played, std::int32_t tick_hz,
                                   const log_reader& reader, const scenario_hooks<World>& hooks,
                                   scenario_observer* observer) {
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
        for (expectation_tally& tally : tallies) {
            tally.see(entry);
        }
        if (reader) {
            reader(entry);
        }
    };
    const log_reader& wanted = expected.empty() ? reader : everyone;
    scenario_stage<World> stage{played, empty, wanted, hooks, observer};
    scenario_player<World>{stage}.play(tick_hz);

    std::vector<problem> failures;
    for (const expectation_tally& tally : tallies) {
        if (std::optional<problem> failure = tally.failure(vocabulary)) {
            failure->file = played.file;
            failures.push_back(std::move(*failure));
        }
    }
    return failures;
}

} // namespace detail

/// Plays a scenario in a new, empty world of your own, at 1 to 1,000,000 steps a second.
/// Give the world the scenario's seed. Returns the expectations that failed.
template <class World>
std::vector<problem> run_scenario_in(World& empty, const scenario& played, std::int32_t tick_hz,
                                     const log_reader& reader = {},
                                     const scenario_hooks<World>& hooks = {}) {
    return detail::play_scenario(empty, played, tick_hz, reader, hooks, nullptr);
}

/// Plays a scenario in the grid space. Returns the expectations that failed.
template <class Rules = default_rules>
std::vector<problem> run_scenario(
    const scenario& played, std::int32_t tick_hz = 20, const log_reader& reader = {},
    Rules rules = {},
    const scenario_hooks<basic_world<grid_space, std::type_identity_t<Rules>>>& hooks = {}) {
    basic_world<grid_space, Rules> fight{
        played.content, played.terrain, {.seed = played.seed}, std::move(rules)};
    return run_scenario_in(fight, played, tick_hz, reader, hooks);
}

} // namespace windup
