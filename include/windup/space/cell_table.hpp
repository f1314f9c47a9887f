#pragma once

#include <windup/space/geometry.hpp>

#include <vector>

namespace windup::detail {

/// Maps an unbounded grid of cells onto a fixed number of buckets. Rows of cells wrap around
/// the table, so neighbours stay neighbours in memory, and distant cells merely share a bucket.
class cell_table {
public:
    /// The head of each bucket's list. The last is for bodies too large for a cell.
    std::vector<std::uint32_t> heads;

    void reset(std::size_t bodies) {
        const std::size_t buckets = std::bit_ceil(most<std::size_t>(bodies, 64));
        heads.assign(buckets + 1, no_index);
        mask_ = static_cast<std::uint32_t>(buckets - 1);
        row_ = static_cast<std::uint32_t>(square_root(static_cast<std::int64_t>(buckets))) | 1U;
        widest_ = 0;
    }

    [[nodiscard]] std::size_t capacity() const { return heads.empty() ? 0 : heads.size() - 1; }

    [[nodiscard]] std::uint32_t bucket_of(flat mm, distance radius) const {
        return radius.mm() > largest_in_cell ? mask_ + 1 : bucket(cell(mm.x), cell(mm.z));
    }

    void note_radius(distance radius) {
        widest_ = radius.mm() > largest_in_cell ? widest_ : most(widest_, radius.mm());
    }

    /// Calls `visit(head)` once for each bucket that may hold a body in reach.
    template <class Visit>
    void for_each_head(flat centre, distance reach, Visit visit) const {
        const std::int64_t span = reach.mm() + widest_;
        const flat low{cell(centre.x - span), cell(centre.z - span)};
        const flat high{cell(centre.x + span), cell(centre.z + span)};
        if (high.x - low.x >= row_ || (high.z - low.z + 1) * row_ > mask_) {
            for (const std::uint32_t head : heads) {
                visit(head);
            }
            return;
        }
        for (std::int64_t z = low.z; z <= high.z; ++z) {
            for (std::int64_t x = low.x; x <= high.x; ++x) {
                visit(heads[bucket(x, z)]);
            }
        }
        visit(heads.back());
    }

private:
    static constexpr unsigned cell_bits = 12;
    static constexpr std::int64_t largest_in_cell = 2'000;

    static std::int64_t cell(std::int64_t mm) { return mm >> cell_bits; }

    [[nodiscard]] std::uint32_t bucket(std::int64_t x, std::int64_t z) const {
        return static_cast<std::uint32_t>(x + z * row_) & mask_;
    }

    std::uint32_t mask_ = 0;
    std::uint32_t row_ = 1;
    std::int64_t widest_ = 0;
};

} // namespace windup::detail
