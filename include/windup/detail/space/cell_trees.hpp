#pragma once

#include <windup/detail/core/buffer.hpp>
#include <windup/detail/core/lanes.hpp>
#include <windup/space/space.hpp>

#include <array>

namespace windup::detail {

/// Someone's place in a cell, in 128 steps each way.
struct cell_entry {
    std::uint32_t slot = 0;
    std::uint32_t x = 0;
    std::uint32_t z = 0;
    /// Its bit in a `team_filter`.
    std::uint32_t layer = 0;
};

/// Asks for those of some teams who are in a part of a cell.
struct cell_search {
    lanes::range x{};
    lanes::range z{};
    team_filter teams{};
};

/// The same for two rows of two cells. A range may be empty.
struct square_search {
    std::array<std::uint32_t, 4> buckets{};
    std::array<lanes::range, 2> x{};
    std::array<lanes::range, 2> z{};
    team_filter teams{};
};

/// Numbered buckets of entries. A bucket is one block, which holds eight in a cache line. A full
/// block passes any more on to two halves, so that a crowd becomes a k-d tree.
class cell_trees {
public:
    /// Empties it, and makes room for that many slots, whichever buckets they are in.
    void reset(std::uint32_t buckets, std::size_t slot_count) {
        blocks_.clear();
        blocks_.reserve(buckets + slot_count / lanes::capacity * 2);
        for (std::uint32_t i = 0; i < buckets; ++i) {
            blocks_.add().home = home_of(i, 0);
        }
        places_.reserve(slot_count);
        places_.resize(slot_count);
        first_free_ = no_index;
    }

    [[nodiscard]] std::size_t capacity() const { return places_.size(); }

    [[nodiscard]] std::uint32_t bucket_of(std::uint32_t slot) const {
        return blocks_[places_[slot] / lanes::capacity].bucket();
    }

    WINDUP_INLINE void prefetch(std::uint32_t bucket) const {
        detail::prefetch(blocks_.begin(), bucket);
    }

    [[nodiscard]] bool is_halved(std::uint32_t bucket) const {
        return blocks_[bucket].halves != no_index;
    }

    /// How many times the bucket is halved where this entry would go.
    [[nodiscard]] WINDUP_APART std::uint32_t depth_at(std::uint32_t bucket, cell_entry item) const {
        return blocks_[leaf_for(bucket, item)].depth();
    }

    WINDUP_APART void insert(std::uint32_t bucket, cell_entry item) {
        std::uint32_t at = leaf_for(bucket, item);
        if (blocks_[at].x.size() == lanes::capacity) {
            halve(at);
            at = blocks_[at].half_for(item);
        }
        write(at * lanes::capacity + blocks_[at].x.size(), item);
    }

    /// Removes an entry, and fills its gap with one from a leaf below it.
    WINDUP_APART cell_entry remove(std::uint32_t slot) {
        const std::uint32_t gap = places_[slot];
        const cell_entry removed = blocks_[gap / lanes::capacity].entry(gap % lanes::capacity);
        std::uint32_t parent = no_index;
        std::uint32_t at = bucket_of(slot);
        while (at != gap / lanes::capacity) {
            parent = std::exchange(at, blocks_[at].half_for(removed));
        }
        while (blocks_[at].halves != no_index) {
            parent = std::exchange(at, blocks_[at].halves);
            at += blocks_[at].x.size() == 0 ? 1U : 0U;
        }
        write(gap, blocks_[at].entry(blocks_[at].x.size() - 1));
        blocks_[at].x.pop_back();
        if (parent != no_index) {
            join_if_empty(blocks_[parent]);
        }
        return removed;
    }

    /// Returns false, and changes nothing, if that place belongs to another block.
    WINDUP_INLINE bool shift(std::uint32_t slot, std::uint32_t bucket, std::uint32_t x,
                             std::uint32_t z) {
        const std::uint32_t lane = places_[slot] % lanes::capacity;
        block& holder = blocks_[places_[slot] / lanes::capacity];
        if (holder.home != home_of(bucket, 0) &&
            !(holder.bucket() == bucket && holder.covers(x, z))) {
            return false;
        }
        holder.x.set(lane, x);
        holder.z.set(lane, z);
        return true;
    }

