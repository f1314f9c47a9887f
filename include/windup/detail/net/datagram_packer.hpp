#pragma once

#include <windup/detail/net/parcel_log.hpp>
#include <windup/detail/net/scene_layer.hpp>
#include <windup/detail/net/server_core.hpp>

namespace windup::detail {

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
