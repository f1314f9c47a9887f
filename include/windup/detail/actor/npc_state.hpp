#pragma once

#include <windup/actor/brain.hpp>
#include <windup/detail/actor/stored_fields.hpp>

namespace windup::detail {

/// An actor that thinks for itself.
struct npc_state : npc_brain {
    static constexpr std::uint32_t tag = 36;

    /// `never` while only an event can give it something to do.
    instant next_thought = never;
    instant last_thought = long_ago;
    /// Whom it strikes, or goes for.
    actor_id enemy{};
    /// When it may next stroll, or try again to get home.
    instant rests_until{};
    /// When it next asks whether it may sleep.
    instant wakeful_until{};
    /// Since when it has neither got on nor been able to strike.
    instant stuck_since = never;
    /// Where it was at its last thought, and how it meant to go on, if anything can be in its way.
    offset last_spot{};
    velocity pace{};
    /// What its behaviour has yet to hear: whom it has seen, whom it has begun to fight, and that
    /// it is near the end of its errand, or there.
    actor_id sighted{};
    actor_id engaged{};
    bool is_nearly_there = false;
    bool is_there = false;
    /// Whether it has been attacked from beyond its leash, and has evaded in this instant.
    bool must_evade = false;
    bool has_just_evaded = false;
    /// Whether it has launched, placed, delayed or summoned anything since it last evaded.
    bool has_left_things = false;
    /// Whether a fight has taken it off its errand, and it has not made that ground up again.
    bool is_off_course = false;
    /// Derived: whether it is among its enemy's `hunters`.
    bool is_hunting = false;
    /// How near the end of its errand to tell of.
    distance notice{};
    /// A bit for walking, and then one for each skill, that only its enemy's place could keep it
    /// from at its last thought.
    std::uint32_t able = 0;
    /// How many have come onto its threat list.
    std::uint32_t causes = 0;
    /// Derived: its place in the simulation's `sleepers`.
    std::uint32_t lookout = no_index;

    [[nodiscard]] bool has_news() const {
        return sighted || engaged || is_nearly_there || is_there;
    }
    [[nodiscard]] bool is_sound(instant /*now*/) const {
        return is_in_range(next_thought) && is_in_range(last_thought) && is_in_range(stuck_since);
    }
    /// A director makes the room.
    static bool is_used_by(const auto& /*tables*/) { return false; }
};

constexpr void stored_fields(type_tag<npc_state> /*type*/, auto visit) {
    visit(stored{1}, &npc_brain::kind);
    visit(stored{2}, &npc_brain::mood);
    visit(stored{3}, &npc_brain::origin);
    visit(stored{4}, &npc_brain::home);
    visit(stored{5}, &npc_brain::target);
    visit(stored{6}, &npc_brain::memory);
    visit(stored{7}, &npc_state::next_thought);
    visit(stored{.tag = 8, .is_past = true}, &npc_state::last_thought);
    visit(stored{9}, &npc_state::enemy);
    visit(stored{10}, &npc_state::rests_until);
    visit(stored{11}, &npc_state::wakeful_until);
    visit(stored{12}, &npc_state::stuck_since);
    visit(stored{13}, &npc_state::last_spot);
    visit(stored{14}, &npc_state::pace);
    visit(stored{15}, &npc_state::sighted);
    visit(stored{16}, &npc_state::engaged);
    visit(stored{17}, &npc_state::is_nearly_there);
    visit(stored{18}, &npc_state::is_there);
    visit(stored{19}, &npc_state::must_evade);
    visit(stored{20}, &npc_state::has_just_evaded);
    visit(stored{21}, &npc_state::has_left_things);
    visit(stored{22}, &npc_state::notice);
    visit(stored{23}, &npc_state::able);
    visit(stored{24}, &npc_state::causes);
    visit(stored{25}, &npc_state::is_off_course);
}

/// Someone on an NPC's threat list.
struct hated_actor : threat_entry {
    static constexpr std::uint32_t tag = 37;

    /// Those who gave cause earlier win a tie.
    std::uint32_t order = 0;
    /// When the life that is hated began.
    instant life = long_ago;
    /// Until then the NPC takes it that it cannot walk to them.
    instant cut_off_until = long_ago;

    [[nodiscard]] std::uint64_t key() const { return who.value; }
    static bool is_used_by(const auto& /*tables*/) { return false; }
};

constexpr void stored_fields(type_tag<hated_actor> /*type*/, auto visit) {
    visit(stored{1}, &threat_entry::who);
    visit(stored{2, 0}, &threat_entry::threat);
    visit(stored{3}, &threat_entry::provoked);
    visit(stored{4}, &hated_actor::order);
    visit(stored{5}, &hated_actor::life);
    visit(stored{6}, &hated_actor::cut_off_until);
}

/// A place that an NPC's errand has yet to reach.
struct errand_stop {
    static constexpr std::uint32_t tag = 38;

    position at{};
    /// How many waypoints of its route lead there.
    std::int32_t legs = 0;

    static bool is_used_by(const auto& /*tables*/) { return false; }
};

constexpr void stored_fields(type_tag<errand_stop> /*type*/, auto visit) {
    visit(stored{1}, &errand_stop::at);
    visit(stored{2, 0}, &errand_stop::legs);
}

} // namespace windup::detail
