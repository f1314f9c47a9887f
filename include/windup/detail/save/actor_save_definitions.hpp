#pragma once

#include <windup/detail/content/validator.hpp>
#include <windup/detail/save/family_loading.hpp>
#include <windup/detail/save/saved_actor_fields.hpp>

namespace windup {

WINDUP_API std::optional<saved_actor> save_actor(const any_world& from, actor_id id) {
    const detail::simulation& sim = detail::state_of(from);
    const detail::actor_record* actor = sim.actors.find(id);
    return actor == nullptr
               ? std::nullopt
               : std::optional{detail::to_saved(sim, *actor, detail::own_effects_of(sim))};
}

WINDUP_API result<loaded_actor> load_actor(any_world& into, saved_actor saved,
                                           const load_options& options) {
    detail::problem_log log;
    detail::validator{nullptr, log}.review(saved);
    if (!log.empty()) {
        return log.take();
    }
    return detail::load_with_summons(detail::state_of(into), saved, options,
                                     detail::own_effects_of(detail::state_of(into)));
}

WINDUP_API bytes to_bytes(saved_actor saved) {
    return detail::encoded(detail::actor_saves, std::move(saved));
}

WINDUP_API result<saved_actor> actor_from_bytes(std::span<const std::uint8_t> whole) {
    const result<detail::save_body> body = detail::unsealed(detail::actor_saves, whole);
    return body ? detail::decoded<saved_actor>(body->contents) : body.problems();
}

} // namespace windup
