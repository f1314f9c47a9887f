#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace windup {

/// A number that names a definition for good, on the wire and in saves. 0 names nothing.
template <class Kind>
struct basic_id {
    std::uint32_t value = 0;

    constexpr basic_id() = default;
    constexpr explicit basic_id(std::uint32_t number) : value{number} {}

    constexpr explicit operator bool() const { return value != 0; }
    friend constexpr auto operator<=>(basic_id, basic_id) = default;
};

/// A skill's `id`.
using skill_id = basic_id<struct skill_kind>;
/// A status's `id`.
using status_id = basic_id<struct status_kind>;
/// An item's `id`.
using item_id = basic_id<struct item_kind>;
/// The `id` of a kind of NPC.
using npc_id = basic_id<struct npc_kind>;
/// Names a shared timer, such as a global cooldown.
using group_id = basic_id<struct group_kind>;

/// A side in a fight. `Rules` says which teams are hostile.
struct team_id {
    std::uint32_t value = 0;

    constexpr team_id(std::uint32_t number = 0) : value{number} {}

    friend constexpr auto operator<=>(team_id, team_id) = default;
};

/// Names one actor, and nobody once that actor has left. Ids sort in the order of spawning.
struct actor_id {
    static constexpr unsigned slot_bits = 24;

    std::uint64_t value = 0;

    constexpr actor_id() = default;
    constexpr explicit actor_id(std::uint64_t number) : value{number} {}

    /// A small index, reused after a despawn, for keeping a game's own data in an array.
    [[nodiscard]] constexpr std::uint32_t slot() const {
        return static_cast<std::uint32_t>(value) & ((1U << slot_bits) - 1);
    }

    constexpr explicit operator bool() const { return value != 0; }
    friend constexpr auto operator<=>(actor_id, actor_id) = default;
};

} // namespace windup
