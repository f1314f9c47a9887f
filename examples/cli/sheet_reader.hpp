#pragma once

// Constants from a spreadsheet.

#include "loading.hpp"
#include "sheet_strays.hpp"

namespace windup::detail::program {

/// Whether it has a word with which people or spreadsheets label a row of sums.
inline bool may_label_a_total(std::string_view name) {
    constexpr auto labels =
        word_list("total", "totals", "subtotal", "sum", "totale", "totaal", "summe", "gesamt",
                  "gesamtergebnis", "ergebnis", "somme", "suma", "soma");
    const std::string words = lower_case(name.substr(0, name.find(':')));
    return any_is(split(words, ' '), [&](std::string_view word) {
        return std::count(labels.begin(), labels.end(), word) != 0;
    });
}

/// Whether an exported name needs an apostrophe before it, so that no spreadsheet runs it, and no
/// import takes it for a comment or a total.
inline bool needs_apostrophe(std::string_view name) {
    constexpr std::string_view full_width_sign = "\xef\xbc";
    return name.find_first_of("=+-@'#") == 0 || name.starts_with(full_width_sign) ||
           may_label_a_total(name);
}

/// A sheet with no faults. It points into its text.
struct sheet {
    sheet_table table;
    /// 0 if no cell shows it, and it was not given.
    char decimal_mark = 0;
    std::vector<constant_def> constants{};
    /// Each constant's, by its name.
    std::map<std::string, std::size_t> rows{};
    /// Of the numbers that were left out.
    std::vector<problem> notes{};
};

class sheet_reader : sheet {
public:
    /// With a `mark` of 0, the cells settle the decimal mark.
    static result<sheet> read(std::string_view text, const std::string& file, char mark) {
        sheet_reader reader{{sheet_table::of(text, file), mark}};
        if (reader.table.faults.empty()) {
            reader.notes = check_stray_numbers(reader.table);
            reader.settle_decimal_mark();
            for (const std::size_t row : reader.table.body()) {
                reader.read_row(row);
            }
            reader.validate();
        }
        if (!reader.table.faults.empty()) {
            return reader.table.faults;
        }
        return std::move(static_cast<sheet&>(reader));
    }

private:
    explicit sheet_reader(sheet unread) : sheet{std::move(unread)} {}

    void settle_decimal_mark() {
        const std::vector<std::size_t> columns = table.number_columns();
        for (const std::size_t row : table.body()) {
            for (const std::size_t column : columns) {
                if (decimal_mark != 0) {
                    return;
                }
                decimal_mark = mark_shown_by(table.at(row, column));
                if (decimal_mark != 0) {
                    mark_source_ =
                        table.quoted(row, column) + " in " + sheet_table::place_of(row, column);
                }
            }
        }
    }

    [[nodiscard]] std::optional<fixed> number_at(std::size_t row, std::size_t column) const {
        return cell_number(table.at(row, column), decimal_mark == 0 ? '.' : decimal_mark);
    }

    /// The columns of its numbers, up to the last that is filled.
    std::vector<std::size_t> filled_columns(std::size_t row) {
        std::vector<std::size_t> columns = table.ranks;
        while (!columns.empty() && table.at(row, columns.back()).empty()) {
            columns.pop_back();
        }
        if (table.at(row, table.values).empty()) {
            return columns;
        }
        if (!columns.empty()) {
            table.fail(row, table.values, "has both a value and ranks; keep one");
        }
        return {table.values};
    }

    /// Empty if it is a sound number.
    [[nodiscard]] std::string fault_at(std::size_t row, std::size_t column) const {
        const std::string_view cell = table.at(row, column);
        if (decimal_mark == 0 && is_ambiguous(cell)) {
            return fmt::format("is ambiguous, and no cell shows the decimal mark; give --decimal "
                               "point for {}, or --decimal comma for {}",
                               number_text(cell_number(cell, '.').value_or(0)),
                               number_text(cell_number(cell, ',').value_or(0)));
        }
        if (number_at(row, column)) {
            return {};
        }
        return !is_number(cell) ? why_not_a_number(cell)
                                : fmt::format("needs a decimal {}, but {} shows a decimal {}; use "
                                              "one mark in the whole sheet",
                                              mark_name(other_mark(decimal_mark)), mark_source_,
                                              mark_name(decimal_mark));
    }

    std::vector<fixed> read_numbers(std::size_t row, const std::string& name,
                                    const std::vector<std::size_t>& columns) {
        std::vector<fixed> numbers;
        for (const std::size_t column : columns) {
            numbers.push_back(number_at(row, column).value_or(0));
            if (table.at(row, column).empty()) {
                table.fail(
                    row, column,
                    fmt::format(
                        "{} has a gap in its ranks: rank {} is empty, and a later one is not",
                        in_quotes(name), numbers.size()));
            } else if (const std::string fault = fault_at(row, column); !fault.empty()) {
                table.fail(row, column, table.quoted(row, column) + " " + fault);
            }
        }
        return numbers;
    }

