#pragma once

#include <windup/combat/event.hpp>
#include <windup/fwd.hpp>
#include <windup/save/divergence.hpp>

#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace windup::detail {

struct field_hash {
    actor_id actor{};
    state_field field{};
    /// 0 says that the actor has left.
    std::uint32_t value = 0;

    /// Actors come first, since they say more of the cause.
    [[nodiscard]] std::pair<std::uint64_t, state_field> place() const {
        return {actor.value - 1, field};
    }

    friend bool operator==(const field_hash&, const field_hash&) = default;
};

/// In order of place.
using digest = std::vector<field_hash>;

digest digest_of(const any_world& fight, std::span<const event> happened);

/// Those of `next` that `before` does not have, and a 0 for each that only `before` has.
digest changes(const digest& before, const digest& next);

std::optional<divergence> first_difference(const digest& ours, const digest& theirs,
                                           std::uint64_t step, instant at);

} // namespace windup::detail
