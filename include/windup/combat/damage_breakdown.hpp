#pragma once

#include <windup/combat/event.hpp>

namespace windup {

/// How one `damaged` or `healed` event came to its amount, in the order that it was worked out. For
/// an `absorbed` event, only `absorbed` and `shielded_by` are set.
struct damage_breakdown {
    /// The effect's own amount, with its `per_level`.
    fixed base{};
    /// That, with the source's `skill_damage`.
    fixed with_bonuses{};

    // The multipliers.
    /// The status's stacks for one of its periods, and otherwise 1.
    std::int32_t stacks = 1;
    /// The school's `critical_factor` for a critical, and otherwise 1.
    fixed critical = 1;
    /// The school's `damage_factor`.
    fixed school = 1;
    /// The source's `damage_dealt`, and the target's `damage_taken`. For healing, the source's
    /// bonus to it, and the target's `healing_taken`.
    fixed dealt = 1;
    fixed taken = 1;

    /// What the rules' `damage_of` made of the product. By default, it rounds it.
    std::int64_t total = 0;

    // These six add up to the total.
    /// By `incoming` and `lethal` triggers. It is negative if they added to it.
    std::int64_t prevented = 0;
    std::int64_t absorbed = 0;
    /// The health that it took, which is the event's `amount`.
    std::int64_t lost = 0;
    std::int64_t overkill = 0;
    /// The health that healing gave, and what it had no room for.
    std::int64_t gained = 0;
    std::int64_t overhealing = 0;

    /// Who last applied the shield.
    actor_id shielded_by{};
};

} // namespace windup
