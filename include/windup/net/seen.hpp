#pragma once

#include <windup/net/seen_actor.hpp>
#include <windup/sim/world.hpp>

namespace windup {

/// An actor of a world that is not networked, for whatever draws from a `seen_actor`. Nothing for a
/// stale id.
std::optional<seen_actor> see_actor(const any_world& where, actor_id id);

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/net/seen_definitions.hpp>
#endif
