#pragma once

#include <windup/sim/world.hpp>

namespace windup::detail {

/// What the layers above need of a world beyond its public interface.
struct world_access {
    template <class World>
    static auto& arena(World& owner) {
        return owner.arena_;
    }
    template <class World>
    static auto& commands(World& owner) {
        return owner.commands_;
    }
    template <class World>
    static auto& lateness(World& owner) {
        return owner.lateness_;
    }
};

} // namespace windup::detail
