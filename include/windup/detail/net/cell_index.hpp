#pragma once

#include <windup/detail/core/buffer.hpp>
#include <windup/detail/space/ground.hpp>

#include <bit>

namespace windup::detail {

/// Something at a place: a slot of a scene, a change to one, or an event.
struct scene_mark {
    offset at{};
    distance radius{};
    std::uint32_t which = 0;
    std::uint32_t flags = 0;

    [[nodiscard]] WINDUP_INLINE std::int64_t gap_squared(flat centre) const {
        return squared(flat{at.x.mm(), at.z.mm()} - centre);
    }
};

/// One step's marks in order of cell, so that a row of cells is one run of memory. The cells wrap
/// round a table that grows with the marks, so the size of the world costs nothing.
class cell_index {
public:
    /// Any that is wider is in no cell, and every search finds it.
    static constexpr distance widest = 2_m;

    /// Forgets the marks. Its cells will suit searches of that reach.
    void begin(distance reach) {
        const auto width = static_cast<int>(std::bit_width(magnitude(reach.mm())));
        shift_ = static_cast<unsigned>(most(width - 2, 13));
        loose_.clear();
        unfiled_.clear();
    }

    void reserve(std::size_t marks) {
        loose_.reserve(marks);
        filed_.reserve(marks);
        unfiled_.reserve(marks / 8);
        starts_.reserve((std::size_t{1} << 2 * side_bits_for(marks)) + 2);
    }

    WINDUP_INLINE void add(const scene_mark& mark) {
        if (mark.radius > widest) [[unlikely]] {
            add_unfiled(mark);
        } else {
            loose_.add(mark);
        }
    }

    /// Every search finds it, with no need of a `finish`.
    void add_unfiled(const scene_mark& mark) { unfiled_.add(mark); }

    void finish() {
        reserve(loose_.capacity());
        filed_.resize(loose_.size());
        scene_mark* const filed = filed_.data();
        if (loose_.empty()) {
            return;
        }
        side_bits_ = side_bits_for(loose_.size());
        starts_.clear();
        starts_.resize((std::size_t{1} << 2 * side_bits_) + 2);
        std::uint32_t* const starts = starts_.data();
        const auto cell_of = [shift = shift_, bits = side_bits_](const scene_mark& mark) {
            const std::int64_t last = (std::int64_t{1} << bits) - 1;
            return (mark.at.z.mm() >> shift & last) * (last + 1) + (mark.at.x.mm() >> shift & last);
        };
        for (const scene_mark& mark : loose_) {
            ++starts[cell_of(mark) + 2];
        }
        std::uint32_t sum = 0;
        for (std::uint32_t& start : starts_) {
            start = sum += start;
        }
        for (const scene_mark& mark : loose_) {
            filed[starts[cell_of(mark) + 1]++] = mark;
        }
    }

    /// Calls `visit(mark)` once for each whose edge is in reach, and for some others.
    template <class Visit>
    WINDUP_INLINE void for_each_near(flat centre, distance reach, Visit visit) const {
        const std::int64_t side = std::int64_t{1} << side_bits_;
        const std::int64_t half = reach.mm() + widest.mm();
        const flat low{(centre.x - half) >> shift_, (centre.z - half) >> shift_};
        const std::int64_t first = low.x & (side - 1);
        const std::int64_t end = first + least(((centre.x + half) >> shift_) - low.x + 1, side);
        const std::int64_t rows =
            filed_.empty() ? 0 : least(((centre.z + half) >> shift_) - low.z + 1, side);
        // Each row is two runs, of which the second is what wraps. The unfiled come last.
        for (std::int64_t run = 0; run <= 2 * rows; run += end > side ? 1 : 2) {
            const scene_mark* next = unfiled_.begin();
            const scene_mark* last = unfiled_.end();
            if (run < 2 * rows) {
                const std::uint32_t* row = starts_.data() + ((low.z + run / 2) & (side - 1)) * side;
                next = filed_.data() + row[run % 2 == 0 ? first : 0];
                last = filed_.data() + row[run % 2 == 0 ? least(end, side) : end - side];
            }
            for (; next != last; ++next) {
                visit(*next);
            }
        }
    }

private:
    /// A large table has a few cells for each mark, so that far places seldom share one.
    static unsigned side_bits_for(std::size_t marks) {
        const auto width = static_cast<int>(std::bit_width(marks));
        return static_cast<unsigned>(most(least(width / 2 + 1, width - 4), 4));
    }

    buffer<scene_mark> loose_;
    buffer<scene_mark> filed_;
    buffer<scene_mark> unfiled_;
    /// Of each cell in `filed_`.
    buffer<std::uint32_t> starts_;
    unsigned shift_ = 0;
    unsigned side_bits_ = 4;
};

} // namespace windup::detail
