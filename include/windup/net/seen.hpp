#pragma once

#include <windup/net/seen_actor.hpp>
#include <windup/sim/world_access.hpp>

namespace windup {

namespace detail {
std::optional<seen_actor> see_now(const simulation& sim, actor_id id);
}

/// An actor of a world that is not networked, for whatever draws from a `seen_actor`. Nothing for a
/// stale id.
template <class World>
std::optional<seen_actor> see_actor(const World& where, actor_id id) {
    return detail::see_now(detail::world_access::state(where), id);
}

} // namespace windup

#if !defined(WINDUP_COMPILED) || defined(WINDUP_IMPLEMENTATION)
#include <windup/net/seen_definitions.hpp>
#endif
