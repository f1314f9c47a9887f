#pragma once

// Puts constants into a sheet, and keeps all else that it has.

#include "sheet_reader.hpp"
#include "text_edits.hpp"

namespace windup::detail::program {

class sheet_writer {
public:
    /// `old` was read from `text`. A new constant goes under the last, and a new rank goes in a
    /// column after the last. With `shows_mark`, zeros are added so that the cells settle the
    /// decimal mark.
    static std::string write(std::string_view text, const sheet& old,
                             const std::vector<constant_def>& constants, bool shows_mark) {
        sheet_writer writer{text, old, shows_mark};
        writer.add_ranks(constants);
        const std::string_view line_end = line_end_of(text.substr(writer.end_of(old.table.header)));
        std::string added;
        for (const constant_def& each : constants) {
            if (const auto row = old.rows.find(each.key); row != old.rows.end()) {
                writer.put_numbers(row->second, each.value);
            } else {
                added.append(line_end).append(writer.new_row(each));
            }
        }
        for (std::size_t row = old.table.header; row < old.table.rows.size(); ++row) {
            writer.edit_row(row, std::move(writer.changed_[row]));
        }
        const std::size_t last_row =
            old.constants.empty() ? old.table.header : old.rows.at(old.constants.back().key);
        writer.edits_.insert(writer.end_of(last_row), added);
        return writer.edits_.applied();
    }

private:
    /// Texts, by column.
    using cells = std::map<std::size_t, std::string>;

    sheet_writer(std::string_view text, const sheet& old, bool shows_mark)
        : text_{text}, table_{old.table}, edits_{text}, ranks_{table_.ranks},
          width_{table_.width()}, mark_{old.decimal_mark != 0     ? old.decimal_mark
                                        : table_.separator == ';' ? ','
                                                                  : '.'},
          shows_mark_{shows_mark} {}

    [[nodiscard]] std::size_t place_of(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - text_.data());
    }

    /// Of its last cell, which it must have.
    [[nodiscard]] std::size_t end_of(std::size_t row) const {
        const std::string_view last = table_.rows[row].cells.back().written;
        return place_of(last) + last.size();
    }

    static std::string in_csv_quotes(const std::string& text) {
        std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
        csv_write(quoted.data(), quoted.size(), text.data(), text.size());
        return quoted;
    }

    /// It has the spaces before the cell that it replaces, and its quotes.
    [[nodiscard]] std::string written(const std::string& text, std::string_view replaced) const {
        const std::size_t spaces = least(replaced.find_first_not_of(' '), replaced.size());
        const bool has_quotes = replaced.substr(spaces).starts_with('"') ||
                                text.find(table_.separator) != std::string::npos;
        return std::string(spaces, ' ') + (has_quotes ? in_csv_quotes(text) : text);
    }

    [[nodiscard]] std::string number_cell(fixed number, std::string_view replaced) const {
        std::string text = number_text(number);
        if (shows_mark_ && mark_shown_by(text) == 0 &&
            (is_ambiguous(text) || mark_shown_by(replaced) != 0)) {
            text += is_ambiguous(text) ? "0" : ".0";
        }
        std::replace(text.begin(), text.end(), '.', mark_);
        return text;
    }

    /// Their headings are like the last rank's.
    void add_ranks(const std::vector<constant_def>& constants) {
        std::size_t needed = 0;
        for (const constant_def& each : constants) {
            needed = each.value.size() > 1 ? most(needed, as_size(each.value.size())) : needed;
        }
        const std::string_view last = ranks_.empty() ? "" : table_.at(table_.header, ranks_.back());
        while (ranks_.size() < needed) {
            ranks_.push_back(width_);
            changed_[table_.header][width_++] = fmt::format(
                "{}{}", last.substr(0, last.find_first_of("0123456789")), ranks_.size());
        }
    }

    /// A lone number goes under `value`, unless its row uses the ranks.
    [[nodiscard]] std::map<std::size_t, fixed> by_column(const formula& numbers,
                                                         bool may_use_value) const {
        if (numbers.size() == 1 && may_use_value) {
            return {{table_.values, numbers.at(1)}};
        }
        std::map<std::size_t, fixed> made;
        for (std::int32_t rank = 1; rank <= numbers.size(); ++rank) {
            made[ranks_[as_size(rank - 1)]] = numbers.at(rank);
        }
        return made;
    }

    void put_numbers(std::size_t row, const formula& numbers) {
        const auto wanted = by_column(numbers, !table_.at(row, table_.values).empty());
        for (const std::size_t column : table_.number_columns()) {
            if (!wanted.contains(column) && !table_.at(row, column).empty()) {
                changed_[row][column] = "";
            }
        }
        for (const auto& [column, number] : wanted) {
            if (cell_number(table_.at(row, column), mark_) != number) {
                changed_[row][column] = number_cell(number, table_.at(row, column));
            }
        }
    }

    /// The columns from `first` to `end`, each after a separator.
    [[nodiscard]] std::string joined(const cells& texts, std::size_t first, std::size_t end) const {
        std::string made;
        for (std::size_t column = first; column < end; ++column) {
            made += table_.separator;
            made += texts.contains(column) ? texts.at(column) : "";
        }
        return made;
    }

    [[nodiscard]] std::string new_row(const constant_def& constant) const {
        const std::string name = (needs_apostrophe(constant.key) ? "'" : "") + constant.key;
        cells texts{{table_.names, name.find_first_of(",;\" ") == std::string::npos
                                       ? name
                                       : in_csv_quotes(name)}};
        for (const auto& [column, number] :
             by_column(constant.value, table_.values != sheet_table::none)) {
            texts[column] = written(number_cell(number, {}), {});
        }
        return joined(texts, 0, width_).substr(1);
    }

    /// A row that was as wide as the header stays so.
    void edit_row(std::size_t row, cells texts) {
        const std::vector<sheet_cells::cell>& old = table_.rows[row].cells;
        std::size_t end = old.size() >= table_.width() ? width_ : 0;
        for (auto& [column, text] : texts) {
            const std::string_view replaced = column < old.size() ? old[column].written : "";
            text = written(text, replaced);
            end = most(end, column + 1);
            if (column < old.size()) {
                edits_.replace(place_of(replaced), place_of(replaced) + replaced.size(), text);
            }
        }
        if (end > old.size()) {
            edits_.insert(end_of(row), joined(texts, old.size(), end));
        }
    }

    std::string_view text_;
    const sheet_table& table_;
    text_edits edits_;
    /// Their columns, with those that are new.
    std::vector<std::size_t> ranks_;
    std::size_t width_;
    char mark_;
    bool shows_mark_;
    /// By row.
    std::map<std::size_t, cells> changed_;
};

} // namespace windup::detail::program
