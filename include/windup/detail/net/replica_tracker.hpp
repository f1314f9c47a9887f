#pragma once

#include <windup/detail/net/datagram_packer.hpp>
#include <windup/detail/net/distance_rings.hpp>
#include <windup/detail/net/viewer.hpp>

namespace windup::detail {

/// What one client has in view of one layer, and which parts of those it lacks.
///
/// A part is due when it changes, and again if the datagram that held it is lost. Until the client
/// is known to have had all of someone's parts at once, it is sent them all.
template <class Layer>
class replica_tracker {
public:
    static constexpr section kind =
        std::is_same_v<Layer, actor_layer> ? section::actors : section::things;

    /// It has room at first for about `usual` in view. `turn` spreads clients' rescans over steps.
    replica_tracker(distance view, std::size_t usual, std::uint32_t turn)
        : rings_{view}, departures_{usual / 8}, turn_{turn} {
        listed_.reserve(usual);
        just_left_.reserve(usual / 8);
        for (std::uint32_t ring = 0; ring < distance_rings::count; ++ring) {
            due_[ring] = fifo<waiting>{usual >> least(distance_rings::count - 1 - ring, 3U)};
        }
    }

    [[nodiscard]] WINDUP_INLINE bool is_in_view(std::uint32_t slot) const {
        return slot < flags_.size() && (flags_[slot] & in_view) != 0;
    }

    /// Whether the client is sure to take that actor's slot to mean it.
    [[nodiscard]] WINDUP_INLINE bool knows_by_slot(const Layer& layer, actor_id id) const {
        return layer.has(id) && (flags_[id.slot()] & confirmed) != 0;
    }

    /// Whether it was in view until it left the world, in this edition.
    [[nodiscard]] bool has_just_lost(const Layer& layer, actor_id id) const {
        return layer.spot_left_by(id) != nullptr &&
               any_is(just_left_, [id](std::uint32_t slot) { return slot == id.slot(); });
    }

