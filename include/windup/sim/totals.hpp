#pragma once

#include <windup/combat/casting.hpp>

namespace windup {

/// The basic attack as one actor has it now.
struct attack_totals {
    /// Null if the content has no attack.
    skill_id skill{};
    distance reach{};
    duration cast{};
    duration cooldown{};
    /// Of all of its hits on a target with no defences, before any roll.
    fixed damage{};
    bool has_projectile = false;
    /// The weapon's clips, and its size with the actor's scale counted in.
    weapon_look look{};
};

/// A character sheet, with gear and statuses counted in.
struct character_totals {
    std::int32_t level = 1;
    /// Towards the next level, and what that takes. Nothing at the highest.
    std::int64_t experience = 0;
    std::optional<std::int32_t> experience_needed{};
    std::string character_class{};
    std::string race{};
    std::vector<std::pair<std::string, fixed>> attributes{};
    std::vector<item_id> gear{};
    attack_totals attack{};
};

namespace detail {

/// With its modifiers and the cast rate.
inline duration cast_length_of(const arena_base& arena, const actor_record& actor,
                               const skill& used) {
    return hastened(tuned_time(arena, actor, built_in::skill_cast_ms, used.cast.length, used),
                    cast_rate_of(arena, actor, used));
}

/// On a target with no defences, before any roll.
template <class Arena>
fixed damage_shown(const Arena& arena, const actor_record& actor, const skill& used,
                   const damage& action, const cause& why) {
    return modified(arena, actor, built_in::skill_damage, amount_of(arena, action, why), &used) *
           dealt_now(arena, why);
}

template <class Arena>
attack_totals attack_of(const Arena& arena, const actor_record& actor) {
    if (arena.content.attack() == nullptr) {
        return {};
    }
    const skill& used = skill_for_key(arena, actor, arena.content.attack()->inner.index);

    attack_totals sum{used.id, reach_of(arena, actor, used), cast_length_of(arena, actor, used),
                      tuned_cooldown(arena, actor, used).length};
    cause why = cause_from(actor, {.skill = used.id});
    why.rank = rank_of(arena, actor, used);
    for (const hit_def& hit : used.hits) {
        for_each_effect(hit.effects, [&](const effect& item) {
            sum.has_projectile = sum.has_projectile || std::holds_alternative<launch>(item.what);
            if (const auto* hurts = std::get_if<damage>(&item.what);
                hurts != nullptr && item.terms.to == party::target) {
                sum.damage = sum.damage + damage_shown(arena, actor, used, *hurts, why) * hit.times;
            }
        });
    }
    if (const item_def* weapon = weapon_of(arena, actor)) {
        sum.look = weapon->look;
        sum.look.size = scaled(weapon->look.size, arena.actors.extras.who(actor).scale);
    }
    return sum;
}

template <class Def>
std::string key_at(const std::vector<Def>& defs, std::uint32_t index) {
    return index == no_index ? std::string{} : defs[index].key;
}

template <class Arena>
character_totals totals_of(const Arena& arena, const actor_record& actor) {
    const character who = arena.actors.extras.who(actor);
    const tables& known = arena.tables();
    character_totals sum{.level = actor.level,
                         .experience = who.experience,
                         .experience_needed = experience_needed(arena, actor),
                         .character_class = key_at(known.def.classes, who.character_class),
                         .race = key_at(known.def.races, who.race),
                         .attack = attack_of(arena, actor)};
    const std::vector<std::string>& keys = known.names.of<attribute_name>().by_key.keys();
    for (std::uint32_t i = 0; i < keys.size(); ++i) {
        if (!is_skills_own(i)) {
            sum.attributes.emplace_back(keys[i], attribute_of(arena, actor, i));
        }
    }
    for_each_item(arena, actor, [&](const item_def& item) { sum.gear.push_back(item.id); });
    return sum;
}

} // namespace detail

} // namespace windup
