#pragma once

// The client's definitions. Under WINDUP_COMPILED only one file includes them.

#include <windup/net/client_core.hpp>
#include <windup/net/client_session.hpp>

namespace windup::detail {

WINDUP_API client_core::client_core(const client_def& def)
    : session_{std::make_unique<client_session>(def)} {}
WINDUP_API client_core::client_core(const client_core& other)
    : session_{std::make_unique<client_session>(*other.session_)} {}
WINDUP_API client_core::client_core(client_core&& other) noexcept : client_core{client_def{}} {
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

WINDUP_API net_fault client_core::receive(const world_state& sim,
                                          std::span<const std::uint8_t> datagram, duration local) {
    return session_->receive(sim, datagram, local);
}

WINDUP_API void client_core::update(world_state& sim, duration local) {
    session_->update(sim, local);
}

WINDUP_API net_fault client_core::submit(world_state& sim, actor_id actor, const command& asked) {
    return session_->submit(sim, actor, asked);
}

WINDUP_API net_fault client_core::submit(world_state& sim, const message& said) {
    return session_->submit(sim, said);
}

WINDUP_API std::vector<cue> client_core::take_cues() {
    return session_->take_cues();
}

WINDUP_API std::optional<bytes> client_core::send(const world_state& sim, duration local) {
    return session_->send(sim, local);
}

WINDUP_API client_core::standing client_core::stands() const {
    return session_->stands();
}

WINDUP_API std::optional<seen_actor> client_core::find(const world_state& sim, actor_id id) const {
    return session_->shown(sim).find(id);
}

WINDUP_API std::optional<seen_actor> client_core::find_newest(actor_id id) const {
    return newest_of(session_->link(), id);
}

WINDUP_API actor_id client_core::actor_after(actor_id id) const {
    const auto& tracks = session_->link().actors.tracks();
    const auto next = tracks.upper_bound(id);
    return next == tracks.end() ? actor_id{} : next->first;
}

WINDUP_API std::optional<thing_info> client_core::thing_after(const world_state& sim,
                                                              actor_id& key) const {
    return session_->shown(sim).thing_after(key);
}

WINDUP_API void client_core::switch_content(world_state& sim, const content& next) {
    session_->switch_content(sim, next);
}

WINDUP_API void client_core::set_predicting(bool wanted) {
    session_->set_predicting(wanted);
}

} // namespace windup::detail
