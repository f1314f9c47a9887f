#pragma once

// Content from JSON. It needs nlohmann/json.

#include <windup/combat/rules.hpp>
#include <windup/io/content_sources.hpp>

namespace windup {

/// The newest content format that this release reads.
inline constexpr std::int32_t content_format = detail::newest_content_format;

namespace detail {

template <class Rules>
effect_readers readers_of() {
    return readers_for(type_tag<effect::action>{}, typename Rules::effects{});
}

/// Parses a text, and calls `read(tree)` with the effects of those rules known.
template <class Rules, class Read>
auto read_json(std::string_view text, std::string file, Read read) -> decltype(read(json_tree{})) {
    result<json_tree> parsed = parse_json(text, std::move(file));
    if (!parsed) {
        return parsed.problems();
    }
    const effect_readers effects = readers_of<Rules>();
    json_tree tree = *std::move(parsed);
    tree.effects = &effects;
    return read(tree);
}

} // namespace detail

/// Compiles content from JSON text, or reports every fault. `file` names it in the reports.
/// `Rules` adds the game's own effects.
template <class Rules = default_rules>
result<content> parse_content(std::string_view text, std::string file = "content") {
    return detail::read_json<Rules>(text, std::move(file), [](const detail::json_tree& tree) {
        return detail::read_content(tree);
    });
}

/// Joins files, and the .json files in and below folders, into one content.
template <class Rules = default_rules>
result<content> load_content_files(const std::vector<std::filesystem::path>& paths) {
    const detail::effect_readers effects = detail::readers_of<Rules>();
    detail::content_sources sources;
    sources.add_files(paths, effects);
    return sources.compile();
}

/// From one file or one folder.
template <class Rules = default_rules>
result<content> load_content(const std::filesystem::path& path) {
    return load_content_files<Rules>({path});
}

} // namespace windup
