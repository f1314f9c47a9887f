#pragma once

#include <windup/detail/core/hidden_definitions.hpp>
#include <windup/detail/npc/director.hpp>

#include <memory>

namespace windup {

WINDUP_API actor_view any_npc::view() const {
    const detail::simulation& sim = detail::state_of(world_);
    return detail::view_of(sim, sim.actors[id()]);
}

WINDUP_API void any_npc::say(std::string text) const {
    director_.said_.push_back({world_.now(), id(), std::move(text)});
}

WINDUP_API void any_npc::walk(const std::vector<position>& waypoints, distance notice) const {
    director_.walk(world_, id(), waypoints, notice);
}

WINDUP_API void any_npc::add_threat(actor_id enemy, std::int64_t threat) const {
    detail::simulation& sim = detail::state_of(world_);
    detail::provoke(sim, sim.actors[id()], enemy, threat, detail::provocation::word);
}

WINDUP_API void any_npc::call_for_help(actor_id enemy, distance range) const {
    director_.rally(world_, *this, enemy, range);
}

WINDUP_API any_director::any_director(std::shared_ptr<const detail::npc_habits> habits)
    : director_{std::in_place, std::move(habits)} {}
WINDUP_API any_director::any_director(const any_director& other) = default;
WINDUP_API any_director::any_director(any_director&& other) noexcept = default;
WINDUP_API any_director& any_director::operator=(const any_director& other) = default;
WINDUP_API any_director& any_director::operator=(any_director&& other) noexcept = default;
WINDUP_API any_director::~any_director() = default;

WINDUP_API void any_director::reserve(std::size_t npcs) {
    director_->reserve(npcs);
}

WINDUP_API std::vector<utterance> any_director::take_said() {
    return director_->take_said();
}

WINDUP_API const npc_brain* any_director::find(actor_id id) const {
    return director_->find(id);
}

WINDUP_API spawned any_director::spawn_in(any_world& where, std::string_view key, position at) {
    return director_->spawn(where, key, at);
}

WINDUP_API refusal any_director::adopt_in(any_world& where, actor_id id, std::string_view key) {
    return director_->adopt(where, id, key);
}

WINDUP_API void any_director::update_in(any_world& where, std::span<const event> events) {
    director_->update(where, events);
}

WINDUP_API refusal any_director::walk_in(any_world& where, actor_id id,
                                         const std::vector<position>& waypoints, distance notice) {
    return director_->walk(where, id, waypoints, notice);
}

WINDUP_API refusal any_director::tell_in(any_world& where, actor_id id, actor_id speaker,
                                         std::string_view text) {
    return director_->tell(where, id, speaker, text);
}

WINDUP_API refusal any_director::hail_in(any_world& where, actor_id id, actor_id by) {
    return director_->hail(where, id, by);
}

} // namespace windup
