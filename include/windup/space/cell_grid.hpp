#pragma once

#include <windup/core/hints.hpp>
#include <windup/space/space.hpp>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace windup::detail {

/// Finds circles near a point. Rows of cells wrap around a table of buckets, so the grid has no
/// bounds, neighbours stay neighbours in memory, and distant cells merely share a bucket.
class cell_grid {
public:
    /// Empties it, and makes room for that many slots.
    void reset(std::size_t slots) {
        const std::size_t buckets = std::bit_ceil(most<std::size_t>(slots, 64));
        heads_.assign(buckets + 1, no_index);
        nodes_.resize(slots);
        previous_.resize(slots);
        mask_ = static_cast<std::uint32_t>(buckets - 1);
        row_ = static_cast<std::uint32_t>(square_root(static_cast<std::int64_t>(buckets))) | 1U;
        widest_ = 0;
    }

    [[nodiscard]] std::size_t capacity() const { return nodes_.size(); }

    void add(std::uint32_t slot, flat mm, distance radius, std::uint32_t layer) {
        widest_ = radius.mm() > largest_in_cell ? widest_ : most(widest_, radius.mm());

        nodes_[slot] = {static_cast<std::int32_t>(mm.x), static_cast<std::int32_t>(mm.z),
                        static_cast<std::uint32_t>(radius.mm()) * team_filter::layers + layer};
        link(slot);
    }

    void remove(std::uint32_t slot) { unlink(slot, bucket_of(nodes_[slot])); }

    void move(std::uint32_t slot, flat mm) {
        node& moved = nodes_[slot];
        const std::uint32_t before = bucket_of(moved);
        moved.x = static_cast<std::int32_t>(mm.x);
        moved.z = static_cast<std::int32_t>(mm.z);
        if (bucket_of(moved) != before) {
            unlink(slot, before);
            link(slot);
        }
    }

    /// Calls `visit(sighting)` once for each circle of those teams whose edge is in reach.
    template <class Visit>
    WINDUP_INLINE void for_each_near(flat centre, distance reach, team_filter teams,
                                     Visit visit) const {
        // Which lists are empty and which circles are near is as good as random, so both are
        // counted rather than branched on.
        std::array<std::uint32_t, batch> lists;
        std::array<std::uint32_t, batch> found;
        std::uint32_t taken = 0;
        std::uint32_t added = 0;
        std::uint32_t count = 0;
        const auto add = [&](std::uint32_t head) {
            lists[added % batch] = head;
            added += head != no_index ? 1U : 0U;
        };
        const auto visit_at = [&](std::uint32_t slot) {
            visit(sighting{slot, flat{nodes_[slot].x, nodes_[slot].z} - centre});
        };
        add(heads_.back());
        for (window cells = window_of(centre, reach); cells.rows != 0;) {
            for (; cells.rows != 0 && added - taken + cells.width < batch;
                 --cells.rows, cells.first += cells.stride) {
                for (std::uint32_t i = cells.first; i != cells.first + cells.width; ++i) {
                    add(heads_[i & mask_]);
                }
            }
            while (taken != added) {
                const std::uint32_t slot = lists[taken++ % batch];
                const node& each = nodes_[slot];
                add(each.next);
                found[count] = slot;
                const std::int64_t span = reach.mm() + each.radius();
                const bool is_near = squared(flat{each.x, each.z} - centre) <= span * span;
                count += teams.bits() >> each.layer() & (is_near ? 1U : 0U);
                if (count == batch) {
                    std::for_each_n(found.begin(), std::exchange(count, 0), visit_at);
                }
            }
        }
        std::for_each_n(found.begin(), count, visit_at);
    }

private:
    static constexpr unsigned cell_bits = 12;
    /// Larger circles go in a last bucket, which every search looks through.
    static constexpr std::int64_t largest_in_cell = 2'000;
    static constexpr std::uint32_t batch = 128;

    struct node {
        std::int32_t x = 0;
        std::int32_t z = 0;
        std::uint32_t radius_and_layer = 0;
        std::uint32_t next = no_index;

        [[nodiscard]] std::int64_t radius() const { return radius_and_layer / team_filter::layers; }
        [[nodiscard]] std::uint32_t layer() const { return radius_and_layer % team_filter::layers; }
    };

    /// The buckets still to look through.
    struct window {
        std::uint32_t first = 0;
        std::uint32_t width = 0;
        std::uint32_t rows = 0;
        std::uint32_t stride = 0;
    };

    static std::int64_t cell(std::int64_t mm) { return mm >> cell_bits; }

    [[nodiscard]] std::uint32_t bucket(std::int64_t x, std::int64_t z) const {
        return static_cast<std::uint32_t>(cell(x) + cell(z) * row_) & mask_;
    }

    [[nodiscard]] std::uint32_t bucket_of(const node& each) const {
        return each.radius() > largest_in_cell ? mask_ + 1 : bucket(each.x, each.z);
    }

    [[nodiscard]] WINDUP_INLINE window window_of(flat centre, distance reach) const {
        const std::int64_t span = reach.mm() + widest_;
        const std::int64_t width = cell(centre.x + span) - cell(centre.x - span) + 1;
        const std::int64_t rows = cell(centre.z + span) - cell(centre.z - span) + 1;
        if (width > row_ || width > batch / 2 || rows * row_ > mask_) {
            return {0, batch / 2, (mask_ + 1) / (batch / 2), batch / 2};
        }
        return {bucket(centre.x - span, centre.z - span), static_cast<std::uint32_t>(width),
                static_cast<std::uint32_t>(rows), row_};
    }

    void link(std::uint32_t slot) {
        previous_[slot] = no_index;
        const std::uint32_t next = std::exchange(heads_[bucket_of(nodes_[slot])], slot);
        nodes_[slot].next = next;
        if (next != no_index) {
            previous_[next] = slot;
        }
    }

    void unlink(std::uint32_t slot, std::uint32_t from_bucket) {
        const std::uint32_t next = nodes_[slot].next;
        const std::uint32_t previous = previous_[slot];
        (previous == no_index ? heads_[from_bucket] : nodes_[previous].next) = next;
        if (next != no_index) {
            previous_[next] = previous;
        }
    }

    std::vector<std::uint32_t> heads_;
    std::vector<node> nodes_;
    std::vector<std::uint32_t> previous_;
    std::uint32_t mask_ = 0;
    std::uint32_t row_ = 1;
    std::int64_t widest_ = 0;
};

} // namespace windup::detail
