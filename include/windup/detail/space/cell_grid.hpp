#pragma once

#include <windup/detail/space/cell_trees.hpp>

namespace windup::detail {

/// Finds who may be near a point. Rows of cells wrap around a table of buckets, so the grid has no
/// bounds, and distant cells merely share a bucket.
class cell_grid {
public:
    cell_grid() = default;
    /// Larger circles go in a last bucket, which every search looks through.
    explicit cell_grid(distance largest_in_cell) : largest_in_cell_{largest_in_cell.mm()} {}

    /// Empties it, and makes room for that many slots.
    void reset(std::size_t slot_count) {
        const std::size_t buckets = std::bit_ceil(most<std::size_t>(slot_count / 5, 16));
        mask_ = static_cast<std::uint32_t>(buckets - 1);
        row_ = static_cast<std::uint32_t>(square_root(static_cast<std::int64_t>(buckets))) | 1U;
        buckets_.reset(large_bucket() + 1, slot_count);
        widest_ = 0;
        large_ = 0;
    }

    [[nodiscard]] std::size_t capacity() const { return buckets_.capacity(); }

    /// Nobody in it has a larger radius.
    [[nodiscard]] distance widest() const {
        return distance::from_mm(large_ == 0 ? widest_ : limits::radius_mm);
    }

    void add(std::uint32_t slot, flat mm, distance radius, std::uint32_t layer) {
        const bool is_large = radius.mm() > largest_in_cell_;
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
    [[nodiscard]] WINDUP_INLINE distance elbow_room(flat mm) const {
        constexpr std::int32_t cell_width = 1 << cell_bits;
        if (capacity() == 0 || !buckets_.is_halved(bucket_at(mm))) {
            return distance::from_mm(cell_width);
        }
        const std::uint32_t depth = buckets_.depth_at(bucket_at(mm), {0, step(mm.x), step(mm.z)});
        return distance::from_mm(cell_width >> least((depth + 1) / 2, 8U));
    }

    /// Adds to `found`, once, the slot of each actor of those teams whose edge is within `reach` of
    /// the centre along both axes. It may add a few that are further away.
    WINDUP_INLINE void gather(flat centre, flat reach, team_filter teams,
                              buffer<std::uint32_t>& found) const {
        const flat span = reach + flat{widest_, widest_};
        const flat low = centre - span;
        const flat high = centre + span;
        if (!gather_narrow(low, high, teams, found)) {
            gather_wide(low, high, teams, found);
        }
    }

private:
    /// A cell is about 8 m wide, in 128 steps.
    static constexpr unsigned cell_bits = 13;
    static constexpr unsigned step_bits = 6;

    static std::int64_t cell(std::int64_t mm) { return mm >> cell_bits; }

    static std::uint32_t step(std::int64_t mm) {
        return static_cast<std::uint32_t>(mm >> step_bits) % lanes::limit;
    }

    /// The part of one cell, in a run of them, that is from `low` to `high`.
    static lanes::range steps_of(std::uint32_t place, std::uint32_t last, std::int64_t low,
                                 std::int64_t high) {
        return {place == 0 ? step(low) : 0, place == last ? step(high) + 1 : lanes::limit};
    }

    /// The same for two cells, of which the second may have no part.
    WINDUP_INLINE static std::array<lanes::range, 2> steps_of_two(std::int64_t low,
                                                                  std::int64_t high) {
        const std::uint32_t end =
            step(low) + static_cast<std::uint32_t>((high >> step_bits) - (low >> step_bits)) + 1;
        const std::uint32_t in_first = least(end, lanes::limit);
        return {{{step(low), in_first}, {0, end - in_first}}};
    }

    [[nodiscard]] std::uint32_t large_bucket() const { return mask_ + 1; }

    [[nodiscard]] std::uint32_t bucket_at(flat mm) const {
        return static_cast<std::uint32_t>(cell(mm.x) + cell(mm.z) * row_) & mask_;
    }

    /// For most searches, which touch no more than two cells each way. Returns false for the rest.
    WINDUP_INLINE bool gather_narrow(flat low, flat high, team_filter teams,
                                     buffer<std::uint32_t>& found) const {
        const auto east = static_cast<std::uint32_t>(cell(high.x) - cell(low.x));
        const auto north = static_cast<std::uint32_t>(cell(high.z) - cell(low.z));
        if ((east | north) > 1 || large_ != 0) {
            return false;
        }
        const std::uint32_t south_west = bucket_at(low);
        const std::uint32_t north_west = south_west + north * row_;
        buckets_.gather(square_search{{south_west, (south_west + east) & mask_, north_west & mask_,
                                       (north_west + east) & mask_},
                                      steps_of_two(low.x, high.x),
                                      steps_of_two(low.z, high.z),
                                      teams},
                        found);
        return true;
    }

    WINDUP_APART void gather_wide(flat low, flat high, team_filter teams,
                                  buffer<std::uint32_t>& found) const {
        const auto last_x = static_cast<std::uint32_t>(cell(high.x) - cell(low.x));
        const auto last_z = static_cast<std::uint32_t>(cell(high.z) - cell(low.z));
        if (last_x >= row_ || (last_z + std::uint64_t{1}) * row_ > mask_) [[unlikely]] {
            gather_buckets(0, teams, found);
            return;
        }
        const std::uint32_t corner = bucket_at(low);
        const lanes::range layers = cell_trees::layers_of(teams);
        cell_trees::batch cells{buckets_, teams, found};
        for (std::uint32_t z = 0; z <= last_z; ++z) {
            const lanes::range along_z = steps_of(z, last_z, low.z, high.z);
            for (std::uint32_t x = 0; x <= last_x; ++x) {
                cells.add((corner + z * row_ + x) & mask_, steps_of(x, last_x, low.x, high.x),
                          along_z, layers);
            }
        }
        cells.finish();
        if (large_ != 0) {
            gather_buckets(large_bucket(), teams, found);
        }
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
    std::int64_t largest_in_cell_ = 2'000;
};

} // namespace windup::detail
