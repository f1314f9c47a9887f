#pragma once

// Puts constants into the text of a content file, and keeps all else that it has.

#include "document.hpp"
#include "text_edits.hpp"
#include <windup/detail/io/json_dialect.hpp>

namespace windup::detail::program {

/// The numbers that a constant is written with. Nothing stands for whatever is not a number.
inline std::vector<std::optional<fixed>> numbers_in(const json_value& constant) {
    std::vector<std::optional<fixed>> numbers;
    for (const json_value& each :
         constant.kind == json_kind::list ? std::span{constant.items} : std::span{&constant, 1}) {
        numbers.push_back(each.kind == json_kind::number ? plain_number(each.text) : std::nullopt);
    }
    return numbers;
}

/// As `ranks_text`, or else as it is written.
inline std::string written_ranks_text(const json_value& constant) {
    std::vector<fixed> ranks;
    for (const std::optional<fixed>& each : numbers_in(constant)) {
        if (!each) {
            return one_line(constant);
        }
        ranks.push_back(*each);
    }
    return ranks.empty() ? "[]" : ranks_text(formula{std::span<const fixed>{ranks}});
}

class constants_writer {
public:
    /// `root` is the object that `text` parses to. Its `constants`, if any, are an object too.
    static std::string write(std::string_view text, const json_value& root,
                             const std::vector<constant_def>& constants) {
        constants_writer writer{text};
        const range whole{writer.strict_.find('{'), writer.strict_.rfind('}') + 1};
        if (const json_value* old = root.find("constants")) {
            const auto index = static_cast<std::size_t>(old - root.items.data());
            writer.put_constants(writer.values_in(whole)[index], *old, constants);
        } else if (!constants.empty()) {
            // An empty object gets the file's layout, and is then filled as any other is.
            const std::string gap = writer.gap_in(whole);
            writer.add_members(whole, {concat({"\"constants\": {", gap == " " ? "" : gap, "}"})});
            json_value grown = root;
            add_member(grown, "constants", {json_kind::object});
            return write(writer.edits_.applied(), grown, constants);
        }
        return writer.edits_.applied();
    }

private:
    struct range {
        std::size_t from = 0;
        std::size_t to = 0;
    };

    static constexpr std::string_view blanks = " \t\r\n";

    explicit constants_writer(std::string_view text)
        : text_{text}, strict_{to_strict_json(text)}, edits_{text} {}

    /// Where each value of an object or a list is.
    [[nodiscard]] std::vector<range> values_in(range holder) const {
        std::vector<range> found;
        std::size_t start = holder.from + 1;
        std::size_t depth = 0;
        for (std::size_t at = start; at < holder.to; ++at) {
            const char letter = strict_[at];
            if (letter == '"') {
                at = end_of_string(strict_, at) - 1;
            } else if (depth == 0 && letter == ':') {
                start = at + 1;
            } else if (depth == 0 && (letter == ',' || at + 1 == holder.to)) {
                if (const std::size_t from = strict_.find_first_not_of(blanks, start); from < at) {
                    found.push_back({from, strict_.find_last_not_of(blanks, at - 1) + 1});
                }
                start = at + 1;
            } else {
                depth += letter == '{' || letter == '[' ? 1U : 0U;
                depth -= letter == '}' || letter == ']' ? 1U : 0U;
            }
        }
        return found;
    }

    [[nodiscard]] std::string_view text_in(range part) const {
        return text_.substr(part.from, part.to - part.from);
    }

    /// The part has no strings in it.
    [[nodiscard]] bool has_comment(range part) const {
        return text_in(part).find('/') != std::string_view::npos;
    }

    /// What goes before a new member: a line indented as the last member is, or else a space.
    [[nodiscard]] std::string gap_in(range object) const {
        if (text_in(object).find_first_of("\r\n") == std::string_view::npos) {
            return " ";
        }
        const std::vector<range> values = values_in(object);
        const std::size_t line =
            text_.find_last_of("\r\n", values.empty() ? object.from : values.back().from) + 1;
        const std::string_view indent = text_in({line, text_.find_first_not_of(" \t", line)});
        return concat({line_end_of(text_), indent,
                       !values.empty()  ? ""
                       : indent.empty() ? "  "
                                        : indent});
    }

    /// They go last, so that each comment stays with its own member.
    void add_members(range object, const std::vector<std::string>& members) {
        const std::vector<range> values = values_in(object);
        const std::size_t end = text_.find_last_not_of(blanks, object.to - 2) + 1;
        const bool ends_with_comma =
            !values.empty() &&
            to_strict_json(text_in({values.back().to, end})).find(',') != std::string::npos;
        if (!values.empty() && !members.empty() && !ends_with_comma) {
            edits_.insert(values.back().to, ",");
        }
        const std::string gap = gap_in(object);
        for (const std::string& each : members) {
            const bool is_first = values.empty() && &each == members.data();
            edits_.insert(end, concat({is_first && gap == " " ? "" : gap, each,
                                       ends_with_comma || &each != &members.back() ? "," : ""}));
        }
    }

    void put_constants(range object, const json_value& old,
                       const std::vector<constant_def>& constants) {
        const std::vector<range> values = values_in(object);
        const auto places = places_in(old);
        std::vector<std::string> added;
        for (const constant_def& each : constants) {
            if (const auto place = places.find(each.key); place != places.end()) {
                put_numbers(values[place->second], old.items[place->second], each.value);
            } else {
                added.push_back(json_text(each.key) + ": " + ranks_text(each.value));
            }
        }
        add_members(object, added);
    }

    /// A list is changed a rank at a time, so that its layout and comments stay.
    void put_numbers(range value, const json_value& old, const formula& numbers) {
        const std::vector<std::optional<fixed>> known = numbers_in(old);
        const std::size_t count = as_size(numbers.size());
        const bool is_list = old.kind == json_kind::list;
        if (is_list ? known.empty() || (count == 1 && known.size() > 1 && !has_comment(value))
                    : count > 1) {
            edits_.replace(value.from, value.to, ranks_text(numbers));
            return;
        }
        const std::vector<range> items = is_list ? values_in(value) : std::vector{value};
        for (std::size_t i = 0; i < most(count, items.size()); ++i) {
            const fixed number = numbers.at(static_cast<std::int32_t>(i + 1));
            if (i >= items.size()) {
                edits_.insert(items.back().to, ", " + number_text(number));
            } else if (i >= count) {
                remove_item(items[i - 1].to, items[i]);
            } else if (known[i] != number) {
                edits_.replace(items[i].from, items[i].to, number_text(number));
            }
        }
    }

    /// With the comma before it, which is past `previous_end`.
    void remove_item(std::size_t previous_end, range item) {
        if (has_comment({previous_end, item.from})) {
            const std::size_t comma = strict_.find(',', previous_end);
            edits_.replace(comma, comma + 1, "");
            edits_.replace(item.from, item.to, "");
        } else {
            edits_.replace(previous_end, item.to, "");
        }
    }

    std::string_view text_;
    /// The same, with blanks for its comments and trailing commas.
    std::string strict_;
    text_edits edits_;
};

} // namespace windup::detail::program
