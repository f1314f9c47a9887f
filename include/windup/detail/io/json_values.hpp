#pragma once

// Reads single values. Ranges are the validator's job.

#include <windup/detail/content/value_type.hpp>
#include <windup/detail/core/decimal.hpp>
#include <windup/detail/core/problem_log.hpp>
#include <windup/detail/io/json_value.hpp>
#include <windup/detail/io/slips.hpp>

#include <charconv>
#include <set>

namespace windup::detail {

WINDUP_RARE inline std::string shown(const json_value& value) {
    switch (value.kind) {
    case json_kind::text:
        return "the text " + in_quotes(value.text);
    case json_kind::list:
        return "a list";
    case json_kind::object:
        return "an object";
    default:
        return std::string{value.text.substr(0, 40)};
    }
}

WINDUP_RARE inline bool expect(const json_value& value, json_kind kind, std::string_view wanted,
                               problem_log& log) {
    if (value.kind != kind) {
        log.add("must be " + std::string{wanted} + ", not " + shown(value), value.line);
    }
    return value.kind == kind;
}

struct number_format {
    std::string_view wanted{};
    int decimals = 0;
    bool rounds = false;
    std::span<const written_unit> units{};
};

WINDUP_RARE inline std::optional<std::int64_t> read_number(const json_value& value,
                                                           number_format format, problem_log& log) {
    const std::string wanted{format.wanted};
    if (value.kind == json_kind::text) {
        log.add("must be " + wanted + ", not " + shown(value) +
                    number_fix(value.text, format.units),
                value.line);
        return std::nullopt;
    }
    if (!expect(value, json_kind::number, wanted, log)) {
        return std::nullopt;
    }
    const std::optional<decimal> number = parse_decimal(value.text, format.decimals);
    if (!number) {
        log.add("must be a finite number, not " + shown(value), value.line);
    } else if (!number->exact && !format.rounds) {
        log.add("must be " + wanted + ", not " + shown(value), value.line);
    } else {
        return number->count;
    }
    return std::nullopt;
}

/// The index of the word, among those allowed.
WINDUP_RARE inline std::optional<std::size_t>
read_word(const json_value& value, std::span<const std::string_view> words, problem_log& log) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (value.kind == json_kind::text && words[i] == value.text) {
            return i;
        }
    }
    std::string listed;
    for (const std::string_view word : words) {
        listed.append(listed.empty() ? "" : ", ").append(word);
    }
    log.add("must be one of " + listed + ", not " + shown(value) + log.suggest(value.text, words),
            value.line);
    return std::nullopt;
}

/// Calls `read(member)` for each member of an object, and reports a key that is given twice.
template <class Read>
void for_each_member(const json_value& object, problem_log& log, Read read) {
    std::set<std::string_view> seen;
    for (const json_value& member : object.items) {
        const auto inside = log.enter(member.key);
        if (seen.insert(member.key).second) {
            read(member);
        } else {
            log.add(given_twice, member.line);
        }
    }
}

