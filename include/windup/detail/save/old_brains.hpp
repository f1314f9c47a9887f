#pragma once

// Releases up to 0.2 kept NPCs' brains beside the world.

#include <windup/detail/actor/npc_state.hpp>

#include <vector>

namespace windup::detail {

constexpr void stored_fields(type_tag<threat_entry> /*type*/, auto visit) {
    visit(stored{1}, &threat_entry::who);
    visit(stored{2}, &threat_entry::threat);
    visit(stored{3}, &threat_entry::provoked);
}

struct old_threat_list {
    std::vector<threat_entry> entries{};
    actor_id target{};
};

constexpr void stored_fields(type_tag<old_threat_list> /*type*/, auto visit) {
    visit(stored{1}, &old_threat_list::entries);
    visit(stored{2}, &old_threat_list::target);
}

struct old_brain {
    actor_id id{};
    npc_id kind{};
    npc_mood mood = npc_mood::idle;
    position origin{};
    position home{};
    old_threat_list hated{};
    std::vector<position> errand{};
    distance notice{};
    instant set_off{};
    std::vector<std::int32_t> legs{};
    instant next_thought{};
    instant rests_until{};
    std::int64_t memory = 0;
};

constexpr void stored_fields(type_tag<old_brain> /*type*/, auto visit) {
    visit(stored{1}, &old_brain::id);
    visit(stored{2}, &old_brain::kind);
    visit(stored{3}, &old_brain::mood);
    visit(stored{4}, &old_brain::origin);
    visit(stored{5}, &old_brain::home);
    visit(stored{6}, &old_brain::hated);
    visit(stored{7}, &old_brain::errand);
    visit(stored{8}, &old_brain::notice);
    visit(stored{9}, &old_brain::set_off);
    visit(stored{10}, &old_brain::legs);
    visit(stored{11}, &old_brain::next_thought);
    visit(stored{12}, &old_brain::rests_until);
    visit(stored{13}, &old_brain::memory);
}

} // namespace windup::detail
