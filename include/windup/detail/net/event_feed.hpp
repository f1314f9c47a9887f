#pragma once

#include <windup/detail/net/replica_tracker.hpp>
#include <windup/detail/net/state_sender.hpp>

#include <algorithm>

namespace windup::detail {

/// The events that one client is still to be told of. Its own go first, and then the nearest.
/// One that is too old to be worth showing is given up.
class event_feed {
public:
    using actor_tracker = replica_tracker<actor_layer>;

    explicit event_feed(const server_def& def)
        : rings_{def.view}, most_waiting_{
                                std::bit_ceil(static_cast<std::uint32_t>(def.bytes_per_s / 32))} {
        constexpr std::array<std::size_t, queues> usual{64, 128, 128, 256, 512, 512};
        for (std::size_t queue = 0; queue < queues; ++queue) {
            due_[queue] = fifo<waiting>{usual[queue]};
        }
        picked_.reserve(64);
    }

    /// Takes the newest edition's events, and gives `state` those that go with it. Returns whether
    /// anything has happened to the client's own actors.
    WINDUP_APART bool refresh(const viewer& client, const actor_tracker& actors,
                              state_sender& state) {
        const scene_events& events = client.shown().events;
        const auto pick = [this](std::uint32_t serial) { picked_.add(serial); };
        picked_.clear();
        client.for_each_afar(client.shown().actors,
                             [&](std::uint32_t slot) { events.for_each_naming(slot, pick); });
        sort_picked();
        const std::size_t sorted = picked_.size();
        const flat centre = client.centre();
        events.places().for_each_near(
            centre, client.view(), [&](const scene_mark& mark) WINDUP_INLINE_LAMBDA {
                if (mark.flags == scene_events::needs_review) {
                    pick(mark.which);
                } else if (actors.is_in_view(mark.flags) &&
                           !std::binary_search(picked_.begin(), picked_.begin() + sorted,
                                               mark.which, is_earlier)) {
                    add_bystanders(rings_.of(mark.gap_squared(centre)), {mark.which});
                }
            });
        picked_.append(events.for_everyone().data(), events.for_everyone().size());
        sort_picked();
        bool has_news = false;
        for (const std::uint32_t serial : picked_) {
            has_news = has_news || client.owned().has(events[serial].told.actor);
            review(client, actors, state, serial);
        }
        for (std::size_t queue = 0; queue < queues; ++queue) {
            drop_old(events, queue);
        }
        return has_news;
    }

    /// Sends the most urgent, until the packer has spent `limit`.
    WINDUP_APART void send(const viewer& client, const actor_tracker& actors,
                           datagram_packer& packer, std::int64_t limit) {
        for (std::size_t queue = 0; queue < queues; ++queue) {
            while (packer.spent() < limit && drop_old(client.shown().events, queue)) {
                send_one(client, actors, due_[queue].pop(), queue == 0, packer);
            }
        }
    }

    void send_again(const sent_item& lost) {
        due_[lost.kind == section::own_events ? 0 : 1].push(
            {lost.which, 2 * lost.number + lost.flags});
    }

    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }

private:
    /// The client's own, and one for each ring.
    static constexpr std::size_t queues = 1 + distance_rings::count;

    struct waiting {
        std::uint32_t serial = 0;
        /// Twice its number, which is 0 until it has been sent. It is 1 more if the client could
        /// not see its `other` when it happened.
        std::uint32_t mark = 0;
    };

    void sort_picked() {
        if (picked_.size() > 1) {
            std::sort(picked_.begin(), picked_.end(), is_earlier);
            picked_.cut_at(std::unique(picked_.begin(), picked_.end()));
        }
    }

    WINDUP_INLINE void add_bystanders(std::uint32_t ring, waiting added) {
        fifo<waiting>& due = due_[1 + ring];
        if (due.size() >= most_waiting_) {
            due.drop(1);
            ++dropped_;
        }
        due.push(added);
    }

