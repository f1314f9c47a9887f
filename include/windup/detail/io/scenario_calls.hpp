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

/// The world and the hooks must outlast it.
template <class World>
struct hook_binding {
    basic_npc_director<World> npcs;
    bound_hooks bound;

    hook_binding(World& empty, const scenario_hooks<World>& hooks)
        : npcs{hooks.npcs}, bound{npcs, {}, hooks.watch} {
        if (hooks.probe) {
            bound.probe = [&empty, &hooks](actor_id id, nlohmann::json& entry) {
                hooks.probe(empty, id, entry);
            };
        }
    }
    hook_binding(const hook_binding&) = delete;
    hook_binding& operator=(const hook_binding&) = delete;
};

} // namespace windup::detail
