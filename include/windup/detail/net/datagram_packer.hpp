#pragma once

#include <windup/detail/core/fifo.hpp>
#include <windup/detail/net/command_datagram.hpp>
#include <windup/detail/net/scene_layer.hpp>
#include <windup/detail/net/server_core.hpp>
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

inline void add_datagram(datagram_list& list, std::span<const std::uint8_t> datagram) {
    list.all.reserve(2 * limits::datagram_bytes);
    list.ends.reserve(2);
    list.all.insert(list.all.end(), datagram.begin(), datagram.end());
    list.ends.push_back(list.all.size());
}

/// Packs one step's items for one client into datagrams, and logs them.
class datagram_packer {
public:
    /// UDP's and IPv4's.
    static constexpr std::int64_t overhead = 28;

    datagram_packer(const snapshot_header& header, parcel_log& log, datagram_list& out)
        : header_{header}, log_{log}, out_{out} {
        open();
    }
    datagram_packer(const datagram_packer&) = delete;
    datagram_packer& operator=(const datagram_packer&) = delete;

    [[nodiscard]] const wire_frame& frame() const { return header_.frame; }
    /// In bytes so far, with the overhead.
    [[nodiscard]] std::int64_t spent() const { return closed_ + overhead + (end_ - bytes_.data()); }

    /// Where to write the next item, which then needs an `end_item`.
    WINDUP_INLINE span_writer begin_item(const sent_item& item) {
        const bool continues = count_ != nullptr && item.kind == last_.kind &&
                               *count_ != UINT8_MAX &&
                               (!is_of_events(item.kind) || item.number == last_.number + 1);
        start_ = end_;
        return continues ? span_writer{end_} : open_section(item);
    }

    WINDUP_INLINE void end_item(const sent_item& item, span_writer written) {
        if (written.next > bytes_.data() + limits::datagram_bytes ||
            (item.kind == section::state && has_state_)) [[unlikely]] {
            written = carry_over(item, written);
        }
        end_ = written.next;
        ++*count_;
        last_ = item;
        has_state_ = has_state_ || item.kind == section::state;
        log_.add(item);
    }

    void close() { add_datagram(out_, {bytes_.data(), end_}); }

private:
    void open() {
        header_.number = static_cast<std::uint16_t>(log_.open(header_.clock()));
        span_writer writer{bytes_.data()};
        code_header(writer, header_);
        header_.waited.reset(); // So that it counts once.
        end_ = writer.next;
        count_ = nullptr;
        has_state_ = false;
    }

    span_writer open_section(const sent_item& item) {
        span_writer writer{end_};
        writer.byte(static_cast<std::uint8_t>(item.kind));
        count_ = writer.next;
        writer.byte(0);
        if (is_of_events(item.kind)) {
            writer.bits(item.number);
        }
        start_ = writer.next;
        return writer;
    }

    /// Moves the item that has just been written to a datagram of its own.
    WINDUP_RARE span_writer carry_over(const sent_item& item, span_writer written) {
        item_bytes moved{};
        std::uint8_t* const moved_end = std::copy(start_, written.next, moved.data());
        close();
        closed_ = spent();
        open();
        return {std::copy(moved.data(), moved_end, open_section(item).next)};
    }

    snapshot_header header_;
    parcel_log& log_;
    datagram_list& out_;
    /// A full datagram, and an item that may not fit. Only what has been written is read.
    std::array<std::uint8_t, 2 * limits::datagram_bytes> bytes_;
    std::uint8_t* end_ = nullptr;
    /// Of the item that is being written, and the count of its section.
    std::uint8_t* start_ = nullptr;
    std::uint8_t* count_ = nullptr;
    sent_item last_;
    bool has_state_ = false;
    std::int64_t closed_ = 0;
};

} // namespace windup::detail
