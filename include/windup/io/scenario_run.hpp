#pragma once

// Runs scenarios. It needs nlohmann/json.

#include <windup/detail/io/scenario_calls.hpp>
#include <windup/save/actor_save.hpp>

namespace windup {

/// Reads a scenario from JSON text, or reports every fault. Paths in it are relative to `file`.
/// With `instead`, it is played with that content in place of its own.
template <class Rules = default_rules>
result<scenario> parse_scenario(std::string_view text,
                                const std::filesystem::path& file = "scenario",
                                const std::optional<content>& instead = {}) {
    return detail::scenario_in_text(text, file, detail::effects_of<Rules>(), instead);
}

/// As `parse_scenario`, from a file.
template <class Rules = default_rules>
result<scenario> load_scenario(const std::filesystem::path& path,
                               const std::optional<content>& instead = {}) {
    return detail::scenario_in_file(path, detail::effects_of<Rules>(), instead);
}

/// Plays a scenario in a new, empty world of your own, at 1 to 1,000,000 steps a second.
/// Give the world the scenario's seed. Returns the expectations that failed.
template <class World>
std::vector<problem> run_scenario_in(World& empty, const scenario& played, std::int32_t tick_hz,
                                     const log_reader& reader = {},
                                     const scenario_hooks<World>& hooks = {}) {
    detail::hook_binding<World> binding{empty, hooks};
    return detail::play_bound(empty, played, tick_hz, reader, binding.bound, nullptr);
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

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/json/scenario_loading.hpp>
#include <windup/detail/parts/json/scenario_playing.hpp>
#endif
