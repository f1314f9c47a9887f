#pragma once

#include <windup/detail/net/command_inbox.hpp>
#include <windup/detail/net/snapshot_sender.hpp>
#include <windup/net/client_report.hpp>

namespace windup::detail {

/// How the world's clock stands to the server's own, which runs on through a pause.
struct server_pace {
    duration held_back{};
    fixed time_scale = 1;
};

/// A server's side of one client. Its own times are by the server's clock.
struct connection {
    owned_actors owned{};
    /// Those that it has in view at any distance.
    std::vector<actor_id> kept{};
    command_inbox inbox;
    snapshot_sender sender;
    client_report report{};

    /// The last step's, kept for their room.
    datagram_list spare{};

    /// `number` counts a server's sessions.
    connection(const server_def& def, instant now, std::uint32_t number)
        : inbox{def}, sender{def, number}, report{.last_heard = now}, number_{number},
          datagrams_{def.datagrams_per_s, def.datagrams_per_s / 3} {}

    /// Forgets all that was said either way. The client does the same when it is greeted.
    void start_afresh(const server_def& def, instant now, std::uint32_t number) {
        connection fresh{def, now, number};
        fresh.owned = std::move(owned);
        fresh.kept = std::move(kept);
        fresh.report.bytes_sent = report.bytes_sent;
        fresh.report.faults = report.faults;
        *this = std::move(fresh);
    }

    /// Whether a new client has taken the place of one that has fallen silent.
    [[nodiscard]] bool has_been_replaced() const {
        return last_in_session_ && last_heard_ - *last_in_session_ > 1_s;
    }

    void begin_step(duration tick) {
        datagrams_.refill(tick);
        flood_.end_step();
    }

    void blame(net_fault fault, instant now, const server_pace& pace) {
        if (fault != net_fault::none) {
            report.fault = fault;
            report.fault_at = now;
            ++report.faults;
            blamed_at_ = now + pace.held_back;
        }
    }

    net_fault receive(std::span<const std::uint8_t> datagram, const simulation& sim,
                      const server_pace& pace) {
        const net_fault fault = read(datagram, sim, sim.now + pace.held_back);
        if (fault != net_fault::flooding || flood_.is_flood() || inbox.is_flooded()) {
            blame(fault, sim.now, pace);
        }
        return fault;
    }

    void send(const simulation& sim, const scene& shown, const server_def& def,
              const server_pace& pace, datagram_list& out) {
        if (std::exchange(our_hash_, sim.content.client_hash()) != sim.content.client_hash()) {
            sender.state.restart();
        }
        report.playing = its_hash_ == our_hash_;
        snapshot_header header{.frame = {sim.now},
                               .held_back = pace.held_back,
                               .time_scale = pace.time_scale,
                               .session = session_,
                               .is_greeting = !last_in_session_,
                               .stamp = echo_.stamp,
                               .taken = static_cast<std::uint16_t>(inbox.taken())};
        if (!report.playing) {
            echo_.is_news = false;
            if (std::exchange(wants_answer_, false)) {
                header.wanted_hash = our_hash_;
                item_bytes notice{};
                span_writer writer{notice.data()};
                code_header(writer, header);
                add_datagram(out, {notice.data(), writer.next});
            }
            return;
        }
        const viewer client{sim, shown, owned, kept, def.view};
        const bool has_events = sender.refresh(client);
        is_state_owed_ = has_changed(sim, shown) || has_events || is_state_owed_;
        report.events_dropped = sender.events_dropped();
        if (!sender.may_send()) {
            return;
        }
        const instant clock = header.clock();
        if (sender.state.wants_state() && (is_state_owed_ || clock >= state_due_)) {
            is_state_owed_ = false;
            state_due_ = clock + longest_quiet;
            take_state(sim, client, def);
            blame(sender.state.begin(state_) ? net_fault::none : net_fault::too_large, sim.now,
                  pace);
        }
        header.frame.origin = client.centre();
        if (std::exchange(echo_.is_news, false)) {
            header.waited = most(clock - echo_.came, duration{});
        }
        header.fault = clock < blamed_at_ + 1_s ? report.fault : net_fault::none;
        sender.send(client, header, out);
    }

private:
    /// With no news the client's prediction holds, so a state is only for what changes with no
    /// event.
    static constexpr duration longest_quiet = 200_ms;

    /// One of the client's datagrams, by which it sets its clock: the slowest since it was last
    /// told.
    struct echo {
        instant stamp{};
        instant came{};
        bool is_news = false;
    };

