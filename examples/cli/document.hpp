#pragma once

// Compares and prints JSON values. Numbers keep their digits, which nlohmann's printer would lose.

#include "loading.hpp"

#include <map>

namespace windup::detail::program {

/// In quotes, and safe for a terminal.
inline std::string json_text(std::string_view text) {
    return printable(nlohmann::json(text).dump());
}

/// A member's key, or a listed definition's `key`.
inline std::string_view name_in(const json_value& holder, const json_value& item) {
    return holder.kind == json_kind::list ? item.text_at("key") : item.key;
}

/// The place of each item, by that name.
inline std::map<std::string_view, std::size_t> places_in(const json_value& holder) {
    std::map<std::string_view, std::size_t> made;
    for (std::size_t i = 0; i < holder.items.size(); ++i) {
        made.emplace(name_in(holder, holder.items[i]), i);
    }
    return made;
}

inline void add_member(json_value& object, std::string key, json_value item) {
    item.key = std::move(key);
    object.items.push_back(std::move(item));
}

/// Whether they mean the same. The order of keys does not count, and nor does how a number is
/// written, except in `data`, which a game gets as it is.
inline bool is_same(const json_value& a, const json_value& b, bool by_digits = false) {
    by_digits = by_digits || a.key == "data";
    if (a.kind != b.kind || a.items.size() != b.items.size()) {
        return false;
    }
    if (a.kind == json_kind::number && !by_digits) {
        // A seed can be too large to count in millionths.
        const auto whole = [](const json_value& number) {
            return parse_decimal(number.text, 0).value_or(decimal{}).count;
        };
        return plain_number(a.text) == plain_number(b.text) && whole(a) == whole(b);
    }
    const auto places = a.kind == json_kind::object ? places_in(b) : decltype(places_in(b)){};
    for (std::size_t i = 0; i < a.items.size(); ++i) {
        const auto place = places.find(a.items[i].key);
        if ((a.kind == json_kind::object && place == places.end()) ||
            !is_same(a.items[i], b.items[place == places.end() ? i : place->second], by_digits)) {
            return false;
        }
    }
    return a.text == b.text;
}

inline std::string one_line(const json_value& value) {
    if (value.kind != json_kind::list && value.kind != json_kind::object) {
        return value.kind == json_kind::text ? json_text(value.text) : value.text;
    }
    const bool is_object = value.kind == json_kind::object;
    std::string inside;
    for (const json_value& each : value.items) {
        inside.append(inside.empty() ? "" : ", ")
            .append(is_object ? json_text(each.key) + ": " : "")
            .append(one_line(each));
    }
    return is_object ? "{" + inside + "}" : "[" + inside + "]";
}

/// Each value is on one line if it fits.
inline std::string pretty(const json_value& value, std::size_t indent = 0) {
    constexpr std::size_t width = 100;
    if (std::string line = one_line(value);
        value.items.empty() ||
        (indent > 0 && indent + value.key.size() + line.size() + 5 <= width)) {
        return line;
    }
    const bool is_object = value.kind == json_kind::object;
    std::string text = is_object ? "{" : "[";
    for (const json_value& each : value.items) {
        text.append(&each == value.items.data() ? "\n" : ",\n")
            .append(indent + 2, ' ')
            .append(is_object ? json_text(each.key) + ": " : "")
            .append(pretty(each, indent + 2));
    }
    return text.append("\n").append(indent, ' ').append(is_object ? "}" : "]");
}

/// Valid content, as it was written and as it was compiled.
struct written_content {
    json_value whole;
    content compiled;

    /// Several files become one.
    static result<written_content> at(const std::string& path, const loader& files) {
        return files.with_sources(path,
                                  [](const content_sources& sources) -> result<written_content> {
                                      const result<content> read = sources.compile();
                                      if (!read) {
                                          return read.problems();
                                      }
                                      json_value joined{json_kind::object};
                                      for (const content_sources::part& part : sources.parts) {
                                          for (const json_value& each : part.root->items) {
                                              join(joined, each);
                                          }
                                      }
                                      return written_content{std::move(joined), *read};
                                  });
    }

private:
    static void join(json_value& joined, json_value part) {
        const auto known =
            std::find_if(joined.items.begin(), joined.items.end(),
                         [&](const json_value& each) { return each.key == part.key; });
        if (known == joined.items.end()) {
            joined.items.push_back(std::move(part));
        } else {
            std::move(part.items.begin(), part.items.end(), std::back_inserter(known->items));
        }
    }
};

} // namespace windup::detail::program
