#pragma once

#include <windup/core/hash.hpp>

namespace windup::detail {

/// Where something stands in the tree of all that one cast causes. The path depends only on the
/// branches taken, and not on what happened beside them, which a client may not know.
struct lineage {
    std::uint64_t path = 0;
    std::uint32_t cast = 0;
    skill_id skill{};

    static constexpr lineage of_cast(actor_id caster, std::uint32_t number, skill_id skill) {
        return {(caster.value * 0xd6e8feb86659fd93U + number) * 0x9e3779b97f4a7c15U, number, skill};
    }

    [[nodiscard]] constexpr lineage branch(std::uint64_t which) const {
        return {(std::rotl(path, 29) + which) * 0xbf58476d1ce4e5b9U, cast, skill};
    }

    constexpr void hash_into(hasher& sum) const { sum.add(path, cast, skill); }

    template <class Kind>
    [[nodiscard]] constexpr std::uint32_t ordinal(Kind kind) const {
        return static_cast<std::uint32_t>(branch(static_cast<std::uint64_t>(kind)).path >> 32U);
    }
};

} // namespace windup::detail
