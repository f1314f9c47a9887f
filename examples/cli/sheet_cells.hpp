#pragma once

// A sheet's text as rows of cells, by libcsv.

#include <windup/detail/core/text.hpp>

#include <csv.h>

#include <optional>
#include <utility>
#include <vector>

namespace windup::detail::program {

/// With no spaces of any kind at its ends.
inline std::string bare(std::string_view cell) {
    std::size_t first = cell.size();
    std::size_t end = 0;
    for (std::size_t at = 0; at < cell.size();) {
        const std::size_t space = cell[at] == '\n' || cell[at] == '\r' ? 1 : space_at(cell, at);
        first = space == 0 ? (std::min)(first, at) : first;
        end = space == 0 ? at + 1 : end;
        at += std::max<std::size_t>(space, 1);
    }
    return std::string{cell.substr(first, end - (std::min)(first, end))};
}

/// It points into the text, which must outlast it.
class sheet_cells {
public:
    struct cell {
        std::string text{};
        /// With its quotes and spaces.
        std::string_view written{};
    };

    struct row {
        std::vector<cell> cells{};
        /// All of the row, with its line end.
        std::string_view written{};
    };

    char separator;
    /// Empty rows are kept, so that each has the number that a spreadsheet shows.
    std::vector<row> rows{1};
    /// Whether the last row ends at a cell whose quotes are wrong, and the rest is unread.
    bool has_open_quote = false;

    sheet_cells(std::string_view text, char between) : separator{between}, text_{text} {
        csv_parser parser{};
        csv_init(&parser, 0);
        csv_set_delim(&parser, static_cast<unsigned char>(separator));
        csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
        // A letter at a time, since libcsv does not say where a cell is.
        const auto read_letter = [&](unsigned char options) {
            csv_set_opts(&parser, options);
            return csv_parse(&parser, &text[at_], 1, end_cell, end_row, this) == 1;
        };
        // Only a strict parse sees a quote that would swallow rows. A quote in a cell that does not
        // start with one, as in `5" blade`, is a plain letter.
        constexpr unsigned char strict = CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI;
        while (at_ < text.size() &&
               (read_letter(strict) || (parser.quoted == 0 && read_letter(CSV_REPALL_NL)))) {
            ++at_;
        }
        has_open_quote = at_ < text.size() || csv_fini(&parser, end_cell, nullptr, this) != 0;
        rows.back().written = text.substr(row_start_);
        csv_free(&parser);
    }

    /// Empty past the row's end.
    [[nodiscard]] std::string_view at(std::size_t row_index, std::size_t column) const {
        const std::vector<cell>& cells = rows[row_index].cells;
        return column < cells.size() ? cells[column].text : std::string_view{};
    }

private:
    static void end_cell(void* letters, std::size_t size, void* self) {
        auto& sheet = *static_cast<sheet_cells*>(self);
        const std::size_t start = std::exchange(sheet.cell_start_, sheet.at_ + 1);
        sheet.rows.back().cells.push_back({bare({static_cast<const char*>(letters), size}),
                                           sheet.text_.substr(start, sheet.at_ - start)});
    }

    static void end_row(int /*ending*/, void* self) {
        auto& sheet = *static_cast<sheet_cells*>(self);
        // The LF of a CRLF ends the row again.
        if (!sheet.text_.substr(sheet.at_).starts_with("\r\n")) {
            sheet.cell_start_ = sheet.at_ + 1;
            const std::size_t start = std::exchange(sheet.row_start_, sheet.cell_start_);
            sheet.rows.back().written = sheet.text_.substr(start, sheet.row_start_ - start);
            sheet.rows.emplace_back();
        }
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t cell_start_ = 0;
    std::size_t row_start_ = 0;
};

} // namespace windup::detail::program
