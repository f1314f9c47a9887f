#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

namespace windup::detail {

WINDUP_APART WINDUP_API const combo_progress*
open_combo(const simulation& sim, const actor_record& actor, const skill& root) {
    const auto* combo =
        root.def->combo ? sim.actors.entry<combo_progress>(actor, root.id.value) : nullptr;
    if (combo == nullptr || sim.now > combo->until || combo->stages_done < 1 ||
        magnitude(combo->stages_done) > root.def->combo->stages.size()) {
        return nullptr;
    }
    const skill& next =
        sim.skill_at(root.def->combo->stages[as_size(combo->stages_done - 1)].index());
    return actor.level < next.level ? nullptr : combo;
}

/// By the newest status that swaps it, and the first of that one's swaps that holds. Null if none
/// does.
WINDUP_APART inline const skill* swapped_in(const simulation& sim, const actor_record& actor,
                                            const skill& pressed) {
    const skill* found = nullptr;
    for (const status_instance& held : sim.actors.statuses(actor)) {
        const skill_swap* swap =
            first_where(sim.status_of(held).def->swaps, [&](const skill_swap& each) {
                if (each.skill.index() != pressed.index || held.is_suppressed) {
                    return false;
                }
                return !each.when || evaluate(sim, *each.when, context_of(sim, actor, held)) != 0;
            });
        found = swap == nullptr ? found : sim.skill_at(swap->becomes.index()).root;
    }
    return found;
}

WINDUP_HOT_API const skill& skill_for_key(const simulation& sim, const actor_record& actor,
                                          const skill& pressed) {
    if (const skill* swapped = actor.summary.swaps ? swapped_in(sim, actor, pressed) : nullptr) {
        return *swapped;
    }
    const item_def* weapon =
        pressed.is_attack && actor.has<equipped_item>() ? weapon_of(sim, actor) : nullptr;
    return weapon == nullptr ? pressed : *sim.skill_at(weapon->attack.index()).root;
}

WINDUP_HOT_API const skill& stage_of(const simulation& sim, const actor_record& actor,
                                     const skill& pressed) {
    const skill& root = skill_for_key(sim, actor, pressed);
    const combo_progress* combo =
        actor.has<combo_progress>() ? open_combo(sim, actor, root) : nullptr;
    return combo == nullptr
               ? root
               : sim.skill_at(root.def->combo->stages[as_size(combo->stages_done - 1)].index());
}

WINDUP_HOT_API instant retry_time(const simulation& sim, const actor_record& actor,
                                  const skill& pressed, instant due) {
    const combo_progress* combo = actor.has<combo_progress>()
                                      ? open_combo(sim, actor, skill_for_key(sim, actor, pressed))
                                      : nullptr;
    return combo != nullptr && combo->until < due ? combo->until + duration::from_us(1) : due;
}

WINDUP_HOT_API void begin_stage(simulation& sim, const actor_record& actor, const skill& used) {
    if (const skill& root = *used.root; root.def->combo) {
        const auto* combo = sim.actors.entry<combo_progress>(actor, root.id.value);
        const std::int32_t before = &used == &root || combo == nullptr ? 0 : combo->stages_done;
        sim.actors.put(actor, combo_progress{root.id, before + 1, never});
    }
}

WINDUP_HOT_API void close_stage(simulation& sim, const actor_record& actor, const skill& used,
                                instant as_of) {
    if (const skill& root = *used.root; root.def->combo) {
        if (auto* combo = sim.actors.entry<combo_progress>(actor, root.id.value)) {
            combo->until = as_of + evaluate(sim, {actor, root}, root.def->combo->window);
        }
    }
}

} // namespace windup::detail
