#pragma once

// Constants from a spreadsheet.

#include <windup/program/loading.hpp>
#include <windup/program/sheet_cells.hpp>

#include <map>

namespace windup::detail::program {

/// Whether an exported name needs an apostrophe before it, so that no spreadsheet runs it.
inline bool needs_apostrophe(std::string_view name) {
    constexpr std::string_view full_width_sign = "\xef\xbc";
    return name.find_first_of("=+-@'") == 0 || name.starts_with(full_width_sign);
}

class sheet_reader {
public:
    /// The header is the first row that has a `name` cell under any separator.
    static result<std::vector<constant_def>> read(std::string_view text, const std::string& file) {
        std::optional<sheet_reader> best;
        for (const char separator : {',', ';', '\t'}) {
            sheet_reader each{{text, separator}, file};
            if (!best || each.rank() < best->rank()) {
                best = std::move(each);
            }
        }
        return std::move(*best).constants();
    }

private:
    sheet_reader(sheet_cells cells, std::string file)
        : cells_{std::move(cells)}, file_{std::move(file)} {
        for (; header_ < cells_.rows.size(); ++header_) {
            if (any_is(cells_.rows[header_],
                       [](auto& cell) { return lower_case(cell) == "name"; })) {
                return;
            }
        }
        header_ = SIZE_MAX;
    }

    /// The lowest is the right separator. With no header, that is the one that reads furthest.
    [[nodiscard]] std::pair<std::size_t, std::size_t> rank() const {
        return {header_, SIZE_MAX - cells_.rows.size()};
    }

    static std::string letters_of(std::size_t column) {
        return (column < 26 ? "" : letters_of(column / 26 - 1)) +
               static_cast<char>('A' + column % 26);
    }

    void fail(std::size_t row, std::size_t column, const std::string& cause) {
        if (faults_.size() < limits::problems) {
            faults_.push_back(
                {.file = file_,
                 .path = fmt::format("row {}, column {}", row + 1, letters_of(column)),
                 .cause = cause});
        }
    }

