#pragma once

#include "../../bench/netsim/session.hpp"
#include "../../bench/netsim/skills.hpp"
#include "helpers.hpp"

namespace test {

using namespace netsim;

constexpr link_def bad_link(duration round_trip, std::uint64_t seed = 1) {
    return {round_trip, 30_ms, fixed::from_millionths(100'000), fixed::from_millionths(50'000),
            seed};
}

inline world empty_world() {
    return world{*compile(skills()), {}, {.seed = 0}};
}

inline events cued(const auto& shown, cue_kind how, event_kind kind) {
    events found;
    for (const cue& each : shown.cues) {
        if (each.kind == how && each.what.kind == kind) {
            found.push_back(each.what);
        }
    }
    return found;
}

/// Collects the server's events from now on.
inline void listen(auto& game, events& heard) {
    game.on_step = [&heard](std::span<const event> happened) {
        heard.insert(heard.end(), happened.begin(), happened.end());
    };
}

} // namespace test
