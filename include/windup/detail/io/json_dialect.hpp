#pragma once

#include <windup/detail/core/decimal.hpp>
#include <windup/detail/core/text.hpp>

#include <string>

// Turns JSON as people write it into strict JSON of the same length, so that offsets still hold.

namespace windup::detail {

inline constexpr std::string_view word_letters =
    "+-.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

inline bool is_non_finite(std::string_view word) {
    const std::string_view size = word.substr(word.starts_with('-') ? 1 : 0);
    if (size == "NaN" || size == "Infinity" || size == "nan" || size == "inf") {
        return true;
    }
    return !size.empty() && size[0] >= '0' && size[0] <= '9' &&
           (size.size() > 300 || size.find_first_of("eE") != std::string_view::npos) &&
           size.find_first_not_of("+-.0123456789eE") == std::string_view::npos &&
           !parse_decimal(word, 0);
}

/// The offset just past the string that opens at `at`.
inline std::size_t end_of_string(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '"'; ++at) {
        at += text[at] == '\\' ? 1U : 0U;
    }
    return at + 1;
}

/// The offset just past the comment that opens at `at`, or `at` if no whole one does.
inline std::size_t end_of_comment(std::string_view text, std::size_t at) {
    if (text.substr(at, 2) == "//") {
        return least(text.find_first_of("\r\n", at), text.size());
    }
    const std::size_t close =
        text.substr(at, 2) == "/*" ? text.find("*/", at + 2) : std::string_view::npos;
    return close == std::string_view::npos ? at : close + 2;
}

/// Blanks comments, odd spaces and trailing commas. A number that is not finite becomes 0, so that
/// the parse goes on and the fault is reported with all the others.
inline std::string to_strict_json(std::string_view text) {
    std::string strict{text};
    const auto blank = [&](std::size_t from, std::size_t to) {
        strict.replace(from, to - from, to - from, ' ');
    };
    std::size_t open_comma = std::string_view::npos;
    char previous = '[';
    for (std::size_t at = 0, next = 1; at < text.size(); at = next++) {
        const char letter = text[at];
        if (letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r') {
            continue;
        }
        if (const std::size_t end = letter == '/'          ? end_of_comment(text, at)
                                    : (letter & 0x80) != 0 ? at + space_at(text, at)
                                                           : at;
            end != at) {
            blank(at, next = end);
            continue;
        }
        if (letter == '"') {
            next = end_of_string(text, at);
        } else if ((letter == ']' || letter == '}') && open_comma != std::string_view::npos) {
            strict[open_comma] = ' ';
        } else if (letter == '\0') {
            strict[at] = '?'; // The parser would take it for the end, and drop the rest.
        } else if (word_letters.find(letter) != std::string_view::npos) {
            next = least(text.find_first_not_of(word_letters, at), text.size());
            if (is_non_finite(text.substr(at, next - at))) {
                blank(at, next);
                strict[next - 1] = '0';
            }
        }
        open_comma =
            letter == ',' && previous != '[' && previous != '{' ? at : std::string_view::npos;
        previous = letter;
    }
    return strict;
}

} // namespace windup::detail
