#pragma once

// Content from JSON. It needs nlohmann/json.

#include <windup/core/version.hpp>
#include <windup/sim/world.hpp>

#include <filesystem>

namespace windup {

namespace detail {
result<content> content_in_text(std::string_view text, std::string file, effect_kinds own);
result<content> content_in_files(std::span<const std::filesystem::path> paths, effect_kinds own);
} // namespace detail

/// Compiles content from JSON text, or reports every fault. `file` names it in the reports.
/// `Rules` adds the game's own effects.
template <class Rules = default_rules>
result<content> parse_content(std::string_view text, std::string file = "content") {
    return detail::content_in_text(text, std::move(file), detail::effects_of<Rules>());
}

/// From one file, or from the .json files in and below one folder.
template <class Rules = default_rules>
result<content> load_content(const std::filesystem::path& path) {
    return detail::content_in_files({&path, 1}, detail::effects_of<Rules>());
}

/// Joins files and folders into one content.
template <class Rules = default_rules>
result<content> load_content_files(const std::vector<std::filesystem::path>& paths) {
    return detail::content_in_files(paths, detail::effects_of<Rules>());
}

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/json/content.hpp>
#endif
