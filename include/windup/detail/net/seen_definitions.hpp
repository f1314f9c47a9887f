#pragma once

#include <windup/detail/net/capture.hpp>

namespace windup {

WINDUP_API std::optional<seen_actor> see_actor(const any_world& where, actor_id id) {
    const detail::simulation& sim = detail::state_of(where);
    const detail::actor_record* actor = sim.actors.find(id);
    if (actor == nullptr) {
        return std::nullopt;
    }
    seen_actor made;
    detail::show_actor(sim, *actor, made);
    return made;
}

} // namespace windup
