#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

#include <string_view>

namespace windup::detail {

WINDUP_APART WINDUP_API const item_def* weapon_of(const simulation& sim,
                                                  const actor_record& actor) {
    const item_def* weapon = nullptr;
    for_each_item(sim, actor, [&](const item_def& item) {
        weapon = weapon == nullptr && item.attack ? &item : weapon;
    });
    return weapon;
}

WINDUP_API void equip(simulation& sim, actor_record& actor, std::string_view slot,
                      const item_def* item) {
    const item_def* old = nullptr;
    for_each_item(sim, actor, [&](const item_def& worn) { old = worn.slot == slot ? &worn : old; });
    if (old == item) {
        return;
    }
    if (old != nullptr) {
        sim.actors.erase(actor, *sim.actors.entry<equipped_item>(actor, old->id.value));
    }
    if (item != nullptr) {
        sim.actors.put(actor, equipped_item{item->id});
    }
    if (actor.busy()) {
        const skill& used = *sim.skill_at(actor.cast.skill).root;
        if (rank_of(sim, actor, used) == 0 ||
            (used.is_innate && &skill_for_key(sim, actor, *sim.content.attack()) != &used)) {
            interrupt_cast(sim, actor);
        }
    }
    settle_character(sim, actor);
}

} // namespace windup::detail
