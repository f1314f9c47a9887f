#pragma once

#include <windup/detail/net/command_outbox.hpp>
#include <windup/detail/net/event_queue.hpp>
#include <windup/detail/net/mirror.hpp>
#include <windup/detail/net/pause_log.hpp>
#include <windup/detail/net/snapshot_datagram.hpp>
#include <windup/detail/net/state_receiver.hpp>
#include <windup/detail/net/synced_clock.hpp>

namespace windup::detail {

/// What a client brings to the reading of a datagram.
struct listener {
    instant local{};
    const content& definitions;
    view_point view{};
    std::size_t most_actors = 0;
};

/// A client's side of the wire: all that it has heard, and all that it has yet to say.
struct server_link {
    command_outbox outbox{};
    mirror<actor_replica> actors{};
    mirror<lasting_replica> things{};
    event_queue events{};

    /// The newest whole state, whether it or anyone in view has changed since the last replay, and
    /// the owner's events up to it that no replay has reviewed.
    std::optional<owner_state> state{};
    bool needs_replay = false;
    std::vector<event> confirmed{};

    /// The server's clock as a command sent now would find it, and as its datagrams arrive.
    synced_clock outward{90};
    synced_clock inward{10};
    /// The best of one frame's, so that datagrams which waited out a long frame count as one.
    std::optional<duration> inward_sample{};
    pause_log pauses{};

    receipt heard{};
    /// The world's time in the newest datagram.
    instant newest{};
    std::optional<instant> last_heard{};
    /// Why the client cannot play, and what the server says that it has done wrong.
    net_fault obstacle = net_fault::not_connected;
    net_fault complaint = net_fault::none;

    /// 0 until the server has given one.
    std::uint32_t session = 0;

    /// A datagram that is refused changes nothing but `obstacle`.
    net_fault receive(std::span<const std::uint8_t> datagram, const listener& ours) {
        snapshot_datagram sent;
        if (const net_fault fault = read_datagram(datagram, sent); fault != net_fault::none) {
            obstacle = fault == net_fault::wrong_protocol && !state ? fault : obstacle;
            return fault;
        }
        // The client's own clock orders sessions, since two servers' clocks cannot be compared.
        const bool is_ours = session != 0 && sent.session == session;
        const bool greets = sent.is_greeting && sent.session != 0 && sent.stamp > greeted_;
        if (sent.stamp > ours.local || (!is_ours && !greets)) {
            return net_fault::none;
        }
        if (is_ours || session == 0) {
            return take(sent, ours);
        }
        server_link fresh;
        const net_fault fault = fresh.take(sent, ours);
        if (fresh.session != 0) {
            *this = std::move(fresh);
        }
        return fault;
    }

    [[nodiscard]] bytes outgoing(instant local, instant now, const content& ours) const {
        command_datagram sent{.client_hash = ours.client_hash(),
                              .session = session,
                              .stamp = local,
                              .heard = {heard.newest & UINT16_MAX, heard.missing},
                              .state = receiver_.newest(),
                              .now = now};
        outbox.fill(sent);
        return written(sent);
    }

private:
    net_fault take(snapshot_datagram& sent, const listener& ours) {
        if (sent.wanted_hash) {
            note_answer(sent);
            if (sent.wanted_hash == ours.definitions.client_hash()) {
                return net_fault::none;
            }
            // No state will show their results, and room is needed for a last command to stop.
            outbox.forget_taken();
            return stop_for(net_fault::wrong_content, sent, ours.local);
        }
        const std::uint64_t number = widened(sent.number, heard.newest);
        if (number == 0 || heard.has(number) || heard.is_too_old(number)) {
            return number == 0 ? net_fault::malformed : net_fault::none;
        }
        std::optional<state_receiver::arrival> arrived;
        const net_fault fault = sent.piece
                                    ? receiver_.examine(*sent.piece, ours.definitions, arrived)
                                    : net_fault::none;
        if (fault != net_fault::none) {
            return fault == net_fault::wrong_content ? stop_for(fault, sent, ours.local) : fault;
        }
        if (!fits(sent, arrived, ours.most_actors)) {
            return stop_for(net_fault::too_large, sent, ours.local);
        }
        note_answer(sent);
        note_arrival(sent, number, ours.local);
        take_news(sent, number, arrived, ours.view);
        return net_fault::none;
    }

