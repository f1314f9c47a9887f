#pragma once

#include <windup/io/content_reader.hpp>
#include <windup/io/folders.hpp>

#include <deque>

namespace windup::detail {

inline bool is_scenario(json_value root) {
    return root.kind() == json_kind::object && root.find("content") && !root.find("format") &&
           (root.find("until_ms") || root.find("actors"));
}

/// The JSON objects that make up one content, as they were written.
class content_sources {
public:
    struct part {
        const json_tree* tree;
        json_value root;
        /// Its key, if it is inside another object. Such a part is the only one.
        std::string_view key{};
    };

    std::vector<part> parts;
    std::vector<problem> problems;

    content_sources() = default;
    content_sources(const content_sources&) = delete;
    content_sources& operator=(const content_sources&) = delete;

    /// Files, and the .json files in and below folders. The readers must outlast this.
    WINDUP_RARE void add_files(std::span<const std::filesystem::path> paths,
                               const effect_readers& effects) {
        json_finder found;
        for (const std::filesystem::path& path : paths) {
            found.add(path);
        }
        problems = std::move(found.problems);
        for (const json_finder::found_file& file : found.files) {
            const result<std::string> raw = read_file(file.path);
            result<json_tree> parsed =
                raw ? parse_json(*raw, path_text(file.path)) : raw.problems();
            if (!parsed) {
                problems.push_back(parsed.problems().front());
            } else if (!is_scenario(json_value{*parsed})) {
                trees_.emplace_back(*std::move(parsed)).effects = &effects;
                parts.push_back({&trees_.back(), json_value{trees_.back()}});
            } else if (!file.is_from_folder) {
                problems.push_back({.file = parsed->file, .cause = "is a scenario, not content"});
            }
        }
        if (parts.empty() && problems.empty()) {
            problems.push_back({.file = paths.empty() ? "content" : path_text(paths.front()),
                                .cause = "has no .json file of content"});
        }
    }

    /// `overrides` replace the values of constants.
    [[nodiscard]] WINDUP_RARE result<content>
    compile(std::span<const constant_def> overrides = {}) const {
        // Without one of the files, each name in it would be reported wherever it is used.
        if (!problems.empty()) {
            return problems;
        }
        content_reader reader;
        for (const part& each : parts) {
            reader.add(*each.tree, each.root);
        }
        for (const constant_def& each : overrides) {
            reader.override_constant(each);
        }
        result<content> read = std::move(reader).finish();
        if (read || parts.front().key.empty()) {
            return read;
        }
        std::vector<problem> faults = read.problems();
        for (problem& fault : faults) {
            fault.path = concat({parts.front().key, fault.path.empty() ? "" : ".", fault.path});
        }
        return faults;
    }

private:
    std::deque<json_tree> trees_;
};

WINDUP_RARE inline result<content> read_content(const json_tree& tree,
                                                std::span<const constant_def> overrides = {}) {
    content_sources sources;
    sources.parts.push_back({&tree, json_value{tree}});
    return sources.compile(overrides);
}

} // namespace windup::detail
