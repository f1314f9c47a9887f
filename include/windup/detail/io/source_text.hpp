#pragma once

#include <windup/core/limits.hpp>
#include <windup/core/result.hpp>
#include <windup/detail/core/hints.hpp>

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

/// UTF-8 or UTF-16, as UTF-8 with no byte-order mark. UTF-16 that is damaged stays as it is, for
/// its reader to refuse.
WINDUP_RARE inline std::string to_utf8(std::string_view raw) {
    // With no mark, the zero half of the first letter gives the order.
    const bool has_zero = raw.size() >= 2 && (raw[0] == 0) != (raw[1] == 0);
    const bool is_big_endian = raw.starts_with("\xfe\xff") || (has_zero && raw[0] == 0);
    std::string text{raw};
    if ((has_zero || is_big_endian || raw.starts_with("\xff\xfe")) && raw.size() % 2 == 0) {
        std::u16string units(raw.size() / 2, u'\0');
        const auto byte = [&](std::size_t at) {
            return static_cast<unsigned char>(raw[is_big_endian ? at : at ^ 1U]);
        };
        for (std::size_t i = 0; i < units.size(); ++i) {
            units[i] = static_cast<char16_t>(byte(2 * i) * 256 + byte(2 * i + 1));
        }
        try {
            text = path_text(units); // The standard's one conversion that is not deprecated.
        } catch (const std::exception& /*unpaired_surrogate*/) {
            return text;
        }
    }
    return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

} // namespace windup::detail
