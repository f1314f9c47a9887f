#pragma once

#include <windup/detail/net/server_core.hpp>
#include <windup/net/seen_actor.hpp>
#include <windup/sim/world.hpp>

namespace windup {

/// Serves one world to clients that it does not trust. It opens no socket: the game hands it each
/// datagram that comes, and sends those that it gives back. They may be lost, repeated or
/// reordered.
template <class World>
class basic_net_server {
public:
    /// Sets the world's lateness and history, and a secret seed if it has none. The world must
    /// outlast the server, and stay where it is.
    explicit basic_net_server(World& served, const server_def& def = {})
        : world_{&served}, core_{served, def} {
        served.set_lateness(core_.def().allowance);
        served.set_history(*core_.def().history, core_.def().tick);
    }

    [[nodiscard]] const server_def& def() const { return core_.def(); }

    // Clients

    /// It is sent nothing until it has spoken, and sees nothing until it controls an actor.
    client_id connect() { return core_.connect(); }

    /// Lets go of its actors, which stay in the world.
    void disconnect(client_id client) { core_.disconnect(client); }

    /// Lets the client command an actor, in place of whoever did. It sees through its first. An
    /// actor with no skill book is refused.
    net_fault control(client_id client, actor_id actor) { return core_.control(client, actor); }

    /// Takes an actor from its client. It stops walking and holding a skill in the next step.
    void let_go(actor_id actor) { core_.let_go(actor); }

    /// Shows the client that actor at any distance, as for a party, whenever it can see them. It
    /// may have up to `limits::kept_in_view`.
    net_fault keep_in_view(client_id client, actor_id actor, bool wanted = true) {
        return core_.keep_in_view(client, actor, wanted);
    }

    /// Shows clients something of the game's own with an actor, such as its name and model. A world
    /// save keeps it.
    net_fault set_label(actor_id actor, std::string_view label) {
        return core_.set_label(actor, label);
    }

    /// The actors that it controls now. An id that the game has kept may name another after a load.
    [[nodiscard]] std::vector<actor_id> owned(client_id client) { return core_.owned(client); }

    /// Nothing for an unknown client.
    [[nodiscard]] std::optional<client_report> report(client_id client) const {
        return core_.report(client);
    }

    // Time

    /// How fast the world runs, from 0 for a pause to 1. Go on calling `step` and `send` each tick.
    void set_time_scale(fixed scale) { core_.set_time_scale(scale); }
    [[nodiscard]] fixed time_scale() const { return core_.time_scale(); }

    /// How far the next step runs the world: the tick, times that scale.
    [[nodiscard]] duration step_length() const { return core_.step_length(); }

    // Each tick

    /// Bytes that cannot be read change nothing.
    net_fault receive(client_id from, std::span<const std::uint8_t> datagram) {
        return core_.receive(from, datagram);
    }

    /// Runs the clients' commands in one step of the world.
    std::span<const event> step() {
        submit_commands();
        return world_->step(step_length());
    }

    /// The game's own commands that fell in the last step, in each client's order.
    [[nodiscard]] std::span<const client_message> messages() const { return core_.messages(); }

    /// Call it once after each step. It calls `out(client_id, std::span<const std::uint8_t>)` for
    /// each datagram.
    template <class Out>
    void send(std::span<const event> happened, Out out) {
        publish(happened);
        for (client_id each = core_.client_after({}); each; each = core_.client_after(each)) {
            send_to(each, [&](std::span<const std::uint8_t> datagram) { out(each, datagram); });
        }
    }

    // The parts of `step` and `send`

    /// For a game that steps the world itself, by exactly `step_length()`.
    void submit_commands() { core_.submit_commands(); }

    /// The world must not change between this and the last `send_to`.
    void publish(std::span<const event> happened) { core_.publish(happened); }

    /// Call it once for each client after `publish`. Different clients may be on different threads.
    template <class Out>
    void send_to(client_id client, Out out) {
        detail::datagram_list made = core_.datagrams_for(client);
        std::size_t start = 0;
        for (const std::size_t end : made.ends) {
            out(std::span<const std::uint8_t>{made.all}.subspan(start, end - start));
            start = end;
        }
        core_.give_back(client, std::move(made));
    }

private:
    World* world_;
    detail::server_core core_;
};

/// A server for a `world`.
using net_server = basic_net_server<world>;

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/codec.hpp>
#include <windup/detail/parts/server.hpp>
#endif
