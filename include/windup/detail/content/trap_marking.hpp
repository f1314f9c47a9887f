#pragma once

// Finds the skills whose aim would give away something hidden.

#include <windup/detail/content/queries.hpp>
#include <windup/detail/content/tables.hpp>

namespace windup::detail {

WINDUP_RARE inline bool is_hidden_trap(const tables& made, const effect& item) {
    const auto hides = [&](const reference<status_def>& given) {
        return given && made.statuses[given.index()].tags.has(built_in_tag::unseen);
    };
    const auto applies_stealth = [&](const effect& each) {
        const auto* applies = std::get_if<apply_status>(&each.what);
        return applies != nullptr && hides(applies->status);
    };
    const auto is_passive_stealth = [&](const reference<skill_def>& known) {
        return hides(made.def.skills[known.index()].passive);
    };
    if (const auto* summons = std::get_if<summon_npc>(&item.what)) {
        return any_is(summons->effects, applies_stealth) ||
               any_is(made.def.npcs[summons->npc.index()].skills, is_passive_stealth);
    }
    const auto* ground = std::get_if<zone>(&item.what);
    return ground != nullptr && ground->unseen;
}

/// A skill lays a trap by its own effects, or by those of a skill that it casts or of a status that
/// keeps its point.
WINDUP_RARE inline void mark_trap_layers(tables& made) {
    const auto any_effect = [](const std::vector<effect>& effects, const auto& test) {
        bool found = false;
        for_each_effect(effects, [&](const effect& item) { found = found || test(item); });
        return found;
    };
    const auto places = [&](const effect& item) {
        const auto* casts = std::get_if<cast_skill>(&item.what);
        return casts == nullptr ? is_hidden_trap(made, item)
                                : made.skills[casts->skill.index()].lays_trap;
    };
    const auto leads_to_trap = [&](const effect& item) {
        const auto* applies = std::get_if<apply_status>(&item.what);
        if (applies == nullptr || !made.statuses[applies->status.index()].keeps_point) {
            return places(item);
        }
        const status_def& def = made.def.statuses[applies->status.index()];
        return any_effect(def.effects, places) ||
               any_is(def.triggers,
                      [&](const trigger_def& each) { return any_effect(each.effects, places); });
    };
    for (bool has_found = true; std::exchange(has_found, false);) {
        for (skill& each : made.skills) {
            if (!each.lays_trap && any_is(each.def->hits, [&](const hit_def& hit) {
                    return any_effect(hit.effects, leads_to_trap);
                })) {
                each.lays_trap = has_found = true;
            }
        }
    }
}

} // namespace windup::detail
