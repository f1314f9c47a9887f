#pragma once

// Names and values in a designer's words.

#include "document.hpp"

#include <windup/detail/content/fingerprint.hpp>

namespace windup::detail::program {

/// What was compiled from one key of a record, an effect or a map. Its type is null if that is
/// unknown.
inline any_value member_of(any_value parent, std::string_view key) {
    if (parent.type != nullptr && parent.type->kind == value_kind::optional) {
        parent = parent.size() == 0 ? any_value{} : parent[0];
    }
    if (parent.type == nullptr) {
        return {};
    }
    if (parent.type->kind == value_kind::effect) {
        const auto& item = parent.as<effect>();
        const any_value found = field_named(action_of(item).value, key);
        return found.type != nullptr ? found : field_named(any_of(item.terms), key);
    }
    for (std::size_t i = 0; parent.type->kind == value_kind::map && i < parent.size(); ++i) {
        if (text_in(parent[i].key()) == key) {
            return parent[i].value();
        }
    }
    return parent.type->kind == value_kind::record ? field_named(parent, key) : any_value{};
}

/// One version of a part of the content. Either may be null.
struct written_part {
    const json_value* written = nullptr;
    any_value compiled{};

    [[nodiscard]] written_part member(const json_value* child, std::string_view key) const {
        return {child, member_of(compiled, key)};
    }

    [[nodiscard]] written_part item(std::size_t index) const {
        const bool is_known = is(value_kind::list);
        return {&written->items[index], is_known ? compiled[index] : any_value{}};
    }

    [[nodiscard]] bool is(value_kind kind) const {
        return compiled.type != nullptr && compiled.type->kind == kind;
    }
};

/// As `cooldown` for `cooldown_ms`.
inline std::string words_for(std::string_view key) {
    std::string words{key == "if" ? "condition"
                                  : key.substr(0, key.size() - (key.ends_with("_ms") ? 3 : 0))};
    std::replace(words.begin(), words.end(), '_', ' ');
    return words == "at" && key != words ? "time" : words == "every" ? "period" : words;
}

inline std::string singular(std::string words) {
    words.resize(words.size() - (words.ends_with('s') ? 1 : 0));
    return words;
}

enum class unit : std::uint8_t { none, time, length };

inline unit unit_of(std::string_view key, any_value compiled) {
    const value_kind kind = compiled.type == nullptr ? value_kind::record : counted_kind(compiled);
    return kind == value_kind::length                         ? unit::length
           : kind == value_kind::time || key.ends_with("_ms") ? unit::time
                                                              : unit::none;
}

/// As `6/5/4 s`. The numbers are in a file's units.
inline std::string amount_text(const formula& numbers, unit measure) {
    std::string text;
    for (std::int32_t rank = 1; rank <= numbers.size(); ++rank) {
        text.append(rank == 1 ? "" : "/")
            .append(decimal_text(numbers.at(rank).millionths(),
                                 fixed::scale * (measure == unit::time ? 1'000 : 1)));
    }
    return text + (measure == unit::time ? " s" : measure == unit::length ? " m" : "");
}

inline bool is_amount(value_kind kind) {
    return kind == value_kind::whole || kind == value_kind::time || kind == value_kind::length ||
           kind == value_kind::decimal;
}

/// What an absent key stands for. Nothing unless that is a number or a flag.
inline std::optional<std::string> default_text(any_value compiled, unit measure) {
    if (compiled.type == nullptr) {
        return std::nullopt;
    }
    if (compiled.type->kind == value_kind::boolean) {
        return compiled.as<bool>() ? "true" : "false";
    }
    const value_kind kind = counted_kind(compiled);
    if (!is_amount(kind) || compiled.type->kind == value_kind::optional) {
        return std::nullopt;
    }
    const std::int64_t count = compiled.type->kind == value_kind::number
                                   ? compiled.as<any_number>().count_at(1)
                                   : count_in(compiled);
    return count == (kind == value_kind::length  ? everywhere.mm()
                     : kind == value_kind::whole ? limits::amount
                                                 : -1)
               ? "unlimited"
               : amount_text(fixed::from_millionths(count * detail::unit_of(kind)), measure);
}

inline std::string value_text(written_part part, unit measure) {
    if (part.written == nullptr) {
        return default_text(part.compiled, measure)
            .value_or(part.is(value_kind::keyword) ? "the default" : "none");
    }
    const json_value& value = *part.written;
    std::vector<fixed> numbers;
    for (const json_value& each :
         value.kind == json_kind::list ? std::span{value.items} : std::span{&value, 1}) {
        if (each.kind != json_kind::number) {
            return one_line(value);
        }
        numbers.push_back(plain_number(each.text).value_or(0));
    }
    const bool has_unit = part.compiled.type == nullptr
                              ? measure != unit::none
                              : !part.is(value_kind::colour) && !numbers.empty();
    return has_unit ? amount_text(formula{std::span<const fixed>{numbers}}, measure)
                    : one_line(value);
}

/// The words and quoted names of a formula that could be constants.
inline std::vector<std::string_view> names_in(std::string_view formula) {
    constexpr std::string_view signs = " \t\r\n+-*/<>=!()[],'";
    std::vector<std::string_view> names;
    for (std::size_t at = 0; at < formula.size(); ++at) {
        const bool is_quoted = formula[at] == '\'';
        const std::size_t first = at + (is_quoted ? 1 : 0);
        at = least(formula.find_first_of(is_quoted ? "'" : signs, first), formula.size());
        if (at > first) {
            names.push_back(formula.substr(first, at - first));
        }
        at -= !is_quoted && at < formula.size() && formula[at] == '\'' ? 1U : 0U;
    }
    return names;
}

} // namespace windup::detail::program
