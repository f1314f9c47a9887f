#pragma once

// A sheet's text as rows of cells, by libcsv.

#include <windup/core/text.hpp>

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
        first = space == 0 ? std::min(first, at) : first;
        end = space == 0 ? at + 1 : end;
        at += std::max<std::size_t>(space, 1);
    }
    return std::string{cell.substr(first, end - std::min(first, end))};
}

class sheet_cells {
public:
    char separator;
    /// Empty rows are kept, so that each has the number that a spreadsheet shows.
    std::vector<std::vector<std::string>> rows{1};
    /// Whether the last row ends at a cell whose quotes are wrong, and the rest is unread.
    bool has_open_quote = false;

    sheet_cells(std::string_view text, char between) : separator{between} {
        constexpr unsigned char strict = CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI;
        csv_parser parser{};
        csv_init(&parser, strict);
        csv_set_delim(&parser, static_cast<unsigned char>(separator));
        csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
        const auto read = [&](std::size_t size, unsigned char options) {
            csv_set_opts(&parser, options);
            text.remove_prefix(csv_parse(&parser, text.data(), size, end_cell, end_row, this));
        };
        // Only a strict parse sees a quote that would swallow rows. A quote in a cell that does not
        // start with one, as in `5" blade`, is a plain letter.
        for (read(text.size(), strict);
             !text.empty() && csv_error(&parser) == CSV_EPARSE && parser.quoted == 0;
             read(text.size(), strict)) {
            read(1, CSV_REPALL_NL);
        }
        has_open_quote = !text.empty() || csv_fini(&parser, end_cell, end_row, this) != 0;
        csv_free(&parser);
    }

private:
    static void end_cell(void* letters, std::size_t size, void* self) {
        static_cast<sheet_cells*>(self)->rows.back().push_back(
            bare({static_cast<const char*>(letters), size}));
    }

    static void end_row(int ending, void* self) {
        auto& sheet = *static_cast<sheet_cells*>(self);
        const bool follows_return = std::exchange(sheet.last_ending_, ending) == '\r';
        if (ending != '\n' || !follows_return || !sheet.rows.back().empty()) {
            sheet.rows.emplace_back();
        }
    }

    int last_ending_ = 0;
};

} // namespace windup::detail::program
