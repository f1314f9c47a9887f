#pragma once

#include <windup/actor/actor_record.hpp>
#include <windup/actor/status_instance.hpp>
#include <windup/content/tables.hpp>

#include <span>

namespace windup::detail {

/// Everything that an effect knows of why it is given, and that its formulas read.
struct cause : origin {
    actor_id struck{};
    /// What the cast points at.
    aim aimed{};
    /// Of the area that struck, or where the projectile set out.
    std::optional<position> centre{};
    status_id status{};
    std::int32_t stacks = 1;
    /// The place of the one struck among those in its area, or along a projectile's path.
    std::int32_t order = 0;
    /// Of the event that fired a trigger.
    std::int32_t event_amount = 0;
    /// Of the latest damage or healing in the list.
    std::int32_t last_amount = 0;
    bool event_critical = false;
    bool event_periodic = false;
    bool event_expired = false;
    bool last_critical = false;
    /// Whether it is a status's own effect, whose stacks multiply it.
    bool periodic = false;
    /// Whether `dealt` counts, in place of what the source has now.
    bool remembered = false;
    /// Whether it is part of a hit, which finds others where its source sees them. Nothing that
    /// lasts has it set.
    bool looks_back = false;

    [[nodiscard]] cause branch(std::uint64_t which) const {
        cause next = *this;
        next.line = line.branch(which);
        return next;
    }

    void hash_into(hasher& sum) const {
        origin::hash_into(sum);
        sum.add(struck, aimed, centre.has_value(), centre.value_or(position{}), status, stacks,
                order, event_amount, last_amount, event_critical, event_periodic, event_expired,
                last_critical, periodic, remembered);
    }
};

/// Of the cast under way.
WINDUP_INLINE lineage lineage_of_cast(const actor_record& caster, const skill& used) {
    return lineage::of_cast(caster.id, caster.cast_number, used.id);
}

WINDUP_INLINE cause cause_from(const actor_record& source, const lineage& line) {
    return {{source.id, line, source.team, source.level}};
}

/// Gives effects in the order written. Nobody is struck by a cast that points at the ground.
/// It is declared here because statuses and triggers, which effects cause, give effects too.
template <class Arena>
void give_effects(Arena& arena, std::span<const effect> effects, actor_record* struck, cause why);

} // namespace windup::detail
