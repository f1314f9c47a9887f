#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

namespace windup::detail {

WINDUP_API std::int32_t stacks_of(const simulation& sim, const actor_record& actor,
                                  std::uint32_t label) {
    std::int32_t stacks = has_label(sim, actor, label) ? 1 : 0;
    for (const status_instance& held : sim.actors.statuses(actor)) {
        stacks += sim.status_of(held).labels.has(label) ? held.stacks : 0;
    }
    return stacks;
}

WINDUP_API bool has_any(const simulation& sim, const actor_record& actor,
                        const status_labels& labels) {
    if (labels.empty()) {
        return false;
    }
    const auto is_picked = [&](const status_instance& held) {
        return held.stacks != 0 && sim.status_of(held).labels.is_picked_by(labels);
    };
    return any_is(sim.actors.statuses(actor), is_picked) ||
           any_is(labels, [&](const reference<status_label>& label) {
               return !label.is_left_out() && has_label(sim, actor, label.index());
           });
}

WINDUP_API const status_instance* first_instance(const simulation& sim, const actor_record& actor,
                                                 std::uint32_t status) {
    for (const status_instance& held : sim.actors.statuses(actor)) {
        if (held.status == status && !held.is_passive_or_aura()) {
            return &held;
        }
    }
    return nullptr;
}

WINDUP_API const status_instance*
instance_of_toggle(const simulation& sim, const actor_record& actor, const skill& toggle) {
    const std::span<const status_instance> all = sim.actors.statuses(actor);
    return first_where(all, [&](const status_instance& held) { return held.toggle == toggle.id; });
}

WINDUP_HOT_API bool is_immune_to(const simulation& sim, const actor_record& actor,
                                 std::uint32_t status) {
    return actor.summary.gives_immunity && any_status(sim, actor, [&](const status_def& def) {
               return sim.tables().statuses[status].labels.is_picked_by(def.immune_to);
           });
}

/// The last applied of those that work, and pass `test(status_def, status_instance)`. Null if there
/// is none.
template <class Test>
const status_instance* latest_where(const simulation& sim, const actor_record& actor, Test test) {
    const status_instance* latest = nullptr;
    for (const status_instance& held : sim.actors.statuses(actor)) {
        if (test(*sim.status_of(held).def, held) && !held.is_suppressed &&
            (latest == nullptr || held.applied >= latest->applied)) {
            latest = &held;
        }
    }
    return latest;
}

WINDUP_API const status_instance* compelling(const simulation& sim, const actor_record& actor,
                                             bool steering) {
    return latest_where(sim, actor, [&](const status_def& def, const status_instance& /*held*/) {
        return def.compels != compulsion::none && steers(def.compels) == steering;
    });
}

WINDUP_API const status_instance* converting(const simulation& sim, const actor_record& actor) {
    return actor.summary.is_converted ? latest_where(sim, actor, converts_holder) : nullptr;
}

/// A skill's key also stands for the stages of its combo, and the attack's for the weapon's.
WINDUP_API bool blocks_skill(const simulation& sim, const actor_record& actor,
                             const status_def& def, const skill& used) {
    const skill& root = *used.root;
    const skill* attack = sim.content.attack();
    return picks(def.blocks, [&](std::uint32_t label) {
        return used.labels.has(label) || root.labels.is_key(label) ||
               (attack != nullptr && attack->labels.is_key(label) &&
                &skill_for_key(sim, actor, *attack) == &root);
    });
}

WINDUP_APART inline bool any_blocks(const simulation& sim, const actor_record& actor,
                                    const skill& used) {
    return any_status(sim, actor,
                      [&](const status_def& def) { return blocks_skill(sim, actor, def, used); });
}

WINDUP_HOT_API bool is_silenced(const simulation& sim, const actor_record& actor,
                                const skill& used) {
    return actor.summary.blocks && any_blocks(sim, actor, used);
}

} // namespace windup::detail
