#pragma once

#include <windup/io/scenario_run.hpp>
#include <windup/save/replay.hpp>

#include <functional>
#include <memory>

namespace windup::detail::program {

/// An empty world for one run of a scenario.
class arena {
public:
    virtual ~arena() = default;
    virtual any_world& world() = 0;
    virtual const bound_hooks& hooks() = 0;
};

template <class World>
class arena_of final : public arena {
public:
    template <class Rules>
    arena_of(const scenario& played, const Rules& rules, const scenario_hooks<World>& games_own)
        : world_{played.content, played.terrain, {.seed = played.seed}, rules}, binding_{
                                                                                    world_,
                                                                                    games_own} {}

    any_world& world() override { return world_; }
    const bound_hooks& hooks() override { return binding_.bound; }

private:
    World world_;
    hook_binding<World> binding_;
};

/// All that the program needs of a game's Rules, so that the rest of it is compiled once.
struct game {
    effect_kinds effects;
    /// Several threads may call it at once. The game must outlast the result.
    std::function<std::unique_ptr<arena>(const scenario&)> make_arena;
    std::function<result<replay_report>(const bytes&, const replay_options&,
                                        const std::function<void(std::span<const event>)>&)>
        replay;

    /// Returns the expectations that failed. The observer may be null.
    std::vector<problem> play(const scenario& played, std::int32_t tick_hz,
                              const log_reader& reader, scenario_observer* observer) const {
        const std::unique_ptr<arena> empty = make_arena(played);
        return play_bound(empty->world(), played, tick_hz, reader, empty->hooks(), observer);
    }
};

/// `examples/cli` defines it for the command line, and `examples/workbench` for the browser.
int run_front_end(int argc, char** argv, game rules);

} // namespace windup::detail::program
