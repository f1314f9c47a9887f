#pragma once

// Reads the program's inputs, with the game's effects and with `--set`.

#include "numbers.hpp"

#include <windup/detail/io/scenario.hpp>

namespace windup::detail::program {

/// The faults that content would have with only these constants.
inline std::vector<problem> faults_in(std::vector<constant_def> constants) {
    return compile({.constants = std::move(constants)}).problems();
}

/// From `name=number` or `name=[number,number]`.
inline result<constant_def> read_setting(const std::string& written) {
    const auto failure = [&](const std::string& cause) {
        return std::vector<problem>{{.file = "--set " + valid_text(written), .cause = cause}};
    };
    const std::size_t sign = written.rfind('=');
    if (sign == std::string::npos || sign == 0) {
        return failure("must be NAME=NUMBER, or NAME=[NUMBER,NUMBER] for a list by rank");
    }
    std::string_view list = trimmed(std::string_view{written}.substr(sign + 1));
    if (list.starts_with('[') && list.ends_with(']')) {
        list = list.substr(1, list.size() - 2);
    } else if (list.find(',') != std::string_view::npos) {
        return failure("has a comma, which is ambiguous; write a fraction as 0.3, a thousand as "
                       "1000, and a list by rank as [10,25]");
    }
    std::vector<fixed> ranks;
    for (const std::string_view part : split(list, ',')) {
        const std::optional<fixed> number = plain_number(trimmed(part));
        if (!number) {
            return failure(in_quotes(valid_text(part)) + " is not a number");
        }
        if (!ranks.empty() && part.size() > 1 && part[0] == '0' && is_digits(part)) {
            return failure("a comma parts the ranks of a list; leave it out of a number");
        }
        ranks.push_back(*number);
    }
    const constant_def made{valid_text(trimmed(written.substr(0, sign))),
                            formula{std::span<const fixed>{ranks}}};
    const std::vector<problem> faults = faults_in({made});
    return faults.empty() ? result<constant_def>{made} : failure(faults.front().cause);
}

inline result<std::vector<constant_def>> read_settings(const std::vector<std::string>& written) {
    std::vector<constant_def> settings;
    for (const std::string& each : written) {
        const result<constant_def> read = read_setting(each);
        if (!read) {
            return read.problems();
        }
        if (any_is(settings, [&](const constant_def& other) { return other.key == read->key; })) {
            return std::vector<problem>{{.file = "--set " + read->key, .cause = given_twice}};
        }
        settings.push_back(*read);
    }
    return settings;
}

struct loader {
    effect_kinds effects;
    /// These replace the values of constants, wherever there is one of that name.
    std::vector<constant_def> overrides{};

    [[nodiscard]] static result<json_file> tree_at(const std::string& path) {
        const result<std::string> raw = read_file(path);
        return raw ? parse_json(*raw, path) : raw.problems();
    }

    [[nodiscard]] result<content> read_content(const json_file& file,
                                               std::span<const constant_def> changed = {}) const {
        content_sources sources{effects};
        sources.add(file);
        return sources.compile(changed);
    }

    [[nodiscard]] result<content> content_in(std::string_view text, const std::string& name) const {
        const result<json_file> tree = parse_json(text, name);
        return tree ? read_content(*tree) : tree.problems();
    }

    [[nodiscard]] result<scenario> scenario_at(const std::string& path,
                                               const std::optional<content>& instead = {}) const {
        const result<json_file> tree = tree_at(path);
        return tree ? read_scenario(*tree, folder_of(path), effects, instead, overrides)
                    : tree.problems();
    }

    /// Returns `read(sources)` for a file, a folder, or the content of a scenario.
    template <class Read>
    [[nodiscard]] auto with_sources(const std::string& path, Read read) const {
        content_sources sources{effects};
        const bool is_folder = std::filesystem::is_directory(path);
        const result<json_file> tree = is_folder ? json_file{} : tree_at(path);
        if (is_folder) {
            sources.add_files(std::array{std::filesystem::path{path}});
        } else if (!tree) {
            sources.problems = tree.problems();
        } else if (is_scenario(tree->root)) {
            add_content_of(*tree, folder_of(path), sources);
        } else {
            sources.add(*tree);
        }
        return read(sources);
    }

    /// These paths, and each file that their content is in.
    [[nodiscard]] std::vector<std::string> files_of(const std::vector<std::string>& paths) const {
        std::vector<std::string> inputs = paths;
        for (const std::string& path : paths) {
            with_sources(path, [&](const content_sources& sources) {
                for (const content_sources::part& each : sources.parts) {
                    inputs.push_back(each.file->name);
                }
            });
        }
        return inputs;
    }

    [[nodiscard]] bool is_scenario_at(const std::string& path) const {
        const result<json_file> tree =
            std::filesystem::is_regular_file(path) ? tree_at(path) : std::vector<problem>{};
        return tree && is_scenario(tree->root);
    }

    /// A scenario must be sound as a whole.
    [[nodiscard]] result<content> any_content(const std::string& path) const {
        if (std::filesystem::is_directory(path)) {
            return joined_content({path});
        }
        const result<json_file> tree = tree_at(path);
        if (!tree || !is_scenario(tree->root)) {
            return tree ? read_content(*tree, overrides) : tree.problems();
        }
        const result<scenario> read = read_scenario(*tree, folder_of(path), effects, {}, overrides);
        return read ? result<content>{read->content} : read.problems();
    }

    [[nodiscard]] result<content> joined_content(const std::vector<std::string>& paths) const {
        content_sources sources{effects};
        sources.add_files(std::vector<std::filesystem::path>(paths.begin(), paths.end()));
        return sources.compile(overrides);
    }

    /// Reports the overrides that none of these has a constant for.
    [[nodiscard]] std::vector<problem> unused_overrides(const std::vector<content>& loaded) const {
        std::vector<problem> faults;
        for (const constant_def& given : overrides) {
            if (!any_is(loaded, [&](const content& each) {
                    return tables_of(each).names.constant(given.key) != nullptr;
                })) {
                faults.push_back(
                    {.cause = "there is no constant " + in_quotes(given.key) +
                              suggestion(given.key, tables_of(loaded.front()).names.constants())});
            }
        }
        return faults;
    }

private:
    static std::filesystem::path folder_of(const std::string& path) {
        return std::filesystem::path{path}.parent_path();
    }
};

} // namespace windup::detail::program
