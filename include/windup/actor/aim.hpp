#pragma once

#include <windup/core/ids.hpp>
#include <windup/space/geometry.hpp>

#include <array>

namespace windup {

/// What a press points at: nothing, an actor, a point or a direction.
class aim {
public:
    constexpr aim() = default;
    constexpr aim(actor_id target)
        : parts_{static_cast<std::int32_t>(target.value),
                 static_cast<std::int32_t>(target.value >> 32U), 0},
          kind_{target ? kind::actor : kind::none} {}
    constexpr aim(position at) : parts_{narrow(at.x.mm()), narrow(at.y.mm()), narrow(at.z.mm())}, kind_{kind::point} {}
    constexpr aim(direction way)
        : parts_{narrow(way.x().millionths()), 0, narrow(way.z().millionths())},
          kind_{way ? kind::way : kind::none} {}

    /// Null unless it points at an actor.
    [[nodiscard]] constexpr actor_id actor() const {
        return actor_id{kind_ != kind::actor
                            ? 0
                            : std::uint64_t{static_cast<std::uint32_t>(parts_[1])} << 32U |
                                  static_cast<std::uint32_t>(parts_[0])};
    }

    [[nodiscard]] constexpr std::optional<position> point() const {
        if (kind_ != kind::point) {
            return std::nullopt;
        }
        return position{distance::from_mm(parts_[0]), distance::from_mm(parts_[1]),
                        distance::from_mm(parts_[2])};
    }

    /// None unless it is a direction.
    [[nodiscard]] direction heading() const {
        return kind_ != kind::way
                   ? direction{}
                   : direction{fixed::from_millionths(parts_[0]), fixed::from_millionths(parts_[2])};
    }

    constexpr explicit operator bool() const { return kind_ != kind::none; }
    constexpr void hash_into(hasher& sum) const { sum.add(parts_[0], parts_[1], parts_[2], kind_); }
    friend constexpr bool operator==(const aim&, const aim&) = default;

private:
    enum class kind : std::uint32_t { none, actor, point, way };

    static constexpr std::int32_t narrow(std::int64_t part) { return static_cast<std::int32_t>(part); }

    std::array<std::int32_t, 3> parts_{};
    kind kind_ = kind::none;
};

} // namespace windup
