#pragma once

#include <windup/core/ids.hpp>
#include <windup/detail/core/algorithms.hpp>

#include <vector>

namespace windup::detail {

/// The few actors that one client controls, in the order that it was given them.
struct owned_actors {
    std::vector<actor_id> ids{};

    [[nodiscard]] bool has(actor_id id) const {
        return any_is(ids, [id](actor_id each) { return each == id; });
    }

    /// Null if there is none.
    [[nodiscard]] actor_id first() const { return ids.empty() ? actor_id{} : ids.front(); }
};

} // namespace windup::detail
