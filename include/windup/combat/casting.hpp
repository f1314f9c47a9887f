#pragma once

#include <windup/combat/costs.hpp>
#include <windup/combat/effects.hpp>
#include <windup/combat/targeting.hpp>

namespace windup::detail {

/// Pays the cost and spends the charge. If it cannot pay, it changes nothing and returns false.
WINDUP_INLINE bool commit(arena_base& arena, actor_record& actor, const skill& used,
                          instant as_of) {
    if (affordable_at(arena, actor, used) > as_of) {
        return false;
    }
    pay(arena, actor, used, as_of);
    spend_charge(arena.actors.edit_cooldowns(actor), used.cooldown, as_of, actor.cooldown_rate);
    actor.committed = true;
    return true;
}

template <class Arena>
void land_hit(Arena& arena, const actor_record& caster, const skill& used, const hit_def& hit,
              const cause& why) {
    if (hit.area) {
        const std::size_t first = arena.struck.size();
        gather(arena, caster, *hit.area);
        for (std::size_t i = first; i < arena.struck.size(); ++i) {
            give_effects(arena, hit.effects, arena.actors[arena.struck[i]], why);
        }
        arena.struck.resize(first);
        return;
    }

    actor_record* target = arena.actors.find(caster.cast_aim.actor());
    if (target != nullptr && target->alive() &&
        (target == &caster || in_reach(arena, caster, *target, used.reach))) {
        give_effects(arena, hit.effects, *target, why);
    } else {
        arena.emit(event_kind::missed, caster.id, why.line, caster.cast_aim.actor());
    }
}

/// Lands the next hit or finishes the cast. The caller reschedules.
template <class Arena>
void run_beat(Arena& arena, actor_record& actor) {
    const skill& used = arena.skill_at(actor.casting);
    const std::uint64_t beat_number = actor.timer.beat_number();
    const cast_beat beat = actor.timer.peek();
    actor.timer.advance(used.cast);
    if (!actor.committed && !commit(arena, actor, used, beat.at)) {
        interrupt_cast(arena, actor);
    } else if (beat.is_hit) {
        const cause why{actor.id, actor.level, arena.line_of_cast(actor).branch(beat_number)};
        land_hit(arena, actor, used, used.hits[beat.hit], why);
    } else {
        end_cast(arena, actor, event_kind::cast_finished, beat.at);
    }
}

/// The use has been judged, and was allowed from `dated` on. The caller reschedules.
template <class Arena>
void start_cast(Arena& arena, actor_record& actor, std::uint32_t skill_index, aim asked,
                instant dated) {
    const skill& used = arena.skill_at(skill_index);
    actor.casting = skill_index;
    ++actor.cast_number;
    actor.refusals = 0;
    actor.wake_at = never;
    actor.timer.start(used.cast, dated, rate::normal);
    set_watching(arena, actor, false);
    actor.planted = used.moving == moving_mode::held && used.cast.length > duration{};

    start_groups(arena.actors.edit_cooldowns(actor), used.cooldown, dated, actor.cooldown_rate,
                 rate::normal);
    if (used.commit == commit_point::start) {
        commit(arena, actor, used, dated);
    }
    if (actor.planted && actor.in_motion) {
        refresh_motion(arena, actor);
    }
    actor.cast_aim = take_aim(arena, actor, used, asked);
    arena
        .emit(event_kind::cast_started, actor.id, arena.line_of_cast(actor), actor.cast_aim.actor())
        .amount = static_cast<std::int32_t>((arena.now - dated).us());

    while (actor.busy() && actor.timer.peek().at <= arena.now) {
        run_beat(arena, actor);
    }
}

} // namespace windup::detail
