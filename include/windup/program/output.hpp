#pragma once

// Exit codes, messages, and files that are written whole or not at all.

#include <windup/io/format.hpp>
#include <windup/io/source_text.hpp>

#include <cstdio>
#include <random>

namespace windup::detail::program {

enum exit_code : int { success = 0, expectation_failed = 1, bad_input = 2 };

/// Prints them. With none, it is a success.
inline exit_code complain(const std::vector<problem>& problems) {
    std::fflush(stdout);
    for (const problem& fault : problems) {
        fmt::print(stderr, "{}\n", fault);
    }
    return problems.empty() ? success : bad_input;
}

struct output_file {
    /// Empty for standard output.
    std::string path{};

    /// Call it before the work, so that none is wasted and no input is overwritten. An input may be
    /// a folder.
    [[nodiscard]] std::vector<problem> objections(const std::vector<std::string>& inputs) const {
        if (path.empty()) {
            return {};
        }
        const std::filesystem::path file = target();
        if (!std::filesystem::is_directory(file.parent_path())) {
            return refused("its folder does not exist");
        }
        if (std::filesystem::exists(file) && !std::filesystem::is_regular_file(file)) {
            return refused("it is not a plain file");
        }
        for (const std::string& input : inputs) {
            std::error_code missing;
            for (auto part = file; part.has_relative_path(); part = part.parent_path()) {
                if (std::filesystem::equivalent(part, input, missing) &&
                    (part == file ||
                     lower_case(path_text(file.extension())).starts_with(".json"))) {
                    return refused(fmt::format("it would change the input {}", input));
                }
            }
        }
        return {};
    }

    [[nodiscard]] exit_code write(std::string_view text) const {
        if (path.empty()) {
            fmt::print("{}", text);
            return success;
        }
        const std::filesystem::path file = target();
        const std::filesystem::path draft =
            file.parent_path() / fmt::format(".windup-{:08x}", std::random_device{}());
        std::ofstream stream{draft, std::ios::binary};
        stream << text;
        stream.close();
        std::error_code error =
            stream ? std::error_code{} : std::error_code{errno, std::generic_category()};
        if (stream) {
            std::filesystem::rename(draft, file, error);
        }
        if (stream && !error) {
            return success;
        }
        std::error_code ignored;
        std::filesystem::remove(draft, ignored);
        return complain(refused(error.message()));
    }

private:
    [[nodiscard]] std::filesystem::path target() const {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    }

    [[nodiscard]] std::vector<problem> refused(const std::string& why) const {
        return {{.file = path, .cause = "cannot be written: " + why}};
    }
};

} // namespace windup::detail::program
