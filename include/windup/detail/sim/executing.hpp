#pragma once

// What each command does: one `execute` overload for each. `late` is how far back it may be dated.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/sim/operations.hpp>

#include <optional>
#include <utility>

namespace windup::detail {

WINDUP_RARE WINDUP_API void refuse_unaddressed(simulation& sim, actor_id actor, skill_id skill,
                                               refusal reason) {
    event& made =
        sim.add_event(event_kind::refused, actor, causal_path{}.branch(++sim.stray_commands));
    made.skill = skill;
    made.reason = reason;
}

WINDUP_INLINE void execute(simulation& sim, actor_record& actor, const press& asked,
                           duration late) {
    const skill* pressed = sim.tables().find(asked.skill);
    if (pressed == nullptr) {
        refuse_press(sim, actor, asked.skill, validate_press(sim, actor, pressed));
    } else if (press_skill(sim, actor, *pressed, asked.target, late)) {
        reschedule(sim, actor);
    }
}

inline void execute(simulation& sim, actor_record& actor, hold asked, duration late) {
    if (!actor.alive()) {
        return;
    }
    const std::uint32_t index = sim.tables().index_of(asked.skill);
    if (std::exchange(actor.held, index) != index) {
        release_charge_up(sim, actor, sim.now - late);
    }
    actor.held_aim = asked.target;
    actor.awaits_reach = false;
    actor.holding = index != no_index;
    if (actor.busy()) {
        wake_actor(sim, actor);
    } else {
        try_held(sim, actor, late);
        reschedule(sim, actor);
    }
}

inline void execute(simulation& sim, actor_record& actor, const release& asked, duration late) {
    if (actor.held == sim.tables().index_of(asked.skill)) {
        release_held(sim, actor, late);
    }
}

inline void execute(simulation& sim, actor_record& actor, cancel /*asked*/) {
    if (actor.busy() && !sim.skill_at(actor.cast.skill).def->can_cancel) {
        actor.waiting = no_index;
        wake_actor(sim, actor);
    } else {
        cancel_cast(sim, actor);
    }
}

WINDUP_INLINE void execute(simulation& sim, actor_record& actor, const move& asked, duration late) {
    if (actor.alive()) {
        set_walk(sim, actor, asked.way, late);
    }
}

WINDUP_APART inline void execute(simulation& sim, actor_record& actor, const move_to& asked) {
    if (!asked.goal.in_world()) {
        refuse_press(sim, actor, {}, refusal::out_of_world);
    } else if (actor.alive()) {
        walk_to(sim, actor, asked.goal, asked.notice, asked.afterwards);
    }
}

WINDUP_APART inline void execute(simulation& sim, actor_record& actor, const turn& asked) {
    if (actor.alive() && !actor.busy() && !actor.has_tag(built_in_tag::stunned)) {
        const std::optional<position> spot = spot_seen(sim, actor, asked.towards);
        turn_to(actor, spot ? on_ground(*spot) - on_ground(position_of(sim, actor.id))
                            : in_millionths(asked.towards.heading()));
    }
}

WINDUP_RARE inline void approach_or_press(simulation& sim, actor_record& actor,
                                          packed_command asked) {
    const skill* pressed = sim.tables().find(asked.skill);
    if (pressed == nullptr || !start_approach(sim, actor, *pressed, asked.target)) {
        execute(sim, actor, press{asked.skill, asked.target}, asked.late());
    }
}

/// Any command but a plain press or a move.
WINDUP_APART inline void execute_rarer(simulation& sim, actor_record& actor,
                                       const packed_command& asked) {
    switch (asked.what()) {
    case verb::hold:
        execute(sim, actor, hold{asked.skill, asked.target}, asked.late());
        break;
    case verb::approach:
        approach_or_press(sim, actor, asked);
        break;
    case verb::release:
        execute(sim, actor, release{asked.skill}, asked.late());
        break;
    case verb::cancel:
        execute(sim, actor, cancel{});
        break;
    case verb::proceed:
        if (const skill* named = sim.tables().find(asked.skill)) {
            let_cast_proceed(sim, actor, *named);
        }
        break;
    case verb::turn:
        execute(sim, actor, turn{asked.target});
        break;
    case verb::look_back:
        sim.actors.edit<aim_lag>(actor).behind =
            least(duration::from_us(asked.skill.value), limits::lateness);
        break;
    default:
        execute(sim, actor,
                move_to{asked.target.point().value_or(position{}),
                        distance::from_mm(asked.skill.value), asked.what() == verb::move_on});
    }
}

/// Any other command ends a walk into reach, but for the two that a client sends by itself.
WINDUP_RARE inline void stop_approaching(simulation& sim, actor_record& actor,
                                         const packed_command& asked) {
    if (actor.id == asked.actor && asked.what() != verb::look_back &&
        asked.what() != verb::proceed) {
        end_approach(sim, actor);
    }
}

WINDUP_HOT_API void run_command(simulation& sim, const packed_command& asked) {
    actor_record& actor = sim.actors[asked.actor];
    if (actor.has<approach>()) [[unlikely]] {
        stop_approaching(sim, actor, asked);
    }
    if (actor.id != asked.actor) {
        refuse_unaddressed(sim, asked.actor, asked.named_skill(), refusal::unknown_actor);
    } else if (asked.what() == verb::press) {
        execute(sim, actor, press{asked.skill, asked.target}, asked.late());
    } else if (asked.what() == verb::move) {
        execute(sim, actor, move{asked.target.heading()}, asked.late());
    } else {
        execute_rarer(sim, actor, asked);
    }
}

} // namespace windup::detail
