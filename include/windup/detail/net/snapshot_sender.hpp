#pragma once

#include <windup/detail/net/event_feed.hpp>
#include <windup/net/token_bucket.hpp>

namespace windup::detail {

/// Fills one client's datagrams within its bandwidth, and learns which of them arrived.
/// Nothing is sent twice unless it has changed or is taken to be lost.
class snapshot_sender {
public:
    state_sender state;

    snapshot_sender(const server_def& def, std::uint32_t turn)
        : bandwidth_{def.bytes_per_s,
                     most<std::int64_t>(def.bytes_per_s / 10,
                                        def.bytes_per_s * def.tick.us() / 1'000'000)},
          actors_{def.view, 1'024, turn}, things_{def.view, 128, turn}, events_{def} {}

    /// Follows the scene, if it has a new edition. Returns whether anything has happened to the
    /// client's own actors.
    bool refresh(const viewer& client) {
        const scene& shown = client.shown();
        if (std::exchange(edition_, shown.number) == shown.number) {
            return false;
        }
        bandwidth_.refill(shown.clock - std::exchange(now_, shown.clock));
        actors_.refresh(shown.actors, client);
        things_.refresh(shown.things, client);
        settle();
        return events_.refresh(client, actors_, state);
    }

    [[nodiscard]] bool is_in_view(const scene& shown, actor_id id) const {
        return shown.actors.has(id) && actors_.is_in_view(id.slot());
    }

    /// Whether the last datagrams have been paid for.
    [[nodiscard]] bool may_send() const { return bandwidth_.left() > 0; }

    /// Each kind of news gets a share, and actors get the rest. What is left then goes round again.
    void send(const viewer& client, const snapshot_header& header, datagram_list& out) {
        const scene& shown = client.shown();
        datagram_packer packer{header, log_, out};
        const std::int64_t all = bandwidth_.left();
        // Each that has news sends at least one item.
        const auto share = [&](std::int64_t part) {
            return packer.spent() + most<std::int64_t>((all - packer.spent()) / part, 1);
        };
        send_state(packer, share(2));
        events_.send(client, actors_, packer, share(8));
        things_.send(shown.things, client, actors_, packer, share(4));
        actors_.send(shown.actors, client, actors_, packer, share(1));
        if (packer.spent() < all) {
            send_state(packer, all);
            things_.send(shown.things, client, actors_, packer, all);
            events_.send(client, actors_, packer, all);
        }
        packer.close();
        bandwidth_.spend(packer.spent());
    }

    void acknowledge(receipt heard) { log_.acknowledge(heard); }

    [[nodiscard]] std::uint64_t events_dropped() const { return events_.dropped(); }

private:
    void send_state(datagram_packer& packer, std::int64_t limit) {
        while (packer.spent() < limit && state.has_more()) {
            state_piece& piece = state.next();
            const sent_item item{section::state, 0, piece.index,
                                 static_cast<std::uint32_t>(piece.number)};
            span_writer writer = packer.begin_item(item);
            code_in(writer, packer.frame(), piece);
            packer.end_item(item, writer);
        }
    }

    WINDUP_APART void settle() {
        log_.settle(now_, [this](const sent_item& item, bool has_arrived) WINDUP_INLINE_LAMBDA {
            if (item.kind == section::actors) {
                actors_.settle(item, has_arrived);
            } else if (item.kind == section::things) {
                things_.settle(item, has_arrived);
            } else if (item.kind == section::state) {
                state.settle(item.number, item.which, has_arrived);
            } else if (!has_arrived) {
                events_.send_again(item);
            }
        });
    }

    token_bucket bandwidth_;
    replica_tracker<actor_layer> actors_;
    replica_tracker<thing_layer> things_;
    event_feed events_;
    parcel_log log_;
    edition edition_ = 0;
    instant now_;
};

} // namespace windup::detail
