#pragma once

#include <windup/content/fields.hpp>
#include <windup/npc/threat_list.hpp>
#include <windup/space/geometry.hpp>

namespace windup {

/// What an NPC is doing.
enum class npc_mood : std::uint8_t {
    asleep,    ///< Nobody is near, so it does nothing.
    idle,      ///< At home, or strolling near it.
    on_errand, ///< Walking where it was told to.
    fighting,
    returning,
    dead,
};

/// All that one NPC remembers.
struct npc_brain {
    actor_id id{};
    npc_id kind{};
    npc_mood mood = npc_mood::idle;
    /// Where it respawns.
    position origin{};
    /// Where it stays. An errand moves it.
    position home{};
    threat_list hated{};
    /// The waypoints of its errand that it has yet to reach, and how near the end to tell of.
    std::vector<position> errand{};
    distance notice{};
    /// When it last set off on its errand, and how many legs lead to each of those waypoints.
    instant set_off{};
    std::vector<std::int32_t> legs{};
    instant next_thought{};
    /// When it may next stroll, or try again to get home.
    instant rests_until{};
    /// For its behaviour's own use.
    std::int64_t memory = 0;

    void hash_into(hasher& sum) const;
};

namespace detail {

constexpr auto keywords(type_tag<npc_mood> /*type*/) {
    return word_list("asleep", "idle", "on_errand", "fighting", "returning", "dead");
}

constexpr void stored_fields(type_tag<npc_brain> /*type*/, auto visit) {
    visit(stored{1}, &npc_brain::id);
    visit(stored{2}, &npc_brain::kind);
    visit(stored{3}, &npc_brain::mood);
    visit(stored{4}, &npc_brain::origin);
    visit(stored{5}, &npc_brain::home);
    visit(stored{6}, &npc_brain::hated);
    visit(stored{7}, &npc_brain::errand);
    visit(stored{8}, &npc_brain::notice);
    visit(stored{9}, &npc_brain::set_off);
    visit(stored{10}, &npc_brain::legs);
    visit(stored{11}, &npc_brain::next_thought);
    visit(stored{12}, &npc_brain::rests_until);
    visit(stored{13}, &npc_brain::memory);
}

} // namespace detail

inline void npc_brain::hash_into(hasher& sum) const {
    detail::hash_stored(sum, *this);
}

} // namespace windup
