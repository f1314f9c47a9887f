#pragma once

#include <windup/net/server.hpp>

#include <atomic>
#include <future>

namespace demo {

/// As the server's own `send`, but a crowd's snapshots are encoded on two threads. `out` is called
/// on this one.
template <class Out>
void send_snapshots(windup::net_server& server, std::span<const windup::event> happened,
                    const std::vector<windup::client_id>& clients, Out out) {
    constexpr std::size_t crowd = 32;
    server.publish(happened);
    std::vector<std::vector<windup::bytes>> encoded(clients.size());
    std::atomic<std::size_t> taken = 0;
    const auto encode = [&] {
        for (std::size_t i = taken++; i < clients.size(); i = taken++) {
            server.send_to(clients[i], [&](std::span<const std::uint8_t> datagram) {
                encoded[i].emplace_back(datagram.begin(), datagram.end());
            });
        }
    };
    const std::future<void> helper =
        std::async(clients.size() < crowd ? std::launch::deferred : std::launch::async, encode);
    encode();
    helper.wait();
    for (std::size_t i = 0; i < clients.size(); ++i) {
        for (const windup::bytes& datagram : encoded[i]) {
            out(clients[i], datagram);
        }
    }
}

} // namespace demo
