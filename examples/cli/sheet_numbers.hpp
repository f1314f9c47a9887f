#pragma once

// Numbers as spreadsheets save them. A decimal mark is '.' or ',', or 0 where it is unknown.

#include "numbers.hpp"

namespace windup::detail::program {

inline char other_mark(char mark) {
    return mark == ',' ? '.' : ',';
}

/// As `--decimal` takes it.
inline const char* mark_name(char mark) {
    return mark == ',' ? "comma" : "point";
}

/// Whether the marks part it as in `12,345,678`.
inline bool is_in_thousands(std::string_view digits, char mark) {
    const std::vector<std::string_view> groups = split(digits, mark);
    return groups.size() > 1 && is_digits(groups[0]) && groups[0].size() <= 3 &&
           groups[0][0] != '0' && std::all_of(groups.begin() + 1, groups.end(), [](auto group) {
               return group.size() == 3 && is_digits(group);
           });
}

/// Its number in a sheet with that decimal mark, where the other mark may group thousands.
inline std::optional<fixed> cell_number(std::string_view cell, char mark) {
    constexpr std::string_view long_minus = "\xe2\x88\x92";
    const std::string_view sign = cell.starts_with('-') || cell.starts_with(long_minus) ? "-" : "+";
    const std::size_t start = cell.starts_with(long_minus) ? long_minus.size()
                              : cell.starts_with(sign)     ? 1
                                                           : 0;
    std::string text;
    for (std::size_t at = start; at < cell.size(); at += most<std::size_t>(space_at(cell, at), 1)) {
        text += space_at(cell, at) != 0 ? ' ' : cell[at];
    }
    const std::size_t place = text.find(mark);
    std::string whole = text.substr(0, place);
    for (const char group : {other_mark(mark), ' ', '\''}) {
        if (is_in_thousands(whole, group)) {
            std::erase(whole, group);
        }
    }
    if (whole.find('.') != std::string::npos) {
        return std::nullopt;
    }
    return plain_number(
        concat({sign, whole, place == std::string::npos ? "" : "." + text.substr(place + 1)}));
}

/// With either decimal mark.
inline bool is_number(std::string_view cell) {
    return cell_number(cell, '.') || cell_number(cell, ',');
}

/// The only decimal mark with which it is a number. `8.000` and `35` show none.
inline char mark_shown_by(std::string_view cell) {
    const bool fits_point = cell_number(cell, '.').has_value();
    return fits_point == cell_number(cell, ',').has_value() ? '\0' : fits_point ? '.' : ',';
}

/// Whether it is another number with each decimal mark, as `8.000` is.
inline bool is_ambiguous(std::string_view cell) {
    return mark_shown_by(cell) == 0 && cell_number(cell, '.') != cell_number(cell, ',');
}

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

} // namespace windup::detail::program