    [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const {
        return column < cells_.rows[row].size() ? cells_.rows[row][column] : std::string_view{};
    }

    [[nodiscard]] std::string quoted(std::size_t row, std::size_t column) const {
        return in_quotes(valid_text(cell(row, column)));
    }

    void read_header() {
        std::map<fixed, std::size_t> numbered;
        for (std::size_t column = 0; column < cells_.rows[header_].size(); ++column) {
            const std::string word = lower_case(cell(header_, column));
            const std::optional<fixed> rank = read_cell_number(word, false).value;
            std::size_t* known = word == "name"    ? &name_
                                 : word == "value" ? &value_
                                 : rank ? &numbered.try_emplace(*rank, SIZE_MAX).first->second
                                        : nullptr;
            if (known != nullptr && *known != SIZE_MAX) {
                fail(header_, column,
                     fmt::format("{} also heads column {}; keep one", quoted(header_, column),
                                 letters_of(*known)));
            } else if (known != nullptr) {
                *known = column;
            }
        }
        for (const auto& [rank, column] : numbered) {
            ranks_.push_back(column);
            if (rank != static_cast<std::int64_t>(ranks_.size())) {
                fail(header_, column,
                     fmt::format("{} leaves a gap in the ranks, where {} should be next",
                                 quoted(header_, column), ranks_.size()));
                return;
            }
        }
        if (value_ == SIZE_MAX && ranks_.empty()) {
            fail(header_, name_,
                 R"(the header has "name", but no "value" and no ranks 1, 2 and so on)");
        }
    }

    /// The columns of its numbers, up to the last that is filled.
    std::vector<std::size_t> number_columns(std::size_t row) {
        std::vector<std::size_t> columns = ranks_;
        while (!columns.empty() && cell(row, columns.back()).empty()) {
            columns.pop_back();
        }
        if (cell(row, value_).empty()) {
            return columns;
        }
        if (!columns.empty()) {
            fail(row, value_, "has both a value and ranks; keep one");
        }
        return {value_};
    }

    /// A number that could be in thousands does not count.
    [[nodiscard]] bool has_decimal_mark(char mark) const {
        const auto has_it = [&](std::size_t row, std::size_t column) {
            return read_cell_number(cell(row, column), true).decimal_mark == mark;
        };
        for (std::size_t row = header_ + 1; row < cells_.rows.size(); ++row) {
            if (has_it(row, value_) ||
                any_is(ranks_, [&](std::size_t column) { return has_it(row, column); })) {
                return true;
            }
        }
        return false;
    }

    std::vector<fixed> read_numbers(std::size_t row, const std::string& name,
                                    const std::vector<std::size_t>& columns) {
        std::vector<fixed> numbers;
        for (const std::size_t column : columns) {
            const cell_number read = read_cell_number(cell(row, column), points_may_group_);
            numbers.push_back(read.value.value_or(0));
            if (cell(row, column).empty()) {
                fail(row, column,
                     fmt::format(
                         "{} has a gap in its ranks: rank {} is empty, and a later one is not",
                         in_quotes(name), numbers.size()));
            } else if (!read.value) {
                fail(row, column, quoted(row, column) + " " + read.fault);
            } else if (read.decimal_mark == ',' && commas_may_list_) {
                fail(row, column,
                     quoted(row, column) + " is ambiguous, since other cells have a decimal point; "
                                           "use one too, or a column for each rank");
            }
        }
        return numbers;
    }

    void read_row(std::size_t row) {
        for (std::size_t column = cells_.rows[header_].size(); column < cells_.rows[row].size();
             ++column) {
            if (!cell(row, column).empty()) {
                fail(row, column,
                     quoted(row, column) +
                         " is past the header's last column; give it a heading, or "
                         "quote any cell that has the separator in it");
                return;
            }
        }
        const std::vector<std::size_t> columns = number_columns(row);
        std::string name{cell(row, name_)};
        name.erase(0, name.starts_with('\'') && needs_apostrophe(name.substr(1)) ? 1 : 0);
        if (name.empty()) {
            if (!columns.empty()) {
                fail(row, name_, "has no name for its numbers");
            }
        } else if (cells_.rows[row] == cells_.rows[header_]) {
            fail(row, name_, "repeats the header; remove the row");
        } else if (name != valid_text(name)) {
            fail(row, name_, quoted(row, name_) + " is not UTF-8; save the sheet as CSV UTF-8");
        } else if (name.starts_with('#') && name.find_first_of("!?/") != std::string::npos) {
            fail(row, name_, quoted(row, name_) + " " + why_not_a_number(name));
        } else if (const auto [first, is_new] = rows_.try_emplace(name, row); !is_new) {
            fail(row, name_,
                 fmt::format("{} is used twice: row {} has it too", in_quotes(name),
                             first->second + 1));
        } else if (columns.empty()) {
            fail(row, ranks_.empty() ? value_ : ranks_[0], in_quotes(name) + " has no value");
        } else {
            const std::vector<fixed> numbers = read_numbers(row, name, columns);
            constants_.push_back({name, by_rank<fixed>{std::span{numbers}}});
        }
    }

    /// Puts each fault that content would have in its own cell.
    void validate() {
        for (const problem& fault : faults_in(constants_)) {
            constexpr std::string_view prefix = "constants.";
            const std::string key = fault.path.substr(least(prefix.size(), fault.path.size()));
            const std::size_t open =
                rows_.contains(key) ? key.size() : least(key.rfind('['), key.size());
            const auto row = rows_.find(key.substr(0, open));
            if (row == rows_.end()) {
                faults_.push_back({.file = file_, .path = fault.path, .cause = fault.cause});
                continue;
            }
            const std::vector<std::size_t> columns = number_columns(row->second);
            const std::size_t column = !faults_in({{row->first, 0}}).empty() ? name_
                                       : open == key.size()
                                           ? columns[0]
                                           : columns[std::stoul(key.substr(open + 1))];
            fail(row->second, column, quoted(row->second, column) + " " + fault.cause);
        }
    }

    result<std::vector<constant_def>> constants() && {
        if (cells_.has_open_quote) {
            fail(cells_.rows.size() - 1, cells_.rows.back().size(),
                 "starts with a quote, but does not end with one; double each quote inside it");
        }
        if (header_ == SIZE_MAX) {
            faults_.push_back({.file = file_,
                               .cause =
                                   R"(has no header: no row has a cell "name", between commas, )"
                                   "semicolons or tabs; a workbook must be saved as CSV"});
        } else if (read_header(); faults_.empty()) {
            points_may_group_ = cells_.separator == ';' || has_decimal_mark(',');
            commas_may_list_ = cells_.separator == ',' && has_decimal_mark('.');
            for (std::size_t row = header_ + 1; row < cells_.rows.size(); ++row) {
                read_row(row);
            }
            validate();
        }
        return faults_.empty() ? result<std::vector<constant_def>>{std::move(constants_)} : faults_;
    }

    sheet_cells cells_;
    std::string file_;
    // Each is `SIZE_MAX` if there is none.
    std::size_t header_ = 0;
    std::size_t name_ = SIZE_MAX;
    std::size_t value_ = SIZE_MAX;
    /// Their columns.
    std::vector<std::size_t> ranks_;
    bool points_may_group_ = false;
    bool commas_may_list_ = false;
    /// By name.
    std::map<std::string, std::size_t> rows_;
    std::vector<constant_def> constants_;
    std::vector<problem> faults_;
};

} // namespace windup::detail::program
