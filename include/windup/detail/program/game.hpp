#pragma once

#include <windup/io/scenario_run.hpp>
#include <windup/save/replay.hpp>

#include <functional>

namespace windup::detail::program {

/// All that the program needs of a game's Rules, so that the rest of it is compiled once.
struct game {
    effect_kinds effects;
    /// Returns the expectations that failed. Several threads may call it at once.
    std::function<std::vector<problem>(const scenario&, std::int32_t tick_hz, const log_reader&,
                                       scenario_observer*)>
        play;
    std::function<result<replay_report>(const bytes&, const replay_options&,
                                        const std::function<void(std::span<const event>)>&)>
        replay;
};

/// It is defined in `examples/cli`, which `windup::program` builds.
int run_command_line(int argc, char** argv, const game& rules);

} // namespace windup::detail::program
