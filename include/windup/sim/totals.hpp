#pragma once

#include <windup/content/character_defs.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace windup {

/// The basic attack as one actor has it now.
struct attack_totals {
    /// Null if the content has no attack.
    skill_id skill{};
    distance reach{};
    duration cast{};
    duration cooldown{};
    /// Of all of its hits on a target with no defences, before any roll.
    fixed damage{};
    bool has_projectile = false;
    /// The weapon's clips, and its size with the actor's scale counted in.
    weapon_look look{};
};

/// A character sheet, with gear and statuses counted in.
struct character_totals {
    std::int32_t level = 1;
    /// Towards the next level, and what that takes. Nothing at the highest.
    std::int64_t experience = 0;
    std::optional<std::int32_t> experience_needed{};
    std::string character_class{};
    std::string race{};
    std::vector<std::pair<std::string, fixed>> attributes{};
    std::vector<item_id> gear{};
    attack_totals attack{};
};

} // namespace windup
