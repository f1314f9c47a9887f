#pragma once

#include <windup/detail/space/barrier.hpp>
#include <windup/space/terrain.hpp>

#include <vector>

namespace windup::detail {

struct box {
    flat low{};
    flat high{};

    static constexpr box around(flat a, flat b, std::int64_t margin) {
        return {{least(a.x, b.x) - margin, least(a.z, b.z) - margin},
                {most(a.x, b.x) + margin, most(a.z, b.z) + margin}};
    }

    [[nodiscard]] constexpr bool overlaps(const box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.z <= other.high.z &&
               other.low.z <= high.z;
    }

    [[nodiscard]] constexpr box joined(const box& other) const {
        return {{least(low.x, other.low.x), least(low.z, other.low.z)},
                {most(high.x, other.high.x), most(high.z, other.high.z)}};
    }
};

/// Barriers in a tree of bounding boxes, built once. Its order is the same on every platform.
class barrier_tree {
public:
    barrier_tree() = default;
    explicit barrier_tree(std::vector<barrier> shapes);

    [[nodiscard]] bool empty() const { return shapes_.empty(); }

    /// The first barrier near the box that passes the test, or null.
    template <class Test>
    [[nodiscard]] const barrier* find(const box& area, Test test) const {
        for (std::size_t at = 0; at < nodes_.size();) {
            const node& branch = nodes_[at];
            if (!branch.bounds.overlaps(area)) {
                at = branch.after;
                continue;
            }
            if (branch.shape != SIZE_MAX && test(shapes_[branch.shape])) {
                return &shapes_[branch.shape];
            }
            ++at;
        }
        return nullptr;
    }

private:
    struct node {
        box bounds{};
        /// The next node that is not below this one.
        std::size_t after = 0;
        std::size_t shape = SIZE_MAX;
    };

    static box bounds_of(const barrier& shape) {
        return box::around(shape.from, shape.to, shape.radius);
    }

    void build(std::size_t first, std::size_t last);

    std::vector<barrier> shapes_;
    std::vector<node> nodes_;
};

struct terrain_tables {
    barrier_tree barriers;
    terrain_def def;
    std::uint64_t hash = 0;
};

} // namespace windup::detail
