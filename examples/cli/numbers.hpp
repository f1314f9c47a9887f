#pragma once

// Numbers as people type them on a command line, and as the program prints them.

#include <windup/content/number.hpp>
#include <windup/core/fixed.hpp>
#include <windup/detail/core/decimal.hpp>
#include <windup/detail/core/problem_log.hpp>
#include <windup/detail/io/json_value.hpp>
#include <windup/detail/io/slips.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace windup::detail::program {

inline std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; at <= text.size(); at += parts.back().size() + 1) {
        parts.push_back(text.substr(at, text.find(separator, at) - at));
    }
    return parts;
}

inline std::string number_text(fixed number) {
    return decimal_text(number.millionths(), fixed::scale);
}

/// As `10` or `[10, 25]`.
inline std::string ranks_text(const formula& numbers) {
    std::string text;
    for (std::int32_t rank = 1; rank <= numbers.size(); ++rank) {
        text.append(rank == 1 ? "" : ", ").append(number_text(numbers.at(rank)));
    }
    return numbers.size() == 1 ? text : "[" + text + "]";
}

inline bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// As `-1.5`, `+.5` or `1E-03`, rounded to six decimals as content is.
inline std::optional<fixed> plain_number(std::string_view text) {
    const auto unsigned_part = [](std::string_view part) {
        return part.substr(part.starts_with('-') || part.starts_with('+') ? 1 : 0);
    };
    const std::string_view size = unsigned_part(text);
    const std::size_t exponent = size.find_first_of("eE");
    std::string digits{size.substr(0, exponent)};
    digits.erase(least(digits.find('.'), digits.size()), 1);
    if (!is_digits(digits) || (exponent != std::string_view::npos &&
                               !is_digits(unsigned_part(size.substr(exponent + 1))))) {
        return std::nullopt;
    }
    const auto number = parse_decimal(concat({text.starts_with('-') ? "-0" : "0", size}), 6);
    return number ? std::optional{fixed::from_millionths(number->count)} : std::nullopt;
}

} // namespace windup::detail::program
