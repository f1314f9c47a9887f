#pragma once

#include <windup/detail/space/cell_grid.hpp>
#include <windup/detail/space/ground.hpp>

namespace windup::detail {

/// Circles of ground, each with an owner who is to hear of anyone who may come into it.
class lookouts {
public:
    explicit lookouts(distance usual_radius) : grid_{usual_radius} {}

    [[nodiscard]] bool empty() const { return count_ == 0; }

    void reserve(std::size_t count) {
        circles_.reserve(count);
        free_.reserve(count);
        found_.reserve(least<std::size_t>(count, 256));
        if (count > grid_.capacity()) {
            rebuild();
        }
    }

    /// `place` is the owner's to keep, and starts as `no_index`. Any circle that it names goes.
    void post(std::uint32_t& place, actor_id owner, flat centre, distance radius) {
        withdraw(place);
        if (free_.empty()) {
            free_.add(static_cast<std::uint32_t>(circles_.size()));
            circles_.add();
        }
        if (circles_.size() > grid_.capacity()) {
            rebuild();
        }
        place = free_.back();
        free_.pop_back();
        circles_[place] = {owner, to_offset(centre), radius};
        grid_.add(place, centre, radius, 0);
        ++count_;
    }

    void withdraw(std::uint32_t& place) {
        if (place != no_index) {
            grid_.remove(place);
            circles_[place].owner = {};
            free_.add(std::exchange(place, no_index));
            --count_;
        }
    }

    /// Calls `visit(owner)` for each circle that meets that one, in no fixed order. A visit may
    /// withdraw its own, and makes no other call.
    template <class Visit>
    void for_each_near(flat centre, std::int64_t radius_mm, Visit visit) {
        found_.clear();
        grid_.gather(centre, {radius_mm, radius_mm}, team_filter{0}, found_);
        for (const std::uint32_t place : found_) {
            if (const circle& each = circles_[place]; within(
                    each.middle() - centre, distance::from_mm(radius_mm + each.radius.mm()), {})) {
                visit(each.owner);
            }
        }
    }

private:
    struct circle {
        /// Null in a free place.
        actor_id owner{};
        offset centre{};
        distance radius{};

        [[nodiscard]] flat middle() const { return {centre.x.mm(), centre.z.mm()}; }
    };

    WINDUP_RARE void rebuild() {
        grid_.reset(circles_.capacity());
        for (std::uint32_t place = 0; place < circles_.size(); ++place) {
            if (const circle& each = circles_[place]; each.owner) {
                grid_.add(place, each.middle(), each.radius, 0);
            }
        }
    }

    cell_grid grid_;
    buffer<circle> circles_;
    buffer<std::uint32_t> free_;
    buffer<std::uint32_t> found_;
    std::size_t count_ = 0;
};

} // namespace windup::detail
