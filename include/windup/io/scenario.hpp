#pragma once

// A fight written as JSON, with what must come of it. `io/scenario_run.hpp` loads and plays one.

#include <windup/io/json.hpp>
#include <windup/npc/director.hpp>

#include <functional>
#include <nlohmann/json.hpp>

namespace windup {

namespace detail {
struct scenario_access;
struct scenario_data;
} // namespace detail

/// A validated scenario, from `load_scenario`, for `run_scenario` to play.
class scenario {
public:
    std::string file{};
    windup::content content;
    windup::terrain terrain{};
    /// Change it to play the same fight with other rolls.
    std::uint64_t seed = 0;
    /// Adds a `skipped` entry to the log for each thing that did not happen.
    bool why = false;

    [[nodiscard]] const std::string& about() const;
    [[nodiscard]] duration length() const;
    [[nodiscard]] std::size_t expectation_count() const;

private:
    friend struct detail::scenario_access;

    explicit scenario(windup::content definitions) : content{std::move(definitions)} {}

    detail::shared<const detail::scenario_data> data_;
};

/// Is given each entry of a scenario's log, in order.
using log_reader = std::function<void(const nlohmann::json&)>;

/// What a game adds to a scenario's run.
template <class World>
struct scenario_hooks {
    basic_npc_settings<World> npcs{};
    /// Adds keys to a probe's entry.
    std::function<void(World&, actor_id, nlohmann::json&)> probe{};
    /// Is given each actor in the world, with its name, when it spawns, after each step, and before
    /// it despawns.
    std::function<void(const std::string&, const actor_view&, instant)> watch{};
};

} // namespace windup
