#pragma once

#include <windup/content/skill_def.hpp>
#include <windup/core/decimal.hpp>
#include <windup/core/problem_log.hpp>
#include <windup/io/json_tree.hpp>
#include <windup/io/slips.hpp>

#include <charconv>

// Reads single values: one `read_value` overload for each type. Ranges are the validator's job.

namespace windup::detail {

WINDUP_RARE inline std::string shown(json_value value) {
    switch (value.kind()) {
    case json_kind::text:
        return "the text " + in_quotes(value.text());
    case json_kind::list:
        return "a list";
    case json_kind::object:
        return "an object";
    default:
        return std::string{value.text().substr(0, 40)};
    }
}

WINDUP_RARE inline bool expect(json_value value, json_kind kind, std::string_view wanted,
                               problem_log& log) {
    if (value.kind() != kind) {
        log.add("must be " + std::string{wanted} + ", not " + shown(value), value.line());
    }
    return value.kind() == kind;
}

struct number_format {
    std::string_view wanted{};
    int decimals = 0;
    bool rounds = false;
    std::span<const written_unit> units{};
};

WINDUP_RARE inline std::optional<std::int64_t> read_number(json_value value, number_format format,
                                                           problem_log& log) {
    const std::string wanted{format.wanted};
    if (value.kind() == json_kind::text) {
        log.add("must be " + wanted + ", not " + shown(value) +
                    number_fix(value.text(), format.units),
                value.line());
        return std::nullopt;
    }
    if (!expect(value, json_kind::number, wanted, log)) {
        return std::nullopt;
    }
    const std::optional<decimal> number = parse_decimal(value.text(), format.decimals);
    if (!number) {
        log.add("must be a finite number, not " + shown(value), value.line());
    } else if (!number->exact && !format.rounds) {
        log.add("must be " + wanted + ", not " + shown(value), value.line());
    } else {
        return number->count;
    }
    return std::nullopt;
}

WINDUP_RARE inline void read_value(json_value value, std::string& text, problem_log& log) {
    if (value.kind() != json_kind::null && expect(value, json_kind::text, "text in quotes", log)) {
        text = value.text();
    }
}

template <class Def>
void read_value(json_value value, reference<Def>& link, problem_log& log) {
    if (!expect(value, json_kind::text, "a key in quotes", log)) {
        return;
    }
    link = std::string{value.text()};
    if (!link) {
        log.add("is empty", value.line());
    }
}

WINDUP_RARE inline void read_value(json_value value, bool& flag, problem_log& log) {
    flag = expect(value, json_kind::boolean, "true or false, with no quotes", log) &&
           value.text() == "true";
}

WINDUP_RARE inline void read_value(json_value value, std::int32_t& whole, problem_log& log) {
    if (const auto count = read_number(value, {"a whole number"}, log)) {
        whole = static_cast<std::int32_t>(clamped<std::int64_t>(*count, -INT32_MAX, INT32_MAX));
    }
}

WINDUP_RARE inline void read_value(json_value value, std::int64_t& whole, problem_log& log) {
    whole = read_number(value, {"a whole number"}, log).value_or(whole);
}

WINDUP_RARE inline void read_value(json_value value, std::uint64_t& whole, problem_log& log) {
    const std::string_view digits = value.text();
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), whole);
    if (value.kind() != json_kind::number || fault != std::errc{} ||
        end != digits.data() + digits.size()) {
        log.add("must be a whole number from 0 to 18446744073709551615, not " + shown(value),
                value.line());
    }
}

WINDUP_RARE inline void read_value(json_value value, actor_id& id, problem_log& log) {
    id.value = magnitude(read_number(value, {"a whole number"}, log).value_or(0));
}

template <class Kind>
void read_value(json_value value, basic_id<Kind>& id, problem_log& log) {
    const auto count = read_number(value, {"a whole number"}, log);
    if (count && (*count < 1 || *count > UINT32_MAX)) {
        log.add("must be from 1 to the limit of 4294967295, not " + shown(value), value.line());
    } else if (count) {
        id.value = static_cast<std::uint32_t>(*count);
    }
}

