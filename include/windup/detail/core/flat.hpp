#pragma once

#include <windup/detail/core/arithmetic.hpp>

namespace windup::detail {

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

WINDUP_INLINE constexpr flat rounded_quotient(flat a, std::int64_t divisor) {
    return {rounded_quotient(a.x, divisor), rounded_quotient(a.z, divisor)};
}

constexpr flat mul_div(flat a, std::int64_t by, std::int64_t divisor) {
    return {mul_div(a.x, by, divisor), mul_div(a.z, by, divisor)};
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

} // namespace windup::detail
