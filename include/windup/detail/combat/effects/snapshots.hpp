#pragma once

// What a projectile, a zone or a status keeps of its source.

#include <algorithm>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/modifier_total.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

inline std::uint32_t number_of_school(const simulation& sim, std::uint32_t index) {
    return index == no_index ? 0 : number_for(sim.tables().def.schools[index].key);
}

/// Which of a group's modifiers is the strongest can depend on the `typical` amount.
inline damage_bonus bonus_now(const simulation& sim, const actor_record& source, skill_scope used,
                              fixed typical) {
    const modifier_total total =
        total_for({sim, source, used, sim.now}, built_in::skill_damage, typical, true);
    const fixed base = base_of(sim, source, built_in::damage_dealt);
    const fixed dealt = total_for({sim, source, used, sim.now}, built_in::damage_dealt, base, true)
                            .applied_to(base);
    return {used.used == nullptr ? skill_id{} : used.used->id,
            dealt,
            total.added(),
            total.as_percent(),
            number_of_school(sim, used.school),
            used.school == no_index
                ? fixed{1}
                : attribute_of(sim, source, sim.tables().names.healing_dealt(), used)};
}

/// The last that is for that skill and school. Null if there is none.
inline const damage_bonus* bonus_for(std::span<const damage_bonus> all, skill_id used,
                                     std::uint32_t school) {
    const damage_bonus* found = nullptr;
    for (const damage_bonus& each : all) {
        found = (!each.skill || each.skill == used) && (each.school == 0 || each.school == school)
                    ? &each
                    : found;
    }
    return found;
}

inline const damage_bonus* kept_bonus_for(const simulation& sim, const effect_context& context) {
    const kept_bonuses* kept = find_kept(sim.sources.bonuses, context.bonuses);
    return kept == nullptr
               ? nullptr
               : bonus_for(kept->by_skill, context.path.skill,
                           sim.tables().has_school_bonuses ? number_of_school(sim, context.school)
                                                           : 0);
}

