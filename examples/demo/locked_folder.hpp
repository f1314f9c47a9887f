#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace demo {

/// A folder that one process holds at a time. Each function throws `std::system_error` on failure.
class locked_folder {
public:
    using clock = std::filesystem::file_time_type::clock;

    enum class if_held { wait, fail };

    /// Makes it if it is absent. Failing because it is held gives `operation_would_block`.
    locked_folder(std::filesystem::path path, if_held then) : path_{made(std::move(path))} {
        require(::flock(held_.number, then == if_held::wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0,
                path_);
    }

    [[nodiscard]] std::filesystem::path operator/(const std::string& file) const {
        return path_ / file;
    }

    [[nodiscard]] bool has(const std::string& file) const {
        return std::filesystem::exists(path_ / file);
    }

    /// Nothing if there is no such file.
    [[nodiscard]] std::optional<std::string> read(const std::string& file) const {
        if (!has(file)) {
            return std::nullopt;
        }
        std::ifstream stream{path_ / file, std::ios::binary};
        require(stream.is_open(), file);
        return std::string{std::istreambuf_iterator<char>{stream}, {}};
    }

    /// Only this user can read the file. A crash or a power cut leaves the old one or the new one.
    void write(const std::string& file, std::string_view text,
               clock::time_point dated = clock::now()) const {
        const std::filesystem::path beside = path_ / (file + ".new");
        const open_file out{beside, O_WRONLY | O_CREAT | O_TRUNC};
        require(::fchmod(out.number, private_mode) == 0, beside);
        errno = ENOSPC; // A short write sets none.
        require(::write(out.number, text.data(), text.size()) == std::ssize(text), beside);
        std::filesystem::last_write_time(beside, dated);
        require(::fsync(out.number) == 0, beside);
        std::filesystem::rename(beside, path_ / file);
        require(::fsync(held_.number) == 0, path_);
    }

private:
    static constexpr mode_t private_mode = 0600;

    struct open_file {
        int number;

        open_file(const std::filesystem::path& path, int flags)
            : number{::open(path.c_str(), flags, private_mode)} {
            require(number >= 0, path);
        }
        open_file(const open_file&) = delete;
        open_file& operator=(const open_file&) = delete;
        ~open_file() { ::close(number); }
    };

    static void require(bool succeeded, const std::filesystem::path& path) {
        if (const int code = errno; !succeeded) {
            throw std::system_error{code, std::generic_category(), path.string()};
        }
    }

    static std::filesystem::path made(std::filesystem::path path) {
        std::filesystem::create_directories(path);
        return path;
    }

    std::filesystem::path path_;
    open_file held_{path_, O_RDONLY | O_DIRECTORY};
};

} // namespace demo
