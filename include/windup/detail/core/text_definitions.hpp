#pragma once

#include <windup/core/result.hpp>
#include <windup/detail/core/arithmetic.hpp>
#include <windup/detail/core/text.hpp>

#include <utility>

namespace windup {

namespace detail {

WINDUP_RARE WINDUP_API std::string concat(std::initializer_list<std::string_view> parts) {
    std::string text;
    for (const std::string_view part : parts) {
        text.append(part.data(), part.size());
    }
    return text;
}

WINDUP_RARE WINDUP_API std::string digits_of(std::uint64_t number) {
    return std::to_string(number);
}

WINDUP_RARE WINDUP_API std::size_t space_at(std::string_view text, std::size_t at) {
    // After these two: no-break, narrow, ideographic and zero-width spaces, and a byte-order mark.
    for (const std::string_view space :
         {" ", "\t", "\xc2\xa0", "\xe2\x80\xaf", "\xe3\x80\x80", "\xe2\x80\x8b", "\xef\xbb\xbf"}) {
        if (text.substr(at).starts_with(space)) {
            return space.size();
        }
    }
    return 0;
}

WINDUP_RARE WINDUP_API std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        // std::tolower follows the locale, and content must load alike everywhere.
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

WINDUP_RARE WINDUP_API std::string plain_spelling(std::string_view text) {
    const std::string lower = lower_case(text);
    std::string plain;
    for (std::size_t at = 0; at < lower.size(); ++at) {
        if (const std::size_t space = space_at(lower, at); space != 0) {
            at += space - 1;
        } else {
            plain += lower[at];
        }
    }
    return plain;
}

WINDUP_RARE WINDUP_API std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 80;
    std::size_t size = least(text.size(), longest);
    while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) {
        --size; // Cut between letters.
    }
    return concat({"\"", text.substr(0, size), size < text.size() ? "...\"" : "\""});
}

WINDUP_RARE WINDUP_API std::string decimal_text(std::int64_t count, std::int64_t scale) {
    const std::uint64_t unit = magnitude(scale);
    std::string decimals = digits_of(unit + magnitude(count) % unit);
    decimals[0] = '.';
    decimals.erase(decimals.find_last_not_of(".0") + 1);
    return concat({count < 0 ? "-" : "", digits_of(magnitude(count) / unit), decimals});
}

/// A suggestion compares this many bytes of each name.
inline constexpr std::size_t compared_bytes = 64;

WINDUP_RARE WINDUP_API std::size_t edit_distance(std::string_view a, std::string_view b) {
    b = b.substr(0, compared_bytes);
    std::array<std::size_t, compared_bytes + 1> row{};
    for (std::size_t j = 0; j <= b.size(); ++j) {
        row[j] = j;
    }
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t changed = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], least(changed, least(row[j], row[j - 1]) + 1));
        }
    }
    return row[b.size()];
}

WINDUP_RARE WINDUP_API std::string suggestion(std::string_view typed,
                                              std::span<const std::string_view> names) {
    typed = typed.substr(0, compared_bytes);
    const std::string plain = plain_spelling(typed);
    for (const std::string_view name : names) {
        if (name.size() <= compared_bytes && name != typed && plain_spelling(name) == plain) {
            return concat({"; did you mean ", in_quotes(name), "? Capitals and spaces count"});
        }
    }
    std::string_view best;
    std::size_t fewest = SIZE_MAX;
    for (const std::string_view name : names) {
        const std::size_t edits =
            edit_distance(lower_case(typed), lower_case(name.substr(0, compared_bytes)));
        if (edits < fewest) {
            best = name;
            fewest = edits;
        }
    }
    const std::size_t longer = most(typed.size(), best.size());
    const bool close = fewest + 2 <= longer && fewest <= most<std::size_t>(2, longer / 2);
    return close ? concat({"; did you mean ", in_quotes(best), "?"}) : "";
}

WINDUP_RARE WINDUP_API std::string suggestion(std::string_view typed,
                                              std::span<const std::string> names) {
    return suggestion(typed, std::vector<std::string_view>(names.begin(), names.end()));
}

} // namespace detail

WINDUP_RARE WINDUP_API std::string printable(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    const auto byte = [&](std::size_t at) -> unsigned {
        return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
    };
    std::string safe;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool has_two_bytes = byte(at) == 0xc2 && byte(at + 1) >= 0x80 && byte(at + 1) < 0xa0;
        at += has_two_bytes ? 1U : 0U;
        if (has_two_bytes || byte(at) < 0x20 || byte(at) == 0x7f) {
            safe.append("\\u00").append(1, digits[byte(at) / 16]).append(1, digits[byte(at) % 16]);
        } else {
            safe += text[at];
        }
    }
    return safe;
}

WINDUP_API bool contains_ignoring_case(std::string_view text, std::string_view part) {
    return detail::lower_case(text).find(detail::lower_case(part)) != std::string::npos;
}

WINDUP_API std::string to_string(const problem& fault) {
    const bool has_line = fault.line != 0;
    const bool has_subject = !fault.subject.empty();
    return printable(detail::concat(
        {fault.file, has_line ? ":" : "", has_line ? detail::digits_of(fault.line) : "",
         has_line || !fault.file.empty() ? ": " : "", fault.path, has_subject ? " (" : "",
         fault.subject, has_subject ? ")" : "", fault.path.empty() ? "" : ": ", fault.cause}));
}

} // namespace windup
