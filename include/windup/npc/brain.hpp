#pragma once

#include <windup/core/text.hpp>
#include <windup/detail/core/algorithms.hpp>
#include <windup/space/geometry.hpp>

#include <vector>

namespace windup {

/// One enemy on an NPC's threat (aggro) list.
struct threat_entry {
    actor_id who{};
    std::int64_t threat = 0;
    /// Whether they have harmed the NPC, and were not just seen.
    bool provoked = false;
};

/// Whom an NPC hates, in the order that they first gave cause, and whom it is after.
struct threat_list {
    std::vector<threat_entry> entries{};
    actor_id target{};

    /// Null if they are not on it.
    threat_entry* find(actor_id who) {
        return detail::first_where(entries,
                                   [who](const threat_entry& each) { return each.who == who; });
    }

    /// Threat never falls below 0.
    void add(actor_id who, std::int64_t amount, bool provoked) {
        threat_entry* known = find(who);
        threat_entry& entry = known != nullptr ? *known : entries.emplace_back(threat_entry{who});
        entry.threat = detail::most<std::int64_t>(detail::saturating_sum(entry.threat, amount), 0);
        entry.provoked = entry.provoked || provoked;
    }

    /// Matches the highest threat, and takes over as the target.
    void taunt(actor_id who) {
        add(who, 0, true);
        threat_entry& taunter = *find(who);
        for (const threat_entry& each : entries) {
            taunter.threat = detail::most(taunter.threat, each.threat);
        }
        target = who;
    }

    /// Drops those who pass `test(threat_entry)`.
    template <class Test>
    WINDUP_INLINE void drop(Test test) {
        auto kept = entries.begin();
        bool has_target = false;
        for (const threat_entry& each : entries) {
            if (!test(each)) {
                has_target = has_target || each.who == target;
                if (&*kept != &each) {
                    *kept = each;
                }
                ++kept;
            }
        }
        entries.erase(kept, entries.end());
        target = has_target ? target : actor_id{};
    }
};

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
};

namespace detail {

constexpr auto keywords(type_tag<npc_mood> /*type*/) {
    return word_list("asleep", "idle", "on_errand", "fighting", "returning", "dead");
}

} // namespace detail

} // namespace windup