    /// Follows a new edition.
    WINDUP_APART void refresh(const Layer& layer, const viewer& client) {
        const edition number = client.shown().number;
        now_ms_ = static_cast<std::uint32_t>(client.shown().clock.us() / 1'000);
        flags_.reserve(layer.capacity());
        flags_.resize(layer.size());
        just_left_.clear();
        const bool reviews_all = number != seen_ + 1 || client.is_fickle() || was_fickle_ ||
                                 !within(client.centre() - centre_, rescans<replica>::drift, {});
        if (!reviews_all) {
            follow_changes(layer, client);
        }
        if (reviews_all || (number + turn_) % rescans<replica>::every == 0) {
            rescan(layer, client, reviews_all);
        }
        // No change finds those who are far off, so one who is no longer shown there must go now.
        const std::size_t were_afar = afar_.size();
        std::size_t place = 0;
        client.for_each_afar(layer, [&](std::uint32_t slot) {
            if (place >= were_afar || afar_[place] != slot) {
                review(layer, client, slot);
            }
            ++place;
            afar_.add(slot);
        });
        for (std::size_t i = 0; i < were_afar; ++i) {
            review(layer, client, afar_[i]);
        }
        if (were_afar != 0) {
            afar_.drop_front(were_afar);
        }
        was_fickle_ = client.is_fickle();
        seen_ = number;
    }

    /// Sends the most urgent, until the packer has spent `limit`.
    WINDUP_APART void send(const Layer& layer, const viewer& client,
                           const replica_tracker<actor_layer>& actors, datagram_packer& packer,
                           std::int64_t limit) {
        while (!departures_.empty() && packer.spent() < limit) {
            send_departure(departures_.pop(), packer);
        }
        while (packer.spent() < limit) {
            const std::uint32_t ring = most_urgent_ring();
            if (ring == distance_rings::count) {
                return;
            }
            fifo<waiting>& queue = due_[ring];
            const std::uint32_t since = queue.front().since_ms;
            while (!queue.empty() && queue.front().since_ms == since && packer.spent() < limit) {
                const std::uint32_t slot = queue.pop().slot;
                if ((flags_[slot] & parts) != 0 && ring_in(flags_[slot]) == ring) {
                    send_update(layer, client, actors, slot, packer);
                }
            }
        }
    }

    /// Learns what became of an update.
    WINDUP_INLINE void settle(const sent_item& item, bool has_arrived) {
        std::uint16_t& flags = flags_[item.which];
        if (has_arrived && (item.flags & look_part) == 0) [[likely]] {
            return;
        }
        if ((item.flags & parts) == 0) {
            departures_.push(item.which);
        } else if (((item.flags ^ flags) & (visits | in_view)) != 0) {
            return;
        } else if (has_arrived) {
            flags |= confirmed;
        } else {
            make_due(item.which, item.flags & parts, ring_in(item.flags));
        }
    }

private:
    using replica = decltype(Layer::entry::replica);

    // A slot's flags. The lowest are the parts that are due.
    static constexpr std::uint16_t parts = 63;
    static constexpr std::uint16_t in_view = 1U << 6U;
    /// Whether it has been sent since it came into view, and whether that is known to have arrived.
    static constexpr std::uint16_t sent = 1U << 7U;
    static constexpr std::uint16_t confirmed = 1U << 8U;
    static constexpr std::uint16_t listed = 1U << 9U;
    /// Which queue it waits in.
    static constexpr unsigned ring_shift = 10;
    static constexpr std::uint16_t ring_bits = 7U << ring_shift;
    /// The low bits of how often it has left the view, which tell an older update from its own.
    static constexpr std::uint16_t one_visit = 1U << 13U;
    static constexpr std::uint16_t visits = 7 * one_visit;

    struct waiting {
        std::uint32_t slot = 0;
        std::uint32_t since_ms = 0;
    };

    static std::uint32_t ring_in(std::uint32_t flags) { return (flags & ring_bits) >> ring_shift; }

    /// One who is due already moves up if it has come nearer.
    WINDUP_INLINE void make_due(std::uint32_t slot, std::uint32_t changed, std::uint32_t ring) {
        std::uint32_t flags = flags_[slot];
        if ((flags & parts) == 0 || ring < ring_in(flags)) {
            due_[ring].push({slot, now_ms_});
            flags = (flags & ~std::uint32_t{ring_bits}) | ring << ring_shift;
        }
        flags_[slot] = static_cast<std::uint16_t>(flags | changed);
    }

    void leave(std::uint32_t slot) {
        if ((flags_[slot] & sent) != 0) {
            departures_.push(slot);
        }
        flags_[slot] = static_cast<std::uint16_t>((flags_[slot] & (listed | visits)) + one_visit);
        just_left_.add(slot);
    }

    /// Works out all that concerns one slot, whatever has happened to it since the last edition
    /// that the client followed. Doing so twice changes nothing that it is sent.
    WINDUP_APART void review(const Layer& layer, const viewer& client, std::uint32_t slot) {
        const auto& each = layer[slot];
        const bool is_shown = client.shows(layer, slot);
        if ((flags_[slot] & in_view) != 0 &&
            (!is_shown || (each.born > seen_ && (flags_[slot] & sent) != 0))) {
            leave(slot);
        }
        const bool enters = (flags_[slot] & in_view) == 0;
        if (!is_shown || (!enters && each.latest <= seen_)) {
            return;
        }
        std::uint32_t changed = 0;
        for (std::size_t part = 0; part < each.changed.size(); ++part) {
            changed |= (enters || each.changed[part] > seen_ ? 1U : 0U) << part;
        }
        if ((flags_[slot] & listed) == 0) {
            listed_.add(slot);
        }
        flags_[slot] |= in_view | listed;
        make_due(slot, changed, rings_.of(layer.spot(slot).gap_squared(client.centre())));
    }

    WINDUP_APART void follow_changes(const Layer& layer, const viewer& client) {
        const flat centre = client.centre();
        layer.changes().for_each_near(
            centre, client.view() + rescans<replica>::margin,
            [&](const scene_mark& mark) WINDUP_INLINE_LAMBDA {
                const std::int64_t gap = mark.gap_squared(centre);
                const bool was_in_view = (flags_[mark.which] & in_view) != 0;
                if (!client.is_in_range(gap, mark.radius)) {
                    if (was_in_view) {
                        review(layer, client, mark.which);
                    }
                } else if (was_in_view && mark.flags < Layer::needs_review) [[likely]] {
                    make_due(mark.which, mark.flags, rings_.of(gap));
                } else {
                    review(layer, client, mark.which);
                }
            });
    }

    /// Finds those who have walked into view or out of it.
    WINDUP_APART void rescan(const Layer& layer, const viewer& client, bool reviews_all) {
        const flat centre = centre_ = client.centre();
        const auto is_in_range = [&](const scene_mark& spot) WINDUP_INLINE_LAMBDA {
            return client.is_in_range(spot.gap_squared(centre), spot.radius);
        };
        std::uint32_t* kept = listed_.begin();
        for (const std::uint32_t slot : listed_) {
            if (reviews_all || !is_in_range(layer.spot(slot))) {
                review(layer, client, slot);
            }
            if ((flags_[slot] & in_view) != 0) {
                *kept++ = slot;
            } else {
                flags_[slot] &= visits;
            }
        }
        listed_.cut_at(kept);
        if (client.is_blind()) {
            return;
        }
        layer.for_each_near(centre, client.view(), [&](std::uint32_t slot) WINDUP_INLINE_LAMBDA {
            if ((flags_[slot] & in_view) == 0 && is_in_range(layer.spot(slot))) {
                review(layer, client, slot);
            }
        });
    }

    /// Nearness counts for most, but waiting outweighs it within seconds. Past the last ring if
    /// nothing is due.
    [[nodiscard]] std::uint32_t most_urgent_ring() const {
        constexpr std::array<std::uint64_t, distance_rings::count> weights{256, 96, 32, 12, 1};
        std::uint32_t best = distance_rings::count;
        std::uint64_t most_urge = 0;
        for (std::uint32_t ring = 0; ring < distance_rings::count; ++ring) {
            if (!due_[ring].empty()) {
                const std::uint64_t waited =
                    std::uint64_t{now_ms_ - due_[ring].front().since_ms} + 50;
                const std::uint64_t urge = waited * (weights[ring] + waited / 256);
                best = urge > most_urge ? ring : best;
                most_urge = most(most_urge, urge);
            }
        }
        return best;
    }

    void send_departure(std::uint32_t slot, datagram_packer& packer) {
        if ((flags_[slot] & sent) == 0) {
            const sent_item item{kind, 0, slot};
            span_writer writer = packer.begin_item(item);
            update_head head{slot};
            code_head(writer, head);
            packer.end_item(item, writer);
        }
    }

    WINDUP_INLINE void send_update(const Layer& layer, const viewer& client,
                                   const replica_tracker<actor_layer>& actors, std::uint32_t slot,
                                   datagram_packer& packer) {
        const scene_mark& spot = layer.spot(slot);
        const std::int64_t gap = spot.gap_squared(client.centre());
        if (!client.is_in_range(gap, spot.radius) && !client.shows(layer, slot)) [[unlikely]] {
            leave(slot);
            return;
        }
        const auto& each = layer[slot];
        const std::uint32_t flags = flags_[slot];
        update_head head{slot, all_parts<replica>, 0, layer.key(slot).value >> actor_id::slot_bits};
        if ((flags & confirmed) != 0) {
            head.parts = flags & parts;
        }
        if ((flags & sent) != 0) { // Or it may have begun out of sight.
            head.age =
                static_cast<std::uint32_t>(least<edition>(seen_ - each.changed[1], head.oldest));
        }
        flags_[slot] = static_cast<std::uint16_t>((flags & ~std::uint32_t{parts}) | sent);
        const bool is_far = gap > course::near_mm * course::near_mm;
        std::uint32_t unshared = is_far ? course_part : 0;
        if ((head.parts & each.naming_parts) != 0 &&
            !actors.knows_by_slot(client.shown().actors, each.named)) {
            unshared |= each.naming_parts;
        }
        const sent_item item{kind, static_cast<std::uint16_t>(flags | head.parts), slot};
        span_writer writer = packer.begin_item(item);
        code_head(writer, head);
        for (std::uint32_t rest = head.parts; rest != 0; rest &= rest - 1) {
            const auto part = static_cast<unsigned>(std::countr_zero(rest));
            if (each.shared[part].size != 0 && (unshared >> part & 1U) == 0) [[likely]] {
                each.shared[part].copy_to(writer);
            } else {
                writer = encode_own(layer, client, slot, part, is_far, writer);
            }
        }
        packer.end_item(item, writer);
    }

    /// Writes a part in a form for this client alone.
    WINDUP_APART span_writer encode_own(const Layer& layer, const viewer& client,
                                        std::uint32_t slot, std::size_t wanted, bool is_far,
                                        span_writer writer) {
        for_each_part<replica>([&](std::size_t part, auto member) {
            if (part == wanted) {
                auto& copy = copy_.*member = layer[slot].replica.*member;
                client.censor(layer.key(slot), copy);
                code_in(writer, wire_frame{.is_far = is_far}, copy);
            }
        });
        return writer;
    }

    distance_rings rings_;
    /// By slot.
    buffer<std::uint16_t> flags_;
    /// All that are in view, and some that have left it since the last rescan.
    buffer<std::uint32_t> listed_;
    buffer<std::uint32_t> just_left_;
    /// Those that it could be shown at any distance in the last edition.
    buffer<std::uint32_t> afar_;
    /// An entry that no longer matches its slot's flags is passed over.
    std::array<fifo<waiting>, distance_rings::count> due_;
    fifo<std::uint32_t> departures_;
    std::uint32_t turn_;
    /// The last edition that it followed, and where the client was at the last rescan.
    edition seen_ = 0;
    flat centre_;
    bool was_fickle_ = true;
    std::uint32_t now_ms_ = 0;
    /// It is kept for its room.
    replica copy_;
};

} // namespace windup::detail
