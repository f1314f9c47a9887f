#pragma once

#include <windup/core/ids.hpp>
#include <windup/space/geometry.hpp>

namespace windup {

/// What a press points at: nothing, an actor, a point or a direction.
class aim {
public:
    constexpr aim() = default;
    constexpr aim(actor_id target) : first_{target.value}, second_{target ? an_actor : 0} {}
    /// It is a template so that `{1, 0}` is a direction.
    template <class = void>
    constexpr aim(position at)
        : first_{pair(at.x.mm(), at.z.mm())}, second_{pair(a_point, at.y.mm())} {}
    constexpr aim(direction way)
        : first_{detail::same_bits<std::uint64_t>(way)}, second_{way ? a_direction : 0} {}

    /// Null unless it points at an actor.
    [[nodiscard]] WINDUP_INLINE constexpr actor_id actor() const {
        return actor_id{first_ & (0 - static_cast<std::uint64_t>(second_ == an_actor))};
    }

    [[nodiscard]] constexpr std::optional<position> point() const {
        if (static_cast<std::uint32_t>(second_) != a_point) {
            return std::nullopt;
        }
        return position{low_half(first_), low_half(second_ >> 32U), low_half(first_ >> 32U)};
    }

    /// None unless it is a direction.
    [[nodiscard]] constexpr direction heading() const {
        return detail::same_bits<direction>(second_ == a_direction ? first_ : 0);
    }

    constexpr void hash_into(hasher& sum) const {
        sum.add(actor(), point().has_value(), point().value_or(position{}), heading());
    }
    constexpr explicit operator bool() const { return second_ != 0; }
    friend constexpr bool operator==(const aim&, const aim&) = default;

private:
    static constexpr std::uint32_t an_actor = 1;
    static constexpr std::uint32_t a_point = 2;
    static constexpr std::uint32_t a_direction = 3;

    static constexpr std::uint64_t pair(std::int64_t low, std::int64_t high) {
        return static_cast<std::uint64_t>(high) << 32U | static_cast<std::uint32_t>(low);
    }
    static constexpr distance low_half(std::uint64_t bits) {
        return distance::from_mm(static_cast<std::int32_t>(bits));
    }

    // Two words, so that it travels in registers.
    std::uint64_t first_ = 0;
    std::uint64_t second_ = 0;
};

} // namespace windup
