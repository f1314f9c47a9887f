#pragma once

#include <windup/detail/core/hints.hpp>

#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace windup::detail {

inline constexpr std::uint32_t no_index = UINT32_MAX;

// Not `min` and `max`, which windows.h defines as macros.
template <class T>
constexpr T least(T a, T b) {
    return b < a ? b : a;
}

template <class T>
constexpr T most(T a, T b) {
    return a < b ? b : a;
}

template <class T>
constexpr T clamped(T value, T low, T high) {
    return least(most(value, low), high);
}

/// `std::bit_cast`, which the library of Debian's Emscripten lacks.
template <class To, class From>
constexpr To same_bits(const From& from) {
#if defined(__cpp_lib_bit_cast)
    return std::bit_cast<To>(from);
#else
    return __builtin_bit_cast(To, from);
#endif
}

constexpr std::uint64_t magnitude(std::int64_t value) {
    const auto bits = static_cast<std::uint64_t>(value);
    const std::uint64_t sign = 0 - (bits >> 63U);
    return (bits ^ sign) - sign;
}

/// For a count or an index that is known to fit.
template <std::integral Whole>
constexpr std::size_t as_size(Whole value) {
    return static_cast<std::size_t>(value);
}

constexpr bool fits_32_bits(std::int64_t value) {
    return static_cast<std::int32_t>(value) == value;
}

/// An unsigned 128-bit number, in standard C++.
struct wide {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    friend constexpr auto operator<=>(const wide&, const wide&) = default;
};

constexpr wide wide_product(std::uint64_t a, std::uint64_t b) {
    if (((a | b) >> 32U) == 0) {
        return {0, a * b};
    }
    constexpr std::uint64_t half = UINT32_MAX;
    const std::uint64_t bottom = (a & half) * (b & half);
    const std::uint64_t left = (a >> 32U) * (b & half) + (bottom >> 32U);
    const std::uint64_t right = (a & half) * (b >> 32U) + (left & half);
    return {(a >> 32U) * (b >> 32U) + (left >> 32U) + (right >> 32U), a * b};
}

struct division {
    std::uint64_t quotient = 0;
    std::uint64_t remainder = 0;
};

constexpr division long_division(wide dividend, std::uint64_t divisor) {
    if (dividend.high >= divisor) {
        return {UINT64_MAX, 0};
    }
    division result{0, dividend.high};
    for (unsigned bit = 64; bit-- > 0;) {
        result.remainder = result.remainder << 1U | (dividend.low >> bit & 1U);
        result.quotient <<= 1U;
        if (result.remainder >= divisor) {
            result.remainder -= divisor;
            ++result.quotient;
        }
    }
    return result;
}

/// The divisor is from 1 to 2^63. A quotient that does not fit saturates.
constexpr division divide(wide dividend, std::uint64_t divisor) {
    return dividend.high == 0 ? division{dividend.low / divisor, dividend.low % divisor}
                              : long_division(dividend, divisor);
}

/// How a magnitude rounds, so that a result and its negative mirror each other.
enum class rounding : std::uint8_t { down, nearest, up };

WINDUP_APART constexpr std::int64_t wide_mul_div(std::int64_t a, std::int64_t b,
                                                 std::int64_t divisor, rounding mode) {
    const std::uint64_t by = magnitude(divisor);
    const auto [quotient, remainder] = divide(wide_product(magnitude(a), magnitude(b)), by);
    const bool raise = (mode == rounding::up && remainder != 0) ||
                       (mode == rounding::nearest && remainder >= by - remainder);
    const std::int64_t size =
        quotient >= INT64_MAX ? INT64_MAX : static_cast<std::int64_t>(quotient + (raise ? 1U : 0U));
    return ((a < 0) != (b < 0)) != (divisor < 0) ? -size : size;
}

/// Both are below 2^63.
WINDUP_INLINE constexpr std::uint64_t quotient_of(std::uint64_t value, std::uint64_t divisor,
                                                  rounding mode) {
    return (value + (mode == rounding::up        ? divisor - 1
                     : mode == rounding::nearest ? divisor / 2
                                                 : 0)) /
           divisor;
}

