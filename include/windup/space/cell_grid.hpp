#pragma once

#include <windup/core/buffer.hpp>
#include <windup/core/lanes.hpp>
#include <windup/space/space.hpp>

#include <array>

namespace windup::detail {

/// Finds who may be near a point. Rows of cells wrap around a table of buckets, so the grid has no
/// bounds, and distant cells merely share a bucket. A bucket is a chain of blocks, each of which
/// holds eight rough positions in one cache line.
class cell_grid {
public:
    /// Empties it, and makes room for that many slots, wherever they stand.
    void reset(std::size_t slots) {
        const std::size_t buckets = std::bit_ceil(most<std::size_t>(slots / 5, 16));
        blocks_.clear();
        blocks_.reserve(buckets + 1 + slots / lanes::capacity);
        for (std::uint32_t i = 0; i <= buckets; ++i) {
            blocks_.add().bucket = i;
        }
        places_.reserve(slots);
        places_.resize(slots);
        mask_ = static_cast<std::uint32_t>(buckets - 1);
        row_ = static_cast<std::uint32_t>(square_root(static_cast<std::int64_t>(buckets))) | 1U;
        first_free_ = no_index;
        widest_ = 0;
        large_ = 0;
    }

    [[nodiscard]] std::size_t capacity() const { return places_.size(); }

    void add(std::uint32_t slot, flat mm, distance radius, std::uint32_t layer) {
        const bool is_large = radius.mm() > largest_in_cell;
        widest_ = is_large ? widest_ : most(widest_, radius.mm());
        large_ += is_large ? 1U : 0U;
        insert(is_large ? mask_ + 1 : bucket_at(mm), {slot, step(mm.x), step(mm.z), layer});
    }

    /// The last entry of the bucket's open block fills the gap.
    WINDUP_APART void remove(std::uint32_t slot) {
        const std::uint32_t gap = places_[slot];
        block& head = blocks_[blocks_[gap / lanes::capacity].bucket];
        block& open = head.next == no_index ? head : blocks_[head.next];
        const std::uint32_t last = open.x.size() - 1;
        large_ -= head.bucket > mask_ ? 1U : 0U;
        write(gap, {open.slots[last], open.x[last], open.z[last], open.layers[last]});
        open.x.pop_back();
        if (last == 0 && &open != &head) {
            const std::uint32_t emptied = std::exchange(head.next, open.next);
            open.next = std::exchange(first_free_, emptied);
        }
    }

    WINDUP_INLINE void move(std::uint32_t slot, flat mm) {
        const std::uint32_t lane = places_[slot] % lanes::capacity;
        block& holder = blocks_[places_[slot] / lanes::capacity];
        if (holder.bucket == bucket_at(mm)) {
            holder.x.set(lane, step(mm.x));
            holder.z.set(lane, step(mm.z));
        } else if (holder.bucket <= mask_) {
            const entry moved{slot, step(mm.x), step(mm.z), holder.layers[lane]};
            remove(slot);
            insert(bucket_at(mm), moved);
        }
    }

    [[nodiscard]] bool is_crowded_at(flat mm) const {
        return !blocks_.empty() && blocks_[bucket_at(mm)].next != no_index;
    }

    /// Adds to `found`, once, the slot of each one of those teams whose edge is in reach, and those
    /// of a few who are not in reach.
    WINDUP_APART void gather(flat centre, distance reach, team_filter teams,
                             buffer<std::uint32_t>& found) const {
        const std::int64_t span = reach.mm() + widest_;
        const flat low = centre - flat{span, span};
        const flat high = centre + flat{span, span};
        const auto last_x = static_cast<std::uint32_t>(cell(high.x) - cell(low.x));
        const auto last_z = static_cast<std::uint32_t>(cell(high.z) - cell(low.z));
        if (last_x >= row_ || (last_z + std::uint64_t{1}) * row_ > mask_) [[unlikely]] {
            gather_buckets(0, teams, found);
            return;
        }
        const std::uint32_t corner = bucket_at(low);
        for (std::uint32_t z = 0; z <= last_z; ++z) {
            const lanes::range along_z = steps_of(z, last_z, low.z, high.z);
            for (std::uint32_t x = 0; x <= last_x; ++x) {
                gather_chain((corner + z * row_ + x) & mask_, steps_of(x, last_x, low.x, high.x),
                             along_z, teams, found);
            }
        }
        if (large_ != 0) {
            gather_buckets(mask_ + 1, teams, found);
        }
    }

private:
    /// A cell is about 8 m wide, in 128 steps.
    static constexpr unsigned cell_bits = 13;
    static constexpr unsigned step_bits = 6;
    /// Larger circles go in a last bucket, which every search looks through.
    static constexpr std::int64_t largest_in_cell = 2'000;

