#pragma once

#include <windup/detail/actor/actor_record.hpp>
#include <windup/detail/actor/status_instance.hpp>
#include <windup/detail/combat/state/remembered_values.hpp>
#include <windup/detail/content/tables.hpp>

#include <optional>

namespace windup::detail {

/// All that an effect knows of where it comes from and whom it strikes. Formulas read it.
struct effect_context : effect_origin {
    actor_id struck{};
    /// What the cast points at.
    aim aimed{};
    /// Of the area that struck, or where the projectile set out.
    std::optional<position> centre{};
    /// Where the projectile, zone or move that gives the effect is.
    std::optional<position> here{};
    /// For a status's periods and its end, the point of the cast that applied it.
    std::optional<position> kept_point{};
    /// Whom a bounce would leave: the one whom the projectile has touched, or whom the area is
    /// around. Nothing that lasts has it set.
    actor_id touched{};
    /// Who has the status.
    actor_id holder{};
    status_id status{};
    /// How many the area struck.
    std::int32_t count = 0;
    std::int32_t stacks = 1;
    /// The place of the one struck among those in its area, or along a projectile's path.
    std::int32_t order = 0;
    /// Of the event that fired a trigger.
    std::int32_t event_amount = 0;
    /// Of the latest damage or healing in the list.
    std::int32_t last_amount = 0;
    /// The damage past what it took to kill.
    std::int32_t event_overkill = 0;
    std::int32_t last_overkill = 0;
    bool event_critical = false;
    bool event_periodic = false;
    bool event_expired = false;
    bool last_critical = false;
    /// How the latest roll in the list failed, if it did.
    bool last_evaded = false;
    bool last_resisted = false;
    /// Whether it is a status's own effect, whose stacks multiply it.
    bool periodic = false;
    /// Whether `dealt` and `bonuses` are used, in place of what the source has now.
    bool remembered = false;
    /// Whether it finds others where its lagging source sees them. Nothing that lasts has it set.
    bool looks_back = false;
    /// Whether the cast points at its target as an ally.
    bool aims_at_ally = false;
    /// Whether the effect being given is a hostile one on an NPC. Nothing that lasts has it set.
    bool provokes = false;
    /// How soon the pulse, period or hit that gives it will come again, or 0. The rules never read
    /// it, and nothing that lasts has it set.
    std::uint32_t repeats_us = 0;

    /// Whether it is one of a series of periods, pulses or hits, whose fractions add up. Nothing
    /// that lasts has it set.
    bool is_repeated = false;
    /// When the first of what has carried it here was launched, placed, delayed or applied.
    instant set_off = never;
    /// How far its projectile or move has gone.
    distance travelled{};
    /// The school of the damage, healing or roll in hand. Nothing that lasts has it set.
    std::uint32_t school = no_index;
    /// Who gets the effect in hand. Nothing that lasts has it set.
    actor_id receiver{};
    /// For a tooltip, what the cast would set and pay. Nothing that lasts has it set.
    const std::vector<remembered_value>* supposed = nullptr;

    void repeats_in(duration time) {
        repeats_us = time.us() > UINT32_MAX ? 0 : static_cast<std::uint32_t>(time.us());
    }

    [[nodiscard]] effect_context branch(std::uint64_t which) const {
        effect_context next = *this;
        next.path = path.branch(which);
        return next;
    }
};

constexpr void stored_fields(type_tag<effect_context> /*type*/, auto visit) {
    visit(stored{1}, as_base<effect_origin>{});
    visit(stored{2}, &effect_context::struck);
    visit(stored{3}, &effect_context::aimed);
    visit(stored{4}, &effect_context::centre);
    visit(stored{5}, &effect_context::status);
    visit(stored{6}, &effect_context::stacks);
    visit(stored{7}, &effect_context::order);
    visit(stored{8}, &effect_context::event_amount);
    visit(stored{9}, &effect_context::last_amount);
    visit(stored{10}, &effect_context::event_critical);
    visit(stored{11}, &effect_context::event_periodic);
    visit(stored{12}, &effect_context::event_expired);
    visit(stored{13}, &effect_context::last_critical);
    visit(stored{14}, &effect_context::periodic);
    visit(stored{15}, &effect_context::remembered);
    visit(stored{16}, &effect_context::aims_at_ally);
    visit(stored{17}, &effect_context::here);
    visit(stored{18}, &effect_context::kept_point);
    visit(stored{19}, &effect_context::holder);
    visit(stored{20}, &effect_context::count);
    visit(stored{21}, &effect_context::event_overkill);
    visit(stored{22}, &effect_context::last_overkill);
    visit(stored{23}, &effect_context::last_evaded);
    visit(stored{24}, &effect_context::last_resisted);
    visit(stored{25}, &effect_context::set_off);
    visit(stored{26, 0}, &effect_context::travelled);
}

WINDUP_INLINE effect_context context_from(const actor_record& source, const causal_path& path) {
    return {{source.id, path, source.team, source.level}};
}

} // namespace windup::detail