/// a * b / divisor, with one rounding and no overflow: the result saturates. The divisor is not 0.
constexpr std::int64_t mul_div(std::int64_t a, std::int64_t b, std::int64_t divisor,
                               rounding mode = rounding::nearest) {
    if (!fits_32_bits(a) || !fits_32_bits(b) || divisor <= 0) {
        return wide_mul_div(a, b, divisor, mode);
    }
    const auto size = static_cast<std::int64_t>(
        quotient_of(magnitude(a * b), static_cast<std::uint64_t>(divisor), mode));
    return a * b < 0 ? -size : size;
}

constexpr std::int64_t saturating_product(std::int64_t a, std::int64_t b) {
    return fits_32_bits(a) && fits_32_bits(b) ? a * b : wide_mul_div(a, b, 1, rounding::down);
}

/// Stays within +/-INT64_MAX, so the result can be negated.
constexpr std::int64_t saturating_sum(std::int64_t a, std::int64_t b) {
    if (b > 0) {
        return a > INT64_MAX - b ? INT64_MAX : a + b;
    }
    return a < -INT64_MAX - b ? -INT64_MAX : a + b;
}

/// Rounds halves up. The divisor is positive, and the value is within +/-4.5 * 10^18.
WINDUP_INLINE constexpr std::int64_t rounded_quotient(std::int64_t value, std::int64_t divisor) {
    // A bias makes it unsigned, so that a constant divisor takes one multiplication.
    const std::int64_t bias = (std::int64_t{1} << 62U) / divisor;
    const auto biased = static_cast<std::uint64_t>(value + bias * divisor + divisor / 2);
    return static_cast<std::int64_t>(biased / static_cast<std::uint64_t>(divisor)) - bias;
}

/// The exact floor of the root. The integer correction removes any error of the double's.
inline std::int64_t square_root(std::int64_t value) {
    const auto square = static_cast<std::uint64_t>(value);
    auto root = static_cast<std::uint64_t>(
        static_cast<std::int64_t>(WINDUP_SQRT(static_cast<double>(value))));
    while (root * root > square) {
        --root;
    }
    while ((root + 1) * (root + 1) <= square) {
        ++root;
    }
    return static_cast<std::int64_t>(root);
}

/// value * scale to the nearest whole number, or nothing for a NaN or a result past +/-limit.
/// It reads the bits, so that -ffast-math can neither hide a NaN nor change the result.
constexpr std::optional<std::int64_t> quantise(double value, std::int64_t scale,
                                               std::int64_t limit) {
    constexpr std::uint64_t implied_one = std::uint64_t{1} << 52U;
    const auto bits = same_bits<std::uint64_t>(value);
    const int shift = 1075 - static_cast<int>(bits >> 52U & 0x7ffU);
    if (shift < 2) {
        return std::nullopt;
    }
    if (shift > 127) {
        return 0;
    }
    const wide scaled = wide_product((bits & (implied_one - 1)) | implied_one, magnitude(scale));
    const auto to_halves = static_cast<unsigned>(shift - 1);
    if (to_halves < 64 && scaled.high >> to_halves != 0) {
        return std::nullopt;
    }
    const std::uint64_t halves = to_halves < 64
                                     ? scaled.low >> to_halves | scaled.high << (64 - to_halves)
                                     : scaled.high >> (to_halves - 64);
    const std::uint64_t size = halves / 2 + halves % 2;
    if (size > magnitude(limit)) {
        return std::nullopt;
    }
    return bits >> 63U != 0 ? -static_cast<std::int64_t>(size) : static_cast<std::int64_t>(size);
}

constexpr std::int64_t scaled_by(std::int64_t count, double factor) {
    return mul_div(count, quantise(factor, 1'000'000, INT64_MAX).value_or(0), 1'000'000);
}

} // namespace windup::detail
