#pragma once

#include <windup/detail/net/owner_state.hpp>
#include <windup/detail/net/replicas.hpp>

namespace windup::detail {

/// A list, or an optional item, that a server writes an item at a time.
struct written_items {
    std::size_t count = 0;
    bytes all{};

    void clear() {
        count = 0;
        all.clear();
    }
};

template <class Archive>
void code_in(Archive& archive, const wire_frame& /*frame*/, written_items& items) {
    static_assert(!Archive::reads);
    archive.count(items.count);
    for (const std::uint8_t each : items.all) {
        archive.byte(each);
    }
}

/// All that a server sends. Each can be read without any other.
template <bool IsWritten>
struct basic_snapshot {
    template <class Items>
    using part = std::conditional_t<IsWritten, written_items, Items>;

    std::uint32_t version = protocol_version;
    wire_frame frame{};
    /// Changes when the server starts afresh with this client. All else that is counted is counted
    /// within it.
    std::uint32_t session = 0;
    /// The low bits of how many of the client's orders the server has taken.
    std::uint16_t taken = 0;
    /// The server's, if the client's differs. Then there is nothing more.
    std::optional<std::uint64_t> wanted_hash{};

    /// The low bits of its own number.
    std::uint16_t number = 0;
    /// The most by which the server's clock was ahead of a stamp when it came, in the last step.
    std::optional<duration> delay{};
    /// What the client has lately done wrong.
    net_fault fault = net_fault::none;

    part<std::optional<state_piece>> piece{};
    part<std::vector<replica_update<actor_replica>>> actors{};
    part<std::vector<replica_update<lasting_replica>>> things{};
    part<std::vector<event>> events{};
};

using snapshot_datagram = basic_snapshot<false>;
using outgoing_snapshot = basic_snapshot<true>;

template <class Archive, bool IsWritten>
void code_value(Archive& archive, basic_snapshot<IsWritten>& sent) {
    if (!code_greeting(archive, 'W', sent.version)) {
        return;
    }
    code_clock(archive, sent.frame.now);
    sent.session = up_to(archive, sent.session, UINT32_MAX);
    sent.taken = up_to(archive, sent.taken, UINT16_MAX);
    code(archive, sent.wanted_hash);
    if (sent.wanted_hash) {
        return;
    }
    sent.number = up_to(archive, sent.number, UINT16_MAX);

    if (up_to(archive, sent.delay.has_value(), 1)) {
        const std::int64_t furthest = limits::world_age.us();
        sent.delay = duration::from_us(
            bounded(archive, sent.delay.value_or(duration{}).us(), -furthest, furthest));
    }
    code_all(archive, sent.fault, sent.frame.origin);
    code_all_in(archive, sent.frame, sent.piece, sent.actors, sent.things, sent.events);
}

} // namespace windup::detail