/// Adds those that the effects, or whatever they lead to, may have in place of their skill's.
WINDUP_RARE inline school_set with_schools_of(const tables& known, std::span<const effect> effects,
                                              school_set schools) {
    for_each_effect(effects, [&](const effect& item) {
        schools.add(item.terms.school.index());
        const auto* applies = std::get_if<apply_status>(&item.what);
        const auto* ground = std::get_if<zone>(&item.what);
        const std::uint32_t status = applies != nullptr  ? applies->status.index()
                                     : ground != nullptr ? ground->status.index()
                                                         : no_index;
        schools.bits |= is_one_of<cast_skill>(item) ? any_school.bits
                        : status == no_index        ? 0
                                                    : known.statuses[status].schools.bits;
    });
    return schools;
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
/// of those that an effect could cast, and then for the schools that differ from those.
WINDUP_APART inline std::uint64_t take_bonuses(simulation& sim, const actor_record& source,
                                               const effect_context& context,
                                               std::span<const effect> effects,
                                               school_set schools) {
    std::optional<fixed> typical;
    for_each_effect(effects, [&](const effect& item) {
        if (const auto* hurts = std::get_if<damage>(&item.what); hurts != nullptr && !typical) {
            typical = amount_of(sim, hurts->amount, hurts->per_level, context);
        }
    });
    sim.bonuses.clear();
    sim.bonuses.add(bonus_now(sim, source, nullptr, typical.value_or(0)));
    const auto add_if_other = [&](skill_scope used) {
        const damage_bonus own = bonus_now(sim, source, used, typical.value_or(0));
        const damage_bonus& known = *bonus_for(sim.bonuses, own.skill, own.school);
        if (own.dealt != known.dealt || own.added != known.added || own.percent != known.percent ||
            (own.school != 0 &&
             own.healing != (known.school == 0 ? context.healing : known.healing))) {
            sim.bonuses.add(own);
        }
    };
    const auto add_casts = [&](std::uint32_t school) {
        for_each_effect(effects, [&](const effect& item) {
            // The content's list lacks those that only an effect from the game casts.
            if (const auto* casts = std::get_if<cast_skill>(&item.what)) {
                add_if_other({&sim.skill_at(casts->skill.index()), school});
            }
        });
        for (const std::uint32_t index : sim.tables().cast_by_effects) {
            add_if_other({&sim.skill_at(index), school});
        }
    };
    const skill* used = sim.tables().find(context.path.skill);
    if (is_picked(source, built_in::damage_dealt) || is_picked(source, built_in::skill_damage)) {
        add_if_other(used);
        add_casts(no_index);
    }
    schools = sim.tables().has_school_bonuses ? with_schools_of(sim.tables(), effects, schools)
                                              : school_set{};
    for (std::uint32_t i = 0; schools.bits != 0 && i < sim.tables().def.schools.size(); ++i) {
        if (schools.has(i) && (used == nullptr || used->school != i)) {
            add_if_other({used, i});
        }
        if (schools.bits == any_school.bits) {
            add_casts(i);
        }
    }
    return keep_bonuses(sim, sim.bonuses);
}

WINDUP_RARE inline fixed kept_healing_bonus(const simulation& sim, const effect_context& context) {
    const damage_bonus* kept = kept_bonus_for(sim, context);
    return kept == nullptr || kept->school == 0 ? context.healing : kept->healing;
}

WINDUP_HOT_API fixed healing_bonus(const simulation& sim, const effect_context& context) {
    if (context.remembered && context.school != no_index && sim.tables().has_school_bonuses) {
        return kept_healing_bonus(sim, context);
    }
    const actor_record* source = context.remembered ? nullptr : sim.actors.find(context.source);
    const std::uint32_t attribute = sim.tables().names.healing_dealt();
    return source == nullptr || !(is_modified(*source, attribute) || source->has<base_attribute>())
               ? context.healing
               : attribute_of(sim, *source, attribute, scope_of(sim, context));
}

WINDUP_API void snapshot_source(simulation& sim, effect_context& context,
                                std::span<const effect> effects, school_set schools) {
    const actor_record* source = sim.actors.find(context.source);
    context.healing = healing_bonus(sim, context);
    if (std::exchange(context.remembered, true) || source == nullptr) {
        return;
    }
    context.dealt =
        attribute_of(sim, *source, built_in::damage_dealt, sim.tables().find(context.path.skill));
    context.bonuses = is_modified(*source, built_in::skill_damage) ||
                              is_picked(*source, built_in::damage_dealt) ||
                              (sim.tables().has_school_bonuses &&
                               is_picked(*source, sim.tables().names.healing_dealt()))
                          ? take_bonuses(sim, *source, context, effects, schools)
                          : effect_origin::no_bonuses;
}

WINDUP_APART inline source_damage with_kept_bonuses(const simulation& sim, fixed amount,
                                                    const effect_context& context) {
    const damage_bonus* kept = kept_bonus_for(sim, context);
    const damage_bonus found = kept == nullptr ? damage_bonus{.dealt = context.dealt} : *kept;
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
    const skill_scope used = scope_of(sim, context);
    return {most<fixed>(with_modifiers(sim, *source, built_in::skill_damage, amount, used), 0),
            context.remembered ? context.dealt
                               : attribute_of(sim, *source, built_in::damage_dealt, used)};
}

WINDUP_API void copy_source(const simulation& sim, const effect_origin& origin,
                            source_memory& kept) {
    if (const kept_bonuses* bonuses = find_kept(sim.sources.bonuses, origin.bonuses)) {
        add_kept(kept.bonuses, *bonuses);
    }
    copy_values(sim.sources.values, origin.values_key(), kept.values);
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
        used.add(origin.values_key());
    };
    used.add(remembered_value::world);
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
    std::erase_if(all.values, [&](const remembered_value& each) { return is_unused(each.cast); });
    all.in_use = all.size();
    used.clear();
}

} // namespace windup::detail
