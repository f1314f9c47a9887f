#pragma once

// Exit codes, messages, and files that are written whole or not at all.

#include <windup/detail/core/algorithms.hpp>
#include <windup/detail/core/text.hpp>
#include <windup/detail/io/source_text.hpp>
#include <windup/io/format.hpp>

#include <cstdio>
#include <random>
#include <tuple>

#if !defined(_WIN32)
#include <sys/stat.h>
#include <unistd.h>
#endif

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

class output_file {
public:
    /// Empty for standard output.
    std::string path{};

    /// What a write would replace, or why there may be none. It is empty for a new file. Call it
    /// before the work, and write only over what is the command's own. An input may be a folder.
    [[nodiscard]] result<std::string> old_bytes(const std::vector<std::string>& inputs) const {
        if (path.empty()) {
            return std::string{};
        }
        const std::filesystem::path file = target();
        if (!std::filesystem::is_directory(file.parent_path())) {
            return refusal("its folder does not exist");
        }
        if (const std::string* input = first_where(
                inputs, [&](const std::string& each) { return is_part_of(file, each); })) {
            return refusal("it would change the input " + *input);
        }
        const std::filesystem::file_status status = std::filesystem::status(file);
        if (!std::filesystem::exists(status)) {
            return std::string{};
        }
        if (!std::filesystem::is_regular_file(status)) {
            return refusal("it is not a plain file");
        }
        using std::filesystem::perms;
        if ((status.permissions() & perms::owner_write) == perms::none ||
            !std::fstream{file, std::ios::in | std::ios::out}) {
            return refusal("it is read-only, or not yours to change");
        }
        if (std::filesystem::hard_link_count(file) > 1) {
            return refusal("its other hard links would keep the old text; use a symbolic link");
        }
        return read_file(path);
    }

    [[nodiscard]] std::vector<problem> refusal(const std::string& why) const {
        return {{.file = path, .cause = "cannot be written: " + why}};
    }

    /// A file that exists keeps its mode and its owner, and a symbolic link stays one.
    [[nodiscard]] exit_code write(std::string_view text) const {
        if (path.empty()) {
            fmt::print("{}", text);
            return success;
        }
        const std::filesystem::path file = target();
        const std::filesystem::path draft =
            file.parent_path() / fmt::format(".windup-{:08x}", std::random_device{}());
        std::error_code error;
        std::ofstream stream{draft, std::ios::binary};
        if (stream && std::filesystem::exists(file)) {
            copy_access(file, draft, error);
        }
        if (!error) {
            stream << text;
            stream.close();
        }
        if (!stream) {
            error.assign(errno == 0 ? EIO : errno, std::generic_category());
        } else if (!error) {
            std::filesystem::rename(draft, file, error);
        }
        if (!error) {
            return success;
        }
        std::error_code ignored;
        std::filesystem::remove(draft, ignored);
        return complain(refusal(error.message()));
    }

private:
    /// Past any symbolic link, even one to a file that is yet to be made.
    [[nodiscard]] std::filesystem::path target() const {
        std::filesystem::path file =
            std::filesystem::weakly_canonical(std::filesystem::absolute(path));
        for (int links = 0; links < 40 && std::filesystem::is_symlink(file); ++links) {
            file = std::filesystem::weakly_canonical(file.parent_path() /
                                                     std::filesystem::read_symlink(file));
        }
        return file;
    }

    /// Whether the file is that input, or would be read as part of that folder.
    static bool is_part_of(const std::filesystem::path& file, const std::string& input) {
        const bool is_json = lower_case(path_text(file.extension())).starts_with(".json");
        std::error_code missing;
        for (auto part = file; part.has_relative_path(); part = part.parent_path()) {
            if (std::filesystem::equivalent(part, input, missing) && (part == file || is_json)) {
                return true;
            }
        }
        return false;
    }

    static void copy_access(const std::filesystem::path& from, const std::filesystem::path& to,
                            std::error_code& error) {
#if !defined(_WIN32)
        // Only root may give a file away, but a member of its group can keep that.
        struct stat old {};
        std::ignore =
            ::stat(from.c_str(), &old) == 0 && (::chown(to.c_str(), old.st_uid, old.st_gid) == 0 ||
                                                ::chown(to.c_str(), ::geteuid(), old.st_gid) == 0);
#endif
        std::filesystem::permissions(to, std::filesystem::status(from).permissions(), error);
    }
};

} // namespace windup::detail::program
