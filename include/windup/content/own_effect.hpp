#pragma once

#include <windup/content/effects.hpp>
#include <windup/detail/content/effect_kinds.hpp>

namespace windup {

/// Lists a game's own effects, as `using effects = windup::own_effects<drain, swap>` in its rules.
///
/// Each has a `keyword` of its own, and `static void fields(auto visit)`, which calls
/// `visit("json_key", &type::member)` for each member. A member may be any type that a definition
/// has. It is skipped unless it has a living receiver, or says
/// `static constexpr bool needs_receiver = false`.
template <class... Effects>
struct own_effects {};

} // namespace windup
