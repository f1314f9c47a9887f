#pragma once

#include <windup/core/hints.hpp>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace windup {

namespace detail {

/// A chain of `+` on strings takes much longer to compile.
WINDUP_RARE inline std::string concat(std::initializer_list<std::string_view> parts) {
    std::string text;
    for (const std::string_view part : parts) {
        text.append(part.data(), part.size());
    }
    return text;
}

WINDUP_RARE inline std::string digits_of(std::uint64_t number) {
    return std::to_string(number);
}

/// For the letters of Latin, Greek and Cyrillic that have one lower-case form.
constexpr std::uint32_t lower_case(std::uint32_t code) {
    const auto in = [code](std::uint32_t first, std::uint32_t last) {
        return code >= first && code <= last;
    };
    if (in('A', 'Z') || (in(0xc0, 0xde) && code != 0xd7) || in(0x391, 0x3ab) || in(0x410, 0x42f)) {
        return code + 0x20;
    }
    if (in(0x400, 0x40f)) {
        return code + 0x50;
    }
    if (in(0x139, 0x148) || in(0x179, 0x17e)) {
        return code + code % 2;
    }
    if (in(0x100, 0x12f) || in(0x132, 0x137) || in(0x14a, 0x177) || in(0x460, 0x481) ||
        in(0x48a, 0x4bf)) {
        return code | 1U;
    }
    return code == 0x3c2 ? 0x3c3 : code;
}

/// The size of the space at `at`, or 0 if there is none. Pasting leaves some that cannot be seen.
WINDUP_RARE inline std::size_t space_at(std::string_view text, std::size_t at) {
    // After these two: no-break, narrow, ideographic and zero-width spaces, and a byte-order mark.
    for (const std::string_view space :
         {" ", "\t", "\xc2\xa0", "\xe2\x80\xaf", "\xe3\x80\x80", "\xe2\x80\x8b", "\xef\xbb\xbf"}) {
        if (text.substr(at).starts_with(space)) {
            return space.size();
        }
    }
    return 0;
}

WINDUP_RARE inline std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (std::size_t i = 0; i < lower.size(); ++i) {
        const auto byte = [&](std::size_t at) -> std::uint32_t {
            return static_cast<unsigned char>(lower[at]);
        };
        if (byte(i) < 0x80) {
            lower[i] = static_cast<char>(lower_case(byte(i)));
        } else if (byte(i) >= 0xc2 && byte(i) < 0xe0 && i + 1 < lower.size() &&
                   byte(i + 1) >> 6U == 2) {
            const std::uint32_t code = lower_case((byte(i) & 0x1fU) << 6U | (byte(i + 1) & 0x3fU));
            lower[i] = static_cast<char>(0xc0U | code >> 6U);
            lower[++i] = static_cast<char>(0x80U | (code & 0x3fU));
        }
    }
    return lower;
}

/// In lower case, with no spaces of any kind.
WINDUP_RARE inline std::string plain_spelling(std::string_view text) {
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

} // namespace detail

/// UTF-8 with each control character written as JSON would, as `\u001b`, so that it is safe to
/// print on one line of a terminal.
WINDUP_RARE inline std::string printable(std::string_view text) {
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

/// For UTF-8. It ignores case in Latin, unaccented Greek and Cyrillic letters.
inline bool contains_ignoring_case(std::string_view text, std::string_view part) {
    return detail::lower_case(text).find(detail::lower_case(part)) != std::string::npos;
}

} // namespace windup
