#pragma once

// Content as one JSON value that can be compared, changed and printed. Numbers keep their digits.

#include <windup/program/loading.hpp>

#include <map>

namespace windup::detail::program {

/// In quotes, and safe for a terminal.
inline std::string json_text(std::string_view text) {
    return printable(nlohmann::json(text).dump());
}

struct document {
    json_kind kind = json_kind::null;
    /// Its key in the object that holds it.
    std::string key{};
    /// A string's letters, a number's digits, or `true`, `false` or `null`.
    std::string text{};
    std::vector<document> items{};

    static document of(json_value value) {
        document made{value.kind(), std::string{value.key()}, std::string{value.text()}};
        for (const json_value each : value) {
            made.items.push_back(of(each));
        }
        return made;
    }

    /// Null if it has none.
    [[nodiscard]] const document* find(std::string_view name) const {
        return kind != json_kind::object
                   ? nullptr
                   : first_where(items, [&](const document& each) { return each.key == name; });
    }

    /// Empty if it has no such member.
    [[nodiscard]] std::string_view text_at(std::string_view name) const {
        const document* found = find(name);
        return found == nullptr ? std::string_view{} : found->text;
    }

    /// The place of each item by its name: a member's key, or a listed definition's `key`.
    [[nodiscard]] std::map<std::string_view, std::size_t> places() const {
        std::map<std::string_view, std::size_t> made;
        for (std::size_t i = 0; i < items.size(); ++i) {
            made.emplace(name_of(items[i]), i);
        }
        return made;
    }

    [[nodiscard]] std::string_view name_of(const document& item) const {
        return kind == json_kind::list ? item.text_at("key") : item.key;
    }

    void add(std::string name, document item) {
        item.key = std::move(name);
        items.push_back(std::move(item));
    }
};

/// Whether they mean the same. The order of keys does not count, and nor does how a number is
/// written, except in `data`, which a game gets as it is.
inline bool is_same(const document& a, const document& b, bool by_digits = false) {
    by_digits = by_digits || a.key == "data";
    if (a.kind != b.kind || a.items.size() != b.items.size()) {
        return false;
    }
    if (a.kind == json_kind::number && !by_digits) {
        // A seed can be too large to count in millionths.
        const auto whole = [](const document& number) {
            return parse_decimal(number.text, 0).value_or(decimal{}).count;
        };
        return plain_number(a.text) == plain_number(b.text) && whole(a) == whole(b);
    }
    const auto places = a.kind == json_kind::object ? b.places() : decltype(b.places()){};
    for (std::size_t i = 0; i < a.items.size(); ++i) {
        const auto place = places.find(a.items[i].key);
        if ((a.kind == json_kind::object && place == places.end()) ||
            !is_same(a.items[i], b.items[place == places.end() ? i : place->second], by_digits)) {
            return false;
        }
    }
    return a.text == b.text;
}

inline std::string one_line(const document& value) {
    if (value.kind != json_kind::list && value.kind != json_kind::object) {
        return value.kind == json_kind::text ? json_text(value.text) : value.text;
    }
    const bool is_object = value.kind == json_kind::object;
    std::string inside;
    for (const document& each : value.items) {
        inside.append(inside.empty() ? "" : ", ")
            .append(is_object ? json_text(each.key) + ": " : "")
            .append(one_line(each));
    }
    return is_object ? "{" + inside + "}" : "[" + inside + "]";
}

/// Each value is on one line if it fits.
inline std::string pretty(const document& value, std::size_t indent = 0) {
    constexpr std::size_t width = 100;
    if (std::string line = one_line(value);
        value.items.empty() ||
        (indent > 0 && indent + value.key.size() + line.size() + 5 <= width)) {
        return line;
    }
    const bool is_object = value.kind == json_kind::object;
    std::string text = is_object ? "{" : "[";
    for (const document& each : value.items) {
        text.append(&each == value.items.data() ? "\n" : ",\n")
            .append(indent + 2, ' ')
            .append(is_object ? json_text(each.key) + ": " : "")
            .append(pretty(each, indent + 2));
    }
    return text.append("\n").append(indent, ' ').append(is_object ? "}" : "]");
}

/// Valid content, as it was written and as it was compiled.
struct written_content {
    document whole;
    content compiled;

    /// Several files become one.
    static result<written_content> at(const std::string& path, const loader& files) {
        return files.with_sources(path,
                                  [](const content_sources& sources) -> result<written_content> {
                                      const result<content> read = sources.compile();
                                      if (!read) {
                                          return read.problems();
                                      }
                                      document joined{json_kind::object};
                                      for (const content_sources::part& part : sources.parts) {
                                          for (document& each : document::of(part.root).items) {
                                              join(joined, std::move(each));
                                          }
                                      }
                                      return written_content{std::move(joined), *read};
                                  });
    }

private:
    static void join(document& joined, document part) {
        const auto known = std::find_if(joined.items.begin(), joined.items.end(),
                                        [&](const document& each) { return each.key == part.key; });
        if (known == joined.items.end()) {
            joined.items.push_back(std::move(part));
        } else {
            std::move(part.items.begin(), part.items.end(), std::back_inserter(known->items));
        }
    }
};

} // namespace windup::detail::program
