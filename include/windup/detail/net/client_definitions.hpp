#pragma once

#include <windup/detail/net/client_core.hpp>
#include <windup/detail/net/client_session.hpp>

#include <memory>

namespace windup::detail {

WINDUP_API client_core::client_core(any_world& world, const client_def& def)
    : session_{std::make_unique<client_session>(def)} {
    world_state& sim = state_of(world);
    sim.leaves_bodies_alone = !def.predicts_movement && sim.own_space != nullptr;
}
WINDUP_API client_core::client_core(const client_core& other)
    : session_{std::make_unique<client_session>(*other.session_)} {}
WINDUP_API client_core::client_core(client_core&& other) noexcept
    : session_{std::make_unique<client_session>(client_def{})} {
    session_.swap(other.session_);
}
WINDUP_API client_core::~client_core() = default;

WINDUP_API client_core& client_core::operator=(client_core&& other) noexcept {
    session_.swap(other.session_);
    return *this;
}

WINDUP_API client_core& client_core::operator=(const client_core& other) {
    return *this = client_core{other};
}

WINDUP_API net_fault client_core::receive(const any_world& world,
                                          std::span<const std::uint8_t> datagram, duration local) {
    return session_->receive(state_of(world), datagram, local);
}

WINDUP_API void client_core::update(any_world& world, duration local) {
    session_->update(state_of(world), local);
}

WINDUP_API net_fault client_core::submit(any_world& world, actor_id actor, const command& asked) {
    return session_->submit(state_of(world), actor, asked);
}

WINDUP_API net_fault client_core::submit(any_world& world, const message& said) {
    return session_->submit(state_of(world), said);
}

WINDUP_API std::vector<cue> client_core::take_cues() {
    return session_->take_cues();
}

WINDUP_API std::optional<bytes> client_core::send(const any_world& world, duration local) {
    return session_->send(state_of(world), local);
}

WINDUP_API client_core::standing client_core::stands() const {
    return session_->stands();
}

WINDUP_API std::span<const actor_id> client_core::owned(const any_world& world) {
    return state_of(world).predicted.ids;
}

WINDUP_API actor_id client_core::first(const any_world& world) {
    return state_of(world).predicted.first();
}

WINDUP_API std::optional<seen_actor> client_core::find(const any_world& world, actor_id id) const {
    return session_->shown(state_of(world)).find(id);
}

WINDUP_API std::optional<seen_actor> client_core::find_newest(actor_id id) const {
    return newest_of(session_->link(), id);
}

WINDUP_API void client_core::visit_actors(const any_world& world,
                                          function_ref<void(seen_actor&)> visit) const {
    session_->shown(state_of(world)).for_each_actor(visit);
}

WINDUP_API std::optional<thing_info> client_core::thing_after(const any_world& world,
                                                              actor_id& key) const {
    return session_->shown(state_of(world)).thing_after(key);
}

WINDUP_API void client_core::switch_content(any_world& world, const content& next) {
    session_->switch_content(state_of(world), next);
}

WINDUP_API void client_core::set_predicting(bool wanted) {
    session_->set_predicting(wanted);
}

} // namespace windup::detail