    /// Adds the slots of those in the bucket whom the search asks for.
    WINDUP_INLINE void gather(std::uint32_t bucket, cell_search wanted,
                              buffer<std::uint32_t>& found) const {
        const block& each = blocks_[bucket];
        for (std::uint64_t inside = each.x.inside(wanted.x) & each.z.inside(wanted.z); inside != 0;
             inside &= inside - 1) {
            each.add_to(found, lanes::lane_of_lowest(inside), wanted.teams);
        }
        if (each.halves != no_index) [[unlikely]] {
            gather_below(each, cell_search{wanted}, found);
        }
    }

    /// As `gather`, for four buckets at once, with no branch for each.
    WINDUP_INLINE void gather(const square_search& wanted, buffer<std::uint32_t>& found) const {
        const block* const all = blocks_.begin();
        const std::array corners{all + wanted.buckets[0], all + wanted.buckets[1],
                                 all + wanted.buckets[2], all + wanted.buckets[3]};
        const auto look_in = [&](std::uint32_t corner) WINDUP_INLINE_LAMBDA {
            return lanes::with_tag(corners[corner]->x.inside(wanted.x[corner % 2]) &
                                       corners[corner]->z.inside(wanted.z[corner / 2]),
                                   corner);
        };
        for (std::uint64_t inside = look_in(0) | look_in(1) | look_in(2) | look_in(3); inside != 0;
             inside &= inside - 1) {
            corners[lanes::tag_of_lowest(inside)]->add_to(found, lanes::lane_of_lowest(inside),
                                                          wanted.teams);
        }
        if ((corners[0]->halves & corners[1]->halves & corners[2]->halves & corners[3]->halves) !=
            no_index) {
            for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
                const lanes::range x = wanted.x[corner % 2];
                const lanes::range z = wanted.z[corner / 2];
                if (corners[corner]->halves != no_index && x.high() != 0 && z.high() != 0) {
                    gather_below(*corners[corner], {x, z, wanted.teams}, found);
                }
            }
        }
    }

    /// From the lowest of those teams to the highest.
    static lanes::range layers_of(team_filter teams) {
        return {static_cast<std::uint32_t>(std::countr_zero(teams.bits())),
                static_cast<std::uint32_t>(std::bit_width(teams.bits()))};
    }

    class batch;

private:
    /// Halves go by x and z in turn until a place has no more bits, and then by slot.
    static constexpr std::uint32_t place_bits = 14;
    static constexpr std::uint32_t depths = 64;

    static std::uint32_t home_of(std::uint32_t bucket, std::uint32_t depth) {
        return bucket * depths + depth;
    }

    struct alignas(64) block {
        /// Its size is the number of entries in the block.
        lanes x{};
        lanes z{};
        lanes layers{};
        std::array<std::uint32_t, lanes::capacity> slot{};
        std::uint32_t home = 0;
        /// The first of two blocks, if this one is full and they are not both empty.
        std::uint32_t halves = no_index;

        [[nodiscard]] std::uint32_t bucket() const { return home / depths; }
        [[nodiscard]] std::uint32_t depth() const { return home % depths; }
        /// The width of each half, along the axis that it is halved on.
        [[nodiscard]] std::uint32_t half_width() const { return lanes::limit / 2 >> depth() / 2; }

        [[nodiscard]] cell_entry entry(std::uint32_t lane) const {
            return {slot[lane], x[lane], z[lane], layers[lane]};
        }

        WINDUP_INLINE void add_to(buffer<std::uint32_t>& found, std::uint32_t lane,
                                  team_filter teams) const {
            found.add_if((teams.bits() >> layers[lane] & 1U) != 0, slot[lane]);
        }

        [[nodiscard]] std::uint32_t half_for(cell_entry item) const {
            const std::uint32_t bit = depth() < place_bits
                                          ? (depth() % 2 == 0 ? item.x : item.z) & half_width()
                                          : item.slot >> (depth() - place_bits) & 1U;
            return halves + (bit != 0 ? 1U : 0U);
        }