    void note_answer(const snapshot_header& sent) {
        session = sent.session;
        greeted_ = most(greeted_, sent.stamp);
        outbox.note_taken(sent.taken);
    }

    net_fault stop_for(net_fault fault, const snapshot_datagram& sent, instant local) {
        if (sent.frame.now >= newest) {
            obstacle = fault;
            stopped_at_ = sent.frame.now;
            last_heard = local;
        }
        return fault;
    }

    static bool fits(const snapshot_datagram& sent,
                     const std::optional<state_receiver::arrival>& arrived,
                     std::size_t most_actors) {
        return std::all_of(sent.actors.begin(), sent.actors.end(),
                           [&](const auto& each) { return each.slot < most_actors; }) &&
               (!arrived || std::all_of(arrived->state.actors.begin(), arrived->state.actors.end(),
                                        [&](const actor_image& each) {
                                            return each.id().slot() < most_actors;
                                        }));
    }

    void note_arrival(const snapshot_datagram& sent, std::uint64_t number, instant local) {
        complaint = number > heard.newest ? sent.fault : complaint;
        heard.add(number);
        newest = most(newest, sent.frame.now);
        last_heard = local;
        pauses.note(sent);
        if (sent.waited) {
            outward.measure(sent.clock() - *sent.waited - sent.stamp);
        }
        inward_sample = most(inward_sample.value_or(sent.clock() - local), sent.clock() - local);
    }

    void take_news(snapshot_datagram& sent, std::uint64_t number,
                   std::optional<state_receiver::arrival>& arrived, const view_point& view) {
        if (sent.piece) {
            std::vector<event> fresh;
            receiver_.accept(std::move(*sent.piece), arrived, fresh);
            for (const event& told : fresh) {
                told.kind == event_kind::game_event ? events.add_in_order(told)
                                                    : confirmed.push_back(told);
            }
        }
        if (arrived) {
            state = std::move(arrived->state);
            needs_replay = true;
            obstacle = sent.frame.now >= stopped_at_ ? net_fault::none : obstacle;
        }
        needs_replay = needs_replay || !sent.actors.empty();
        const duration tick = state ? state->tick : view.tick;
        const duration step = step_at(sent.time_scale, tick);
        const auto take_all = [&](auto& updates, auto& layer) {
            for (auto& each : updates) {
                if (auto* track = layer.admit(each, number, sent.frame.now)) {
                    resolve_names(each.replica, number);
                    layer.apply(*track, each, number, sent.frame.now, step, view);
                }
            }
        };
        take_all(sent.actors, actors);
        take_all(sent.things, things);
        for (auto& [count, told] : sent.events) {
            const actor_id named = std::exchange(told.actor, actors.resolve(told.actor, number));
            told.other = actors.resolve(told.other, number);
            if (told.actor || !named) {
                events.add(told, count, newest);
            }
        }
    }

    void resolve_names(lasting_replica& told, std::uint64_t number) const {
        told.look.source = actors.resolve(told.look.source, number);
    }

    void resolve_names(actor_replica& told, std::uint64_t number) const {
        if (told.cast && told.cast->target.actor()) {
            told.cast->target = actors.resolve(told.cast->target.actor(), number);
        }
        if (told.cast && told.cast->next_hit && told.cast->next_hit->on) {
            std::optional<coming_hit>& hit = told.cast->next_hit;
            hit->on = actors.resolve(hit->on, number);
            hit = hit->on ? hit : std::nullopt;
        }
    }

    state_receiver receiver_;
    instant stopped_at_;
    /// The newest of its own stamps that this session has answered.
    instant greeted_ = long_ago;
};

} // namespace windup::detail
