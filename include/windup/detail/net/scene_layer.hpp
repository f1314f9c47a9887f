#pragma once

#include <windup/detail/net/cell_index.hpp>
#include <windup/detail/net/replicas.hpp>

#include <cstring>

namespace windup::detail {

/// Counts what a server has published, from 1.
using edition = std::uint64_t;

/// Room for any one item of a datagram.
using item_bytes = std::array<std::uint8_t, limits::datagram_bytes>;

/// A short value as the bytes that every viewer is sent.
struct shared_bytes {
    std::array<std::uint8_t, 31> all{};
    /// At 0, it must be encoded for each viewer.
    std::uint8_t size = 0;

    /// Takes what `write(span_writer&)` gives, if that fits.
    template <class Write>
    void encode(item_bytes& scratch, Write write) {
        span_writer writer{scratch.data()};
        write(writer);
        const std::size_t written = as_size(writer.next - scratch.data());
        std::memcpy(all.data(), scratch.data(), all.size());
        size = static_cast<std::uint8_t>(written <= all.size() ? written : 0);
    }

    /// The writer has room for all of this struct.
    WINDUP_INLINE void copy_to(span_writer& writer) const {
        std::memcpy(writer.next, this, sizeof *this);
        writer.next += size;
    }
};

/// How a client keeps track of who is in view without looking at everyone in each step.
template <class Replica>
struct rescans {
    /// It looks at everyone near in one step of this many, and when it has moved this far.
    static constexpr std::uint32_t every = std::is_same_v<Replica, actor_replica> ? 8 : 2;
    static constexpr distance drift = 2_m;
    /// Whatever moves further in a step is marked for review.
    static constexpr distance stride = distance::from_mm(4'000 / every);
    /// So nobody whom it takes to be in view is further than this outside it.
    static constexpr distance margin = drift + stride * every;
};

/// Everything of one kind that any client may be told of, by slot. Each part is encoded when it
/// changes, once for all viewers. `Notes` is what else the server keeps of each.
template <class Replica, class Notes>
class scene_layer {
public:
    /// Among a change's parts: whether it is in view must be worked out again.
    static constexpr std::uint32_t needs_review = 1U << 8U;

    struct entry : Notes {
        /// When it took the slot, when any part last changed, and when each did.
        edition born = 0;
        edition latest = 0;
        std::array<edition, part_count<Replica>> changed{};
        /// Someone else whom its shared bytes name by slot, and the parts that do.
        actor_id named{};
        std::uint32_t naming_parts = 0;
        std::array<shared_bytes, part_count<Replica>> shared{};
        Replica replica{};
    };

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(keys_.size()); }
    [[nodiscard]] std::size_t capacity() const { return keys_.capacity(); }
    /// Null in a free slot.
    [[nodiscard]] actor_id key(std::uint32_t slot) const { return keys_[slot]; }
    [[nodiscard]] const scene_mark& spot(std::uint32_t slot) const { return spots_[slot]; }
    [[nodiscard]] const entry& operator[](std::uint32_t slot) const { return entries_[slot]; }
    entry& operator[](std::uint32_t slot) { return entries_[slot]; }

    /// For actors, whose ids give their slots.
    [[nodiscard]] WINDUP_INLINE bool has(actor_id id) const {
        return id.slot() < keys_.size() && keys_[id.slot()] == id && id;
    }

    /// Where an actor last was, if it has left in this edition. Otherwise null.
    [[nodiscard]] const scene_mark* spot_left_by(actor_id id) const {
        const auto found =
            std::partition_point(departed_.begin(), departed_.end(), [id](const departure& each) {
                return each.spot.which < id.slot();
            });
        return found != departed_.end() && found->key == id ? &found->spot : nullptr;
    }

    /// Calls `visit(slot)` for each whose edge is in reach, and for some others, which may be free.
    /// It may do so twice.
    template <class Visit>
    WINDUP_INLINE void for_each_near(flat centre, distance reach, Visit visit) const {
        everyone_.for_each_near(centre, reach + rescans<Replica>::stride * (refiled_every - 1),
                                [&](const scene_mark& each)
                                    WINDUP_INLINE_LAMBDA { visit(each.which); });
    }

