#pragma once

#include <windup/detail/actor/stored_fields.hpp>
#include <windup/npc/brain.hpp>

namespace windup::detail {

constexpr void stored_fields(type_tag<threat_entry> /*type*/, auto visit) {
    visit(stored{1}, &threat_entry::who);
    visit(stored{2}, &threat_entry::threat);
    visit(stored{3}, &threat_entry::provoked);
}

constexpr void stored_fields(type_tag<threat_list> /*type*/, auto visit) {
    visit(stored{1}, &threat_list::entries);
    visit(stored{2}, &threat_list::target);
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

} // namespace windup::detail
