#pragma once

#include <span>
#include <windup/core/bytes.hpp>
#include <windup/core/random.hpp>
#include <windup/core/time.hpp>

#include <map>

namespace windup {

/// The ping, jitter and loss of a `simulated_link`.
struct link_def {
    /// One way takes half of the round trip, give or take up to the jitter, and never less than 0.
    duration round_trip{};
    duration jitter{};
    /// Chances, from 0 to 1.
    fixed loss{};
    fixed duplication{};
    std::uint64_t seed = 0;
};

/// One direction of a bad connection, for tests and for feeling what players will. A seed always
/// gives the same delays and losses.
class simulated_link {
public:
    link_def def;

    explicit simulated_link(const link_def& conditions = {}) : def{conditions} {}

    void send(std::span<const std::uint8_t> datagram, duration now) {
        const keyed_dice dice{hasher{}.add(def.seed, ++sent_).value()};
        const std::uint64_t copies = dice.roll(0) < def.loss          ? 0
                                     : dice.roll(1) < def.duplication ? 2
                                                                      : 1;
        for (std::uint64_t copy = 0; copy < copies; ++copy) {
            const fixed stray = (dice.roll(2 + copy) * 2 - 1) * def.jitter.us();
            const duration delay = duration::from_us(def.round_trip.us() / 2 + stray.rounded());
            flying_.emplace(now + detail::most(delay, duration{}),
                            bytes{datagram.begin(), datagram.end()});
        }
    }

    /// Calls `visit(std::span<const std::uint8_t>)` for each that has arrived by now.
    template <class Visit>
    void receive(duration now, Visit visit) {
        while (!flying_.empty() && flying_.begin()->first <= now) {
            const auto arrived = flying_.extract(flying_.begin());
            visit(std::span<const std::uint8_t>{arrived.mapped()});
        }
    }

private:
    std::multimap<duration, bytes> flying_;
    std::uint64_t sent_ = 0;
};

} // namespace windup
