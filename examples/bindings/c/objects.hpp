#pragma once

// The two objects that most calls need.

#include "callback_space.hpp"
#include "handles.hpp"

#include <windup/detail/net/client_core.hpp>
#include <windup/net/seen.hpp>
#include <windup/npc/director.hpp>

namespace windup::c {

struct content_object : object {
    static constexpr std::string_view noun = "the content";

    windup::content content;

    explicit content_object(windup::content compiled)
        : object{noun}, content{std::move(compiled)} {}
};

struct world_object : object {
    static constexpr std::string_view noun = "the world";

    /// Shared, since only that pointer remembers which type to delete.
    std::shared_ptr<any_world> sim;
    /// It has one of these two.
    world* in_grid = nullptr;
    const callback_space* own_space = nullptr;

    basic_npc_director<any_world> npcs;
    /// These two may be stale.
    windup_server server = nullptr;
    windup_client client_handle = nullptr;
    std::optional<detail::client_core> client;

    /// Of the last step. They do not outlast a load.
    std::span<const event> events;
    std::string skips;
    std::vector<problem> problems;

    world_object() : object{noun} {}

    /// Fails on a client, whose state is the server's to change.
    [[nodiscard]] any_world& authority() const {
        if (client) {
            fail(WINDUP_BAD_ARGUMENT, noun, "is a client's, and only a server's can do that");
        }
        return *sim;
    }

    /// Keeps the problems of a failure, and rejects the call with them.
    template <class T>
    T accept(result<T> made) {
        if (!made) {
            problems = made.problems();
            reject(problems);
        }
        return *std::move(made);
    }

    /// Runs the NPCs' director, and keeps what the game may ask for.
    void after_step(std::span<const event> happened);

    void finish_call() const {
        if (own_space != nullptr && own_space->at_fault != nullptr) {
            fail(WINDUP_BAD_SPACE, std::exchange(own_space->at_fault, nullptr),
                 "gave a NaN, or a number out of range");
        }
    }
};

template <>
struct named_by<windup_content> {
    using type = content_object;
};

template <>
struct named_by<windup_world> {
    using type = world_object;
};

inline actor_view find_actor(const any_world& sim, windup_actor_id actor) {
    return or_refuse(sim.find(from_c(actor)), refusal::unknown_actor);
}

[[noreturn]] inline void explain_missing(const char* noun, const std::string& key) {
    fail(WINDUP_NOT_FOUND, "there is no " + std::string{noun} + " \"" + key + '"',
         "in the content");
}

/// What `find(key)` gives. It fails if that is nothing.
template <class Find>
auto look_up(const char* noun, const char* key, Find find) {
    const auto found = find(to_text(key, "key"));
    if (!found) {
        explain_missing(noun, key);
    }
    return found;
}

} // namespace windup::c
