#pragma once

#include <windup/sim/world.hpp>

namespace windup::detail {

/// Gives the layers above a world's state.
struct world_access {
    template <class Space, class Rules>
    static world_state& state(basic_world<Space, Rules>& owner) {
        return owner.state_;
    }
    template <class Space, class Rules>
    static const world_state& state(const basic_world<Space, Rules>& owner) {
        return owner.state_;
    }
};

} // namespace windup::detail
