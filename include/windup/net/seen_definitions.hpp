#pragma once

#include <windup/net/capture.hpp>

namespace windup::detail {

WINDUP_API std::optional<seen_actor> see_now(const simulation& sim, actor_id id) {
    const actor_record* actor = sim.actors.find(id);
    return actor == nullptr ? std::nullopt
                            : std::optional{to_seen(id, capture(sim, *actor), sim.now)};
}

} // namespace windup::detail
