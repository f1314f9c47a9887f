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
    // They keep copies, since the workbench calls them after `main` has returned.
    const auto make_arena = [rules, hooks](const scenario& played) {
        return std::make_unique<detail::program::arena_of<basic_world<grid_space, Rules>>>(
            played, rules, hooks);
    };
    const auto play_again = [rules](const bytes& recording, const replay_options& options,
                                    const std::function<void(std::span<const event>)>& watch) {
        return replay(recording, options, rules,
                      [&](const auto& /*fight*/, std::span<const event> events) { watch(events); });
    };
    return detail::program::run_front_end(argc, argv,
                                          {detail::effects_of<Rules>(), make_arena, play_again});
}

} // namespace windup