    struct entry {
        std::uint32_t slot = 0;
        std::uint32_t x = 0;
        std::uint32_t z = 0;
        std::uint32_t layer = 0;
    };

    /// Only the second of a chain can be part full, or the first if it is alone.
    struct alignas(64) block {
        /// Its size is the block's.
        lanes x{};
        lanes z{};
        lanes layers{};
        std::array<std::uint32_t, lanes::capacity> slots{};
        std::uint32_t bucket = 0;
        std::uint32_t next = no_index;
    };

    static std::int64_t cell(std::int64_t mm) { return mm >> cell_bits; }

    static std::uint32_t step(std::int64_t mm) {
        return static_cast<std::uint32_t>(mm >> step_bits) % lanes::limit;
    }

    /// The part of one cell, in a run of them, that is from `low` to `high`.
    static lanes::range steps_of(std::uint32_t place, std::uint32_t last, std::int64_t low,
                                 std::int64_t high) {
        return {place == 0 ? step(low) : 0, place == last ? step(high) + 1 : lanes::limit};
    }

    [[nodiscard]] std::uint32_t bucket_at(flat mm) const {
        return static_cast<std::uint32_t>(cell(mm.x) + cell(mm.z) * row_) & mask_;
    }

    WINDUP_INLINE void gather_chain(std::uint32_t at, lanes::range along_x, lanes::range along_z,
                                    team_filter teams, buffer<std::uint32_t>& found) const {
        do {
            const block& each = blocks_[at];
            for (std::uint64_t inside = each.x.inside(along_x) & each.z.inside(along_z);
                 inside != 0; inside &= inside - 1) {
                const std::uint32_t lane = lanes::lane_of_lowest(inside);
                found.add_if((teams.bits() >> each.layers[lane] & 1U) != 0, each.slots[lane]);
            }
            at = each.next;
        } while (at != no_index);
    }

    WINDUP_APART void gather_buckets(std::uint32_t first, team_filter teams,
                                     buffer<std::uint32_t>& found) const {
        for (std::uint32_t bucket = first; bucket <= mask_ + 1; ++bucket) {
            gather_chain(bucket, {}, {}, teams, found);
        }
    }

    void write(std::uint32_t place, entry item) {
        block& holder = blocks_[place / lanes::capacity];
        const std::uint32_t lane = place % lanes::capacity;
        holder.x.set(lane, item.x);
        holder.z.set(lane, item.z);
        holder.layers.set(lane, item.layer);
        holder.slots[lane] = item.slot;
        places_[item.slot] = place;
    }

    WINDUP_APART void insert(std::uint32_t bucket, entry item) {
        const std::uint32_t second = blocks_[bucket].next;
        std::uint32_t open = second == no_index ? bucket : second;
        if (blocks_[open].x.size() == lanes::capacity) {
            if (first_free_ == no_index) {
                first_free_ = static_cast<std::uint32_t>(blocks_.size());
                blocks_.add();
            }
            open = std::exchange(first_free_, blocks_[first_free_].next);
            blocks_[open] = {.bucket = bucket, .next = second};
            blocks_[bucket].next = open;
        }
        write(open * lanes::capacity + blocks_[open].x.size(), item);
    }

    /// The first of each bucket, in order, and then the rest.
    buffer<block> blocks_;
    /// By slot: its block × 8 + its lane.
    buffer<std::uint32_t> places_;
    std::uint32_t first_free_ = no_index;
    std::uint32_t mask_ = 0;
    std::uint32_t row_ = 1;
    std::uint32_t large_ = 0;
    std::int64_t widest_ = 0;
};

} // namespace windup::detail
