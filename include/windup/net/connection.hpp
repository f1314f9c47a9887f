#pragma once

#include <windup/net/command_inbox.hpp>
#include <windup/net/snapshot_sender.hpp>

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

namespace detail {

/// A server's side of one client.
struct connection {
    std::vector<actor_id> owned{};
    command_inbox inbox;
    snapshot_sender sender;
    token_bucket datagrams;
    client_report report{};
    /// The client hash of its newest datagram, and that datagram's stamp.
    std::optional<std::uint64_t> its_hash{};
    instant its_stamp{};
    /// The one that the states under way were made under.
    std::uint64_t our_hash = 0;
    bool has_played = false;
    /// Whether it has spoken since it was last told that it cannot play.
    bool wants_answer = false;
    std::optional<duration> delay{};

    connection(const server_def& def, instant now)
        : inbox{def}, sender{def}, datagrams{def.datagrams_per_s, def.datagrams_per_s / 3},
          report{.last_heard = now} {}

    net_fault blame(net_fault fault, instant now) {
        if (fault != net_fault::none) {
            report.fault = fault;
            report.fault_at = now;
            ++report.faults;
        }
        return fault;
    }

    net_fault receive(std::span<const std::uint8_t> datagram, std::uint64_t client_hash,
                      instant now) {
        if (!datagrams.try_spend(1)) {
            return net_fault::flooding;
        }
        command_datagram sent;
        if (const net_fault fault = read_datagram(datagram, sent); fault != net_fault::none) {
            wants_answer = wants_answer || fault == net_fault::wrong_protocol;
            return fault;
        }
        if (!inbox.follows_on(sent)) {
            return net_fault::malformed;
        }
        report.last_heard = now;
        wants_answer = true;
        if (sent.stamp >= its_stamp) {
            its_stamp = sent.stamp;
            its_hash = sent.client_hash;
        }
        delay = most(delay.value_or(now - sent.stamp), now - sent.stamp);
        sender.acknowledge(sent.heard);
        sender.state.acknowledge(sent.state);
        // Ids outlast a reload, so one who was playing can still stop walking.
        has_played = has_played || sent.client_hash == client_hash;
        const net_fault fault = has_played ? inbox.take(sent, now) : net_fault::none;
        return sent.client_hash == client_hash ? fault : net_fault::wrong_content;
    }

    template <class Arena>
    std::vector<bytes> send(const Arena& arena, const scene& shown, const server_def& def) {
        std::erase_if(owned, [&](actor_id id) { return arena.actors.find(id) == nullptr; });
        if (std::exchange(our_hash, arena.content.client_hash()) != arena.content.client_hash()) {
            sender.state.restart();
        }
        report.playing = its_hash == our_hash;
        if (!report.playing) {
            snapshot_datagram notice{.frame = {arena.now}, .wanted_hash = our_hash};
            delay.reset();
            return std::exchange(wants_answer, false) ? std::vector<bytes>(1, written(notice))
                                                      : std::vector<bytes>{};
        }
        const viewer client{arena, shown, owned};
        sender.refresh(shown, client, arena.now);
        report.events_dropped = sender.events_dropped();
        if (!sender.may_send()) {
            return {};
        }
        if (sender.state.wants_state()) {
            owner_state state = state_of(arena, def);
            blame(sender.state.begin(state) ? net_fault::none : net_fault::too_large, arena.now);
        }
        return sender.send(
            shown, client,
            {.frame = {arena.now, client.centre()},
             .taken = static_cast<std::uint16_t>(inbox.taken()),
             .delay = std::exchange(delay, std::nullopt),
             .fault = arena.now - report.fault_at < 1_s ? report.fault : net_fault::none});
    }

private:
    template <class Arena>
    [[nodiscard]] owner_state state_of(const Arena& arena, const server_def& def) const {
        owner_state state{our_hash, def.tick, def.allowance, def.most_lag, arena.now, inbox.run()};
        for (const actor_id id : owned) {
            actor_state copy = copy_actor(arena, *arena.actors.find(id));
            renumber(copy.inner, arena.tables().names, renumbering::to_wire);
            state.actors.push_back({std::move(copy.inner), copy.body});
        }
        return state;
    }
};

} // namespace detail

} // namespace windup
