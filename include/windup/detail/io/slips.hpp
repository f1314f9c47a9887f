#pragma once

#include <windup/detail/core/decimal.hpp>
#include <windup/detail/core/problem_log.hpp>
#include <windup/detail/core/text.hpp>
#include <windup/detail/io/json_dialect.hpp>

#include <algorithm>
#include <array>
#include <span>

// What to do about the slips that people make in JSON. Each fix is added to the end of a cause.

namespace windup::detail {

inline std::string_view trimmed(std::string_view text) {
    text.remove_prefix(least(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// A unit that people write after a number, and how many of the file's own unit it is.
struct written_unit {
    std::string_view suffix{};
    std::int64_t millionths = 1'000'000;
};

inline constexpr auto time_units = std::to_array<written_unit>({{"ms"},
                                                                {"s", 1'000'000'000},
                                                                {"sec", 1'000'000'000},
                                                                {"secs", 1'000'000'000},
                                                                {"seconds", 1'000'000'000},
                                                                {"m", 60'000'000'000},
                                                                {"min", 60'000'000'000},
                                                                {"h", 3'600'000'000'000}});
inline constexpr auto length_units =
    std::to_array<written_unit>({{"m"}, {"cm", 10'000}, {"mm", 1'000}, {"km", 1'000'000'000}});

/// For text in place of a number. Empty if it does not start like one.
WINDUP_RARE inline std::string number_fix(std::string_view text,
                                          std::span<const written_unit> units) {
    text = trimmed(text);
    const std::string_view digits = text.substr(0, text.find_first_not_of("-.0123456789"));
    const std::string suffix = lower_case(trimmed(text.substr(digits.size())));
    const std::optional<decimal> number = std::count(digits.begin(), digits.end(), '.') > 1 ||
                                                  digits.find('-', 1) != std::string_view::npos
                                              ? std::nullopt
                                              : parse_decimal(digits, 6);
    if (!number) {
        return {};
    }
    if (suffix.empty()) {
        return "; remove the quotes";
    }
    for (const written_unit& unit : units) {
        if (unit.suffix == suffix) {
            return "; write " +
                   decimal_text(mul_div(number->count, unit.millionths, 1'000'000), 1'000'000) +
                   ", with no quotes or unit";
        }
    }
    return "; write only digits and a decimal point, with no quotes, commas or unit";
}

/// Whether text is a number with a unit or with commas, and so is not meant as a formula.
inline bool is_a_written_number(std::string_view text) {
    const std::string fix = number_fix(text, {});
    return !fix.empty() &&
           trimmed(text).find_first_of("+-*/<>=()[]", 1) == std::string_view::npos &&
           trimmed(text).find_first_not_of("-.0123456789") != std::string_view::npos;
}

/// For a fault of syntax. `token` is the last string or number that the parser began, up to where
/// it stopped. `rest` is the text from there.
inline std::string_view syntax_fix(std::string_view token, std::string_view rest) {
    const auto is_at = [rest](std::string_view letters) {
        return rest.find_first_of(letters) == 0;
    };
    const bool is_number = token.find_first_not_of("-.0123456789") == std::string_view::npos;
    if (token.starts_with('"') && token.find('"', 1) == std::string_view::npos) {
        return R"(; close the quotes on the same line, and write \ as \\)";
    }
    return is_at("`")            ? "; remove the ``` lines around it"
           : is_at("'\xe2")      ? "; text goes in straight double quotes"
           : is_at("#")          ? "; a comment starts with //"
           : is_at(".+")         ? "; write a number as 0.5, 2 or -3"
           : is_number           ? "; decimals follow a point, and digits are not grouped"
           : is_at(word_letters) ? "; keys and text go in double quotes, a number has no unit, and "
                                   "true and false are in lower case"
                                 : "; is a comma or a bracket missing?";
}

} // namespace windup::detail
