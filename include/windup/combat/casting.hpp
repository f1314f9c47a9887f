#pragma once

#include <windup/combat/giving.hpp>

namespace windup::detail {

WINDUP_INLINE cause cause_of_cast(const arena_base& arena, const actor_record& caster,
                                  const lineage& line) {
    cause why = cause_from(caster, line);
    why.aimed = caster.cast_aim;
    why.looks_back = caster.has_extras;
    if (caster.planned) {
        why.rank = arena.actors.extras[caster].plan.rank;
        why.charge = arena.actors.extras[caster].plan.charge;
    }
    return why;
}

/// What statuses make of a cast's start.
template <class Arena>
WINDUP_APART void react_to_start(Arena& arena, actor_record& caster, const skill& used,
                                 const cause& why) {
    if (used.target == target_mode::marker) {
        bool found = false;
        end_statuses(arena, caster, why, [&](const status_instance& held) {
            return held.status == used.def->marker.index() && !held.passive &&
                   aim{held.spot} == why.aimed && !std::exchange(found, true);
        });
    }
    fire_and_break(arena, caster, break_cause::cast, why,
                   [&] { fire(arena, caster, trigger_event::cast, why.aimed.actor(), why); });
}

template <class Arena>
WINDUP_APART void react_to_finish(Arena& arena, actor_record& caster, const skill& used,
                                  const cause& why) {
    if (used.def->toggle &&
        !apply(arena, caster, {.status = used.def->toggle.index(), .toggle = used.id},
               why.branch(INT64_MAX))) {
        release_toggle(arena, caster, used);
    }
    practise(arena, caster, used, why);
    fire(arena, caster, trigger_event::finish, why.aimed.actor(), why);
}

template <class Arena>
WINDUP_APART void finish_with_extras(Arena& arena, actor_record& actor, instant as_of) {
    const skill& used = arena.skill_at(actor.casting);
    const cause why = cause_of_cast(arena, actor, lineage_of_cast(actor, used));
    end_cast(arena, actor, event_kind::cast_finished, as_of);
    react_to_finish(arena, actor, used, why);
}

template <class Arena>
WINDUP_INLINE void finish_cast(Arena& arena, actor_record& actor, instant as_of) {
    if (!actor.has_extras) {
        end_cast(arena, actor, event_kind::cast_finished, as_of);
    } else {
        finish_with_extras(arena, actor, as_of);
    }
}

/// For a skill that commits at its first beat. Returns false if that has interrupted the cast.
template <class Arena>
WINDUP_APART bool commit_at_beat(Arena& arena, actor_record& actor, instant as_of) {
    actor.committed = commit(arena, actor, arena.skill_at(actor.casting), as_of);
    if (actor.committed) {
        return true;
    }
    interrupt_cast(arena, actor);
    return false;
}

/// Returns false if its area struck nobody.
template <class Arena>
WINDUP_APART bool land_beat(Arena& arena, actor_record& actor, const hit_def& hit, lineage line) {
    return land_hit(arena, hit, arena.actors.find(actor.cast_aim.actor()),
                    cause_of_cast(arena, actor, line), &actor);
}

/// Lands the next hit or finishes the cast. The caller reschedules.
template <class Arena>
WINDUP_INLINE void run_beat(Arena& arena, actor_record& actor) {
    const skill& used = arena.skill_at(actor.casting);
    const std::uint64_t beat_number = actor.timer.beat_number();
    const cast_beat beat = actor.timer.peek();
    actor.timer.advance(used.cast);
    if (actor.planned) {
        follow_plan(arena, actor);
    }
    if (!actor.committed && !commit_at_beat(arena, actor, beat.at)) {
        return;
    }
    if (!beat.is_hit) {
        finish_cast(arena, actor, beat.at);
        return;
    }
    const hit_def& hit = used.hits[beat.hit];
    const lineage line = lineage_of_cast(actor, used).branch(beat_number);
    const bool struck = !misses(arena, actor, used, hit, actor.cast_aim.actor(), line) &&
                        land_beat(arena, actor, hit, line);
    if (!struck && hit.until_empty && actor.busy()) {
        finish_with_extras(arena, actor, beat.at);
    }
}

/// For a cast that has just started.
template <class Arena>
WINDUP_APART void run_due_beats(Arena& arena, actor_record& actor) {
    while (actor.busy() && actor.timer.peek().at <= arena.now) {
        run_beat(arena, actor);
    }
}

/// A use that has been judged.
struct allowed_use {
    const skill& used;
    aim asked;
    /// When it counts from.
    instant dated;
    bool held;
};

/// `Plain` is whether it needs no plan. The caller reschedules.
template <bool Plain, class Arena>
void start_cast(Arena& arena, actor_record& actor, const allowed_use& use) {
    const skill& used = use.used;
    prefetch_neighbours(arena, actor.id);
    actor.casting = used.inner.index;
    ++actor.cast_number;
    actor.refusals = 0;
    actor.wake_at = never;
    set_watching(arena, actor, false);

    rate pace = rate::normal;
    bool takes_time = used.cast.length > duration{};
    if constexpr (!Plain) {
        const cast_plan& plan = plan_cast(arena, actor, used, use.dated, use.held);
        pace = plan.pace;
        takes_time = plan.zero + plan.length > use.dated;
        actor.wake_at = actor.holding && can_be_cut_short(arena, actor) ? arena.now : never;
    } else {
        actor.timer.start(used.cast, use.dated, pace);
    }
    actor.planted = used.moving == moving_mode::held && takes_time;
    start_groups(arena.actors.edit_cooldowns(actor), used.cooldown, use.dated, actor.cooldown_rate,
                 pace);
    actor.committed = used.commit == commit_point::start && commit(arena, actor, used, use.dated);

    // Stopping moves the caster up to now, which could take the judged marker out of reach.
    const aim asked = Plain ? use.asked : with_marker(arena, actor, used, use.asked);
    if (actor.planted && actor.in_motion) {
        update_motion(arena, actor);
    }
    actor.cast_aim = take_aim(arena, actor, used, asked);
    const lineage line = lineage_of_cast(actor, used);
    arena.emit(event_kind::cast_started, actor.id, line, actor.cast_aim.actor()).amount =
        static_cast<std::int32_t>((arena.now - use.dated).us());
    if constexpr (!Plain) {
        react_to_start(arena, actor, used, cause_of_cast(arena, actor, line));
    }
    if (actor.timer.peek().at <= arena.now) {
        run_due_beats(arena, actor);
    }
}

/// A branch of the actor's latest cast, for what a press does without starting one.
WINDUP_INLINE lineage next_side_line(actor_record& actor, skill_id pressed) {
    return lineage::of_cast(actor.id, actor.cast_number, pressed)
        .branch(~std::uint64_t{actor.refusals++});
}

/// Runs an instant skill from start to finish, beside the cast under way.
template <class Arena>
WINDUP_APART void cast_aside(Arena& arena, actor_record& actor, const allowed_use& use) {
    const skill& used = use.used;
    arena.actors.extras_for(actor);
    start_groups(arena.actors.edit_cooldowns(actor), used.cooldown, use.dated, actor.cooldown_rate,
                 cast_rate_of(arena, actor, used));
    commit(arena, actor, used, use.dated);
    begin_stage(arena, actor, used);
    close_stage(arena, actor, used, use.dated);

    cause why = cause_from(actor, next_side_line(actor, used.id));
    const facing looking = actor.facing;
    why.looks_back = true;
    why.rank = rank_of(arena, actor, used);
    why.aimed = take_aim(arena, actor, used, with_marker(arena, actor, used, use.asked));
    actor.facing = looking;
    arena.emit(event_kind::cast_started, actor.id, why.line, why.aimed.actor()).amount =
        static_cast<std::int32_t>((arena.now - use.dated).us());
    react_to_start(arena, actor, used, why);
    for (std::size_t i = 0; i < used.hits.size() && actor.alive(); ++i) {
        if (!misses(arena, actor, used, used.hits[i], why.aimed.actor(), why.line.branch(i))) {
            land_hit(arena, used.hits[i], arena.actors.find(why.aimed.actor()), why.branch(i));
        }
    }
    arena.emit(actor.alive() ? event_kind::cast_finished : event_kind::cast_interrupted, actor.id,
               why.line);
    react_to_finish(arena, actor, used, why);
}

/// Takes a toggle's status off, if the skill is one and it is on.
template <class Arena>
WINDUP_INLINE bool switch_off(Arena& arena, actor_record& actor, std::uint32_t pressed) {
    if (!actor.has_extras || pressed == no_index) {
        return false;
    }
    const skill& used = stage_of(arena, actor, pressed);
    const status_instance* on =
        used.def->toggle ? first_instance(arena, actor, used.def->toggle.index()) : nullptr;
    if (on == nullptr) {
        return false;
    }
    remove_stacks(arena, actor, on->status, limits::amount,
                  cause_from(actor, next_side_line(actor, used.id)));
    return true;
}

} // namespace windup::detail
