#pragma once

#include <windup/core/ids.hpp>

#include <bit>

namespace windup::detail {

/// Names one node in the tree of all that a cast causes, and so keys its rolls and its event ids.
/// It depends only on the branches that lead there, which a client can work out for itself.
struct causal_path {
    std::uint64_t hash = 0;
    std::uint32_t cast = 0;
    skill_id skill{};

    static constexpr causal_path of_cast(actor_id caster, std::uint32_t number, skill_id skill) {
        return {(caster.value * 0xd6e8feb86659fd93U + number) * 0x9e3779b97f4a7c15U, number, skill};
    }

    [[nodiscard]] constexpr causal_path branch(std::uint64_t which) const {
        return {(std::rotl(hash, 29) + which) * 0xbf58476d1ce4e5b9U, cast, skill};
    }
};

} // namespace windup::detail