        /// Whether a place is in this block's part of the cell. The block must not be empty.
        [[nodiscard]] bool covers(std::uint32_t at_x, std::uint32_t at_z) const {
            const std::uint32_t halvings = least(depth(), place_bits);
            return (at_x ^ x[0]) < lanes::limit >> (halvings + 1) / 2 &&
                   (at_z ^ z[0]) < lanes::limit >> halvings / 2;
        }
    };

    [[nodiscard]] std::uint32_t leaf_for(std::uint32_t at, cell_entry item) const {
        while (blocks_[at].halves != no_index) {
            at = blocks_[at].half_for(item);
        }
        return at;
    }

    WINDUP_APART void gather_below(const block& whole, const cell_search& wanted,
                                   buffer<std::uint32_t>& found) const {
        const bool by_slot = whole.depth() >= place_bits;
        const bool by_x = whole.depth() % 2 == 0;
        const lanes::range along = by_x ? wanted.x : wanted.z;
        const std::uint32_t half = whole.half_width();
        const std::uint32_t middle = ((by_x ? whole.x : whole.z)[0] & ~(half - 1)) | half;
        if (by_slot || along.low() < middle) {
            gather(whole.halves, wanted, found);
        }
        if (by_slot || along.high() > middle) {
            gather(whole.halves + 1, wanted, found);
        }
    }

    void write(std::uint32_t place, cell_entry item) {
        block& holder = blocks_[place / lanes::capacity];
        const std::uint32_t lane = place % lanes::capacity;
        holder.x.set(lane, item.x);
        holder.z.set(lane, item.z);
        holder.layers.set(lane, item.layer);
        holder.slot[lane] = item.slot;
        places_[item.slot] = place;
    }

    void halve(std::uint32_t at) {
        if (first_free_ == no_index) {
            first_free_ = static_cast<std::uint32_t>(blocks_.size());
            blocks_.resize(blocks_.size() + 2);
        }
        const std::uint32_t halves = std::exchange(first_free_, blocks_[first_free_].halves);
        blocks_[halves] = blocks_[halves + 1] = {.home = blocks_[at].home + 1};
        blocks_[at].halves = halves;
    }

    void join_if_empty(block& whole) {
        if (blocks_[whole.halves].x.size() + blocks_[whole.halves + 1].x.size() == 0) {
            const std::uint32_t freed = std::exchange(whole.halves, no_index);
            blocks_[freed].halves = std::exchange(first_free_, freed);
        }
    }

    /// The first of each bucket, in order, and then pairs of halves.
    buffer<block> blocks_;
    /// By slot: its block * 8 + its lane.
    buffer<std::uint32_t> places_;
    std::uint32_t first_free_ = no_index;
};

/// Gathers from any number of buckets. It reads out the matches of eight at a time, since how many
/// each one has is as good as random.
class cell_trees::batch {
public:
    batch(const cell_trees& trees, team_filter teams, buffer<std::uint32_t>& found)
        : trees_{trees}, teams_{teams}, found_{found} {}

    /// `layers` covers the teams.
    WINDUP_INLINE void add(std::uint32_t bucket, lanes::range x, lanes::range z,
                           lanes::range layers) {
        const block& each = trees_.blocks_[bucket];
        matches_ |= lanes::with_tag(
            each.x.inside(x) & each.z.inside(z) & each.layers.inside(layers), count_);
        blocks_[count_++] = &each;
        if (each.halves != no_index) [[unlikely]] {
            trees_.gather_below(each, {x, z, teams_}, found_);
        }
        if (count_ == blocks_.size()) {
            finish();
        }
    }

    WINDUP_INLINE void finish() {
        for (count_ = 0; matches_ != 0; matches_ &= matches_ - 1) {
            blocks_[lanes::tag_of_lowest(matches_)]->add_to(found_, lanes::lane_of_lowest(matches_),
                                                            teams_);
        }
    }

private:
    const cell_trees& trees_;
    team_filter teams_;
    buffer<std::uint32_t>& found_;
    std::array<const block*, 8> blocks_{};
    std::uint32_t count_ = 0;
    std::uint64_t matches_ = 0;
};

} // namespace windup::detail