WINDUP_RARE inline void read_value(json_value value, fixed& number, problem_log& log) {
    if (const auto count = read_number(value, {"a number", 6, true}, log)) {
        number = fixed::from_millionths(*count);
    }
}

/// A time that cannot be read comes out negative, so that nothing is compared with it.
WINDUP_RARE inline void read_value(json_value value, duration& time, problem_log& log) {
    time = duration::from_us(
        read_number(value,
                    {"a number of milliseconds with at most three decimals", 3, false, time_units},
                    log)
            .value_or(-1));
}

WINDUP_RARE inline void read_value(json_value value, distance& length, problem_log& log) {
    if (const auto count = read_number(value, {"a number of metres", 3, true, length_units}, log)) {
        length = distance::from_mm(*count);
    }
}

/// The index of the word, among those allowed.
template <class Words>
std::optional<std::size_t> read_word(json_value value, const Words& words, problem_log& log) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (value.kind() == json_kind::text && words[i] == value.text()) {
            return i;
        }
    }
    std::string listed;
    for (const std::string_view word : words) {
        listed.append(listed.empty() ? "" : ", ").append(word);
    }
    log.add("must be one of " + listed + ", not " + shown(value) + log.suggest(value.text(), words),
            value.line());
    return std::nullopt;
}

template <keyworded Enum>
void read_value(json_value value, Enum& choice, problem_log& log) {
    if (const auto index = read_word(value, keywords(type_tag<Enum>{}), log)) {
        choice = static_cast<Enum>(*index);
    }
}

/// A short list of numbers. Nothing, after an error, if its size is not from `fewest` to `Most`.
template <class Part, std::size_t Most>
std::optional<std::array<Part, Most>> read_parts(json_value value, std::size_t fewest,
                                                 std::string_view wanted, problem_log& log) {
    if (!expect(value, json_kind::list, wanted, log)) {
        return std::nullopt;
    }
    if (value.size() < fewest || value.size() > Most) {
        log.add("must be " + std::string{wanted} + ", not a list of " +
                    std::to_string(value.size()),
                value.line());
        return std::nullopt;
    }
    std::array<Part, Most> parts{};
    std::size_t index = 0;
    for (const json_value part : value) {
        const auto inside = log.enter(index);
        read_value(part, parts[index++], log);
    }
    return parts;
}

WINDUP_RARE inline void read_value(json_value value, position& at, problem_log& log) {
    if (const auto parts = read_parts<distance, 3>(value, 2, "[x, z] or [x, y, z]", log)) {
        const auto [x, second, third] = *parts;
        at = value.size() == 2 ? position{x, {}, second} : position{x, second, third};
    }
}

WINDUP_RARE inline void read_value(json_value value, direction& way, problem_log& log) {
    if (const auto parts = read_parts<fixed, 2>(value, 2, "[x, z]", log)) {
        way = {(*parts)[0], (*parts)[1]};
    }
}

WINDUP_RARE inline void read_value(json_value value, colour& shade, problem_log& log) {
    const std::string wanted = R"("#rrggbb", "#rrggbbaa" or [r, g, b, a] from 0 to 1)";
    std::uint32_t bits = 0;
    bool valid = true;
    if (const std::string_view text = value.text(); value.kind() == json_kind::text) {
        const char* const end = text.data() + text.size();
        valid = text.starts_with('#') && (text.size() == 7 || text.size() == 9) &&
                std::from_chars(text.data() + 1, end, bits, 16).ptr == end;
        bits = text.size() == 7 ? bits << 8U | 0xffU : bits;
    } else if (value.kind() == json_kind::null) {
        return;
    } else if (auto parts = read_parts<fixed, 4>(value, 3, wanted, log)) {
        (*parts)[3] = value.size() == 3 ? fixed{1} : (*parts)[3];
        for (const fixed part : *parts) {
            valid = valid && part >= 0 && part <= 1;
            bits = bits << 8U | static_cast<std::uint8_t>((part * 255).rounded());
        }
    }
    if (!valid) {
        log.add("must be " + wanted, value.line());
    }
    const auto byte = [bits](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
    shade = {byte(24), byte(16), byte(8), byte(0)};
}

} // namespace windup::detail