/// For the kinds that are a count, but not an enum. Nothing after an error.
WINDUP_RARE inline std::optional<std::int64_t> read_count(const json_value& value, value_kind kind,
                                                          problem_log& log) {
    const auto cut_to_32_bits = [](std::optional<std::int64_t> count) {
        return count ? std::optional{clamped<std::int64_t>(*count, -INT32_MAX, INT32_MAX)} : count;
    };
    switch (kind) {
    case value_kind::boolean:
        return expect(value, json_kind::boolean, "true or false, with no quotes", log) &&
                       value.text == "true"
                   ? 1
                   : 0;
    case value_kind::decimal:
        return read_number(value, {"a number", 6, true}, log);
    case value_kind::time:
        // A time that cannot be read comes out negative, so that nothing is compared with it.
        return read_number(
                   value,
                   {"a number of milliseconds with at most three decimals", 3, false, time_units},
                   log)
            .value_or(-1);
    case value_kind::length:
        return cut_to_32_bits(
            read_number(value, {"a number of metres", 3, true, length_units}, log));
    case value_kind::whole:
        return cut_to_32_bits(read_number(value, {"a whole number"}, log));
    case value_kind::unsigned_whole: {
        std::uint64_t whole = 0;
        const char* const end = value.text.data() + value.text.size();
        const auto [stop, fault] = std::from_chars(value.text.data(), end, whole);
        if (value.kind != json_kind::number || fault != std::errc{} || stop != end) {
            log.add("must be a whole number from 0 to 18446744073709551615, not " + shown(value),
                    value.line);
        }
        return static_cast<std::int64_t>(whole);
    }
    default:
        const std::optional<std::int64_t> count = read_number(value, {"a whole number"}, log);
        if (kind == value_kind::id && count && (*count < 1 || *count > UINT32_MAX)) {
            log.add("must be from 1 to the limit of 4294967295, not " + shown(value), value.line);
            return std::nullopt;
        }
        return kind == value_kind::actor && count ? std::optional{most(*count, -*count)} : count;
    }
}

/// Whether it is a list of `fewest` to `most_items` items. It reports anything else.
WINDUP_RARE inline bool expect_parts(const json_value& value, std::size_t fewest,
                                     std::size_t most_items, std::string_view wanted,
                                     problem_log& log) {
    if (!expect(value, json_kind::list, wanted, log)) {
        return false;
    }
    const bool fits = value.items.size() >= fewest && value.items.size() <= most_items;
    if (!fits) {
        log.add(concat({"must be ", wanted, ", not a list of ", digits_of(value.items.size())}),
                value.line);
    }
    return fits;
}

/// A short list of numbers. Nothing, after an error, if its size is not from `fewest` to `Most`.
template <class Part, std::size_t Most>
std::optional<std::array<Part, Most>> read_parts(const json_value& value, std::size_t fewest,
                                                 std::string_view wanted, problem_log& log) {
    if (!expect_parts(value, fewest, Most, wanted, log)) {
        return std::nullopt;
    }
    std::array<Part, Most> parts{};
    for (std::size_t i = 0; i < value.items.size(); ++i) {
        const auto inside = log.enter(i);
        parts[i] = from_count<Part>(read_count(value.items[i], kind_of<Part>, log).value_or(0));
    }
    return parts;
}

WINDUP_RARE inline void read_position(const json_value& value, position& at, problem_log& log) {
    if (const auto parts = read_parts<distance, 3>(value, 2, "[x, z] or [x, y, z]", log)) {
        const auto [x, second, third] = *parts;
        at = value.items.size() == 2 ? position{x, {}, second} : position{x, second, third};
    }
}

WINDUP_RARE inline void read_colour(const json_value& value, colour& shade, problem_log& log) {
    const std::string wanted = R"("#rrggbb", "#rrggbbaa" or [r, g, b, a] from 0 to 1)";
    std::uint32_t bits = 0;
    bool valid = true;
    if (const std::string_view text = value.text; value.kind == json_kind::text) {
        const char* const end = text.data() + text.size();
        valid = text.starts_with('#') && (text.size() == 7 || text.size() == 9) &&
                std::from_chars(text.data() + 1, end, bits, 16).ptr == end;
        bits = text.size() == 7 ? bits << 8U | 0xffU : bits;
    } else if (value.kind == json_kind::null) {
        return;
    } else if (auto parts = read_parts<fixed, 4>(value, 3, wanted, log)) {
        (*parts)[3] = value.items.size() == 3 ? fixed{1} : (*parts)[3];
        for (const fixed part : *parts) {
            valid = valid && part >= 0 && part <= 1;
            bits = bits << 8U | static_cast<std::uint8_t>((part * 255).rounded());
        }
    }
    if (!valid) {
        log.add("must be " + wanted, value.line);
    }
    const auto byte = [bits](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
    shade = {byte(24), byte(16), byte(8), byte(0)};
}

} // namespace windup::detail
