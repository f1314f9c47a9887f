#pragma once

#include "fight.hpp"

#include <memory>

namespace bench {

/// A fight's server, with real clients on perfect links. Each sees through one of the players.
class audience {
public:
    audience(fight& shown, std::size_t clients);
    audience(const audience&) = delete;
    audience& operator=(const audience&) = delete;
    ~audience();

    /// Runs a tick of the fight. Then it needs one `publish`, and each client one `encode`.
    void tick(const tick_inputs& inputs);
    void publish();

    /// Makes one client's snapshot. Different clients may be on different threads.
    void encode(std::size_t client);

    /// Gives the clients their snapshots, and the server their answers. Returns a hash of the
    /// snapshots. Throws if a client refuses one.
    std::uint64_t deliver();

    [[nodiscard]] std::size_t bytes_sent() const;

private:
    struct parts;
    std::unique_ptr<parts> parts_;
};

} // namespace bench
