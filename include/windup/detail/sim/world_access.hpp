#pragma once

#include <windup/detail/sim/operations.hpp>
#include <windup/sim/any_world.hpp>

namespace windup::detail {

/// A world's state, and the `grid_space` through which a game sees its grid.
struct owned_world : world_state {
    grid_space space{&grid};
    /// How a director finds it. It is made on first use, and a copy has its own.
    std::shared_ptr<const simulation*> link;

    using world_state::world_state;
    owned_world(const owned_world& other) : world_state{other} {}
    owned_world(owned_world&& other) noexcept : world_state{std::move(other)} { take_link(other); }
    ~owned_world() {
        if (link) {
            *link = nullptr;
        }
    }

    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): the state handles it.
    owned_world& operator=(const owned_world& other) {
        world_state::operator=(other);
        spawned_at_load = actors.spawned();
        return *this;
    }
    owned_world& operator=(owned_world&& other) noexcept {
        if (!link) {
            take_link(other);
        }
        world_state::operator=(std::move(other));
        spawned_at_load = actors.spawned();
        return *this;
    }

private:
    void take_link(owned_world& from) {
        link = std::move(from.link);
        if (link) {
            *link = this;
        }
    }
};

struct world_access {
    static world_state& state(any_world& owner) { return *owner.state_; }
    static const world_state& state(const any_world& owner) { return *owner.state_; }

    static const std::shared_ptr<const simulation*>& link(any_world& owner) {
        owned_world& whole = *owner.state_;
        if (!whole.link) {
            whole.link = std::make_shared<const simulation*>(&whole);
        }
        return whole.link;
    }
};

inline world_state& state_of(any_world& owner) {
    return world_access::state(owner);
}

inline const world_state& state_of(const any_world& owner) {
    return world_access::state(owner);
}

} // namespace windup::detail
