#pragma once

#include <windup/content/validator.hpp>
#include <windup/save/codec.hpp>
#include <windup/save/family_loading.hpp>

// Logging an actor out, or moving it to a world with another clock.

namespace windup {

namespace detail {
template <class World>
using rules_of = std::remove_cvref_t<decltype(std::declval<const World&>().rules())>;
}

/// With its summons. Nothing for a stale id.
template <class World>
std::optional<saved_actor> save_actor(const World& from, actor_id id) {
    const detail::simulation& sim = detail::world_access::state(from);
    const detail::actor_record* actor = sim.actors.find(id);
    return actor == nullptr ? std::nullopt
                            : std::optional{detail::to_saved(
                                  sim, *actor, detail::code_own_effect<detail::rules_of<World>>)};
}

/// Spawns the actor under a new id. A save that is refused changes nothing.
template <class World>
result<loaded_actor> load_actor(World& into, saved_actor saved, const load_options& options = {}) {
    detail::problem_log log;
    detail::validator{nullptr, log}.review(saved);
    if (!log.empty()) {
        return log.take();
    }
    return detail::load_with_summons(detail::world_access::state(into), saved, options,
                                     detail::code_own_effect<detail::rules_of<World>>);
}

/// An actor save, which `actor_from_bytes` reads.
inline bytes to_bytes(saved_actor saved) {
    return detail::encoded(detail::actor_saves, std::move(saved));
}

/// Refuses bytes that are cut short, corrupt or from a newer release.
inline result<saved_actor> actor_from_bytes(std::span<const std::uint8_t> whole) {
    const result<detail::save_body> body = detail::unsealed(detail::actor_saves, whole);
    return body ? detail::decoded<saved_actor>(body->contents) : body.problems();
}

} // namespace windup
