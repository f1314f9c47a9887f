#pragma once

#include <windup/detail/core/fifo.hpp>
#include <windup/detail/net/command_datagram.hpp>
#include <windup/detail/net/snapshot_datagram.hpp>

namespace windup::detail {

/// What a sender must know of an item in order to send it again.
struct sent_item {
    section kind{};
    std::uint16_t flags = 0;
    std::uint32_t which = 0;
    std::uint32_t number = 0;
};

/// The datagrams that one client has been sent, until it is known which of them arrived.
class parcel_log {
public:
    /// Returns the new one's number.
    std::uint64_t open(instant now) {
        parcels_.push({++count_, now, items_.next()});
        return count_;
    }

    WINDUP_INLINE void add(const sent_item& item) { items_.push(item); }

    void acknowledge(receipt heard) {
        heard.newest = widened(static_cast<std::uint16_t>(heard.newest), count_);
        for (std::uint32_t serial = parcels_.first(); serial != parcels_.next(); ++serial) {
            if (parcel& each = parcels_[serial]; heard.has(each.number)) {
                each.has_arrived = true;
                newest_arrived_ = most(newest_arrived_, each.at);
            }
        }
    }

    /// Calls `visit(item, has_arrived)` for all whose fate is known, in the order of sending.
    template <class Visit>
    WINDUP_INLINE void settle(instant now, Visit visit) {
        while (!parcels_.empty() &&
               (parcels_.front().has_arrived || is_lost(parcels_.front(), now))) {
            const bool has_arrived = parcels_.pop().has_arrived;
            const std::uint32_t end =
                parcels_.empty() ? items_.next() : parcels_.front().first_item;
            while (items_.first() != end) {
                visit(items_.pop(), has_arrived);
            }
        }
    }

private:
    struct parcel {
        std::uint64_t number = 0;
        instant at{};
        std::uint32_t first_item = 0;
        bool has_arrived = false;
    };

    /// It is once one sent a little later has arrived, or else after a long silence.
    [[nodiscard]] bool is_lost(const parcel& sent, instant now) const {
        constexpr std::uint32_t most_flying = 1'024;
        return sent.at + 100_ms <= newest_arrived_ || sent.at + 3_s < now ||
               parcels_.size() > most_flying;
    }

    fifo<parcel> parcels_{32};
    fifo<sent_item> items_{512};
    std::uint64_t count_ = 0;
    instant newest_arrived_ = long_ago;
};

} // namespace windup::detail
