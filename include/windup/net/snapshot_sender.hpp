#pragma once

#include <windup/net/command_datagram.hpp>
#include <windup/net/event_feed.hpp>
#include <windup/net/replica_tracker.hpp>
#include <windup/net/server_def.hpp>
#include <windup/net/snapshot_datagram.hpp>
#include <windup/net/state_sender.hpp>
#include <windup/net/token_bucket.hpp>

namespace windup::detail {

/// Fills one client's datagrams within its bandwidth, and learns which of them arrived.
/// Nothing is sent twice unless it has changed or is taken to be lost.
class snapshot_sender {
public:
    /// UDP's and IPv4's.
    static constexpr std::size_t overhead = 28;

    state_sender state;

    explicit snapshot_sender(const server_def& def)
        : view_{def.view}, bandwidth_{
                               def.bytes_per_s,
                               most<std::int64_t>(def.bytes_per_s / 10,
                                                  def.bytes_per_s * def.tick.us() / 1'000'000)} {}

    /// Follows a new edition.
    void refresh(const scene& shown, const viewer& client, instant now) {
        bandwidth_.refill(now - std::exchange(now_, now));
        edition_ = shown.number;
        for (; !flying_.empty() &&
               (flying_.front().at + given_up_after < now || flying_.size() > most_flying);
             flying_.pop_front()) {
            settle(flying_.front(), false);
        }
        actors_.refresh(shown.actors, client, shown.number, view_);
        things_.refresh(shown.things, client, shown.number, view_);
        for (const event& told : shown.events) {
            told.kind == event_kind::game_event ? pass_on_in_order(told, client)
                                                : pass_on(told, shown, client);
        }
        events_.refresh(now);
    }

    [[nodiscard]] bool is_in_view(actor_id id) const { return actors_.is_in_view(id); }

    /// Whether the last datagrams have been paid for.
    [[nodiscard]] bool may_send() const { return bandwidth_.left() > 0; }

    /// Each datagram starts as `blank`. Each kind of news gets a turn, and then its share of the
    /// rest.
    std::vector<bytes> send(const scene& shown, const viewer& client, snapshot_datagram blank) {
        // By `news`. A byte of an actor counts for the least, so actors get the most.
        constexpr std::array<std::size_t, 4> cost{2, 1, 3, 3};
        std::array<std::size_t, 4> used{};
        batch made{std::move(blank)};
        open(made);
        while (true) {
            const std::array has_more{state.has_more(), actors_.has_more(), things_.has_more(),
                                      events_.has_more()};
            std::size_t turn = used.size();
            for (std::size_t kind = 0; kind < used.size(); ++kind) {
                turn = has_more[kind] && (turn == used.size() || used[kind] < used[turn]) ? kind
                                                                                          : turn;
            }
            if (turn == used.size() || (used[turn] != 0 && !may_send())) {
                break;
            }
            used[turn] += cost[turn] * add_next(turn, made, shown, client);
        }
        made.done.push_back(written(made.current));
        return std::move(made.done);
    }

    void acknowledge(receipt heard) {
        heard.newest = widened(static_cast<std::uint16_t>(heard.newest), count_);
        instant newest_sent = long_ago;
        for (const parcel& each : flying_) {
            newest_sent = heard.has(each.number) ? each.at : newest_sent;
        }
        std::erase_if(flying_, [&](const parcel& each) {
            const bool is_settled = heard.has(each.number) || each.at + overtaken_by <= newest_sent;
            if (is_settled) {
                settle(each, heard.has(each.number));
            }
            return is_settled;
        });
    }

    [[nodiscard]] std::uint64_t events_dropped() const { return events_.dropped(); }

private:
    /// A datagram is lost once one sent this much later has arrived, or else after a long silence.
    static constexpr duration overtaken_by = 100_ms;
    static constexpr duration given_up_after = 3_s;
    static constexpr std::size_t most_flying = 1'024;

    enum news : std::uint8_t { of_state, of_actor, of_thing, of_event };

    /// What one datagram held.
    struct parcel {
        std::uint64_t number = 0;
        instant at{};
        edition from = 0;
        std::uint64_t state = 0;
        std::uint32_t piece = 0;
        /// An actor's or a lasting effect's key, or an event's number.
        std::vector<std::pair<news, std::uint64_t>> items{};
    };

    struct batch {
        snapshot_datagram blank{};
        snapshot_datagram current{};
        std::size_t size = 0;
        std::vector<bytes> done{};
    };

