#pragma once

#include <windup/detail/net/command_datagram.hpp>
#include <windup/detail/net/event_feed.hpp>
#include <windup/detail/net/replica_tracker.hpp>
#include <windup/detail/net/server_core.hpp>
#include <windup/detail/net/snapshot_datagram.hpp>
#include <windup/detail/net/state_sender.hpp>
#include <windup/net/token_bucket.hpp>

namespace windup::detail {

template <class Datagram>
void add_datagram(datagram_list& list, Datagram& sent) {
    constexpr std::size_t usual_count = 4;
    list.all.reserve(usual_count * limits::datagram_bytes);
    list.ends.reserve(usual_count);
    append(list.all, sent);
    list.ends.push_back(list.all.size());
}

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
        const auto is_given_up = [&](const parcel& each) {
            return each.at + given_up_after < now ||
                   as_size(flying_.data() + flying_.size() - &each) > most_flying;
        };
        if (!flying_.empty() && is_given_up(flying_.front())) {
            settle_those(is_given_up, {});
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
    void send(const scene& shown, const viewer& client, const outgoing_snapshot& blank,
              datagram_list& out) {
        // By `news`. A byte of an actor counts for the least, so actors get the most.
        constexpr std::array<std::size_t, 4> cost{2, 1, 3, 3};
        std::array<std::size_t, 4> used{};
        current_ = blank; // Its lists keep their room.
        open();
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
            used[turn] += cost[turn] * add_next(turn, shown, client, out);
        }
        add_datagram(out, current_);
    }

    void acknowledge(receipt heard) {
        heard.newest = widened(static_cast<std::uint16_t>(heard.newest), count_);
        instant newest_sent = long_ago;
        for (const parcel& each : flying_) {
            newest_sent = heard.has(each.number) ? each.at : newest_sent;
        }
        settle_those(
            [&](const parcel& each) {
                return heard.has(each.number) || each.at + overtaken_by <= newest_sent;
            },
            heard);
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
        /// How many of `items_` are its own. They follow those of the parcel before it.
        std::uint32_t items = 0;
    };

    struct item {
        news kind{};
        /// An actor's or a lasting effect's key, or an event's number.
        std::uint64_t key = 0;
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

    void open() {
        constexpr std::size_t usual_parcels = 32;
        flying_.reserve(usual_parcels);
        items_.reserve(usual_parcels * 32);
        flying_.push_back({++count_, now_, edition_});
        for (written_items* list :
             {&current_.piece, &current_.actors, &current_.things, &current_.events}) {
            list->clear();
            list->all.reserve(limits::datagram_bytes);
        }
        current_.number = static_cast<std::uint16_t>(count_);
        size_ = size_of(current_) + 3; // Each list's count may grow by a byte.
        bandwidth_.spend(static_cast<std::int64_t>(size_ + overhead));
    }

    /// Starts another datagram if need be, and pays for the item. Returns its size.
    template <class Item>
    std::size_t add(Item& added, written_items& list, datagram_list& out,
                    bool place_is_taken = false) {
        encoded_.clear();
        encoded_.reserve(limits::datagram_bytes);
        append_with(encoded_, [&](byte_writer& writer) { code_in(writer, current_.frame, added); });
        if (place_is_taken || size_ + encoded_.size() > limits::datagram_bytes) {
            add_datagram(out, current_);
            current_.delay.reset(); // So that it counts once.
            open();
        }
        ++list.count;
        list.all.insert(list.all.end(), encoded_.begin(), encoded_.end());
        size_ += encoded_.size();
        bandwidth_.spend(static_cast<std::int64_t>(encoded_.size()));
        return encoded_.size();
    }

    template <class Item>
    std::size_t add_item(Item& added, item tracked, written_items& list, datagram_list& out) {
        const std::size_t size = add(added, list, out);
        items_.push_back(tracked);
        ++flying_.back().items;
        return size;
    }

    std::size_t add_next(std::size_t kind, const scene& shown, const viewer& client,
                         datagram_list& out) {
        if (kind == of_state) {
            state_piece& piece = state.next();
            const std::size_t size = add(piece, current_.piece, out, current_.piece.count != 0);
            flying_.back().state = piece.number;
            flying_.back().piece = piece.index;
            return size;
        }
        if (kind == of_actor) {
            auto& update = actors_.next(shown.actors, client, now_);
            return add_item(update, {of_actor, update.key.value}, current_.actors, out);
        }
        if (kind == of_thing) {
            auto& update = things_.next(shown.things, client, now_);
            return add_item(update, {of_thing, update.key.value}, current_.things, out);
        }
        auto [told, number] = events_.next();
        return add_item(told, {of_event, number}, current_.events, out);
    }

    /// Forgets the parcels that pass `test(parcel)`. Any that `heard` lacks is taken to be lost.
    template <class Test>
    void settle_those(Test test, std::optional<receipt> heard) {
        std::size_t parcels_kept = 0;
        auto items_kept = items_.begin();
        auto next = items_.begin();
        for (const parcel& each : flying_) {
            const auto end = next + each.items;
            if (test(each)) {
                settle(each, {items_.data() + (next - items_.begin()), each.items},
                       heard && heard->has(each.number));
            } else {
                items_kept = items_kept == next ? end : std::copy(next, end, items_kept);
                flying_[parcels_kept++] = each;
            }
            next = end;
        }
        flying_.resize(parcels_kept);
        items_.erase(items_kept, items_.end());
    }

    void settle(const parcel& sent, std::span<const item> items, bool arrived) {
        state.settle(sent.state, sent.piece, arrived);
        for (const auto& [kind, key] : items) {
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
    std::vector<parcel> flying_;
    std::vector<item> items_;
    /// The datagram that is being filled, the most that it will take, and its latest item.
    outgoing_snapshot current_;
    std::size_t size_ = 0;
    bytes encoded_;
    std::uint64_t count_ = 0;
    edition edition_ = 0;
    instant now_;
};

} // namespace windup::detail
