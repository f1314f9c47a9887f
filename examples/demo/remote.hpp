#pragma once

// A player's connection to the demo's server, for the window and for the bots.

#include "options.hpp"
#include "transport.hpp"

#include <windup/net/client.hpp>
#include <windup/net/simulated_link.hpp>

#include <fmt/format.h>

namespace demo {

class remote {
public:
    net_client client;
    /// Lag and loss, on top of the real connection's.
    simulated_link up{{.seed = 1}};
    simulated_link down{{.seed = 2}};

    remote(const shared_options& options, const content& definitions, const terrain& ground)
        : client{definitions, ground}, examples_{options.examples}, watch_{options.examples},
          socket_{options.host, options.port} {}

    void log_in(std::size_t kit, std::size_t camp, std::string_view name) {
        client.submit(message{login, fmt::format("{} {} {}", kit, camp, plain_text(name, 24))});
    }

    /// Starts a frame.
    void receive(duration now) {
        socket_.poll([&](const ENetEvent& event, std::span<const std::uint8_t> payload) {
            if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
                parted_ = static_cast<parting>(event.data);
            } else if (event.type == ENET_EVENT_TYPE_RECEIVE && event.channelID == game_channel) {
                down.send(payload, now);
            } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
                lines_.push_back(plain_text(std::string{payload.begin(), payload.end()}, 256));
            }
        });
        down.receive(
            now, [&](std::span<const std::uint8_t> datagram) { client.receive(datagram, now); });
        client.update(now);
        // The server has reloaded, and may be reading the same files.
        if (client.status() == net_fault::wrong_content && watch_.has_changed()) {
            if (const result<content> next = load_game(examples_)) {
                client.switch_content(*next);
            }
        }
    }

    /// Ends a frame.
    void send(duration now) {
        if (const std::optional<bytes> datagram = client.send(now)) {
            up.send(*datagram, now);
        }
        up.receive(now, [this](std::span<const std::uint8_t> datagram) {
            transport::send(socket_.server(), game_channel, datagram);
        });
        socket_.flush();
    }

    /// Nothing while it is connected.
    [[nodiscard]] std::optional<parting> parted() const { return parted_; }
    [[nodiscard]] duration round_trip() const {
        return 1_ms * socket_.server().roundTripTime + up.def.round_trip;
    }
    std::vector<std::string> take_lines() { return std::exchange(lines_, {}); }

private:
    std::string examples_;
    content_watch watch_;
    transport socket_;
    std::vector<std::string> lines_;
    std::optional<parting> parted_;
};

inline void report_parting(std::string_view program, const shared_options& options, parting cause) {
    fmt::print(stderr, "{}: the server at {}:{} {}\n", program, options.host, options.port,
               cause == parting::shut_down ? "has shut down"
               : cause == parting::dropped ? "has closed the connection"
                                           : "does not answer");
}

inline double metres_between(position a, position b) {
    return std::hypot((a.x - b.x).metres(), (a.z - b.z).metres());
}

/// The nearest living enemy within range, where the player sees it.
inline std::optional<seen_actor> nearest_enemy(const net_client& client, double range) {
    const auto self = client.self();
    actor_id nearest;
    client.world().for_each_actor([&](const world::actor_view& other) {
        const double gap = self ? metres_between(self->position(), other.position()) : range;
        if (gap < range && other.alive() && self->regard_for(other) == regard::hostile) {
            nearest = other.id();
            range = gap;
        }
    });
    return client.find(nearest);
}

} // namespace demo