    /// Game events go with the owner's state, which is never given up.
    void pass_on_in_order(event told, const viewer& client) {
        const bool is_own = client.owned().has(told.actor);
        const bool is_shown =
            told.actor ? is_own || actors_.is_in_view(told.actor) ||
                             (actors_.has_just_left(told.actor) && client.has_left(told.actor))
                       : client.has_in_view(told.place, view_) && client.may_know_of(told.other);
        if (told.audience == audience::everyone ||
            (told.audience == audience::owner ? is_own : is_shown)) {
            if (!is_shown && (told.actor || !client.may_know_of(told.other))) {
                told.actor = {};
                told.place = {};
            }
            client.censor(told);
            state.add(told);
        }
    }

    void pass_on(event told, const scene& shown, const viewer& client) {
        const bool is_own = client.owned().has(told.actor);
        if (!is_own && is_private(told.kind)) {
            return;
        }
        const auto censored = [&] {
            client.censor(told);
            return told;
        };
        if (is_own && is_predictable(told.kind)) {
            state.add(censored());
        } else if (is_own || (client.owned().has(told.other) && client.may_know_of(told.actor))) {
            events_.add(censored(), std::nullopt);
        } else if (actors_.is_in_view(told.actor)) {
            events_.add(
                censored(),
                length_of(
                    shown.actors.mark(shown.actors.index_of(told.actor)).from(client.centre())));
        } else if (actors_.has_just_left(told.actor) && client.has_left(told.actor)) {
            events_.add(censored(), distance{}); // The game despawned it after the step.
        }
    }

    void open(batch& made) {
        flying_.emplace_back(parcel{++count_, now_, edition_}).items.reserve(16);
        made.current = made.blank;
        made.current.number = static_cast<std::uint16_t>(count_);
        made.blank.delay.reset();              // So that it counts once.
        made.size = size_of(made.current) + 3; // Each list's count may grow by a byte.
        bandwidth_.spend(static_cast<std::int64_t>(made.size + overhead));
    }

    /// Starts another datagram if need be, and pays for the item. Returns its size.
    template <class Item>
    std::size_t make_room(batch& made, Item& item, bool place_is_taken = false) {
        const std::size_t size = size_in(made.blank.frame, item);
        if (place_is_taken || made.size + size > limits::datagram_bytes) {
            made.done.push_back(written(made.current));
            open(made);
        }
        made.size += size;
        bandwidth_.spend(static_cast<std::int64_t>(size));
        return size;
    }

    template <class Replica>
    std::size_t add_update(batch& made, replica_update<Replica> update,
                           std::vector<replica_update<Replica>> snapshot_datagram::*list,
                           news kind) {
        const std::size_t size = make_room(made, update);
        flying_.back().items.emplace_back(kind, update.key.value);
        (made.current.*list).reserve(8);
        (made.current.*list).push_back(std::move(update));
        return size;
    }

    std::size_t add_next(std::size_t kind, batch& made, const scene& shown, const viewer& client) {
        if (kind == of_state) {
            state_piece piece = state.next();
            const std::size_t size = make_room(made, piece, made.current.piece.has_value());
            flying_.back().state = piece.number;
            flying_.back().piece = piece.index;
            made.current.piece = std::move(piece);
            return size;
        }
        if (kind == of_actor) {
            return add_update(made, actors_.next(shown.actors, client, now_),
                              &snapshot_datagram::actors, of_actor);
        }
        if (kind == of_thing) {
            return add_update(made, things_.next(shown.things, client, now_),
                              &snapshot_datagram::things, of_thing);
        }
        auto [told, number] = events_.next();
        const std::size_t size = make_room(made, told);
        flying_.back().items.emplace_back(of_event, number);
        made.current.events.reserve(8);
        made.current.events.push_back(told);
        return size;
    }

    void settle(const parcel& sent, bool arrived) {
        state.settle(sent.state, sent.piece, arrived);
        for (const auto& [kind, key] : sent.items) {
            if (kind == of_actor) {
                actors_.settle(actor_id{key}, sent.from, arrived);
            } else if (kind == of_thing) {
                things_.settle(actor_id{key}, sent.from, arrived);
            } else {
                events_.settle(key, arrived);
            }
        }
    }

    distance view_;
    token_bucket bandwidth_;
    replica_tracker<actor_replica> actors_;
    replica_tracker<lasting_replica> things_;
    event_feed events_;
    std::deque<parcel> flying_;
    std::uint64_t count_ = 0;
    edition edition_ = 0;
    instant now_;
};

} // namespace windup::detail
