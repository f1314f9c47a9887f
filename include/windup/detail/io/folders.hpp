#pragma once

#include <windup/detail/core/text.hpp>
#include <windup/detail/io/source_text.hpp>

#include <set>

namespace windup::detail {

/// Finds the JSON files in and below folders, each once.
class json_finder {
public:
    struct found_file {
        std::filesystem::path path{};
        bool is_from_folder = false;
    };

    std::vector<found_file> files;
    std::vector<problem> problems;

    /// Anything but a folder is taken as it is, and whoever reads it reports what is wrong with it.
    WINDUP_RARE void add(const std::filesystem::path& path) {
        std::error_code error;
        if (!std::filesystem::is_directory(path, error)) {
            if (is_new(path)) {
                files.push_back({path});
            }
        } else {
            add_folder(path);
        }
    }

private:
    bool is_new(const std::filesystem::path& path) {
        std::error_code error;
        const std::filesystem::path real = std::filesystem::canonical(path, error);
        return error || seen_.insert(path_text(real)).second;
    }

    WINDUP_RARE void add_folder(const std::filesystem::path& folder) {
        if (!is_new(folder)) {
            return;
        }
        std::error_code error;
        std::set<std::u8string> names;
        for (std::filesystem::directory_iterator next{folder, error}, end; !error && next != end;
             next.increment(error)) {
            names.insert(next->path().filename().u8string());
        }
        if (error) {
            problems.push_back(
                {.file = path_text(folder), .cause = "cannot be read: " + error.message()});
        }
        for (const std::u8string& name : names) {
            const std::filesystem::path path = folder / name;
            const std::string lower = lower_case(std::string{name.begin(), name.end()});
            if (lower.starts_with('.') || lower.ends_with(".schema.json")) {
                continue;
            }
            if (std::filesystem::is_directory(path, error)) {
                add_folder(path);
            } else if ((lower.ends_with(".json") || lower.ends_with(".jsonc")) && is_new(path)) {
                files.push_back({path, true});
            }
        }
    }

    std::set<std::string> seen_;
};

} // namespace windup::detail
