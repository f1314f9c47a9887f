#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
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

WINDUP_API std::int32_t count_of_item(const simulation& sim, const actor_record& actor,
                                      const item_def& item) {
    const auto* own = sim.actors.entry<item_count>(actor, item.id.value);
    const std::int32_t left = own != nullptr && is_counted(item)
                                  ? own->left
                                  : item.count.value_or(item.charges.value_or(0));
    return least(left, item.charges.value_or(limits::amount));
}

WINDUP_API void set_count(simulation& sim, actor_record& actor, const item_def& item,
                          std::int64_t count, const causal_path& path) {
    const std::int32_t before = count_of_item(sim, actor, item);
    const auto left = static_cast<std::int32_t>(
        clamped<std::int64_t>(count, 0, item.charges.value_or(limits::amount)));
    sim.actors.put(actor, item_count{item.id, left});
    if (left != before) {
        sim.add_event(event_kind::count_changed, actor.id, path).amount =
            static_cast<std::int32_t>(item.id.value);
        note_live_change(sim, actor);
        wake_watchers(sim, actor.id);
    }
    if (left > before) {
        mark_able_now(sim, actor);
    }
}

WINDUP_API const item_def* item_spent_by(const simulation& sim, const actor_record& actor,
                                         const skill& used) {
    const item_def* found = nullptr;
    bool is_free = false;
    for_each_item(sim, actor, [&](const item_def& item) {
        const auto is_it = [&](const reference<skill_def>& each) {
            return each.index() == used.index;
        };
        if (is_it(item.attack) || any_is(item.skills, is_it)) {
            is_free = is_free || !is_counted(item);
            found = found == nullptr || count_of_item(sim, actor, *found) == 0 ? &item : found;
        }
    });
    return is_free ? nullptr : found;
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
