#pragma once

#include <windup/content/character_defs.hpp>
#include <windup/core/ids.hpp>
#include <windup/detail/actor/stored_fields.hpp>
#include <windup/detail/content/fingerprint.hpp>

#include <string>
#include <vector>

namespace windup::detail {

struct keyed_number {
    std::string name{};
    fixed value{};
};

constexpr void stored_fields(type_tag<keyed_number> /*type*/, auto visit) {
    visit(stored{1}, &keyed_number::name);
    visit(stored{2}, &keyed_number::value);
}

inline std::uint64_t stored_hash(type_tag<npc_def> /*type*/, const npc_def& def) {
    return fingerprint{false}.of(any_of(def));
}

/// What an actor has that the content lacks. It does nothing until the content has it again.
/// Ranks, proficiencies and cooldowns go by id, and so wait in their own lists.
struct set_aside {
    std::string character_class{};
    std::string race{};
    std::string faction{};
    std::vector<keyed_number> standings{};
    std::vector<keyed_number> attributes{};
    std::vector<keyed_number> resources{};
    /// Also an item that came back to find its slot taken.
    std::vector<item_id> gear{};
    /// For an NPC whose kind has gone, what that last was. One at most.
    std::vector<npc_def> npc{};
    std::vector<std::string> tags{};
};

constexpr void stored_fields(type_tag<set_aside> /*type*/, auto visit) {
    visit(stored{1}, &set_aside::character_class);
    visit(stored{2}, &set_aside::race);
    visit(stored{3}, &set_aside::faction);
    visit(stored{4}, &set_aside::standings);
    visit(stored{5}, &set_aside::attributes);
    visit(stored{6}, &set_aside::resources);
    visit(stored{7}, &set_aside::gear);
    visit(stored{8, 0, 1}, &set_aside::npc);
    visit(stored{9}, &set_aside::tags);
}

} // namespace windup::detail
