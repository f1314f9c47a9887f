#pragma once

#include <windup/core/fixed.hpp>
#include <windup/core/hash.hpp>
#include <windup/core/hints.hpp>
#include <windup/core/limits.hpp>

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

namespace detail {

/// A point or a vector on the ground, in whatever unit the caller states.
struct flat {
    std::int64_t x = 0;
    std::int64_t z = 0;

    friend constexpr bool operator==(flat, flat) = default;
    friend constexpr flat operator+(flat a, flat b) { return {a.x + b.x, a.z + b.z}; }
    friend constexpr flat operator-(flat a, flat b) { return {a.x - b.x, a.z - b.z}; }
    friend constexpr flat operator*(flat a, std::int64_t n) { return {a.x * n, a.z * n}; }
};

// These are exact while each part is below 2^31, as any difference of two places in mm is.
constexpr std::int64_t dot(flat a, flat b) {
    return a.x * b.x + a.z * b.z;
}
constexpr std::int64_t cross(flat a, flat b) {
    return a.x * b.z - a.z * b.x;
}
constexpr std::int64_t squared(flat a) {
    return dot(a, a);
}

/// The side on which `cross(a, ...)` is positive.
constexpr flat left_of(flat a) {
    return {-a.z, a.x};
}

constexpr flat on_ground(position at) {
    return {at.x.mm(), at.z.mm()};
}

/// Each part must fit in 32 bits.
constexpr offset to_offset(flat mm) {
    return {same_bits<distance>(static_cast<std::int32_t>(mm.x)),
            same_bits<distance>(static_cast<std::int32_t>(mm.z))};
}

constexpr position at_height(flat mm, distance y) {
    return {to_offset(mm).x, y, to_offset(mm).z};
}

WINDUP_INLINE constexpr flat rounded_quotient(flat a, std::int64_t divisor) {
    return {rounded_quotient(a.x, divisor), rounded_quotient(a.z, divisor)};
}

constexpr flat mul_div(flat a, std::int64_t by, std::int64_t divisor) {
    return {mul_div(a.x, by, divisor), mul_div(a.z, by, divisor)};
}

/// In these two, `per_mm` is how many of the point's units make a millimetre.
WINDUP_INLINE constexpr bool is_in_world(flat at, std::int64_t per_mm) {
    const auto edge = static_cast<std::uint64_t>(limits::coordinate_mm * per_mm);
    return static_cast<std::uint64_t>(at.x) + edge <= 2 * edge &&
           static_cast<std::uint64_t>(at.z) + edge <= 2 * edge;
}

WINDUP_INLINE constexpr flat kept_in_world(flat at, std::int64_t per_mm = 1) {
    const std::int64_t edge = limits::coordinate_mm * per_mm;
    return {clamped(at.x, -edge, edge), clamped(at.z, -edge, edge)};
}

/// The same direction with another length, good to one part in 10^9. Zero stays zero.
inline flat with_length(flat a, std::int64_t length, rounding mode = rounding::nearest) {
    if (a == flat{}) {
        return a;
    }
    const int spare = 31 - static_cast<int>(std::bit_width(magnitude(a.x) | magnitude(a.z)));
    const auto enlarged = [spare](std::int64_t part) {
        return spare >= 0 ? magnitude(part) << spare : magnitude(part) >> -spare;
    };
    const std::uint64_t x = enlarged(a.x);
    const std::uint64_t z = enlarged(a.z);
    const std::int64_t size = square_root(static_cast<std::int64_t>(x * x + z * z));
    const auto resized = [&](std::uint64_t part, bool is_negative) WINDUP_INLINE_LAMBDA {
        const std::int64_t whole =
            static_cast<std::uint64_t>(length) <= UINT32_MAX
                ? static_cast<std::int64_t>(quotient_of(part * static_cast<std::uint64_t>(length),
                                                        static_cast<std::uint64_t>(size), mode))
                : wide_mul_div(static_cast<std::int64_t>(part), length, size, mode);
        return is_negative ? -whole : whole;
    };
    return {resized(x, a.x < 0), resized(z, a.z < 0)};
}

/// Whether `between` is no longer than `reach + radius`.
constexpr bool within(flat between, distance reach, distance radius) {
    const std::int64_t span = reach.mm() + radius.mm();
    return squared(between) <= span * span;
}

constexpr bool is_within(position a, position b, distance range, distance radius = {}) {
    return within(on_ground(a) - on_ground(b), range, radius);
}

/// How far off a circle's edge is, compared exactly, with no root taken.
struct edge_gap {
    std::int64_t centre_squared = 0;
    distance radius{};

    friend constexpr std::strong_ordering operator<=>(const edge_gap& a, const edge_gap& b) {
        if (a.radius == b.radius) {
            return a.centre_squared <=> b.centre_squared;
        }
        return a.radius > b.radius ? larger_against(a, b) : 0 <=> larger_against(b, a);
    }

private:
    /// sqrt(a) against sqrt(b) + d, squared twice.
    static constexpr std::strong_ordering larger_against(const edge_gap& a, const edge_gap& b) {
        const std::int64_t extra = a.radius.mm() - b.radius.mm();
        const std::int64_t rest = a.centre_squared - b.centre_squared - extra * extra;
        if (rest < 0) {
            return std::strong_ordering::less;
        }
        return wide_product(magnitude(rest), magnitude(rest)) <=>
               wide_product(magnitude(4 * extra * extra), magnitude(b.centre_squared));
    }
};

} // namespace detail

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
            detail::with_length(detail::on_ground(to) - detail::on_ground(from), fixed::scale);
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

namespace detail {

constexpr flat in_millionths(direction way) {
    return {way.x().millionths(), way.z().millionths()};
}

} // namespace detail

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
