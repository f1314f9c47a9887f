#pragma once

#include <windup/io/json.hpp>
#include <windup/save/actor_save.hpp>

// A saved actor as JSON. It needs nlohmann/json.

namespace windup {

namespace detail {

template <class Value>
std::string json_text(const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_integral_v<Value>) {
        return std::to_string(value);
    } else if constexpr (std::is_same_v<Value, std::string>) {
        return nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    } else if constexpr (std::is_same_v<Value, fixed>) {
        return decimal_text(value.millionths(), fixed::scale);
    } else if constexpr (std::is_same_v<Value, duration>) {
        return decimal_text(value.us(), 1'000);
    } else if constexpr (std::is_same_v<Value, distance>) {
        return decimal_text(value.mm(), 1'000);
    } else if constexpr (std::is_same_v<Value, position>) {
        return "[" + json_text(value.x) + ", " + json_text(value.y) + ", " + json_text(value.z) +
               "]";
    } else if constexpr (std::is_same_v<Value, direction>) {
        return "[" + json_text(value.x()) + ", " + json_text(value.z()) + "]";
    } else if constexpr (is_optional<Value>) {
        return value ? json_text(*value) : "";
    } else if constexpr (is_list<Value>) {
        std::string text;
        for (const auto& item : value) {
            text += text.empty() ? "[\n    " : ",\n    ";
            for (const char letter : json_text(item)) {
                text += letter == '\n' ? std::string{"\n   "} : std::string{letter};
            }
        }
        return text.empty() ? "[]" : text + "\n  ]";
    } else if constexpr (described<Value>) {
        const std::string_view between = std::is_same_v<Value, saved_actor> ? ",\n  " : ", ";
        const Value defaults{};
        std::string text;
        describe(type_tag<Value>{}, [&](const field& rule, auto member) {
            if (const std::string written = json_text(value.*member);
                written != json_text(defaults.*member)) {
                text.append(text.empty() ? "" : between)
                    .append("\"")
                    .append(rule.name)
                    .append("\": ")
                    .append(written);
            }
        });
        return "{" + text + "}";
    } else {
        return std::to_string(value.value);
    }
}

} // namespace detail

/// Readable and exact. Fields at their defaults are left out.
inline std::string to_json(const saved_actor& saved) {
    const std::string object = detail::json_text(saved);
    const std::string members = object.substr(1, object.size() - 2);
    return "{\n  \"format\": " + std::to_string(detail::actor_format) +
           (members.empty() ? "" : ",\n  ") + members + "\n}\n";
}

/// Reads what `to_json` writes, or reports every fault. `file` names it in the reports.
inline result<saved_actor> parse_actor(std::string_view text, std::string file = "save") {
    const result<detail::json_tree> tree = detail::parse_json(text, std::move(file));
    if (!tree) {
        return tree.problems();
    }
    const detail::json_value root{*tree};
    saved_actor saved;
    detail::problem_log reading;
    if (detail::expect(root, detail::json_kind::object, "an object in { }", reading) &&
        detail::read_format(root, reading)) {
        detail::read_fields(root, reading, {"format"}, saved);
    }
    detail::problem_log validating;
    detail::validator{nullptr, validating}.review(saved);
    std::vector<problem> faults =
        detail::merge_problems(*tree, root, reading.take(), validating.take());
    if (!faults.empty()) {
        return faults;
    }
    return saved;
}

} // namespace windup
