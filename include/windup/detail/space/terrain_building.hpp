#pragma once

#include <windup/detail/core/problem_log.hpp>
#include <windup/detail/space/barrier_tree.hpp>

#include <algorithm>

namespace windup {
namespace detail {

WINDUP_API barrier_tree::barrier_tree(std::vector<barrier> shapes) : shapes_{std::move(shapes)} {
    if (!shapes_.empty()) {
        build(0, shapes_.size());
    }
}

WINDUP_API void barrier_tree::build(std::size_t first, std::size_t last) {
    box bounds = bounds_of(shapes_[first]);
    for (std::size_t i = first + 1; i < last; ++i) {
        bounds = bounds.joined(bounds_of(shapes_[i]));
    }
    const std::size_t at = nodes_.size();
    nodes_.push_back({.bounds = bounds, .shape = last - first == 1 ? first : SIZE_MAX});
    if (last - first > 1) {
        const flat size = bounds.high - bounds.low;
        const flat axis = size.x >= size.z ? flat{1, 0} : flat{0, 1};
        std::stable_sort(shapes_.data() + first, shapes_.data() + last,
                         [axis](const barrier& a, const barrier& b) {
                             return dot(a.from + a.to, axis) < dot(b.from + b.to, axis);
                         });
        build(first, (first + last) / 2);
        build((first + last) / 2, last);
    }
    nodes_[at].after = nodes_.size();
}

inline bool encloses(const std::vector<position>& outline, flat point) {
    bool inside = false;
    flat from = on_ground(outline.back());
    for (const position& corner : outline) {
        const flat to = on_ground(corner);
        if ((from.z > point.z) != (to.z > point.z) &&
            (cross(to - from, point - from) > 0) == (to.z > from.z)) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

/// Twice the area, positive if the inside is on the left. Partial sums may wrap; the total fits.
inline std::int64_t signed_area(const std::vector<position>& outline) {
    std::uint64_t sum = 0;
    flat from = outline.empty() ? flat{} : on_ground(outline.back());
    for (const position& corner : outline) {
        sum += static_cast<std::uint64_t>(cross(from, on_ground(corner)));
        from = on_ground(corner);
    }
    return static_cast<std::int64_t>(sum);
}

/// Checks a terrain's parts and turns them into barriers.
class barrier_list {
public:
    explicit barrier_list(const terrain_def& def) {
        add_each("walls", def.walls);
        add_each("obstacles", def.obstacles);
        add_each("blocked", def.blocked);
    }

    problem_log log;
    std::vector<barrier> shapes;

private:
    template <class Part>
    void add_each(std::string_view name, const std::vector<Part>& parts) {
        const auto in_list = log.enter(name);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const auto in_part = log.enter(i);
            add(parts[i]);
        }
    }

    flat placed(position at) {
        if (!at.in_world()) {
            log.add("is past the limit of 500 km from the origin");
        }
        return on_ground(at);
    }

    void add(const wall& part) { shapes.push_back({placed(part.from), placed(part.to)}); }

    void add(const obstacle& part) {
        if (part.radius.mm() <= 0 || part.radius.mm() > limits::radius_mm) {
            log.add_at("radius", "must be above 0 and within the limit of 10 km");
        }
        shapes.push_back({placed(part.at), on_ground(part.at), part.radius.mm()});
    }

    void add(const blocked_ground& part) {
        const std::int64_t area = signed_area(part.outline);
        if (area == 0) {
            log.add_at("outline", "needs three or more corners that enclose some ground");
            return;
        }
        const bool land_on_left = (area > 0) == part.outside;
        flat from = on_ground(part.outline.back());
        for (const position& corner : part.outline) {
            const flat to = placed(corner);
            if (to != from) {
                shapes.push_back({land_on_left ? from : to, land_on_left ? to : from, 0, true});
            }
            from = to;
        }
    }
};

} // namespace detail

WINDUP_API result<terrain> terrain::build(terrain_def def) {
    detail::barrier_list list{def};
    if (!list.log.empty()) {
        return list.log.take();
    }
    if (list.shapes.empty()) {
        return terrain{};
    }
    hasher sum;
    for (const detail::barrier& shape : list.shapes) {
        sum.add(shape.from.x, shape.from.z, shape.to.x, shape.to.z, shape.radius, shape.shore);
    }
    terrain made;
    made.tables_ = detail::shared<const detail::terrain_tables>::make(detail::terrain_tables{
        detail::barrier_tree{std::move(list.shapes)}, std::move(def), sum.value()});
    return made;
}

WINDUP_API terrain_def terrain::def() const {
    return tables_ ? tables_->def : terrain_def{};
}

WINDUP_API bool terrain::is_blocked(position at) const {
    return tables_ &&
           std::any_of(tables_->def.blocked.begin(), tables_->def.blocked.end(),
                       [at](const blocked_ground& ground) {
                           return detail::encloses(ground.outline, detail::on_ground(at)) !=
                                  ground.outside;
                       });
}

WINDUP_API void terrain::hash_into(hasher& sum) const {
    sum.add(tables_ ? tables_->hash : 0);
}

} // namespace windup
