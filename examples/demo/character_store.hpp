#pragma once

#include "game.hpp"
#include "secrets.hpp"

#include <windup/save/actor_save.hpp>

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

namespace demo {

/// Which character a client asks for, and its proof.
struct account {
    std::string name{};
    std::size_t kit = 0;
    std::string secret{};

    [[nodiscard]] std::string file() const {
        return fmt::format("{}-{}.sav", kits[kit], hexadecimal(name));
    }
};

/// Characters on disk, with their names' secrets. A thread writes them, so a tick never waits for a
/// write.
class character_store {
public:
    struct character {
        saved_actor saved;
        duration offline;
    };

    struct failure {
        std::string cause;
        /// By `steady_now`.
        duration since;
    };

    /// Throws if another server has the folder, or if nothing can be saved in it.
    explicit character_store(const std::filesystem::path& folder) try
        : folder_{folder, locked_folder::if_held::fail} {
        folder_.write("trial", "trial");
        std::filesystem::remove(folder_ / "trial");
        writer_ = std::thread{[this] { write_all(); }};
    } catch (const std::system_error& error) {
        throw std::runtime_error{error.code() == std::errc::operation_would_block
                                     ? "another server is using " + folder.string()
                                     : "cannot save in " + folder.string() + ": " +
                                           error.code().message()};
    }
    character_store(const character_store&) = delete;
    character_store& operator=(const character_store&) = delete;
    ~character_store() { close(); }

    /// Tries once more to write whatever is waiting, and writes nothing after that.
    void close() {
        if (writer_.joinable()) {
            change([this] { closing_ = true; });
            writer_.join();
        }
    }

    /// A name's first save claims it for that secret.
    void save(const account& owner, saved_actor saved) {
        change([&] {
            waiting_[owner.file()] = {owner, std::make_shared<const saved_actor>(std::move(saved)),
                                      clock::now()};
        });
    }

    /// Nothing if the name is unclaimed. Throws if its file cannot be read.
    std::optional<std::string> secret_of(const std::string& name) {
        for (const account& each : characters_of(name)) {
            if (const std::optional<entry> newest = waiting_for(each)) {
                return newest->owner.secret;
            }
        }
        return read_secret(folder_, name);
    }

    /// Whether a character of any kit is on disk.
    [[nodiscard]] bool has_saves(const std::string& name) const {
        const std::vector<account> all = characters_of(name);
        return std::any_of(all.begin(), all.end(),
                           [this](const account& each) { return folder_.has(each.file()); });
    }

    /// Nothing for a new character. Throws if its file cannot be read.
    std::optional<character> load(const account& owner) {
        if (const std::optional<entry> newest = waiting_for(owner)) {
            return character{*newest->saved, clock::now() - newest->at};
        }
        const std::string file = owner.file();
        const std::optional<std::string> whole = folder_.read(file);
        if (!whole) {
            return std::nullopt;
        }
        const result<saved_actor> read = actor_from_bytes(bytes{whole->begin(), whole->end()});
        if (!read) {
            throw std::runtime_error{file + " " + read.problems().front().cause};
        }
        return character{*read, clock::now() - std::filesystem::last_write_time(folder_ / file)};
    }

    /// The files whose latest write failed.
    std::map<std::string, failure> failures() {
        const std::scoped_lock lock{mutex_};
        return failures_;
    }

private:
    using clock = locked_folder::clock;

    struct entry {
        account owner;
        std::shared_ptr<const saved_actor> saved;
        clock::time_point at;
    };

    static std::vector<account> characters_of(const std::string& name) {
        std::vector<account> all;
        while (all.size() < kits.size()) {
            all.push_back({name, all.size()});
        }
        return all;
    }

    std::optional<entry> waiting_for(const account& owner) {
        const std::scoped_lock lock{mutex_};
        const auto found = waiting_.find(owner.file());
        return found == waiting_.end() ? std::nullopt : std::optional{found->second};
    }

    template <class Change>
    void change(Change make) {
        const std::scoped_lock lock{mutex_};
        make();
        has_news_ = true;
        changed_.notify_one();
    }

    /// An entry stays until it is on disk, so that a quick return finds it. One that fails is tried
    /// again within a second, and holds up no other.
    void write_all() {
        std::unique_lock lock{mutex_};
        for (bool is_last = false; !is_last;) {
            changed_.wait_for(lock, std::chrono::seconds{1},
                              [this] { return std::exchange(has_news_, false); });
            is_last = closing_;
            for (const auto& [file, taken] : std::map{waiting_}) {
                lock.unlock();
                const std::error_code error = write(taken);
                lock.lock();
                if (error) {
                    failures_.try_emplace(file, failure{error.message(), steady_now()});
                    continue;
                }
                failures_.erase(file);
                if (waiting_[file].saved == taken.saved) {
                    waiting_.erase(file);
                }
            }
        }
    }

    /// The secret goes first, so that no crash leaves a save that anyone could claim.
    [[nodiscard]] std::error_code write(const entry& taken) const try {
        if (!folder_.has(secret_file(taken.owner.name))) {
            write_secret(folder_, taken.owner.name, taken.owner.secret);
        }
        const bytes whole = to_bytes(*taken.saved);
        folder_.write(taken.owner.file(), std::string{whole.begin(), whole.end()}, taken.at);
        return {};
    } catch (const std::system_error& error) {
        return error.code();
    }

    locked_folder folder_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<std::string, entry> waiting_;
    std::map<std::string, failure> failures_;
    bool has_news_ = false;
    bool closing_ = false;
    std::thread writer_;
};

} // namespace demo
