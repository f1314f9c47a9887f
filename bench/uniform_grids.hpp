#pragma once

// Two uniform grids of monsters, for the hand-written ECS. Each monster has a number from 0.

#include "workload.hpp"

#include <algorithm>
#include <numeric>

namespace bench {

class grid_shape {
public:
    explicit grid_shape(float width) : side_{static_cast<std::size_t>(width / cell_metres) + 1} {}

    [[nodiscard]] std::size_t cells() const { return side_ * side_; }
    [[nodiscard]] std::size_t cell_of(spot at) const { return line(at.z) * side_ + line(at.x); }

    /// Calls `visit(first, last)` for each row's run of cells.
    template <class Visit>
    void for_each_row(spot centre, float reach, Visit visit) const {
        const std::size_t first = line(centre.x - reach);
        const std::size_t last = line(centre.x + reach);
        for (std::size_t z = line(centre.z - reach), end = line(centre.z + reach); z <= end; ++z) {
            visit(z * side_ + first, z * side_ + last);
        }
    }

private:
    static constexpr float cell_metres = 5;

    [[nodiscard]] std::size_t line(float metres) const {
        return static_cast<std::size_t>(std::clamp(static_cast<int>(metres * (1 / cell_metres)), 0,
                                                   static_cast<int>(side_) - 1));
    }

    std::size_t side_;
};

/// Rebuilt each tick by counting sort.
class rebuilt_grid {
public:
    rebuilt_grid(float width, const std::vector<spot>& monsters)
        : shape_{width}, cells_(monsters.size()), starts_(shape_.cells() + 2),
          sorted_(monsters.size()), at_{monsters} {}

    [[nodiscard]] spot at(std::uint32_t monster) const { return at_[monster]; }
    void move(std::uint32_t monster, spot to) { at_[monster] = to; }

    void begin_tick() {
        std::fill(starts_.begin(), starts_.end(), 0);
        for (std::size_t i = 0; i < at_.size(); ++i) {
            cells_[i] = static_cast<std::uint32_t>(shape_.cell_of(at_[i]));
            ++starts_[cells_[i] + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t i = 0; i < at_.size(); ++i) {
            sorted_[starts_[cells_[i] + 1]++] = i;
        }
    }

    template <class Visit>
    void for_each_near(spot centre, float reach, Visit visit) const {
        shape_.for_each_row(centre, reach, [&](std::size_t first, std::size_t last) {
            for (std::uint32_t i = starts_[first]; i < starts_[last + 1]; ++i) {
                visit(sorted_[i], at_[sorted_[i]]);
            }
        });
    }

private:
    grid_shape shape_;
    std::vector<std::uint32_t> cells_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> sorted_;
    std::vector<spot> at_;
};

/// Updated in place when a monster moves.
class in_place_grid {
public:
    in_place_grid(float width, const std::vector<spot>& monsters)
        : shape_{width}, heads_(shape_.cells(), none), nodes_(monsters.size()) {
        for (std::uint32_t i = 0; i < monsters.size(); ++i) {
            link(i, monsters[i]);
        }
    }

    [[nodiscard]] spot at(std::uint32_t monster) const { return nodes_[monster].at; }

    void move(std::uint32_t monster, spot to) {
        std::uint32_t* pointing = &heads_[shape_.cell_of(nodes_[monster].at)];
        while (*pointing != monster) {
            pointing = &nodes_[*pointing].next;
        }
        *pointing = nodes_[monster].next;
        link(monster, to);
    }

    static void begin_tick() {}

    template <class Visit>
    void for_each_near(spot centre, float reach, Visit visit) const {
        shape_.for_each_row(centre, reach, [&](std::size_t first, std::size_t last) {
            for (std::size_t cell = first; cell <= last; ++cell) {
                for (std::uint32_t i = heads_[cell]; i != none; i = nodes_[i].next) {
                    visit(i, nodes_[i].at);
                }
            }
        });
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct node {
        spot at;
        std::uint32_t next = none;
    };

    void link(std::uint32_t monster, spot to) {
        std::uint32_t& head = heads_[shape_.cell_of(to)];
        nodes_[monster] = {to, head};
        head = monster;
    }

    grid_shape shape_;
    std::vector<std::uint32_t> heads_;
    std::vector<node> nodes_;
};

} // namespace bench