    net_fault read(std::span<const std::uint8_t> datagram, const simulation& sim, instant clock) {
        if (!datagrams_.try_spend(1)) {
            flood_.note();
            return net_fault::flooding;
        }
        command_datagram sent;
        if (const net_fault fault = read_datagram(datagram, sent); fault != net_fault::none) {
            wants_answer_ = wants_answer_ || fault == net_fault::wrong_protocol;
            return fault;
        }
        const bool is_current = sent.session == 0 ? !last_in_session_ : sent.session == session_;
        if (is_current && !inbox.follows_on(sent)) {
            return net_fault::malformed;
        }
        if (session_ == 0) {
            // A server that starts from a save must not give the number that the last one did.
            session_ = static_cast<std::uint32_t>(
                hasher{}.add(number_, clock, sent.stamp, sent.session).value() | 1U);
        }
        report.last_heard = sim.now;
        last_heard_ = clock;
        wants_answer_ = true;
        if ((is_current || !last_in_session_) &&
            (!echo_.is_news || clock - sent.stamp > echo_.came - echo_.stamp)) {
            echo_ = {sent.stamp, clock, true};
        }
        if (!is_current) {
            its_hash_ = its_hash_.value_or(sent.client_hash);
            return net_fault::none;
        }
        last_in_session_ = sent.session == 0 ? last_in_session_ : clock;
        if (sent.stamp >= its_stamp_) {
            its_stamp_ = sent.stamp;
            its_hash_ = sent.client_hash;
        }
        sender.acknowledge(sent.heard);
        sender.state.acknowledge(sent.state);
        // Ids outlast a reload, so one who was playing can still stop walking.
        const bool has_our_content = sent.client_hash == sim.content.client_hash();
        has_played_ = has_played_ || has_our_content;
        const net_fault fault = has_played_ ? inbox.take(sent, sim.now) : net_fault::none;
        return has_our_content ? fault : net_fault::wrong_content;
    }

    /// Whether the client's state has news that no event tells of.
    bool has_changed(const simulation& sim, const scene& shown) {
        hasher sum;
        for (const remembered_value& each :
             values_of(sim.sources.values, remembered_value::world)) {
            sum.add(each.name, each.value);
        }
        sum.add(inbox.run(), our_hash_, sender.state.events_added());
        for (const actor_id id : owned.ids) {
            sum.add(id, shown.actors.has(id) ? shown.actors[id.slot()].latest : 0);
        }
        return std::exchange(news_hash_, sum.value()) != sum.value();
    }

    void take_state(const simulation& sim, const viewer& client, const server_def& def) {
        state_ = {our_hash_,
                  def.tick,
                  def.allowance,
                  def.most_lag,
                  sim.now,
                  inbox.run(),
                  std::move(state_.actors),
                  std::move(state_.renewals),
                  std::move(state_.jumps),
                  std::move(state_.values)};
        state_.values.clear();
        copy_values(sim.sources.values, remembered_value::world, state_.values);
        state_.renewals.clear();
        state_.jumps.clear();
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
            state_.jumps.push_back(actor->jumps);
            if (actor->busy() && sim.tables().reads_cast_values) {
                copy_values(sim.sources.values, context_of_cast(sim, *actor).values_key(),
                            state_.values);
            }
            for (const status_instance& held : image.actor.list<status_instance>()) {
                if (held.from.value_root != 0) {
                    copy_values(sim.sources.values, held.from.value_root, state_.values);
                }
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

    std::uint32_t number_;
    /// 0 until the client has spoken.
    std::uint32_t session_ = 0;
    instant last_heard_;
    /// When it last spoke as part of this session.
    std::optional<instant> last_in_session_;
    echo echo_;
    token_bucket datagrams_;
    overrun flood_{3};
    instant blamed_at_ = long_ago;

    /// The client hash of its newest datagram, and that datagram's stamp.
    std::optional<std::uint64_t> its_hash_;
    instant its_stamp_;
    /// The one that the states under way were made under.
    std::uint64_t our_hash_ = 0;
    bool has_played_ = false;
    /// Whether it has spoken since it was last told that it cannot play.
    bool wants_answer_ = false;

    /// The latest, kept for its room.
    owner_state state_;
    std::uint64_t news_hash_ = 0;
    bool is_state_owed_ = false;
    instant state_due_;
};

} // namespace windup::detail
