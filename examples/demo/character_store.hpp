#pragma once

#include "game.hpp"

#include <windup/save/actor_save.hpp>

#include <fmt/format.h>

#include <condition_variable>
#include <fstream>
#include <map>
#include <mutex>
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

    explicit character_store(std::filesystem::path folder) : folder_{std::move(folder)} {
        std::filesystem::create_directories(folder_);
        lock_file_ = ::open(folder_.c_str(), O_RDONLY);
        if (::flock(lock_file_, LOCK_EX | LOCK_NB) != 0) {
            ::close(lock_file_);
            throw std::runtime_error{"another server is using " + folder_.string()};
        }
        writer_ = std::thread{[this] { write_all(); }};
    }
    character_store(const character_store&) = delete;
    character_store& operator=(const character_store&) = delete;

    /// Writes whatever is still waiting.
    ~character_store() {
        change([this] { closing_ = true; });
        writer_.join();
        ::close(lock_file_);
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
                const bool is_written = write(folder_ / file, taken);
                lock.lock();
                if (is_written && waiting_[file].saved == taken.saved) {
                    waiting_.erase(file);
                }
            }
        }
    }

    static bool write(const std::filesystem::path& path, const entry& taken) {
        const bytes whole = to_bytes(*taken.saved);
        const std::filesystem::path beside = path.string() + ".new";
        const int file = ::open(beside.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0644);
        const bool is_written = file >= 0 &&
                                ::write(file, whole.data(), whole.size()) == std::ssize(whole) &&
                                ::fsync(file) == 0;
        std::error_code error{is_written   ? 0
                              : errno == 0 ? ENOSPC
                                           : errno,
                              std::generic_category()};
        if (file >= 0) {
            ::close(file);
        }
        if (is_written) {
            std::filesystem::last_write_time(beside, taken.at, error);
            std::filesystem::rename(beside, path, error);
        }
        if (error) {
            fmt::print(stderr, "{} cannot be saved: {}\n", path.string(), error.message());
        }
        return !error;
    }

    std::filesystem::path folder_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<std::string, entry> waiting_;
    bool has_news_ = false;
    bool closing_ = false;
    int lock_file_ = -1;
    std::thread writer_;
};

} // namespace demo
