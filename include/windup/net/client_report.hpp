#pragma once

#include <windup/net/protocol.hpp>

namespace windup {

/// How one client is doing.
struct client_report {
    /// Whether it has the server's protocol and content, and so is being sent the fight.
    bool playing = false;
    /// The latest thing that it did wrong, when, and how many there have been.
    net_fault fault = net_fault::none;
    instant fault_at{};
    std::uint64_t faults = 0;
    /// When its last good datagram came, or else when it connected.
    instant last_heard{};
    std::uint64_t bytes_sent = 0;
    /// Events that its bandwidth had no room for while they were fresh.
    std::uint64_t events_dropped = 0;
};

/// A command of the game's own, and the client who sent it.
struct client_message {
    client_id from{};
    message said{};
};

} // namespace windup
