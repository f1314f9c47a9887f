#pragma once

#include <windup/content/fields.hpp>
#include <windup/npc/threat_list.hpp>
#include <windup/space/geometry.hpp>

namespace windup {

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

    void hash_into(hasher& sum) const {
        sum.add(id, kind, mood, origin, home, hated, notice, set_off, next_thought, rests_until,
                memory)
            .add_each(errand)
            .add_each(legs);
    }
};

namespace detail {

constexpr auto keywords(type_tag<npc_mood> /*type*/) {
    return word_list("asleep", "idle", "on_errand", "fighting", "returning", "dead");
}

} // namespace detail

} // namespace windup