    /// Whether the cell is the sum of some constants just above it.
    [[nodiscard]] bool is_sum(std::size_t row, std::size_t column) const {
        const std::optional<fixed> total = number_at(row, column);
        std::int64_t sum = 0;
        for (std::size_t above = row - 1; total && above > table.header; --above) {
            const std::optional<fixed> number = number_at(above, column);
            if (number && !is_comment(table.at(above, table.names))) {
                sum = saturating_sum(sum, number->millionths());
                if (sum == total->millionths()) {
                    return true;
                }
            }
        }
        return false;
    }

    /// `Total` is one whatever it holds, since a sheet may show a sum rounded. `total` and
    /// `Fire total` may be constants, unless they add up.
    [[nodiscard]] bool is_total(std::size_t row, const std::vector<std::size_t>& columns) const {
        const std::string_view name = table.at(row, table.names);
        return may_label_a_total(name) &&
               ((name != lower_case(name) && name.find(' ') == std::string_view::npos) ||
                any_is(columns, [&](std::size_t column) { return is_sum(row, column); }));
    }

    [[nodiscard]] bool repeats_header(std::size_t row) const {
        return std::ranges::equal(table.rows[row].cells, table.rows[table.header].cells, {},
                                  &sheet_cells::cell::text, &sheet_cells::cell::text);
    }

    void read_row(std::size_t row) {
        for (std::size_t column = table.width(); column < table.rows[row].cells.size(); ++column) {
            if (!table.at(row, column).empty()) {
                table.fail(row, column,
                           table.quoted(row, column) +
                               " is past the header's last column; give it a heading, or "
                               "quote any cell that has the separator in it");
                return;
            }
        }
        const std::vector<std::size_t> columns = filled_columns(row);
        const std::string_view cell = table.at(row, table.names);
        const bool is_marked = cell.starts_with('\'') && needs_apostrophe(cell.substr(1));
        const std::string name{cell.substr(is_marked ? 1 : 0)};
        const auto fail = [&](const std::string& cause) {
            table.fail(row, table.names, table.quoted(row, table.names) + " " + cause);
        };
        if (name.empty()) {
            if (!columns.empty()) {
                table.fail(row, table.names,
                           R"(has no name for its numbers; write "#" to leave the row out)");
            }
        } else if (repeats_header(row)) {
            table.fail(row, table.names, "repeats the header; remove the row");
        } else if (name != valid_text(name)) {
            fail("is not UTF-8; save the sheet as CSV UTF-8");
        } else if (name != printable(name)) {
            fail("has a line break or another control character; remove it");
        } else if (cell.starts_with('#') && cell.find_first_of("!?/") != std::string::npos) {
            fail(why_not_a_number(cell));
        } else if (!is_marked && is_total(row, columns)) {
            fail(R"(looks like a total of other rows; put "# " before the name to leave the row )"
                 R"(out, or "'" if it is a constant)");
        } else if (const auto [first, is_new] = rows.try_emplace(name, row); !is_new) {
            fail(fmt::format("is used twice: row {} has it too", first->second + 1));
        } else if (columns.empty()) {
            table.fail(row, table.number_columns()[0],
                       in_quotes(name) +
                           R"( has no value; give it one, or put "# " before the name)");
        } else {
            const std::vector<fixed> numbers = read_numbers(row, name, columns);
            constants.push_back({name, formula{std::span{numbers}}});
        }
    }

    /// Puts each fault that content would have in its own cell.
    void validate() {
        for (const problem& fault : faults_in(constants)) {
            constexpr std::string_view prefix = "constants.";
            const std::string key = fault.path.substr(least(prefix.size(), fault.path.size()));
            const std::size_t open =
                rows.contains(key) ? key.size() : least(key.rfind('['), key.size());
            const auto row = rows.find(key.substr(0, open));
            if (row == rows.end()) {
                table.faults.push_back(
                    {.file = table.file, .path = fault.path, .cause = fault.cause});
                continue;
            }
            const std::vector<std::size_t> columns = filled_columns(row->second);
            const std::size_t column = !faults_in({{row->first, 0}}).empty() ? table.names
                                       : open == key.size()
                                           ? columns[0]
                                           : columns[std::stoul(key.substr(open + 1))];
            table.fail(row->second, column, table.quoted(row->second, column) + " " + fault.cause);
        }
    }

    std::string mark_source_ = "--decimal";
};

} // namespace windup::detail::program