    static waiting as_waiting(const viewer& client, std::uint32_t serial) {
        const actor_id other = client.shown().events[serial].told.other;
        return {serial, client.may_know_of(other) ? 0U : 1U};
    }

    /// For an event that may be the client's own, a game's, or about someone who is far or gone.
    void review(const viewer& client, const actor_tracker& actors, state_sender& state,
                std::uint32_t serial) {
        const actor_layer& layer = client.shown().actors;
        const scene_events::entry& each = client.shown().events[serial];
        event told = each.told;
        const bool is_own = client.owned().has(told.actor);
        const bool is_in_view = layer.has(told.actor) && actors.is_in_view(told.actor.slot());
        const bool is_shown = is_own || is_in_view || actors.has_just_lost(layer, told.actor);
        if (told.kind == event_kind::game_event) {
            pass_on_in_order(told, client, is_shown, state);
        } else if (is_own && is_predictable(told.kind)) {
            client.censor(told);
            state.add(told);
        } else if (is_own || (!each.is_private && client.owned().has(told.other) &&
                              client.may_know_of(told.actor))) {
            due_[0].push(as_waiting(client, serial));
        } else if (is_shown && !each.is_private) {
            const std::int64_t gap =
                is_in_view ? layer.spot(told.actor.slot()).gap_squared(client.centre()) : 0;
            add_bystanders(rings_.of(gap), as_waiting(client, serial));
        }
    }

    /// Game events go with the owner's state, which is never given up.
    static void pass_on_in_order(event told, const viewer& client, bool is_actor_shown,
                                 state_sender& state) {
        const bool is_shown = told.actor
                                  ? is_actor_shown
                                  : client.shows(told.place) && client.may_know_of(told.other);
        if (told.audience == audience::everyone ||
            (told.audience == audience::owner ? client.owned().has(told.actor) : is_shown)) {
            if (!is_shown && (told.actor || !client.may_know_of(told.other))) {
                told.actor = {};
                told.place = {};
            }
            client.censor(told);
            state.add(told);
        }
    }

    /// Returns whether any are left.
    WINDUP_INLINE bool drop_old(const scene_events& events, std::size_t queue) {
        const std::uint32_t first = events.first_worth_sending(queue == 0);
        fifo<waiting>& due = due_[queue];
        for (; !due.empty() && is_earlier(due.front().serial, first); due.drop(1)) {
            ++dropped_;
        }
        return !due.empty();
    }

    WINDUP_INLINE void send_one(const viewer& client, const actor_tracker& actors, waiting next,
                                bool is_own, datagram_packer& packer) {
        const actor_layer& layer = client.shown().actors;
        const scene_events::entry& each = client.shown().events[next.serial];
        const bool hides_other = next.mark % 2 == 1;
        const sent_item item{is_own ? section::own_events : section::others_events, hides_other,
                             next.serial, next.mark < 2 ? ++count_ % (1U << 31U) : next.mark / 2};
        span_writer writer = packer.begin_item(item);
        if (!is_own && !hides_other && each.brief.size != 0 &&
            actors.knows_by_slot(layer, each.told.actor) &&
            (!each.told.other || actors.knows_by_slot(layer, each.told.other))) {
            each.brief.copy_to(writer);
        } else {
            event copy = each.told;
            copy.other = hides_other ? actor_id{} : copy.other;
            code_event(writer, packer.frame(), copy, !is_own);
        }
        packer.end_item(item, writer);
    }

    distance_rings rings_;
    /// In each ring: about a third of what the bandwidth could carry while they are fresh.
    std::uint32_t most_waiting_;
    std::array<fifo<waiting>, queues> due_;
    /// Those of the newest edition that need a `review`.
    buffer<std::uint32_t> picked_;
    std::uint32_t count_ = 0;
    std::uint64_t dropped_ = 0;
};

} // namespace windup::detail
