#pragma once

#include "fight.hpp"

#include <windup/net/client.hpp>
#include <windup/net/simulated_link.hpp>

#include <memory>

namespace bench {

/// A fight's server, with real clients. Each sees through one of the players. `bench/guard` counts
/// the instructions in `publish`, `encode`, `update` and `draw`.
class audience {
public:
    /// The first `players` run at 60 Hz, and draw. Running them all would take far longer than the
    /// server does, and change nothing that it sends.
    audience(fight& shown, std::size_t clients, std::size_t players = 0,
             const windup::link_def& link = {});
    audience(const audience&) = delete;
    audience& operator=(const audience&) = delete;
    ~audience();

    /// Gives the server the clients' answers, and runs a tick of the fight. Then it needs one
    /// `publish`, and each client one `encode`.
    void tick(const tick_inputs& inputs);
    void publish();

    /// Makes one client's snapshot. Different clients may be on different threads.
    void encode(std::size_t client);

    /// Sends the clients their snapshots, and runs them for a tick. Returns a hash of the
    /// snapshots. Throws if a client refuses one.
    std::uint64_t deliver();

    [[nodiscard]] const windup::net_client& client(std::size_t which) const;
    [[nodiscard]] std::size_t bytes_sent() const;
    void disconnect_all();

private:
    struct parts;

    static void update(windup::net_client& client, windup::duration local);
    static std::int64_t draw(const windup::net_client& client);

    std::unique_ptr<parts> parts_;
};

} // namespace bench
