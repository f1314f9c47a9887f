#pragma once

// A player's connection to the demo's server, for the window and for the bots.

#include "inspections.hpp"
#include "options.hpp"
#include "secrets.hpp"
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

    /// Throws if the name's secret cannot be read or kept.
    remote(const player_options& options, std::string_view name, const content& definitions,
           const terrain& ground)
        : client{definitions, ground}, examples_{options.examples}, watch_{options.examples},
          socket_{options.host, options.port}, name_{plain_text(name, 24)},
          // Each host has its own, so that one cannot use what it hears at another.
          secrets_{std::filesystem::path{options.secrets} /
                   (transport::is_local(socket_.server()) ? "localhost" : options.host)},
          secret_{own_secret(secrets_, name_)} {}

    void log_in(std::size_t kit, std::size_t camp) {
        client.submit(message{login, fmt::format("{} {} {} {}", kit, camp, secret_, name_)});
    }

    /// Starts a frame.
    void receive(duration now) {
        socket_.poll([&](const ENetEvent& event, std::span<const std::uint8_t> payload) {
            if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
                parted_ = static_cast<parting>(event.data);
            } else if (event.type == ENET_EVENT_TYPE_RECEIVE && event.channelID == game_channel) {
                down.send(payload, now);
            } else if (event.type == ENET_EVENT_TYPE_RECEIVE &&
                       event.channelID == inspector_channel) {
                take_row({payload.begin(), payload.end()});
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

    /// The latest that the server has sent.
    [[nodiscard]] const std::vector<inspector_row>& inspection() const { return rows_; }

    /// Once it has parted.
    void report_parting(std::string_view program, const shared_options& options) const {
        fmt::print(stderr, "{}: the server at {}:{} {}\n", program, options.host, options.port,
                   explain(*parted_));
    }

private:
    void take_row(const std::string& line) {
        if (line == end_of_rows) {
            rows_ = std::exchange(coming_rows_, {});
        } else if (coming_rows_.size() < 2'000) {
            coming_rows_.push_back(row_in(line));
        }
    }

    [[nodiscard]] std::string explain(parting cause) const {
        const std::string file = (secrets_ / secret_file(name_)).string();
        switch (cause) {
        case parting::silence:
            return "does not answer";
        case parting::shut_down:
            return "has shut down";
        case parting::displaced:
            return "has given " + name_ + " to another client of yours";
        case parting::wrong_secret:
            return "knows " + name_ +
                   " by another secret. Choose another name, or copy the right secret to " + file;
        case parting::unclaimed:
            return "has a save of " + name_ +
                   " with no secret. If it is yours, ask whoever runs the server to copy this into "
                   "its saves: " +
                   file;
        case parting::unsaved:
            return "has stopped, and could not save " + name_;
        default:
            return "has closed the connection";
        }
    }

    std::string examples_;
    content_watch watch_;
    transport socket_;
    std::string name_;
    std::filesystem::path secrets_;
    std::string secret_;
    std::vector<std::string> lines_;
    std::vector<inspector_row> rows_;
    std::vector<inspector_row> coming_rows_;
    std::optional<parting> parted_;
};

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
