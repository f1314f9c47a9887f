#pragma once

// The `windup` program, for a game to build with its own rules. Link `windup::program`.

#include <windup/detail/program/game.hpp>
#include <windup/io/schema.hpp>

namespace windup {

/// Runs the `windup` program's commands with these rules and their effects, and returns its exit
/// code. Each run gets a copy of the rules. `sim` calls the hooks from several threads at once.
template <class Rules = default_rules>
int run_program(
    int argc, char** argv, const Rules& rules = {},
    const scenario_hooks<basic_world<grid_space, std::type_identity_t<Rules>>>& hooks = {}) {
    const auto play = [&](const scenario& played, std::int32_t tick_hz, const log_reader& reader,
                          detail::scenario_observer* observer) {
        basic_world<grid_space, Rules> fight{
            played.content, played.terrain, {.seed = played.seed}, rules};
        return detail::play_scenario(fight, played, tick_hz, reader, hooks, observer);
    };
    const auto play_again = [&](const bytes& recording, const replay_options& options,
                                const std::function<void(std::span<const event>)>& watch) {
        return replay(recording, options, rules,
                      [&](const auto& /*fight*/, std::span<const event> events) { watch(events); });
    };
    return detail::program::run_command_line(argc, argv,
                                             {detail::effects_of<Rules>(), play, play_again});
}

} // namespace windup
