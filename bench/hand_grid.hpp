#pragma once

// The hand-written raid's grid. It is updated in place, and scans four actors at a time.

#include "workload.hpp"

#include <bit>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace bench {

/// Holds actors that are numbered from 0. Whoever leaves the field is filed at its edge.
class hand_grid {
public:
    /// No search reaches further.
    static constexpr float widest_search = 4;

    hand_grid(float width, std::size_t actors)
        : side_{static_cast<std::uint32_t>((width + 2 * margin) / cell_metres) + 2}, cells_{side_ *
                                                                                            side_},
          blocks_(cells_ + actors / lanes + 1), places_(actors) {
        for (auto spare = cells_; spare + 1 < blocks_.size(); ++spare) {
            blocks_[spare].next = spare + 1;
        }
        spare_ = cells_;
    }

    void add(std::uint32_t actor, spot at) { add(actor, at, cell_of(at)); }

    /// The cell's last actor fills the gap, so only its last block is ever part full.
    void remove(std::uint32_t actor) {
        const place gone = places_[actor];
        block* before = nullptr;
        block* last = &blocks_[gone.cell];
        while (last->next != 0) {
            before = last;
            last = &blocks_[last->next];
        }
        const std::uint32_t lane = --last->count;
        put(last->actors[lane], {last->x[lane], last->z[lane]}, gone);
        last->x[lane] = nowhere;
        if (lane == 0 && before != nullptr) {
            last->next = std::exchange(spare_, std::exchange(before->next, 0));
        }
    }

    void move(std::uint32_t actor, spot to) {
        const std::uint32_t cell = cell_of(to);
        if (const place at = places_[actor]; at.cell == cell) {
            blocks_[at.lane / lanes].x[at.lane % lanes] = to.x;
            blocks_[at.lane / lanes].z[at.lane % lanes] = to.z;
        } else {
            remove(actor);
            add(actor, to, cell);
        }
    }

    /// Calls `visit(actor)` for each within that reach. It must not change the grid.
    template <class Visit>
    void for_each_near(spot centre, float reach, Visit visit) const {
        const std::uint32_t corner = cell_of({centre.x - widest_search, centre.z - widest_search});
        for (const std::uint32_t cell : {corner, corner + 1, corner + side_, corner + side_ + 1}) {
            for (const block* each = &blocks_[cell];; each = &blocks_[each->next]) {
                for (unsigned found = each->within(centre, reach * reach); found != 0;
                     found &= found - 1) {
                    visit(each->actors[static_cast<std::size_t>(std::countr_zero(found))]);
                }
                if (each->next == 0) {
                    break;
                }
            }
        }
    }

private:
    static constexpr std::uint32_t lanes = 4;
    static constexpr float cell_metres = 2 * widest_search;
    static constexpr float margin = 64;
    static constexpr float nowhere = 1e15F;

    struct alignas(64) block {
        std::array<float, lanes> x{nowhere, nowhere, nowhere, nowhere};
        std::array<float, lanes> z{};
        std::array<std::uint32_t, lanes> actors{};
        std::uint32_t count = 0;
        /// 0 at the end of a chain.
        std::uint32_t next = 0;

        /// A bit for each lane.
        [[nodiscard]] unsigned within(spot centre, float reach_squared) const {
#ifdef __SSE2__
            const __m128 east = _mm_load_ps(x.data()) - _mm_set1_ps(centre.x);
            const __m128 north = _mm_load_ps(z.data()) - _mm_set1_ps(centre.z);
            return static_cast<unsigned>(_mm_movemask_ps(
                _mm_cmple_ps(east * east + north * north, _mm_set1_ps(reach_squared))));
#else
            unsigned found = 0;
            for (std::uint32_t lane = 0; lane < lanes; ++lane) {
                const spot apart{x[lane] - centre.x, z[lane] - centre.z};
                found |= apart.x * apart.x + apart.z * apart.z <= reach_squared ? 1U << lane : 0;
            }
            return found;
#endif
        }
    };

    struct place {
        std::uint32_t cell = 0;
        /// Counted from the first block's first.
        std::uint32_t lane = 0;
    };

    [[nodiscard]] std::uint32_t cell_of(spot at) const {
        const auto line = [this](float metres) {
            return static_cast<std::uint32_t>(
                std::clamp(static_cast<int>((metres + margin) * (1 / cell_metres)), 0,
                           static_cast<int>(side_) - 2));
        };
        return line(at.z) * side_ + line(at.x);
    }

    void add(std::uint32_t actor, spot at, std::uint32_t cell) {
        std::uint32_t last = cell;
        while (blocks_[last].next != 0) {
            last = blocks_[last].next;
        }
        if (blocks_[last].count == lanes) {
            last = blocks_[last].next = spare_;
            spare_ = std::exchange(blocks_[last].next, 0);
        }
        put(actor, at, {cell, last * lanes + blocks_[last].count++});
    }

    void put(std::uint32_t actor, spot at, place where) {
        block& holder = blocks_[where.lane / lanes];
        holder.x[where.lane % lanes] = at.x;
        holder.z[where.lane % lanes] = at.z;
        holder.actors[where.lane % lanes] = actor;
        places_[actor] = where;
    }

    std::uint32_t side_;
    std::uint32_t cells_;
    /// One for each cell, and then those that full cells chain on.
    std::vector<block> blocks_;
    std::vector<place> places_;
    std::uint32_t spare_ = 0;
};

} // namespace bench
