#pragma once

#include <windup/combat/cast_end.hpp>

namespace windup::detail {

inline status_summary summarise(const arena_base& arena, const actor_record& actor) {
    status_summary all;
    for (const status_instance& held : arena.actors.extras.statuses(actor)) {
        const status& kind = arena.status_of(held);
        all.tags.add(kind.tags);
        all.listens.add(kind.listens);
        all.breaks.add(kind.breaks);
        all.absorbs = all.absorbs || kind.def->absorb;
        all.blocks = all.blocks || !kind.def->blocks.empty();
        all.wards = all.wards || !kind.def->immune_to.empty();
    }
    for_each_modifier(arena, actor,
                      [&](const modifier_def& modifier, const status_instance& /*held*/) {
                          all.modified |= 1U << modifier.attribute.index() % 32;
                          all.picks_skills = all.picks_skills || !modifier.skills.empty();
                      });
    return all;
}

/// Works out again what the actor's extra record keeps of its statuses and gear.
inline const extra_record& derive_summary(arena_base& arena, const actor_record& actor) {
    extra_record& extra = arena.actors.extras[actor];
    extra.summary = summarise(arena, actor);
    for (std::uint32_t i = 0; i < extra.factors.size(); ++i) {
        const std::uint32_t factor = built_in::cast_rate + i;
        extra.factors[i] = modified(arena, actor, factor, base_of(arena, actor, factor));
    }
    return extra;
}

inline bool is_silenced(const arena_base& arena, const actor_record& actor, const skill& used) {
    return arena.actors.extras.summary(actor).blocks &&
           any_status(arena, actor,
                      [&](const status_def& def) { return used.inner.labels.has_any(def.blocks); });
}

/// Works out again the numbers that an actor's own record holds with their modifiers.
WINDUP_APART inline void derive_numbers(arena_base& arena, actor_record& actor) {
    const extra_record& extra = derive_summary(arena, actor);
    actor.stuck = extra.summary.tags.has(built_in_tag::stunned) ||
                  extra.summary.tags.has(built_in_tag::rooted);

    const fixed speed = modified(arena, actor, built_in::speed,
                                 fixed::from_millionths(extra.base_speed) * extra.who.scale);
    actor.speed = static_cast<std::int32_t>(clamped<fixed>(speed, 0, limits::speed).millionths());

    const fixed maximum = modified(arena, actor, built_in::max_health, extra.base_max_health);
    actor.max_health =
        static_cast<std::int32_t>(clamped<fixed>(maximum, 1, limits::amount).rounded());
    actor.health = least(actor.health, actor.max_health);

    const rate pace = to_rate(attribute_of(arena, actor, built_in::cooldown_rate));
    if (pace != actor.cooldown_rate) {
        change_rate(arena.actors.edit_cooldowns(actor), arena.now, actor.cooldown_rate, pace);
        actor.cooldown_rate = pace;
    }
}

/// Follows any change to an actor's statuses or base attributes. Nothing is ever undone.
template <class Arena>
void derive(Arena& arena, actor_record& actor) {
    derive_numbers(arena, actor);
    if (actor.busy() && actor.alive()) {
        const skill& used = arena.skill_at(actor.casting);
        if (is_silenced(arena, actor, used) ||
            (used.moving == moving_mode::cancels && actor.walking())) {
            interrupt_cast(arena, actor);
        }
    }
    if (actor.stuck && arena.actors.extras[actor].forced.is_dash) {
        end_shove(arena, actor);
    }
    if (actor.in_motion || actor.busy() || actor.wake_at != arena.now) {
        refresh_motion(arena, actor); // Or else that waits for the start that is due.
    }
    reschedule_statuses(arena, actor);
    enable(arena, actor);
    wake_watchers(arena, actor.id);
}

} // namespace windup::detail
