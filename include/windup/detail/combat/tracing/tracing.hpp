#pragma once

// Says why things did not happen. The rules call these only where they skip something, and none
// changes the fight.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>

#include <span>
#include <string>
#include <string_view>

namespace windup::detail {

inline constexpr const char* suppressed_cause = "its status is suppressed";
inline constexpr const char* unchained_cause =
    R"(its event came of a trigger that lacks "chains": true)";

constexpr const char* absence_of(party who) {
    return who == party::summons ? "its source has no summons"
           : who == party::owner ? "its source has no owner"
                                 : "nobody is there for it";
}

// wording.hpp

/// As `"event.amount > 50" is false (event.amount is 42)`.
std::string false_condition_text(const simulation& sim, const formula& condition,
                                 effect_context context);

/// `use` has the skill that the key gives now.
std::string refusal_text(const simulation& sim, const skill_use& use, const refusal_info& info);

// skips.hpp, for a world that traces. With a null cause, an effect's terms have stopped it, or an
// area has found nobody.

void note_effect(simulation& sim, const effect_delivery& given, const char* cause);
void note_area(simulation& sim, const area_def& area, actor_id left_out,
               const effect_context& context, const char* cause);
void note_passed_by(simulation& sim, std::string_view what, const formula& condition,
                    const effect_context& context);
void note_trigger(simulation& sim, const trigger_def& trigger, const effect_context& context,
                  std::string_view cause);

/// The first has dropped the rest.
void trace_dropped(simulation& sim, std::span<const effect> effects, const effect_context& context);

/// For a trigger that its cooldown, its `skills`, its `if` or its `chance` has stopped.
void trace_trigger_terms(simulation& sim, const trigger_def& trigger, instant cooled,
                         const effect_context& context, const effect_context& fired_by);

/// Tells of the holder's triggers for an event, if their status is suppressed or is newer than
/// `last_serial`, or else if the event `is_unchained`.
void trace_deaf_statuses(simulation& sim, const actor_record& holder, std::uint64_t last_serial,
                         trigger_event on, actor_id other, const effect_context& fired_by,
                         bool is_unchained = false);

/// For an NPC's key that would not land, or that comes after the one that it has `chosen`.
void trace_passed_over(simulation& sim, const skill_use& key, refusal obstacle,
                       const skill* chosen);

/// Follows a `refused` event: names its condition, and traces its cause. Any world may call it.
void explain_refused(simulation& sim, const actor_record& actor, const skill& used, aim wanted,
                     use_result said);

/// For an NPC's key that it has tried.
void trace_tactic(simulation& sim, const skill_use& key, use_result said);

// These cost one test in a world that does not trace.

WINDUP_INLINE void trace_effect(simulation& sim, const effect_delivery& given, const char* cause) {
    if (sim.why.is_on) [[unlikely]] {
        note_effect(sim, given, cause);
    }
}

/// For an effect that its `if` or its `chance` has stopped.
WINDUP_INLINE void trace_terms(simulation& sim, const effect_delivery& given) {
    trace_effect(sim, given, nullptr);
}

WINDUP_INLINE void trace_left_out(simulation& sim, const area_def& area, actor_id id,
                                  const effect_context& context, const char* cause) {
    if (sim.why.is_on) [[unlikely]] {
        note_area(sim, area, id, context, cause);
    }
}

/// For an area or a projectile whose condition is false of the one struck.
WINDUP_INLINE void trace_passed_by(simulation& sim, std::string_view what, const formula& condition,
                                   const effect_context& context) {
    if (sim.why.is_on) [[unlikely]] {
        note_passed_by(sim, what, condition, context);
    }
}

WINDUP_INLINE void trace_empty_area(simulation& sim, const area_def& area,
                                    const effect_context& context) {
    trace_left_out(sim, area, {}, context, nullptr);
}

WINDUP_INLINE void trace_trigger(simulation& sim, const trigger_def& trigger,
                                 const effect_context& context, const char* cause) {
    if (sim.why.is_on) [[unlikely]] {
        note_trigger(sim, trigger, context, cause);
    }
}

/// Returns `is_stopped`: whether the event fires none of these triggers, for lack of `chains`.
WINDUP_INLINE bool is_unchained(simulation& sim, const actor_record& holder, trigger_event on,
                                actor_id other, bool is_stopped, const effect_context& fired_by) {
    if (is_stopped && sim.why.is_on) [[unlikely]] {
        trace_deaf_statuses(sim, holder, UINT64_MAX, on, other, fired_by, true);
    }
    return is_stopped;
}

} // namespace windup::detail
