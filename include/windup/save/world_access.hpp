#pragma once

#include <windup/sim/world.hpp>

namespace windup::detail {

/// What a save needs of a world beyond its public interface.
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

inline problem gone(std::string_view noun, const std::string& name) {
    return {.file = "save",
            .cause = "the " + std::string{noun} + " " + name +
                     " is no longer in the content, and was left out"};
}

} // namespace windup::detail
