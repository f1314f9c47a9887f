#pragma once

// What a projectile, a zone or a status keeps of its source.

#include <algorithm>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/modifier_total.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

/// Which of a group's modifiers is the strongest can depend on the `typical` amount.
inline damage_bonus bonus_now(const simulation& sim, const actor_record& source, const skill* used,
                              fixed typical) {
    const modifier_total total =
        total_for({sim, source, used, sim.now}, built_in::skill_damage, typical, true);
    const fixed base = base_of(sim, source, built_in::damage_dealt);
    const fixed dealt = total_for({sim, source, used, sim.now}, built_in::damage_dealt, base, true)
                            .applied_to(base);
    return {used == nullptr ? skill_id{} : used->id, dealt, total.added(), total.as_percent()};
}

WINDUP_API std::uint64_t keep_bonuses(simulation& sim, std::span<const damage_bonus> by_skill) {
    if (by_skill.empty()) {
        return effect_origin::no_bonuses;
    }
    hasher sum;
    hash_stored(sum, by_skill);
    const std::uint64_t key = most(sum.value(), effect_origin::no_bonuses + 1);
    if (find_kept(sim.sources.bonuses, key) == nullptr) {
        add_kept(sim.sources.bonuses, {key, {by_skill.begin(), by_skill.end()}});
    }
    return key;
}

/// The first is for any skill. The rest are for those that differ from it, of the context's own and
/// of those that an effect could cast.
WINDUP_APART inline std::uint64_t take_bonuses(simulation& sim, const actor_record& source,
                                               const effect_context& context,
                                               std::span<const effect> effects) {
    std::optional<fixed> typical;
    for_each_effect(effects, [&](const effect& item) {
        if (const auto* hurts = std::get_if<damage>(&item.what); hurts != nullptr && !typical) {
            typical = amount_of(sim, hurts->amount, hurts->per_level, context);
        }
    });
    const damage_bonus general = bonus_now(sim, source, nullptr, typical.value_or(0));
    sim.bonuses.clear();
    sim.bonuses.add(general);
    const auto add_if_other = [&](const skill* used) {
        const damage_bonus own = bonus_now(sim, source, used, typical.value_or(0));
        if (own != damage_bonus{own.skill, general.dealt, general.added, general.percent}) {
            sim.bonuses.add(own);
        }
    };
    if (is_picked(source, built_in::damage_dealt) || is_picked(source, built_in::skill_damage)) {
        add_if_other(sim.tables().find(context.path.skill));
        for_each_effect(effects, [&](const effect& item) {
            // The content's list lacks those that only an effect from the game casts.
            if (const auto* casts = std::get_if<cast_skill>(&item.what)) {
                add_if_other(&sim.skill_at(casts->skill.index()));
            }
        });
        for (const std::uint32_t index : sim.tables().cast_by_effects) {
            add_if_other(&sim.skill_at(index));
        }
    }
    return keep_bonuses(sim, sim.bonuses);
}

WINDUP_HOT_API fixed healing_bonus(const simulation& sim, const effect_context& context) {
    const actor_record* source = context.remembered ? nullptr : sim.actors.find(context.source);
    const std::uint32_t attribute = sim.tables().names.healing_dealt();
    return source == nullptr || !(is_modified(*source, attribute) || source->has<base_attribute>())
               ? context.healing
               : attribute_of(sim, *source, attribute, sim.tables().find(context.path.skill));
}

WINDUP_API void snapshot_source(simulation& sim, effect_context& context,
                                std::span<const effect> effects) {
    const actor_record* source = sim.actors.find(context.source);
    context.healing = healing_bonus(sim, context);
    if (std::exchange(context.remembered, true) || source == nullptr) {
        return;
    }
    context.dealt =
        attribute_of(sim, *source, built_in::damage_dealt, sim.tables().find(context.path.skill));
    context.bonuses =
        is_modified(*source, built_in::skill_damage) || is_picked(*source, built_in::damage_dealt)
            ? take_bonuses(sim, *source, context, effects)
            : effect_origin::no_bonuses;
}

WINDUP_APART inline source_damage with_kept_bonuses(const simulation& sim, fixed amount,
                                                    const effect_context& context) {
    damage_bonus found{.dealt = context.dealt};
    if (const kept_bonuses* kept = find_kept(sim.sources.bonuses, context.bonuses)) {
        for (const damage_bonus& each : kept->by_skill) {
            found = !each.skill || each.skill == context.path.skill ? each : found;
        }
    }
    return {most<fixed>(modifier_total{found.added, found.percent}.applied_to(amount), 0),
            found.dealt};
}

WINDUP_HOT_API source_damage with_bonuses(const simulation& sim, fixed amount,
                                          const effect_context& context) {
    if (context.remembered && context.bonuses != effect_origin::bonuses_not_taken) {
        return context.bonuses == effect_origin::no_bonuses
                   ? source_damage{amount, context.dealt}
                   : with_kept_bonuses(sim, amount, context);
    }
    const actor_record* source = sim.actors.find(context.source);
    if (source == nullptr) {
        return {amount, context.dealt};
    }
    const skill* used = sim.tables().find(context.path.skill);
    return {most<fixed>(with_modifiers(sim, *source, built_in::skill_damage, amount, used), 0),
            context.remembered ? context.dealt
                               : attribute_of(sim, *source, built_in::damage_dealt, used)};
}

WINDUP_API void copy_source(const simulation& sim, const effect_origin& origin,
                            source_memory& kept) {
    if (const kept_bonuses* bonuses = find_kept(sim.sources.bonuses, origin.bonuses)) {
        add_kept(kept.bonuses, *bonuses);
    }
    if (!sim.tables().def.factions.empty() && origin.side()) {
        kept.add_side(side_of(sim, origin.side()));
    }
}

WINDUP_API void prune_sources(simulation& sim) {
    source_memory& all = sim.sources;
    if (all.size() / 2 <= all.in_use + sim.actors.size() / 16 + 32) {
        return;
    }
    buffer<std::uint64_t>& used = sim.fired;
    const auto note = [&](const effect_origin& origin) {
        used.add(origin.bonuses);
        used.add(origin.side().value);
        used.add(origin.attacker.value);
        used.add(origin.cast_key());
    };
    for (const actor_record& actor : sim.actors.records()) {
        for (const status_instance& held : sim.actors.statuses(actor)) {
            note(held.from);
        }
        if (actor.busy()) {
            used.add(root_of(causal_path::of_cast(sim.roll_id(actor), actor.cast_number, {})));
        }
    }
    for (const any_lasting& any : sim.lasting.all()) {
        const lasting_effect& each = shared_part(any);
        if (each.what) {
            note(each.context);
        }
    }
    sort_range(used.begin(), used.end());
    const auto is_unused = [&](std::uint64_t key) {
        return !std::binary_search(used.begin(), used.end(), key);
    };
    std::erase_if(all.sides, [&](const kept_side& each) { return is_unused(each.id.value); });
    all.index_sides();
    std::erase_if(all.bonuses, [&](const kept_bonuses& each) { return is_unused(each.id); });
    std::erase_if(all.reached, [&](const reached_once& each) { return is_unused(each.cast); });
    all.in_use = all.size();
    used.clear();
}

} // namespace windup::detail
