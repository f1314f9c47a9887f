#pragma once

// Where a sheet's names and numbers are.

#include "sheet_cells.hpp"
#include "sheet_numbers.hpp"

#include <map>
#include <tuple>

namespace windup::detail::program {

/// Whether a heading or a name leaves its column or its row out.
inline bool is_comment(std::string_view cell) {
    return cell == "#" || cell.starts_with("# ");
}

/// From `3` or `Rank 3`.
inline std::optional<fixed> rank_in(std::string_view heading) {
    std::string word = lower_case(heading);
    if (word.starts_with("rank")) {
        word = bare(word.substr(least(word.find_first_not_of(" _-#", 4), word.size())));
    }
    return cell_number(word, mark_shown_by(word) == ',' ? ',' : '.');
}

/// A sheet's cells under its header, and the faults that have been found in them.
class sheet_table : public sheet_cells {
public:
    static constexpr std::size_t none = SIZE_MAX;

    std::size_t header = none;
    // These are columns.
    std::size_t names = none;
    std::size_t values = none;
    std::vector<std::size_t> ranks;
    std::string file;
    std::vector<problem> faults;

    /// With the separator that gives the best header. The text must outlast it.
    static sheet_table of(std::string_view text, const std::string& file) {
        std::optional<sheet_table> best;
        for (const char between : {',', ';', '\t'}) {
            sheet_table each{text, between};
            if (!best || each.misfit() < best->misfit()) {
                best = std::move(each);
            }
        }
        best->file = file;
        best->read_header();
        return std::move(*best);
    }

    /// As `row 3, column B`.
    static std::string place_of(std::size_t row_index, std::size_t column) {
        return fmt::format("row {}, column {}", row_index + 1, letters_of(column));
    }

    void fail(std::size_t row_index, std::size_t column, const std::string& cause) {
        if (faults.size() < limits::problems) {
            faults.push_back({.file = file, .path = place_of(row_index, column), .cause = cause});
        }
    }

    [[nodiscard]] std::string quoted(std::size_t row_index, std::size_t column) const {
        return in_quotes(valid_text(at(row_index, column)));
    }

    [[nodiscard]] std::size_t width() const { return rows[header].cells.size(); }

    /// The ranks' columns, and then the values'.
    [[nodiscard]] std::vector<std::size_t> number_columns() const {
        std::vector<std::size_t> columns = ranks;
        columns.resize(ranks.size() + (values == none ? 0 : 1), values);
        return columns;
    }

    /// The rows under the header that are not comments.
    [[nodiscard]] std::vector<std::size_t> body() const {
        std::vector<std::size_t> found;
        for (std::size_t i = header + 1; i < rows.size(); ++i) {
            if (!is_comment(at(i, names))) {
                found.push_back(i);
            }
        }
        return found;
    }

private:
    /// The header is the first row with `name` and a heading for numbers, so a title may have
    /// `name` too. With no such row, the first with `name` gets the blame.
    sheet_table(std::string_view text, char between) : sheet_cells{text, between} {
        const auto heads_numbers = [](const cell& each) {
            return lower_case(each.text) == "value" || rank_in(each.text) == fixed{1};
        };
        for (std::size_t i = 0; i < rows.size() && !has_numbers_; ++i) {
            if (any_is(rows[i].cells,
                       [](const cell& each) { return lower_case(each.text) == "name"; })) {
                has_numbers_ = any_is(rows[i].cells, heads_numbers);
                header = has_numbers_ ? i : least(header, i);
            }
        }
    }

    /// With no header, the best separator is the one that reads furthest.
    [[nodiscard]] std::tuple<bool, std::size_t, std::size_t> misfit() const {
        return {!has_numbers_, header, SIZE_MAX - rows.size()};
    }

    static std::string letters_of(std::size_t column) {
        return (column < 26 ? "" : letters_of(column / 26 - 1)) +
               static_cast<char>('A' + column % 26);
    }

    void read_header() {
        if (has_open_quote) {
            fail(rows.size() - 1, rows.back().cells.size(),
                 "starts with a quote, but does not end with one; double each quote inside it");
        }
        if (header == none) {
            faults.push_back({.file = file,
                              .cause =
                                  R"(has no header: no row has a cell "name", between commas,)"
                                  " semicolons or tabs; a workbook must be saved as CSV UTF-8"});
            return;
        }
        std::map<fixed, std::size_t> numbered;
        for (std::size_t column = 0; column < width(); ++column) {
            const std::string word = lower_case(at(header, column));
            const std::optional<fixed> rank = rank_in(word);
            std::size_t* known = word == "name"    ? &names
                                 : word == "value" ? &values
                                 : rank ? &numbered.try_emplace(*rank, none).first->second
                                        : nullptr;
            if (known != nullptr && *known != none) {
                fail(header, column,
                     fmt::format("{} also heads column {}; keep one", quoted(header, column),
                                 letters_of(*known)));
            } else if (known != nullptr) {
                *known = column;
            }
        }
        for (const auto& [rank, column] : numbered) {
            ranks.push_back(column);
            if (rank != static_cast<std::int64_t>(ranks.size())) {
                fail(header, column,
                     fmt::format("{} leaves a gap in the ranks, where {} should be next",
                                 quoted(header, column), ranks.size()));
                return;
            }
        }
        if (values == none && ranks.empty()) {
            fail(header, names,
                 R"(the header has "name", but no "value" and no ranks 1, 2 and so on)");
        }
    }

    bool has_numbers_ = false;
};

} // namespace windup::detail::program
