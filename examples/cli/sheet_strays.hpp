#pragma once

// Finds the numbers of a sheet that are not where constants are read from.

#include "sheet_table.hpp"

namespace windup::detail::program {

/// Whether a line would be a constant's row, were its quotes plain letters.
inline bool looks_like_a_row(std::string_view line, const sheet_table& table) {
    const std::vector<std::string_view> cells = split(line, table.separator);
    const auto cell = [&](std::size_t column) {
        return column < cells.size() ? bare(cells[column]) : std::string{};
    };
    // The last line of a sound note has its closing quote, or the row's own numbers, out of place.
    const std::string name = cell(table.names);
    return !name.empty() && (name == "\"" || !name.ends_with('"')) && !is_number(name) &&
           any_is(table.number_columns(), [&](std::size_t each) { return is_number(cell(each)); });
}

/// Two lone quotes, such as ditto marks, make one cell of all the rows between them.
inline void refuse_swallowed_rows(sheet_table& table) {
    for (std::size_t row = table.header; row < table.rows.size(); ++row) {
        const std::vector<sheet_cells::cell>& cells = table.rows[row].cells;
        const sheet_cells::cell* tall = first_where(cells, [](const sheet_cells::cell& each) {
            return each.written.find_first_of("\r\n") != std::string_view::npos;
        });
        if (tall == nullptr) {
            continue;
        }
        std::string text{table.rows[row].written};
        std::replace(text.begin(), text.end(), '\r', '\n');
        const std::vector<std::string_view> lines = split(text, '\n');
        if (std::count_if(lines.begin(), lines.end(), [&](std::string_view line) {
                return looks_like_a_row(line, table);
            }) > 1) {
            table.fail(row, static_cast<std::size_t>(tall - cells.data()),
                       "starts with a quote that takes in the rows below it; remove the quote, or "
                       "write a ditto mark as \"\"\"\"");
        }
    }
}

/// What one column has under its heading.
struct column_count {
    std::size_t filled = 0;
    std::size_t numbers = 0;
};

inline std::vector<column_count> count_columns(const sheet_table& table) {
    std::vector<column_count> counts(table.width());
    for (const std::size_t row : table.body()) {
        for (std::size_t column = 0; column < least(counts.size(), table.rows[row].cells.size());
             ++column) {
            const std::string_view cell = table.at(row, column);
            counts[column].filled += cell.find_first_not_of('-') != std::string::npos ? 1U : 0U;
            counts[column].numbers += is_number(bare(cell.substr(0, cell.rfind('%')))) ? 1U : 0U;
        }
    }
    return counts;
}

/// Whether a column of numbers may be meant as the next rank: its heading has that rank's number,
/// or it follows the sheet's numbers with no heading, or it is the first to follow the ranks.
inline bool may_be_a_rank(const sheet_table& table, const std::vector<column_count>& counts,
                          std::size_t column) {
    constexpr std::string_view digits = "0123456789";
    std::string_view heading = table.at(table.header, column);
    const bool has_heading = !heading.empty();
    heading.remove_prefix(least(heading.find_first_of(digits), heading.size()));
    if (plain_number(heading.substr(0, heading.find_first_not_of(digits))) ==
        fixed{static_cast<std::int64_t>(most<std::size_t>(table.ranks.size(), 1) + 1)}) {
        return true;
    }
    const std::size_t last = table.ranks.empty() ? table.values : table.ranks.back();
    if ((column > last) != (last > table.names)) {
        return false;
    }
    for (std::size_t between = least(column, last) + 1; between < most(column, last); ++between) {
        if (counts[between].filled != 0) {
            return !has_heading;
        }
    }
    return !has_heading || !table.ranks.empty();
}

/// Refuses the numbers that may be meant as constants. Returns a note for each other column or row
/// of numbers that is left out.
inline std::vector<problem> check_stray_numbers(sheet_table& table) {
    refuse_swallowed_rows(table);
    std::vector<problem> notes;
    const auto note = [&](std::size_t row, std::size_t column, const char* what) {
        notes.push_back({.file = table.file,
                         .path = sheet_table::place_of(row, column),
                         .cause = concat({"note: ", table.quoted(row, column), what,
                                          R"(; put "# " before it if that is meant)"})});
    };
    const std::vector<std::size_t> read = table.number_columns();
    for (std::size_t row = 0; row < table.header; ++row) {
        if (const std::string_view name = table.at(row, table.names);
            !name.empty() && !is_comment(name) &&
            any_is(read, [&](std::size_t column) { return is_number(table.at(row, column)); })) {
            note(row, table.names, " is above the header, so its numbers are not read");
        }
    }
    std::vector<column_count> counts = count_columns(table);
    for (const std::size_t column : read) {
        counts[column].numbers = 0;
    }
    for (std::size_t column = 0; column < counts.size(); ++column) {
        if (counts[column].numbers == 0 || column == table.names ||
            is_comment(table.at(table.header, column))) {
            continue;
        }
        if (counts[column].numbers * 2 >= counts[column].filled &&
            may_be_a_rank(table, counts, column)) {
            table.fail(table.header, column,
                       table.quoted(table.header, column) +
                           " heads numbers that may be a rank; head the ranks 1, 2 and so on, or "
                           "put \"# \" before this heading to leave the column out");
        } else {
            note(table.header, column, " heads numbers that are not read");
        }
    }
    return notes;
}

} // namespace windup::detail::program
