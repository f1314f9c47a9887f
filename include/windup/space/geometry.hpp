#pragma once

#include <windup/core/fixed.hpp>
#include <windup/core/hash.hpp>
#include <windup/core/limits.hpp>
#include <windup/detail/core/flat.hpp>
#include <windup/detail/core/hints.hpp>

namespace windup {

/// A length or a coordinate, in whole millimetres.
class distance {
public:
    constexpr distance() = default;

    /// Does not compile. It is here to say what to write.
    template <class Number>
    requires std::is_arithmetic_v<Number>
    constexpr distance(Number /*no_unit*/) {
        static_assert(
            sizeof(Number) == 0,
            "a distance needs a unit: write 1.4_m or 0_m, from windup::literals, or "
            "*windup::distance::from_metres(x), or *windup::position::from_metres(x, y, z)");
    }

    /// Saturates at about +/-2,147 km, which is more than the world is wide.
    static constexpr distance from_mm(std::int64_t count) {
        distance made;
        made.mm_ =
            static_cast<std::int32_t>(detail::clamped<std::int64_t>(count, -INT32_MAX, INT32_MAX));
        return made;
    }

    /// Nothing for a NaN, an infinity or an overflow.
    static constexpr std::optional<distance> from_metres(double metres) {
        const auto count = detail::quantise(metres, 1'000, INT32_MAX);
        return count ? std::optional{from_mm(*count)} : std::nullopt;
    }

    /// Wide, so that a sum or a product of two cannot overflow.
    [[nodiscard]] constexpr std::int64_t mm() const { return mm_; }
    /// For display.
    [[nodiscard]] constexpr double metres() const { return mm_ / 1e3; }

    constexpr void hash_into(hasher& sum) const { sum.add(mm_); }
    friend constexpr auto operator<=>(distance, distance) = default;
    friend constexpr distance operator+(distance a, distance b) { return from_mm(a.mm() + b.mm()); }
    friend constexpr distance operator-(distance a, distance b) { return from_mm(a.mm() - b.mm()); }
    friend constexpr distance operator-(distance a) { return from_mm(-a.mm()); }
    friend constexpr distance operator*(distance a, std::int32_t n) { return from_mm(a.mm() * n); }
    /// The factor is rounded to six decimals, and a NaN counts as 0.
    template <std::floating_point Factor>
    friend constexpr distance operator*(distance a, Factor factor) {
        return from_mm(detail::scaled_by(a.mm(), static_cast<double>(factor)));
    }
    constexpr distance& operator+=(distance by) { return *this = *this + by; }
    constexpr distance& operator-=(distance by) { return *this = *this - by; }
    template <class Factor>
    constexpr distance& operator*=(Factor factor) {
        return *this = *this * factor;
    }

private:
    std::int32_t mm_ = 0;
};

/// A reach or a radius that covers the whole world.
inline constexpr distance everywhere = distance::from_mm(INT32_MAX);

/// A place. The ground is x and z, and y is up.
struct position {
    distance x{};
    distance y{};
    distance z{};

    /// Nothing for a NaN or a place outside the world.
    static constexpr std::optional<position> from_metres(double east, double up, double north) {
        const auto along_x = distance::from_metres(east);
        const auto along_y = distance::from_metres(up);
        const auto along_z = distance::from_metres(north);
        if (!along_x || !along_y || !along_z) {
            return std::nullopt;
        }
        const position made{*along_x, *along_y, *along_z};
        return made.in_world() ? std::optional{made} : std::nullopt;
    }

    [[nodiscard]] constexpr bool in_world() const {
        using detail::magnitude;
        using detail::most;
        return most(magnitude(x.mm()), most(magnitude(y.mm()), magnitude(z.mm()))) <=
               limits::coordinate_mm;
    }

    constexpr void hash_into(hasher& sum) const { sum.add(x, y, z); }
    friend constexpr bool operator==(position, position) = default;
};

/// A move along the ground.
struct offset {
    distance x{};
    distance z{};

    friend constexpr bool operator==(offset, offset) = default;
};

/// Along the ground, in micrometres a second.
struct velocity {
    std::int32_t x_um_per_s = 0;
    std::int32_t z_um_per_s = 0;

    constexpr void hash_into(hasher& sum) const { sum.add(x_um_per_s, z_um_per_s); }
    friend constexpr bool operator==(velocity a, velocity b) {
        return detail::same_bits<std::uint64_t>(a) == detail::same_bits<std::uint64_t>(b);
    }
};

/// A heading along the ground, like a stick: no longer than 1, and (0, 0) for none.
class direction {
public:
    constexpr direction() = default;

    /// One longer than 1 is cut to 1.
    direction(fixed along_x, fixed along_z) {
        detail::flat parts{along_x.millionths(), along_z.millionths()};
        if ((detail::magnitude(parts.x) | detail::magnitude(parts.z)) > INT32_MAX ||
            detail::squared(parts) > fixed::scale * fixed::scale) {
            // Rounding down keeps a diagonal from being faster.
            parts = detail::with_length(parts, fixed::scale, detail::rounding::down);
        }
        x_ = static_cast<std::int32_t>(parts.x);
        z_ = static_cast<std::int32_t>(parts.z);
    }

    /// Nothing for a NaN, an infinity or an overflow.
    static std::optional<direction> from_doubles(double along_x, double along_z) {
        const auto x = fixed::from_double(along_x);
        const auto z = fixed::from_double(along_z);
        return x && z ? std::optional{direction{*x, *z}} : std::nullopt;
    }

    /// Of length 1, or none if the two are on one spot.
    static direction between(position from, position to) {
        const detail::flat unit =
            detail::with_length({to.x.mm() - from.x.mm(), to.z.mm() - from.z.mm()}, fixed::scale);
        return {fixed::from_millionths(unit.x), fixed::from_millionths(unit.z)};
    }

    [[nodiscard]] constexpr fixed x() const { return fixed::from_millionths(x_); }
    [[nodiscard]] constexpr fixed z() const { return fixed::from_millionths(z_); }

    constexpr explicit operator bool() const {
        return detail::same_bits<std::uint64_t>(*this) != 0;
    }
    constexpr void hash_into(hasher& sum) const { sum.add(x_, z_); }
    friend constexpr bool operator==(direction, direction) = default;

private:
    std::int32_t x_ = 0;
    std::int32_t z_ = 0;
};

inline namespace literals {

/// Millimetres.
WINDUP_LITERAL distance operator""_mm(unsigned long long count) {
    return distance::from_mm(static_cast<std::int64_t>(count));
}
/// Metres.
WINDUP_LITERAL distance operator""_m(unsigned long long count) {
    return distance::from_mm(static_cast<std::int64_t>(count) * 1'000);
}
/// Metres.
WINDUP_LITERAL distance operator""_m(long double count) {
    return distance::from_metres(static_cast<double>(count)).value();
}

} // namespace literals
} // namespace windup
