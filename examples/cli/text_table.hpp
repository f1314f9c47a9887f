#pragma once

// Figures as rows of text, which the terminal and the report both show.

#include <windup/detail/core/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>

namespace windup::detail::program {

/// The first row is the heading.
using text_table = std::vector<std::vector<std::string>>;

inline std::string percent_text(const nlohmann::json& share) {
    return fmt::format("{:.1f}%", share.is_null() ? 0 : share.get<double>() * 100);
}

inline std::string estimate_text(const nlohmann::json& estimate, bool with_sign = false,
                                 double scale = 1) {
    if (estimate.is_null() || estimate["mean"].is_null()) {
        return "-";
    }
    const auto mean = estimate["mean"].get<double>() * scale;
    return fmt::format("{}{:.2f}", with_sign && mean >= 0 ? "+" : "", mean) +
           (estimate["error"].is_null()
                ? ""
                : fmt::format(" \xc2\xb1 {:.2f}", estimate["error"].get<double>() * scale));
}

/// As `team 1 (Ann, Bo, Cy and 2 more)`, by the first of the summary's runs.
inline std::string team_text(const nlohmann::json& summary, std::uint64_t team) {
    constexpr std::size_t most_named = 3;
    std::string names;
    std::size_t count = 0;
    for (const nlohmann::json& actor : summary["actors"]) {
        if (actor["team"] == team && ++count <= most_named) {
            names.append(count == 1 ? "" : ", ").append(actor["name"].get<std::string>());
        }
    }
    if (count > most_named) {
        names += fmt::format(" and {} more", count - most_named);
    }
    return count == 0 ? fmt::format("team {}", team) : fmt::format("team {} ({})", team, names);
}

inline void print_table(text_table rows) {
    for (std::vector<std::string>& row : rows) {
        std::transform(row.begin(), row.end(), row.begin(), printable);
    }
    const auto letters = [](const std::string& text) {
        return static_cast<std::size_t>(std::count_if(
            text.begin(), text.end(), [](char byte) { return (byte & 0xc0) != 0x80; }));
    };
    std::map<std::size_t, std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = (std::max)(widths[i], letters(row[i]) + 3);
        }
    }
    fmt::print("\n");
    for (const std::vector<std::string>& row : rows) {
        std::string line = &row == rows.data() ? "" : "  ";
        std::size_t column = 2;
        for (std::size_t i = 0; i < row.size(); ++i) {
            line.append(i == 0 ? 0 : column - letters(line), ' ').append(row[i]);
            column += widths[i];
        }
        fmt::print("{}\n", line);
    }
}

} // namespace windup::detail::program
