#pragma once

#include <windup/space/cell_trees.hpp>

namespace windup::detail {

/// Finds who may be near a point. Rows of cells wrap around a table of buckets, so the grid has no
/// bounds, and distant cells merely share a bucket.
class cell_grid {
public:
    /// Empties it, and makes room for that many slots.
    void reset(std::size_t slots) {
        const std::size_t buckets = std::bit_ceil(most<std::size_t>(slots / 5, 16));
        mask_ = static_cast<std::uint32_t>(buckets - 1);
        row_ = static_cast<std::uint32_t>(square_root(static_cast<std::int64_t>(buckets))) | 1U;
        buckets_.reset(large_bucket() + 1, slots);
        widest_ = 0;
        large_ = 0;
    }

    [[nodiscard]] std::size_t capacity() const { return buckets_.capacity(); }

    void add(std::uint32_t slot, flat mm, distance radius, std::uint32_t layer) {
        const bool is_large = radius.mm() > largest_in_cell;
        widest_ = is_large ? widest_ : most(widest_, radius.mm());
        large_ += is_large ? 1U : 0U;
        buckets_.insert(is_large ? large_bucket() : bucket_at(mm),
                        {slot, step(mm.x), step(mm.z), layer});
    }

    void remove(std::uint32_t slot) {
        large_ -= buckets_.bucket_of(slot) == large_bucket() ? 1U : 0U;
        buckets_.remove(slot);
    }

    WINDUP_INLINE void move(std::uint32_t slot, flat mm) {
        if (!buckets_.shift(slot, bucket_at(mm), step(mm.x), step(mm.z)) &&
            buckets_.bucket_of(slot) != large_bucket()) {
            buckets_.insert(bucket_at(mm),
                            {slot, step(mm.x), step(mm.z), buckets_.remove(slot).layer});
        }
    }

    /// Asks for the cells that a search from here, with a melee reach, would read.
    WINDUP_INLINE void prefetch_around(flat mm) const {
        constexpr std::int64_t reach = 2'500;
        buckets_.prefetch(bucket_at(mm + flat{-reach, -reach}));
        buckets_.prefetch(bucket_at(mm + flat{reach, -reach}));
        buckets_.prefetch(bucket_at(mm + flat{-reach, reach}));
        buckets_.prefetch(bucket_at(mm + flat{reach, reach}));
    }

    /// How far a search from here can reach and find only a handful.
    [[nodiscard]] distance elbow_room(flat mm) const {
        const std::uint32_t depth =
            capacity() == 0 ? 0 : buckets_.depth_at(bucket_at(mm), {0, step(mm.x), step(mm.z)});
        return distance::from_mm(std::int64_t{1} << cell_bits >> least((depth + 1) / 2, 8U));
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
                buckets_.gather((corner + z * row_ + x) & mask_,
                                {steps_of(x, last_x, low.x, high.x), along_z, teams}, found);
            }
        }
        if (large_ != 0) {
            gather_buckets(large_bucket(), teams, found);
        }
    }

private:
    /// A cell is about 8 m wide, in 128 steps.
    static constexpr unsigned cell_bits = 13;
    static constexpr unsigned step_bits = 6;
    /// Larger circles go in a last bucket, which every search looks through.
    static constexpr std::int64_t largest_in_cell = 2'000;

    static std::int64_t cell(std::int64_t mm) { return mm >> cell_bits; }

    static std::uint32_t step(std::int64_t mm) {
        return static_cast<std::uint32_t>(mm >> step_bits) % lanes::limit;
    }

    /// The part of one cell, in a run of them, that is from `low` to `high`.
    static lanes::range steps_of(std::uint32_t place, std::uint32_t last, std::int64_t low,
                                 std::int64_t high) {
        return {place == 0 ? step(low) : 0, place == last ? step(high) + 1 : lanes::limit};
    }

    [[nodiscard]] std::uint32_t large_bucket() const { return mask_ + 1; }

    [[nodiscard]] std::uint32_t bucket_at(flat mm) const {
        return static_cast<std::uint32_t>(cell(mm.x) + cell(mm.z) * row_) & mask_;
    }

    WINDUP_APART void gather_buckets(std::uint32_t first, team_filter teams,
                                     buffer<std::uint32_t>& found) const {
        for (std::uint32_t bucket = first; bucket <= large_bucket(); ++bucket) {
            buckets_.gather(bucket, {.teams = teams}, found);
        }
    }

    cell_trees buckets_;
    std::uint32_t mask_ = 0;
    std::uint32_t row_ = 1;
    /// How many are in the large bucket, and the widest radius of the rest.
    std::uint32_t large_ = 0;
    std::int64_t widest_ = 0;
};

} // namespace windup::detail
