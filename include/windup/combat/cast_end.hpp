#pragma once

#include <windup/combat/cast_plans.hpp>
#include <windup/combat/motion.hpp>

namespace windup::detail {

/// The one way out of a cast. `as_of` is before now only when a late cast's finish is overdue.
/// The caller reschedules.
template <class Arena>
WINDUP_INLINE void end_cast(Arena& arena, actor_record& actor, event_kind how, instant as_of) {
    arena.emit(how, actor.id, lineage_of_cast(actor, arena.skill_at(actor.casting)));

    const duration repeat = arena.tables().def.rules.hold_repeat;
    if (const instant began = cast_began(arena, actor); began + repeat > as_of) {
        const skill& key = arena.skill_at(arena.skill_at(actor.casting).inner.root);
        extend_timer(arena.actors.edit_cooldowns(actor), key.id.value, timer_kind::hold_repeat,
                     repeat, began, actor.cooldown_rate);
    }
    if (actor.planned) {
        drop_plan(arena, actor, how, as_of);
    }
    actor.timer.stop();
    actor.casting = no_index;
    actor.cast_aim = {};
    actor.committed = actor.planted = false;
    actor.able_since = most(actor.able_since, as_of);
    // One who may cast again in this instant walks on only if it does not.
    if (actor.is_waiting() || actor.holding) {
        actor.wake_at = arena.now;
    } else {
        actor.wake_at = never;
        refresh_motion(arena, actor);
    }
}

/// Ends the cast, if there is one, and drops the waiting press with it.
template <class Arena>
WINDUP_APART void interrupt_cast(Arena& arena, actor_record& actor) {
    if (actor.busy()) {
        actor.waiting = no_index;
        end_cast(arena, actor, event_kind::cast_interrupted, arena.now);
        reschedule(arena, actor);
    }
}

/// As an interrupt, but drops the waiting press even with no cast.
template <class Arena>
void cancel_cast(Arena& arena, actor_record& actor) {
    interrupt_cast(arena, actor);
    actor.waiting = no_index;
    wake(arena, actor);
}

/// Ends all that the actor is doing or means to do.
template <class Arena>
void let_go(Arena& arena, actor_record& actor) {
    actor.holding = false;
    actor.walk = {};
    if (actor.has_extras) {
        drop_route(arena, actor);
    }
    cancel_cast(arena, actor);
    set_watching(arena, actor, false);
    actor.wake_at = never;
    end_shove(arena, actor);
    refresh_motion(arena, actor);
}

} // namespace windup::detail
