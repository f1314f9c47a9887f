#pragma once

#include <windup/combat/giving.hpp>
#include <windup/sim/population.hpp>

// What a game does to an actor directly.

namespace windup::detail {

template <class Arena>
void set_level(Arena& arena, actor_record& actor, std::int32_t level) {
    actor.level = level;
    sync_passives(arena, actor);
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
