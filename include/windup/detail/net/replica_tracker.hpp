#pragma once

#include <windup/detail/net/viewer.hpp>

namespace windup::detail {

/// What one client has been told of one layer, and what it should be told next.
template <class Replica>
class replica_tracker {
public:
    /// Follows a new edition, and lines up what the client lacks.
    void refresh(const scene_layer<Replica>& layer, const viewer& client, edition number,
                 distance view) {
        number_ = number;
        make_room(least(layer.capacity(), usual_in_view));
        client.find_in_view(layer, visible_);
        merge(layer);
        due_.clear();
        // One who never acknowledges a departure is told of nobody new, so that these cannot pile
        // up.
        const bool is_deaf = tracked_.size() > visible_.size() + most_departures;
        for (std::uint32_t i = 0; i < tracked_.size(); ++i) {
            tracked& each = tracked_[i];
            if (each.index == no_index
                    ? each.sent != 0
                    : layer.mark(each.index).changed <= each.sent || (is_deaf && !each.ever_sent)) {
                each.waited = 0;
                continue;
            }
            // From 8 at the centre to 1 at the edge. Waiting outweighs any distance in the end.
            const std::int64_t gap =
                each.index == no_index
                    ? 0
                    : length_of(layer.mark(each.index).from(client.centre())).mm();
            const std::int64_t weight = 8'000 * (view.mm() + 1) / (view.mm() + 1 + 7 * gap);
            due_.emplace_back(++each.waited * (weight + 1), i);
        }
        std::make_heap(due_.begin(), due_.end());
    }

    [[nodiscard]] bool has_more() const { return !due_.empty(); }

    /// The most urgent, which then counts as sent. It lasts until the next call.
    replica_update<Replica>& next(const scene_layer<Replica>& layer, const viewer& client,
                                  instant now) {
        std::pop_heap(due_.begin(), due_.end());
        tracked& each = tracked_[due_.back().second];
        due_.pop_back();
        each.sent = number_;
        each.waited = 0;
        each.ever_sent = true;
        replica_update<Replica>& made = update_;
        made.key = each.key;
        made.parts = 0;
        if (each.index == no_index) {
            return made;
        }
        const scene_entry<Replica>& entry = layer[each.index];
        made.parts = parts_since(each.known, entry);
        made.replica = entry.replica;
        if (each.known == 0) {
            // Its course may have begun out of sight.
            made.replica.course.since = now;
            made.replica.course.from = entry.at;
        }
        client.censor(each.key, made.replica);
        return made;
    }

    [[nodiscard]] bool is_in_view(actor_id key) const {
        const std::size_t place = place_of(key);
        return place < tracked_.size() && tracked_[place].index != no_index;
    }

    /// Whether it was in view until this edition.
    [[nodiscard]] bool has_just_left(actor_id key) const {
        const std::size_t place = place_of(key);
        return place < tracked_.size() && tracked_[place].index == no_index &&
               tracked_[place].since == number_;
    }

    /// Learns what became of an update from that edition.
    void settle(actor_id key, edition sent, bool arrived) {
        const std::size_t place = place_of(key);
        if (place < tracked_.size() && sent >= tracked_[place].since) {
            tracked* each = &tracked_[place];
            each->known = arrived ? most(each->known, sent) : each->known;
            each->sent =
                !arrived && each->sent == sent ? each->known : most(each->sent, each->known);
        }
    }

private:
    static constexpr std::size_t most_departures = 1'024;

    /// It makes room for this many at once, so that a warm server does not allocate.
    static constexpr std::size_t usual_in_view = 1'024;

    struct tracked {
        actor_id key{};
        /// In the layer, or `no_index` if it has left the view.
        std::uint32_t index = no_index;
        /// When it came or left. What was sent before that means nothing now.
        edition since = 0;
        /// The newest that has been acknowledged, and the newest not known to be lost. 0 for none.
        edition known = 0;
        edition sent = 0;
        std::int64_t waited = 0;
        bool ever_sent = false;
    };

    void make_room(std::size_t count) {
        tracked_.reserve(count);
        earlier_.reserve(count);
        visible_.reserve(count);
        due_.reserve(count);
    }

    static std::uint32_t parts_since(edition known, const scene_entry<Replica>& entry) {
        std::uint32_t parts = 0;
        for (std::size_t part = 0; part < entry.changed.size(); ++part) {
            parts |= (entry.changed[part] > known ? 1U : 0U) << part;
        }
        return parts;
    }

    /// Past the end if there is none.
    [[nodiscard]] std::size_t place_of(actor_id key) const {
        const auto found =
            std::partition_point(tracked_.begin(), tracked_.end(),
                                 [key](const tracked& each) { return each.key < key; });
        return found != tracked_.end() && found->key == key ? as_size(found - tracked_.begin())
                                                            : tracked_.size();
    }

    void carry_over(tracked each, std::uint32_t index) {
        if ((each.index == no_index) != (index == no_index)) {
            each = {.key = each.key, .since = number_, .ever_sent = each.ever_sent};
        }
        each.index = index;
        if (index != no_index || (each.ever_sent && each.known == 0)) {
            tracked_.push_back(each);
        }
    }

    void merge(const scene_layer<Replica>& layer) {
        const auto is_unmoved = [&](const tracked& each, std::uint32_t index) {
            return each.index == index && each.key == layer.mark(index).key;
        };
        if (std::equal(tracked_.begin(), tracked_.end(), visible_.begin(), visible_.end(),
                       is_unmoved)) {
            return;
        }
        earlier_.swap(tracked_);
        tracked_.clear();
        auto old = earlier_.begin();
        for (const std::uint32_t index : visible_) {
            const actor_id key = layer.mark(index).key;
            for (; old != earlier_.end() && old->key < key; ++old) {
                carry_over(*old, no_index);
            }
            carry_over(old != earlier_.end() && old->key == key ? *old++ : tracked{key}, index);
        }
        for (; old != earlier_.end(); ++old) {
            carry_over(*old, no_index);
        }
    }

    /// In order of key.
    std::vector<tracked> tracked_;
    std::vector<tracked> earlier_;
    std::vector<std::uint32_t> visible_;
    /// Urgency and place. It is a heap, since only the most urgent few are sent.
    std::vector<std::pair<std::int64_t, std::uint32_t>> due_;
    replica_update<Replica> update_;
    edition number_ = 0;
};

} // namespace windup::detail
