#pragma once

// Questions about effects and modifiers.

#include <windup/content/content_def.hpp>
#include <windup/content/status_def.hpp>
#include <windup/detail/content/number_body.hpp>
#include <windup/detail/core/variants.hpp>

namespace windup::detail {

template <class... Actions>
WINDUP_INLINE bool is_one_of(const effect& item) {
    return (std::holds_alternative<Actions>(item.what) || ...);
}

/// Whether it can outlast the instant in which it is given.
inline bool can_last(const effect& item) {
    return is_one_of<launch, zone, dash, force_move, carry, summon_npc, delayed>(item);
}

/// Whether it is placed in the world, and so is given even with no living receiver.
WINDUP_INLINE bool needs_nobody(const effect& item) {
    const auto* sets = std::get_if<set_value>(&item.what);
    return is_one_of<strike, zone, dash, launch, cast_skill, act_as, repeat, remember, summon_npc,
                     delayed, game_event>(item) ||
           (sets != nullptr && !sets->attribute);
}

/// The lists of effects that an effect holds. Any may be null.
WINDUP_APART inline std::array<const std::vector<effect>*, 3> nested_effects(const effect& item) {
    std::array<const std::vector<effect>*, 3> lists{};
    visit_held(item.what, [&](const auto& action) {
        if constexpr (requires { action.effects; }) {
            lists[0] = &action.effects;
        }
        if constexpr (requires { action.end_effects; }) {
            lists[1] = &action.end_effects;
        }
        if constexpr (requires { action.pulse_effects; }) {
            lists[1] = &action.pulse_effects;
        }
        if constexpr (requires { action.touch; }) {
            lists[1] = action.touch ? &action.touch->effects : nullptr;
            lists[2] = &action.on_wall;
        }
    });
    return lists;
}

/// Calls `visit(effect)` for each effect in the list, and for each inside those.
template <class Effects, class Visit>
void for_each_effect(const Effects& effects, const Visit& visit) {
    for (const auto& item : effects) {
        visit(item);
        for (const auto* nested : nested_effects(item)) {
            if (nested != nullptr) {
                for_each_effect(*nested, visit);
            }
        }
    }
}

/// The same for each effect of the skills and the statuses.
template <class Visit>
void for_each_effect_in(const content_def& whole, const Visit& visit) {
    for (const skill_def& def : whole.skills) {
        for (const hit_def& hit : def.hits) {
            for_each_effect(hit.effects, visit);
        }
    }
    for (const status_def& def : whole.statuses) {
        for_each_effect(def.effects, visit);
        for (const trigger_def& trigger : def.triggers) {
            for_each_effect(trigger.effects, visit);
        }
    }
}

inline bool is_counted(const item_def& item) {
    return item.count || item.charges;
}

/// Whether any of its formulas passes `test(formula)`.
template <class Test>
bool any_formula(const modifier_def& modifier, Test test) {
    return any_is(std::array{&modifier.add, &modifier.percent, &modifier.multiply, &modifier.when},
                  [&](const std::optional<formula>* part) { return *part && test(**part); });
}

/// Whether it reads its holder or a global.
inline bool is_live(const modifier_def& modifier) {
    return any_formula(modifier, reads_the_world);
}

} // namespace windup::detail
