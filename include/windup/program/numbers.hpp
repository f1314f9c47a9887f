#pragma once

// Numbers as people type them on a command line, and as spreadsheets save them.

#include <windup/content/by_rank.hpp>
#include <windup/core/decimal.hpp>
#include <windup/core/fixed.hpp>
#include <windup/core/problem_log.hpp>
#include <windup/io/slips.hpp>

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

/// With U+FFFD for each byte that is not UTF-8.
inline std::string valid_text(std::string_view raw) {
    return nlohmann::json::parse(
        nlohmann::json(raw).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

inline std::string number_text(fixed number) {
    return decimal_text(number.millionths(), fixed::scale);
}

inline std::string ranks_text(const by_rank<fixed>& numbers, std::string_view between) {
    std::string text;
    for (std::int32_t rank = 1; rank <= numbers.size(); ++rank) {
        text.append(rank == 1 ? "" : between).append(number_text(numbers.at(rank)));
    }
    return text;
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

/// Whether the marks part it as in `12,345,678`.
inline bool is_in_thousands(std::string_view digits, char mark) {
    const std::vector<std::string_view> groups = split(digits, mark);
    return groups.size() > 1 && is_digits(groups[0]) && groups[0].size() <= 3 &&
           groups[0][0] != '0' && std::all_of(groups.begin() + 1, groups.end(), [](auto group) {
               return group.size() == 3 && is_digits(group);
           });
}

inline std::string without(std::string text, char letter) {
    std::erase(text, letter);
    return text;
}

/// A cell's number, or else why it has none.
struct cell_number {
    std::optional<fixed> value{};
    std::string fault{};
    /// Its decimal mark, or the one that its way of grouping thousands implies. 0 for neither.
    char decimal_mark = 0;
};

inline std::string why_not_a_number(std::string_view cell) {
    if (cell.starts_with('#') || cell.starts_with("Err:")) {
        return "is a spreadsheet's error; mend the cell's formula or widen its column";
    }
    if (cell.starts_with('=')) {
        return "is a formula; save the sheet with its values";
    }
    if (cell.ends_with('%')) {
        return "is a percentage, which could mean a share or a hundred times that; format the "
               "cell as a plain number";
    }
    return "is not a number; write only digits and a decimal mark, with no unit";
}

/// Either mark can be the decimal one. `1,000` is never guessed at, and nor is `1.000` where a
/// point may group thousands.
inline cell_number read_cell_number(std::string_view cell, bool points_may_group) {
    constexpr std::string_view long_minus = "\xe2\x88\x92";
    const std::string_view sign = cell.starts_with('-') || cell.starts_with(long_minus) ? "-" : "";
    const std::size_t start = cell.starts_with(long_minus) ? long_minus.size()
                              : cell.starts_with('+')      ? 1
                                                           : sign.size();
    std::string text;
    for (std::size_t at = start; at < cell.size(); at += most<std::size_t>(space_at(cell, at), 1)) {
        text += space_at(cell, at) != 0 ? ' ' : cell[at];
    }
    const std::size_t last = text.find_last_of(".,");
    const char mark = last == std::string::npos ? '\0' : text[last];
    const bool is_lone = mark != '\0' && text.find(mark) == last;
    if (is_lone && is_in_thousands(text, mark) && (mark == ',' || points_may_group)) {
        return {.fault =
                    fmt::format("is ambiguous, since its mark may group thousands; write {0}{1} "
                                "or {0}{2}0",
                                sign, without(text, mark), text)};
    }
    std::string whole = text.substr(0, is_lone ? last : std::string::npos);
    for (const char group : {',', '.', ' ', '\''}) {
        whole = is_in_thousands(whole, group) ? without(whole, group) : whole;
    }
    const bool is_unsigned = !whole.starts_with('-') && !whole.starts_with('+');
    const std::optional<fixed> value =
        plain_number(concat({sign, whole, is_lone ? "." + text.substr(last + 1) : ""}));
    return value && is_unsigned ? cell_number{value,
                                              {},
                                              is_lone       ? mark
                                              : mark == '.' ? ','
                                              : mark == ',' ? '.'
                                                            : '\0'}
                                : cell_number{.fault = why_not_a_number(cell)};
}

} // namespace windup::detail::program
