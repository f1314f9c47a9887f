#pragma once

#include <windup/detail/core/arithmetic.hpp>

#include <string_view>

namespace windup::detail {

struct decimal {
    /// Rounded half away from zero. It saturates.
    std::int64_t count = 0;
    /// False if digits were lost, beyond the noise in a printed double such as 0.30000000000000004.
    bool exact = true;
};

/// The exponent of a JSON number, bounded so that sums cannot overflow.
constexpr std::int64_t exponent_of(std::string_view text) {
    std::int64_t size = 0;
    for (const char letter : text) {
        if (letter >= '0' && letter <= '9') {
            size = least<std::int64_t>(size * 10 + (letter - '0'), INT32_MAX);
        }
    }
    return text.find('-') == std::string_view::npos ? size : -size;
}

/// Reads a JSON number * 10^decimals from its digits, so that no float can change it.
/// Nothing for a word such as NaN, or a number too large for a double.
constexpr std::optional<decimal> parse_decimal(std::string_view text, int decimals) {
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative ? 1 : 0);
    if (text.empty() || text[0] < '0' || text[0] > '9') {
        return std::nullopt;
    }
    const std::string_view digits = text.substr(0, text.find_first_of("eE"));
    // The power of ten of the next digit, in units of the result.
    std::int64_t power = static_cast<std::int64_t>(least(digits.find('.'), digits.size())) - 1 +
                         exponent_of(text.substr(digits.size())) + decimals;
    constexpr std::int64_t guard_scale = 100'000;
    std::int64_t count = 0;
    std::int64_t guard = 0;
    for (const char letter : digits) {
        if (letter == '.') {
            continue;
        }
        std::int64_t value = letter - '0';
        if (value != 0 && power - decimals > 307) {
            return std::nullopt;
        }
        for (std::int64_t i = 0;
             value != 0 && i < (power < 0 ? power + 5 : least<std::int64_t>(power, 20)); ++i) {
            value = saturating_product(value, 10);
        }
        if (power >= 0) {
            count = saturating_sum(count, value);
        } else if (power >= -5) {
            guard += value;
        }
        --power;
    }
    count = saturating_sum(count, guard * 2 >= guard_scale ? 1 : 0);
    return decimal{negative ? -count : count, guard == 0 || guard == guard_scale - 1};
}

} // namespace windup::detail
