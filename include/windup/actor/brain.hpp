#pragma once

#include <windup/core/ids.hpp>
#include <windup/core/text.hpp>
#include <windup/space/geometry.hpp>

namespace windup {

/// One enemy on an NPC's threat (aggro) list.
struct threat_entry {
    actor_id who{};
    std::int64_t threat = 0;
    /// Whether they have harmed the NPC, and were not just seen.
    bool provoked = false;
};

/// What an NPC is doing.
enum class npc_mood : std::uint8_t {
    asleep,    ///< Idle, and with no enemy near enough to be worth looking for.
    idle,      ///< At home, or strolling near it.
    on_errand, ///< Walking where it was told to.
    fighting,
    returning,
    dead,
};

/// What an NPC remembers, beside its threat list. It is part of the world's state.
struct npc_brain {
    npc_id kind{};
    npc_mood mood = npc_mood::idle;
    /// Where it respawns.
    position origin{};
    /// Where it stays. An errand moves it.
    position home{};
    /// Whom it is after. While it cannot get at them, it strikes others.
    actor_id target{};
    /// For its behaviour's own use.
    std::int64_t memory = 0;
};

namespace detail {

constexpr auto keywords(type_tag<npc_mood> /*type*/) {
    return word_list("asleep", "idle", "on_errand", "fighting", "returning", "dead");
}

} // namespace detail

} // namespace windup
