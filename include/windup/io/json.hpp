#pragma once

// Content from JSON. It needs nlohmann/json.

#include <windup/combat/rules.hpp>
#include <windup/io/content_reader.hpp>
#include <windup/io/folders.hpp>

#include <deque>

namespace windup {

/// The newest content format that this release reads.
inline constexpr std::int32_t content_format = detail::newest_content_format;

namespace detail {

WINDUP_RARE inline result<content> read_content(const json_tree& tree, json_value root) {
    content_reader reader;
    reader.add(tree, root);
    return std::move(reader).finish();
}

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

inline bool is_scenario(json_value root) {
    return root.kind() == json_kind::object && root.find("content") && !root.find("format") &&
           (root.find("until_ms") || root.find("actors"));
}

WINDUP_RARE inline result<content> read_content_files(std::span<const std::filesystem::path> paths,
                                                      const effect_readers& effects) {
    json_finder found;
    for (const std::filesystem::path& path : paths) {
        found.add(path);
    }
    std::deque<json_tree> trees;
    for (const json_finder::found_file& file : found.files) {
        const result<std::string> raw = read_file(file.path);
        result<json_tree> parsed = raw ? parse_json(*raw, path_text(file.path)) : raw.problems();
        if (!parsed) {
            found.problems.push_back(parsed.problems().front());
        } else if (!is_scenario(json_value{*parsed})) {
            trees.emplace_back(*std::move(parsed)).effects = &effects;
        } else if (!file.is_from_folder) {
            found.problems.push_back({.file = parsed->file, .cause = "is a scenario, not content"});
        }
    }
    if (trees.empty() && found.problems.empty()) {
        found.problems.push_back({.file = paths.empty() ? "content" : path_text(paths.front()),
                                  .cause = "has no .json file of content"});
    }
    // Without one of the files, each name in it would be reported wherever it is used.
    if (!found.problems.empty()) {
        return std::move(found.problems);
    }
    content_reader reader;
    for (const json_tree& tree : trees) {
        reader.add(tree, json_value{tree});
    }
    return std::move(reader).finish();
}

} // namespace detail

/// Compiles content from JSON text, or reports every fault. `file` names it in the reports.
/// `Rules` adds the game's own effects.
template <class Rules = default_rules>
result<content> parse_content(std::string_view text, std::string file = "content") {
    return detail::read_json<Rules>(text, std::move(file), [](const detail::json_tree& tree) {
        return detail::read_content(tree, detail::json_value{tree});
    });
}

/// Joins files, and the .json files in and below folders, into one content.
template <class Rules = default_rules>
result<content> load_content_files(const std::vector<std::filesystem::path>& paths) {
    return detail::read_content_files(paths, detail::readers_of<Rules>());
}

/// From one file or one folder.
template <class Rules = default_rules>
result<content> load_content(const std::filesystem::path& path) {
    return load_content_files<Rules>({path});
}

} // namespace windup
