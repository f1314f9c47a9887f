#pragma once

// Changes parts of a file's text, and leaves each other byte as it was.

#include "numbers.hpp"

#include <windup/detail/io/source_text.hpp>

#include <map>

namespace windup::detail::program {

/// The text's first, or else LF.
inline std::string_view line_end_of(std::string_view text) {
    const std::size_t at = text.find_first_of("\r\n");
    return at == std::string_view::npos
               ? "\n"
               : text.substr(at, text.substr(at).starts_with("\r\n") ? 2 : 1);
}

/// Each place is in the original text, which must outlast this. No two edits may overlap.
class text_edits {
public:
    explicit text_edits(std::string_view text) : text_{text} {}

    void replace(std::size_t from, std::size_t to, std::string with) {
        edits_.emplace(std::pair{from, to}, std::move(with));
    }

    /// After whatever has been inserted there.
    void insert(std::size_t at, std::string more) { replace(at, at, std::move(more)); }

    [[nodiscard]] std::string applied() const {
        std::string made;
        std::size_t copied = 0;
        for (const auto& [range, with] : edits_) {
            made.append(text_.substr(copied, range.first - copied)).append(with);
            copied = range.second;
        }
        return made.append(text_.substr(copied));
    }

private:
    std::string_view text_;
    std::multimap<std::pair<std::size_t, std::size_t>, std::string> edits_;
};

/// The text with the encoding and the byte-order mark of `old_bytes`. Nothing if those are damaged.
inline std::optional<std::string> encoded_like(std::string_view old_bytes, std::string_view text) {
    const std::string old_text = to_utf8(old_bytes);
    if (old_bytes.ends_with(old_text)) {
        return concat({old_bytes.substr(0, old_bytes.size() - old_text.size()), text});
    }
    if (valid_text(old_text) != old_text) {
        return std::nullopt;
    }
    const std::u16string units =
        std::filesystem::path{std::u8string{text.begin(), text.end()}}.u16string();
    const bool has_mark = old_bytes.starts_with("\xfe\xff") || old_bytes.starts_with("\xff\xfe");
    const bool is_big_endian = old_bytes[0] == (has_mark ? '\xfe' : '\0');
    std::string made{old_bytes.substr(0, has_mark ? 2 : 0)};
    for (const char16_t unit : units) {
        made += static_cast<char>(is_big_endian ? unit >> 8U : unit);
        made += static_cast<char>(is_big_endian ? unit : unit >> 8U);
    }
    return made;
}

} // namespace windup::detail::program
