#pragma once

#include <windup/detail/net/client_core.hpp>
#include <windup/net/seen.hpp>

namespace windup {

/// Plays on a `net_server`. Its own actors run ahead of the server, by the same rules, so that each
/// command arrives just before its time. Everyone else is drawn a little in the past.
///
/// It opens no socket and reads no clock. `local` is the time since any fixed moment, by a steady
/// clock.
template <class Space = grid_space, class Rules = default_rules>
class basic_net_client {
public:
    using world_type = basic_world<Space, Rules>;

    /// The ground is a terrain for the grid, or else the space itself. It and the rules' `hostile`
    /// must be the server's.
    explicit basic_net_client(
        const content& definitions,
        std::conditional_t<std::is_same_v<Space, grid_space>, terrain, Space> ground = {},
        const client_def& def = {}, Rules how = {})
        : world_{definitions, std::move(ground), {}, std::move(how)}, core_{world_, def} {}

    // Each frame, in this order

    /// Bytes that are refused change nothing that is shown.
    net_fault receive(std::span<const std::uint8_t> datagram, duration local) {
        return core_.receive(world_, datagram, local);
    }

    /// Moves the clocks on, corrects by the newest state, and predicts up to `now()`.
    void update(duration local) { core_.update(world_, local); }

    /// Commands its first actor. It takes effect here at once, and on the server at the same
    /// `now()`.
    net_fault submit(const command& asked) {
        return submit(detail::client_core::first(world_), asked);
    }

    /// A stick can be submitted every frame: a move that changes nothing is not sent, and past 60 a
    /// second, moves and turns wait for a later frame.
    net_fault submit(actor_id actor, const command& asked) {
        return core_.submit(world_, actor, asked);
    }

    net_fault submit(const message& said) { return core_.submit(world_, said); }

    /// What to show since the last call, in order.
    std::vector<cue> take_cues() { return core_.take_cues(); }

    /// The datagram to send, if it is time for one.
    std::optional<bytes> send(duration local) { return core_.send(world_, local); }

    // Reading

    /// `none` while it is playing, or else why it is not. It is `not_connected` while the server
    /// has been silent for over two seconds and two ticks.
    [[nodiscard]] net_fault status() const { return core_.stands().status; }

    /// What the server says that it has done wrong in the last second.
    [[nodiscard]] net_fault complaint() const { return core_.stands().complaint; }

    /// How long the server has been silent, or else how long the client has run.
    [[nodiscard]] duration silence() const { return core_.stands().silence; }

    /// The server's time at which its own actors are shown, and that at which the others are.
    [[nodiscard]] instant now() const { return core_.stands().now; }
    [[nodiscard]] instant view_time() const { return core_.stands().view_time; }

    /// How fast the server's world runs, from 0 for a pause to 1.
    [[nodiscard]] fixed time_scale() const { return core_.stands().time_scale; }

    [[nodiscard]] std::span<const actor_id> owned() const {
        return detail::client_core::owned(world_);
    }

    /// The prediction. Read its own actors' cooldowns, resources and statuses here.
    [[nodiscard]] const world_type& world() const { return world_; }

    /// Its first actor in that world. It lasts until the next `update`.
    [[nodiscard]] std::optional<actor_view> self() const {
        return world_.find(detail::client_core::first(world_));
    }

    /// Nothing for someone who is not in view.
    [[nodiscard]] std::optional<seen_actor> find(actor_id id) const {
        return core_.find(world_, id);
    }

    /// The server's latest word on someone in view, with no delay, prediction or smoothing.
    [[nodiscard]] std::optional<seen_actor> find_newest(actor_id id) const {
        return core_.find_newest(id);
    }

    /// Calls `visit(seen_actor)` for its own actors, and then for the others in order of id.
    template <class Visit>
    void for_each_actor(Visit visit) const {
        core_.visit_actors(world_, [&](seen_actor& each) { visit(std::move(each)); });
    }

    /// Calls `visit(thing_info)` for each projectile and zone in view. One that is not from the
    /// content has neither pointer.
    template <class Visit>
    void for_each_thing(Visit visit) const {
        actor_id key;
        while (const std::optional<thing_info> next = core_.thing_after(world_, key)) {
            visit(thing_info{*next});
        }
    }

    // Following the server

    /// If its client hash is the server's, play goes on.
    void switch_content(const content& next) { core_.switch_content(world_, next); }

    /// With it off, its own actors are shown as the server last had them, to show what prediction
    /// hides.
    void set_predicting(bool wanted) { core_.set_predicting(wanted); }

    /// For changing what is fixed in it, as when a door opens.
    [[nodiscard]] Space& space() { return world_.space(); }

    /// Only for the grid space.
    void set_terrain(terrain ground) requires std::is_same_v<Space, grid_space> {
        space().set_terrain(std::move(ground));
    }

private:
    world_type world_;
    detail::client_core core_;
};

/// A client with the grid space and the default rules.
using net_client = basic_net_client<>;

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/client.hpp>
#include <windup/detail/parts/codec.hpp>
#endif
