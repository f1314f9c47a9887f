#pragma once

#include <windup/detail/content/validator.hpp>
#include <windup/detail/io/json_problems.hpp>
#include <windup/detail/io/json_reader.hpp>
#include <windup/detail/io/json_values.hpp>
#include <windup/detail/save/envelope.hpp>
#include <windup/detail/save/saved_actor_fields.hpp>

#include <nlohmann/json.hpp>

namespace windup {

namespace detail {

inline std::string json_text(any_value value);

inline std::string list_text(any_value list) {
    std::string text;
    for (std::size_t i = 0; i < list.size(); ++i) {
        text += i == 0 ? "[\n    " : ",\n    ";
        for (const char letter : json_text(list[i])) {
            text.append(1, letter).append(letter == '\n' ? 3 : 0, ' ');
        }
    }
    return text.empty() ? "[]" : text + "\n  ]";
}

inline std::string record_text(any_value record) {
    const std::string_view between = record.type == type_of<saved_actor> ? ",\n  " : ", ";
    std::string text;
    record.type->with_default([&](const field& /*rule*/, any_value defaults) {
        record.type->fields(record.at, [&](const field& rule, any_value value) {
            if (const std::string written = json_text(value);
                written != json_text(same_field_in(defaults, record, value))) {
                text += concat({text.empty() ? "" : between, "\"", rule.name, "\": ", written});
            }
        });
    });
    return "{" + text + "}";
}

/// For the kinds of value that a `saved_actor` has. An absent one has no text.
inline std::string json_text(any_value value) {
    const auto metres = [](distance length) { return decimal_text(length.mm(), 1'000); };
    const auto share = [](fixed part) { return decimal_text(part.millionths(), fixed::scale); };
    switch (value.type->kind) {
    case value_kind::boolean:
        return value.as<bool>() ? "true" : "false";
    case value_kind::actor:
    case value_kind::unsigned_whole:
        return digits_of(static_cast<std::uint64_t>(count_in(value)));
    case value_kind::text:
        return nlohmann::json(text_in(value))
            .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    case value_kind::position: {
        const auto& [x, y, z] = value.as<position>();
        return concat({"[", metres(x), ", ", metres(y), ", ", metres(z), "]"});
    }
    case value_kind::direction:
        return concat(
            {"[", share(value.as<direction>().x()), ", ", share(value.as<direction>().z()), "]"});
    case value_kind::optional:
        return value.size() == 0 ? "" : json_text(value[0]);
    case value_kind::list:
        return list_text(value);
    case value_kind::record:
        return record_text(value);
    default:
        return decimal_text(count_in(value), fixed::scale / unit_of(value.type->kind));
    }
}

} // namespace detail

WINDUP_API std::string to_json(const saved_actor& saved) {
    const std::string object = detail::json_text(detail::any_of(saved));
    const std::string members = object.substr(1, object.size() - 2);
    return "{\n  \"format\": " + std::to_string(detail::actor_format) +
           (members.empty() ? "" : ",\n  ") + members + "\n}\n";
}

WINDUP_API result<saved_actor> parse_actor(std::string_view text, std::string file) {
    const result<detail::json_file> tree = detail::parse_json(text, std::move(file));
    if (!tree) {
        return tree.problems();
    }
    const detail::json_value& root = tree->root;
    saved_actor saved;
    detail::problem_log reading;
    if (detail::expect(root, detail::json_kind::object, "an object in { }", reading) &&
        detail::read_format(root, reading)) {
        detail::json_reader{{}, reading}.read_fields(root, {detail::any_of(saved)}, {"format"});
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
