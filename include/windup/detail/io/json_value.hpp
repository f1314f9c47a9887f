#pragma once

#include <windup/core/result.hpp>
#include <windup/detail/core/algorithms.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace windup::detail {

enum class json_kind : std::uint8_t { null, boolean, number, text, list, object };

/// Parsed JSON. Unlike nlohmann's, it keeps lines, repeated keys and each number's own digits.
struct json_value {
    json_kind kind = json_kind::null;
    /// Its key in the object that holds it.
    std::string key{};
    /// A string's letters, a number's digits, or `true`, `false` or `null`.
    std::string text{};
    std::vector<json_value> items{};
    std::size_t line = 0;

    /// The first member with that key. Null if it has none.
    [[nodiscard]] const json_value* find(std::string_view name) const {
        return kind != json_kind::object
                   ? nullptr
                   : first_where(items, [&](const json_value& each) { return each.key == name; });
    }

    /// Empty if it has no such member.
    [[nodiscard]] std::string_view text_at(std::string_view name) const {
        const json_value* found = find(name);
        return found == nullptr ? std::string_view{} : found->text;
    }
};

struct json_file {
    std::string name{};
    json_value root{};
};

// json_parser.hpp

/// With U+FFFD for each byte that is not UTF-8.
std::string valid_text(std::string_view raw);

result<json_file> parse_json(std::string_view raw, std::string name);

} // namespace windup::detail
