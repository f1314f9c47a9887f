#pragma once

#include <windup/detail/io/content_reader.hpp>
#include <windup/detail/io/folders.hpp>

#include <deque>

namespace windup::detail {

inline bool is_scenario(const json_value& root) {
    return root.find("content") != nullptr && root.find("format") == nullptr &&
           (root.find("until_ms") != nullptr || root.find("actors") != nullptr);
}

/// The JSON objects that make up one content, as they were written.
class content_sources {
public:
    struct part {
        const json_file* file;
        const json_value* root;
        /// Its key, if it is inside another object. Such a part is the only one.
        std::string_view key{};
    };

    std::vector<part> parts;
    std::vector<problem> problems;

    explicit content_sources(effect_kinds own) : own_{own} {}
    content_sources(const content_sources&) = delete;
    content_sources& operator=(const content_sources&) = delete;

    /// The whole of a file, which must outlast this.
    void add(const json_file& file) { parts.push_back({&file, &file.root}); }

    /// The bytes of a file. A folder may also hold scenarios, which are passed over.
    WINDUP_RARE void add_text(std::string_view raw, std::string name, bool is_from_folder = false) {
        result<json_file> parsed = parse_json(raw, std::move(name));
        if (!parsed) {
            problems.push_back(parsed.problems().front());
        } else if (!is_scenario(parsed->root)) {
            files_.push_back(*std::move(parsed));
            add(files_.back());
        } else if (!is_from_folder) {
            problems.push_back({.file = parsed->name, .cause = "is a scenario, not content"});
        }
    }

    /// Files, and the .json files in and below folders.
    WINDUP_RARE void add_files(std::span<const std::filesystem::path> paths) {
        json_finder found;
        for (const std::filesystem::path& path : paths) {
            found.add(path);
        }
        problems = std::move(found.problems);
        for (const json_finder::found_file& file : found.files) {
            if (const result<std::string> raw = read_file(file.path)) {
                add_text(*raw, path_text(file.path), file.is_from_folder);
            } else {
                problems.push_back(raw.problems().front());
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
        content_reader reader{own_};
        for (const part& each : parts) {
            reader.add(*each.file, *each.root);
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
    effect_kinds own_;
    std::deque<json_file> files_;
};

} // namespace windup::detail
