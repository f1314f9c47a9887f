#pragma once

#include <windup/detail/net/command_inbox.hpp>
#include <windup/detail/net/snapshot_sender.hpp>
#include <windup/net/client_report.hpp>

namespace windup::detail {

/// A server's side of one client.
struct connection {
    owned_actors owned{};
    std::uint32_t session;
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

    /// When it last spoke as part of this session.
    std::optional<instant> last_in_session{};

    /// The last step's, kept for their room.
    datagram_list spare{};

    connection(const server_def& def, instant now, std::uint32_t number)
        : session{number}, inbox{def}, sender{def},
          datagrams{def.datagrams_per_s, def.datagrams_per_s / 3}, report{.last_heard = now} {}

    /// Forgets all that was said either way. The client does the same when it sees the new number.
    void start_afresh(const server_def& def, instant now, std::uint32_t number) {
        connection fresh{def, now, number};
        fresh.owned = std::move(owned);
        fresh.report.bytes_sent = report.bytes_sent;
        fresh.report.faults = report.faults;
        *this = std::move(fresh);
    }

    /// Whether a new client has taken the place of one that has fallen silent.
    [[nodiscard]] bool has_been_replaced() const {
        return last_in_session && report.last_heard - *last_in_session > 1_s;
    }

    /// Whether it may be told where that actor is.
    [[nodiscard]] bool knows_of(actor_id id) const {
        return owned.has(id) || sender.is_in_view(id);
    }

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
        const bool is_current = sent.session == session || (sent.session == 0 && !last_in_session);
        if (is_current && !inbox.follows_on(sent)) {
            return net_fault::malformed;
        }
        report.last_heard = now;
        wants_answer = true;
        if (!is_current) {
            its_hash = its_hash.value_or(sent.client_hash);
            return net_fault::none;
        }
        last_in_session = sent.session == session ? now : last_in_session;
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

    void send(const simulation& sim, const scene& shown, const server_def& def,
              datagram_list& out) {
        if (std::exchange(our_hash, sim.content.client_hash()) != sim.content.client_hash()) {
            sender.state.restart();
        }
        report.playing = its_hash == our_hash;
        const auto taken = static_cast<std::uint16_t>(inbox.taken());
        if (!report.playing) {
            snapshot_datagram notice{
                .frame = {sim.now}, .session = session, .taken = taken, .wanted_hash = our_hash};
            delay.reset();
            if (std::exchange(wants_answer, false)) {
                add_datagram(out, notice);
            }
            return;
        }
        const viewer client{sim, shown, owned};
        sender.refresh(shown, client, sim.now);
        report.events_dropped = sender.events_dropped();
        if (has_news(shown)) {
            // Twice more, in case of loss.
            states_owed_ = 3;
        }
        if (!sender.may_send()) {
            return;
        }
        if (sender.state.wants_state() && (states_owed_ > 0 || sim.now >= state_due_)) {
            states_owed_ = most(states_owed_ - 1, 0);
            state_due_ = sim.now + longest_quiet;
            take_state(sim, client, def);
            blame(sender.state.begin(state_) ? net_fault::none : net_fault::too_large, sim.now);
        }
        sender.send(shown, client,
                    {.frame = {sim.now, client.centre()},
                     .session = session,
                     .taken = taken,
                     .delay = std::exchange(delay, std::nullopt),
                     .fault = sim.now - report.fault_at < 1_s ? report.fault : net_fault::none},
                    out);
    }

private:
    /// With no news the client's prediction holds, so a state is only for what changes with no
    /// event.
    static constexpr duration longest_quiet = 200_ms;

    bool has_news(const scene& shown) {
        hasher sum;
        sum.add(inbox.run(), our_hash, sender.state.events_added());
        for (const actor_id id : owned.ids) {
            const std::uint32_t index = shown.actors.index_of(id);
            sum.add(id, index == no_index ? 0 : shown.actors.mark(index).changed);
        }
        return std::exchange(news_hash_, sum.value()) != sum.value() ||
               std::any_of(shown.events.begin(), shown.events.end(),
                           [&](const event& each) { return owned.has(each.actor); });
    }

    void take_state(const simulation& sim, const viewer& client, const server_def& def) {
        state_ = {our_hash,
                  def.tick,
                  def.allowance,
                  def.most_lag,
                  sim.now,
                  inbox.run(),
                  std::move(state_.actors),
                  std::move(state_.renewals)};
        state_.renewals.clear();
        std::size_t count = 0;
        for (const actor_id id : owned.ids) {
            const actor_record* actor = sim.actors.find(id);
            if (actor == nullptr) {
                continue;
            }
            state_.actors.resize(most(state_.actors.size(), count + 1));
            actor_image& image = state_.actors[count++];
            image.body = body_at(sim, *actor, body_of(sim, id));
            image.actor.cooldowns.reserve(16);
            sim.actors.copy_into(image.actor, *actor);
            client.censor(image.actor);
            for (const status_instance& held : image.actor.list<status_instance>()) {
                const duration every = duration::from_us(held.repeats_us);
                if (const instant next = held.applied + every;
                    next > sim.now && next <= held.ends && held.ends != never) {
                    state_.renewals.push_back(
                        {id, held.serial, held.applied, every, held.ends - held.applied});
                }
            }
        }
        state_.actors.resize(count);
    }

    /// The latest, kept for its room.
    owner_state state_;
    std::uint64_t news_hash_ = 0;
    int states_owed_ = 0;
    instant state_due_;
};

} // namespace windup::detail
