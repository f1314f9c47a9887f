#pragma once

#include <windup/core/hints.hpp>
#include <windup/core/limits.hpp>
#include <windup/core/result.hpp>

#include <array>
#include <filesystem>
#include <fstream>
#include <string_view>

namespace windup::detail {

inline constexpr const char* too_large = "is larger than the limit of 64 MiB";

WINDUP_RARE inline std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

WINDUP_RARE inline result<std::string> read_file(const std::filesystem::path& path) {
    const auto failure = [&](std::string cause) {
        return std::vector<problem>{{.file = path_text(path), .cause = std::move(cause)}};
    };
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error) {
        return failure("cannot be opened: " + error.message());
    }
    if (std::filesystem::is_directory(status)) {
        return failure("is a folder, not a file");
    }
    std::ifstream file{path, std::ios::binary};
    std::string raw;
    std::array<char, 16'384> block{};
    while (file && raw.size() <= limits::file_bytes) {
        file.read(block.data(), block.size());
        raw.append(block.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (raw.size() > limits::file_bytes) {
        return failure(too_large);
    }
    if (!file.eof()) {
        return failure("cannot be read; check its permissions");
    }
    return raw;
}

WINDUP_RARE inline void append_utf8(std::string& text, std::uint32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    unsigned more = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>(0xff80U >> more | code >> 6 * more);
    while (more-- > 0) {
        text += static_cast<char>(0x80U | (code >> 6 * more & 0x3fU));
    }
}

/// A lone surrogate comes out as bad UTF-8, which the parser reports with its line.
WINDUP_RARE inline std::string from_utf16(std::string_view raw, bool big_endian) {
    const auto unit = [&](std::size_t at) -> std::uint32_t {
        const auto high = static_cast<unsigned char>(raw[at + (big_endian ? 0 : 1)]);
        return high * 256U + static_cast<unsigned char>(raw[at + (big_endian ? 1 : 0)]);
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < raw.size(); at += 2) {
        std::uint32_t code = unit(at);
        if (code >> 10U == 0x36 && at + 3 < raw.size() && unit(at + 2) >> 10U == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3ffU) << 10U | (unit(at) & 0x3ffU));
        }
        append_utf8(text, code);
    }
    return raw.size() % 2 == 0 ? text : text + "\xff";
}

/// UTF-8 or UTF-16, with or without a byte-order mark, as UTF-8 with none.
WINDUP_RARE inline std::string to_utf8(std::string_view raw) {
    const bool wide = raw.size() >= 2 && (raw[0] == 0) != (raw[1] == 0);
    const bool big_endian = raw.starts_with("\xfe\xff") || (wide && raw[0] == 0);
    std::string text = wide || big_endian || raw.starts_with("\xff\xfe")
                           ? from_utf16(raw, big_endian)
                           : std::string{raw};
    text.erase(0, text.starts_with("\xef\xbb\xbf") ? 3 : 0);
    return text;
}

} // namespace windup::detail
