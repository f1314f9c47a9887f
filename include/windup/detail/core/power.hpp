#pragma once

#include <windup/core/fixed.hpp>
#include <windup/detail/core/arithmetic.hpp>

#include <bit>

namespace windup::detail {

/// The two functions below work in units of 2^-56.
inline constexpr int log_bits = 56;
inline constexpr std::int64_t log_one = std::int64_t{1} << log_bits;

/// Of a whole number above 0. Each squaring gives one more bit.
constexpr std::int64_t binary_log(std::uint64_t value) {
    const int whole = static_cast<int>(std::bit_width(value)) - 1;
    auto rest = static_cast<std::int64_t>(whole > log_bits ? value >> (whole - log_bits)
                                                           : value << (log_bits - whole));
    std::int64_t found = whole * log_one;
    for (std::int64_t bit = log_one / 2; bit != 0; bit /= 2) {
        rest = mul_div(rest, rest, log_one);
        if (rest >= 2 * log_one) {
            rest /= 2;
            found += bit;
        }
    }
    return found;
}

/// 2 to that power, which saturates.
constexpr fixed two_to_the(std::int64_t exponent) {
    constexpr std::int64_t natural_log_of_two = 49'946'518'145'322'874;
    const std::int64_t whole = exponent >> log_bits;
    if (whole < -32 || whole > 48) {
        return fixed::from_millionths(whole < 0 ? 0 : INT64_MAX);
    }
    const std::int64_t part = mul_div(exponent & (log_one - 1), natural_log_of_two, log_one);
    std::int64_t sum = 0;
    for (std::int64_t term = log_one, n = 1; term != 0; ++n) {
        sum += term;
        term = mul_div(term, part, log_one) / n;
    }
    return fixed::from_millionths(whole < 0 ? mul_div(sum >> -whole, fixed::scale, log_one)
                                            : mul_div(sum, fixed::scale, log_one >> whole));
}

/// Good to twelve digits. It is 0 where there is no answer: a root of a negative number, or a
/// negative power of 0.
WINDUP_RARE constexpr fixed power_of(fixed base, fixed exponent) {
    const bool is_whole = exponent.millionths() % fixed::scale == 0;
    if (exponent == 0 || base == 0 || (base < 0 && !is_whole)) {
        return exponent == 0 ? 1 : 0;
    }
    const std::int64_t logarithm =
        binary_log(magnitude(base.millionths())) - binary_log(fixed::scale);
    const fixed size = two_to_the(mul_div(logarithm, exponent.millionths(), fixed::scale));
    return base < 0 && exponent.millionths() / fixed::scale % 2 != 0 ? -size : size;
}

} // namespace windup::detail
