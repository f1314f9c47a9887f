#pragma once

// What the templates of `io/scenario_run.hpp` call.

#include <windup/io/scenario.hpp>

namespace windup::detail {

class scenario_observer;

/// A game's `scenario_hooks`, bound to one world. Either function may be empty.
struct bound_hooks {
    any_director& npcs;
    std::function<void(actor_id, nlohmann::json&)> probe;
    const std::function<void(const std::string&, const actor_view&, instant)>& watch;
};

result<scenario> scenario_in_text(std::string_view text, const std::filesystem::path& file,
                                  effect_kinds own, const std::optional<content>& instead);
result<scenario> scenario_in_file(const std::filesystem::path& path, effect_kinds own,
                                  const std::optional<content>& instead);

/// The observer may be null.
std::vector<problem> play_bound(any_world& empty, const scenario& played, std::int32_t tick_hz,
                                const log_reader& reader, const bound_hooks& hooks,
                                scenario_observer* observer);

template <class World>
std::vector<problem> play_scenario(World& empty, const scenario& played, std::int32_t tick_hz,
                                   const log_reader& reader, const scenario_hooks<World>& hooks,
                                   scenario_observer* observer) {
    basic_npc_director<World> npcs{hooks.npcs};
    bound_hooks bound{npcs, {}, hooks.watch};
    if (hooks.probe) {
        bound.probe = [&](actor_id id, nlohmann::json& entry) { hooks.probe(empty, id, entry); };
    }
    return play_bound(empty, played, tick_hz, reader, bound, observer);
}

} // namespace windup::detail