    [[nodiscard]] const cell_index& changes() const { return changes_; }

    void begin(edition number, distance view) {
        number_ = number;
        view_ = view;
        changes_.begin(view);
        departed_.clear();
    }

    /// It makes room for `room`, so that a warm server does not allocate.
    void grow_to(std::size_t size, std::size_t room) {
        keys_.reserve(room);
        spots_.reserve(room);
        entries_.reserve(room);
        departed_.reserve(room / 8);
        everyone_.reserve(room);
        changes_.reserve(room / 2);
        if (size > keys_.size()) {
            keys_.resize(size);
            while (spots_.size() < size) {
                spots_.add(scene_mark{.which = static_cast<std::uint32_t>(spots_.size())});
            }
            entries_.resize(size);
        }
    }

    /// Gives the slot to another, or with a null key to nobody.
    void replace(std::uint32_t slot, actor_id key) {
        if (keys_[slot]) {
            departed_.add(keys_[slot], spots_[slot]);
            add_change(spots_[slot], needs_review);
        }
        keys_[slot] = key;
        entries_[slot].born = number_;
    }

    [[nodiscard]] bool is_new(const entry& each) const { return each.born == number_; }

    /// Encodes a part. That cuts the value to what the wire holds.
    template <std::size_t Part, class Value>
    void share(entry& each, Value& value) {
        each.shared[Part].encode(scratch_, [&](span_writer& to) { code_in(to, {}, value); });
    }

    /// Each that is in the layer has one such call in each edition, with the parts that changed.
    WINDUP_INLINE void note(std::uint32_t slot, offset at, distance radius, std::uint32_t parts,
                            bool is_hidden) {
        constexpr std::int64_t stride = rescans<Replica>::stride.mm();
        const scene_mark now{at, radius, slot, is_hidden ? 1U : 0U};
        scene_mark& spot = spots_[slot];
        const bool has_strayed =
            spot.radius != radius ||
            (same_bits<std::uint64_t>(spot.at) != same_bits<std::uint64_t>(at) &&
             spot.gap_squared({at.x.mm(), at.z.mm()}) > stride * stride);
        if ((parts | now.flags | spot.flags) != 0 || has_strayed) {
            note_change(now, parts, has_strayed);
        }
        spot = now;
    }

    void finish() {
        changes_.finish();
        if ((number_ - 1) % refiled_every == 0) {
            everyone_.begin(view_);
            for (const scene_mark& spot : spots_) {
                if (keys_[spot.which]) {
                    everyone_.add(spot);
                }
            }
            everyone_.finish();
        }
    }

private:
    /// In between, those who appear or stray are added to `everyone_` in no cell.
    static constexpr std::uint32_t refiled_every = std::is_same_v<Replica, actor_replica> ? 8 : 1;

    struct departure {
        actor_id key{};
        scene_mark spot{};
    };

    WINDUP_APART void note_change(scene_mark now, std::uint32_t parts, bool has_strayed) {
        entry& each = entries_[now.which];
        const scene_mark& last = spots_[now.which];
        if (is_new(each)) {
            parts = all_parts<Replica>;
        } else if (has_strayed) {
            add_change(last, needs_review);
        }
        for (std::uint32_t rest = parts; rest != 0; rest &= rest - 1) {
            each.latest = each.changed[as_size(std::countr_zero(rest))] = number_;
        }
        if (is_new(each) || has_strayed) {
            everyone_.add_unfiled(now);
        }
        const bool is_plain = !is_new(each) && !has_strayed && (now.flags | last.flags) == 0;
        add_change(now, parts | (is_plain ? 0 : needs_review));
    }

    void add_change(scene_mark mark, std::uint32_t flags) {
        mark.flags = flags;
        changes_.add(mark);
    }

    buffer<actor_id> keys_;
    /// Their `flags` say whether some viewers may not see them.
    buffer<scene_mark> spots_;
    std::vector<entry> entries_;
    buffer<departure> departed_;
    cell_index everyone_;
    cell_index changes_;
    distance view_;
    edition number_ = 0;
    item_bytes scratch_{};
};

} // namespace windup::detail
