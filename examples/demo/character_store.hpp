#pragma once

#include "game.hpp"

#include <windup/save/actor_save.hpp>

#include <fmt/format.h>

#include <condition_variable>
#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace demo {

/// Characters on disk. A thread writes each beside its file and renames it, so a tick never waits
/// for the disk, and a crash leaves the old save or the new one.
class character_store {
public:
    struct character {
        saved_actor saved;
        duration offline;
    };

    /// Throws if another server has the folder, or if nothing can be saved in it.
    explicit character_store(std::filesystem::path folder) : folder_{std::move(folder)} {
        std::error_code error;
        std::filesystem::create_directories(folder_, error);
        if (!error) {
            folder_file_ = ::open(folder_.c_str(), O_RDONLY | O_DIRECTORY);
            error =
                error_unless(folder_file_ >= 0 && ::flock(folder_file_, LOCK_EX | LOCK_NB) == 0);
        }
        const bool is_held = error == std::errc::operation_would_block;
        if (!error) {
            const std::filesystem::path trial = folder_ / "trial";
            error = write(trial, {std::make_shared<const saved_actor>(), clock::now()});
            ::unlink(trial.c_str());
        }
        if (error) {
            ::close(folder_file_);
            throw std::runtime_error{is_held ? "another server is using " + folder_.string()
                                             : "cannot save in " + folder_.string() + ": " +
                                                   error.message()};
        }
        writer_ = std::thread{[this] { write_all(); }};
    }
    character_store(const character_store&) = delete;
    character_store& operator=(const character_store&) = delete;

    /// Writes whatever is still waiting.
    ~character_store() {
        change([this] { closing_ = true; });
        writer_.join();
        ::close(folder_file_);
    }

    /// The name is spelled in hexadecimal, so that no name is a path.
    static std::string file_for(std::string_view name, std::string_view kit) {
        std::string file{kit};
        file += '-';
        for (const char letter : name) {
            file += fmt::format("{:02x}", static_cast<unsigned char>(letter));
        }
        return file + ".sav";
    }

    void save(const std::string& file, saved_actor saved) {
        change([&] {
            waiting_[file] = {std::make_shared<const saved_actor>(std::move(saved)), clock::now()};
        });
    }

    /// Nothing for a new character. Throws if its file cannot be read.
    std::optional<character> load(const std::string& file) {
        if (const std::scoped_lock lock{mutex_}; waiting_.contains(file)) {
            return character{*waiting_[file].saved, clock::now() - waiting_[file].at};
        }
        if (!std::filesystem::exists(folder_ / file)) {
            return std::nullopt;
        }
        std::ifstream stream{folder_ / file, std::ios::binary};
        const result<saved_actor> read =
            actor_from_bytes(bytes{std::istreambuf_iterator<char>{stream}, {}});
        if (!read) {
            throw std::runtime_error{file + " " + read.problems().front().cause};
        }
        return character{*read, clock::now() - std::filesystem::last_write_time(folder_ / file)};
    }

private:
    using clock = std::filesystem::file_time_type::clock;

    struct entry {
        std::shared_ptr<const saved_actor> saved;
        clock::time_point at;
    };

    template <class Change>
    void change(Change make) {
        const std::scoped_lock lock{mutex_};
        make();
        has_news_ = true;
        changed_.notify_one();
    }

    /// An entry stays until it is on disk, so that a quick return finds it. One that fails is tried
    /// again with the next save of anyone, and holds up no other.
    void write_all() {
        std::unique_lock lock{mutex_};
        for (bool is_last = false; !is_last;) {
            changed_.wait(lock, [this] { return std::exchange(has_news_, false); });
            is_last = closing_;
            for (const auto& [file, taken] : std::map{waiting_}) {
                lock.unlock();
                const std::error_code error = write(folder_ / file, taken);
                report(file, error);
                lock.lock();
                if (!error && waiting_[file].saved == taken.saved) {
                    waiting_.erase(file);
                }
            }
        }
    }

    /// Says so once when a file begins to fail, and once when it recovers.
    void report(const std::string& file, std::error_code error) {
        if (error && failing_.insert(file).second) {
            fmt::print(stderr, "{} cannot be saved: {}\n", (folder_ / file).string(),
                       error.message());
        } else if (!error && failing_.erase(file) != 0) {
            fmt::print(stderr, "{} is saved again\n", (folder_ / file).string());
        }
    }

    static std::error_code error_unless(bool succeeded) {
        return {succeeded ? 0 : errno, std::generic_category()};
    }

    [[nodiscard]] std::error_code write(const std::filesystem::path& path,
                                        const entry& taken) const {
        const bytes whole = to_bytes(*taken.saved);
        const std::filesystem::path beside = path.string() + ".new";
        const int file = ::open(beside.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0644);
        if (file < 0) {
            return error_unless(false);
        }
        errno = ENOSPC; // A short write sets none.
        std::error_code error = error_unless(
            ::write(file, whole.data(), whole.size()) == std::ssize(whole) && ::fsync(file) == 0);
        ::close(file);
        if (!error) {
            std::filesystem::last_write_time(beside, taken.at, error);
            std::filesystem::rename(beside, path, error);
        }
        // Until its folder is synced, a power cut can undo the rename.
        return error ? error : error_unless(::fsync(folder_file_) == 0);
    }

    std::filesystem::path folder_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<std::string, entry> waiting_;
    bool has_news_ = false;
    bool closing_ = false;
    /// Held locked, and synced after each rename.
    int folder_file_ = -1;
    /// The files whose latest write failed. Only the writer uses it.
    std::set<std::string> failing_;
    std::thread writer_;
};

} // namespace demo
