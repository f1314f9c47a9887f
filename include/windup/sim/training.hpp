#pragma once

#include <windup/combat/giving.hpp>
#include <windup/sim/population.hpp>

// What a game does to an actor directly.

namespace windup::detail {

template <class Arena>
void set_level(Arena& arena, actor_record& actor, std::int32_t level) {
    actor.level = level;
    const lineage line = arena.next_outside_line();
    grant_skills(arena, actor, &line);
    enable(arena, actor);
}

template <class Arena>
refusal teach(Arena& arena, actor_record& actor, skill_id id, std::int32_t rank) {
    const skill* taught = arena.content.find(id);
    if (taught == nullptr) {
        return refusal::unknown_skill;
    }
    if (rank < 0 || rank > limits::rank) {
        return refusal::bad_rank;
    }
    arena.actors.extras_for(actor);
    arena.actors.extras.write_note(
        actor, {{topic::rank, 0, arena.skill_at(taught->inner.root).id.value}, 0, rank});
    sync_passives(arena, actor);
    enable(arena, actor);
    return refusal::none;
}

template <class Arena>
refusal train(Arena& arena, actor_record& actor, skill_id id) {
    const skill* taught = arena.content.find(id);
    const std::optional<skill_terms> terms =
        taught == nullptr ? std::nullopt : terms_for(arena, actor, *taught);
    if (!terms) {
        return taught == nullptr ? refusal::unknown_skill : refusal::not_offered;
    }
    if (actor.level < terms->level) {
        return refusal::level;
    }
    if (const note* known = arena.actors.extras.find_note(actor, {topic::rank, 0, id.value});
        known == nullptr || known->count == 0) {
        const lineage line = arena.next_outside_line();
        learn(arena, actor, *taught, *terms, &line);
        sync_passives(arena, actor);
        enable(arena, actor);
    }
    return refusal::none;
}

/// Empties a slot, and puts the item there if there is one. Cooldowns are left alone, and a cast
/// that depended on the old item is interrupted.
template <class Arena>
void equip(Arena& arena, actor_record& actor, std::string_view slot, const item_def* item) {
    const item_def* old = nullptr;
    for_each_item(arena, actor,
                  [&](const item_def& worn) { old = worn.slot == slot ? &worn : old; });
    if (old == item) {
        return;
    }
    arena.actors.extras_for(actor);
    if (old != nullptr) {
        arena.actors.extras.erase_note(actor, {topic::gear, 0, old->id.value});
    }
    if (item != nullptr) {
        arena.actors.extras.write_note(actor, {{topic::gear, 0, item->id.value}});
    }
    if (actor.busy()) {
        const skill& used = arena.skill_at(arena.skill_at(actor.casting).inner.root);
        if (rank_of(arena, actor, used) == 0 ||
            (used.inner.is_innate &&
             &skill_for_key(arena, actor, arena.tables().def.rules.attack.index()) != &used)) {
            interrupt_cast(arena, actor);
        }
    }
    derive(arena, actor);
    sync_passives(arena, actor);
}

constexpr refusal judge_base(std::uint32_t attribute, fixed base) {
    if (attribute == no_index || is_skills_own(attribute) || base > limits::amount ||
        base < -limits::amount) {
        return refusal::bad_attribute;
    }
    if (attribute == built_in::max_health) {
        return judge_health(static_cast<std::int32_t>(base.rounded()));
    }
    return attribute == built_in::speed ? judge_speed(base) : refusal::none;
}

/// The base has been judged.
template <class Arena>
void set_base(Arena& arena, actor_record& actor, std::uint32_t attribute, fixed base) {
    extra_record& extra = arena.actors.extras_for(actor);
    if (attribute == built_in::speed) {
        extra.base_speed = static_cast<std::int32_t>(base.millionths());
    } else if (attribute == built_in::max_health) {
        extra.base_max_health = static_cast<std::int32_t>(base.rounded());
    } else {
        arena.actors.extras.write_note(actor, {{topic::attribute, 0, attribute},
                                               long_product{base}.to_four_decimals().millionths()});
    }
    derive(arena, actor);
}

template <class Arena>
void set_max_health(Arena& arena, actor_record& actor, std::int32_t maximum) {
    if (actor.has_extras) {
        set_base(arena, actor, built_in::max_health, maximum);
    } else {
        actor.max_health = maximum;
        actor.health = least(actor.health, maximum);
    }
}

/// The effect has been admitted.
template <class Arena>
void give_from_outside(Arena& arena, actor_record& actor, const effect& given, actor_id source) {
    const actor_record* from = arena.actors.find(source);
    const lineage line = arena.next_outside_line();
    give_effects(arena, {&given, 1}, &actor,
                 from == nullptr ? cause{{source, line}} : cause_from(*from, line));
}

} // namespace windup::detail
