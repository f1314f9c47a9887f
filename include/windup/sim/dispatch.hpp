#pragma once

#include <windup/sim/timers.hpp>

namespace windup::detail {

WINDUP_RARE inline void refuse_nonsense(arena_base& arena, actor_id actor, skill_id skill,
                                        refusal reason) {
    event& made = arena.emit(event_kind::refused, actor, arena.next_outside_line());
    made.skill = skill;
    made.reason = reason;
}

/// Runs any command now, after any timer that is due.
template <class Arena>
WINDUP_APART void run_command(Arena& arena, const packed_command& asked) {
    if (arena.timers.none_before() <= arena.now) {
        run_timers(arena, arena.now);
    }
    actor_record& actor = arena.actors[asked.actor];
    if (actor.id != asked.actor) {
        refuse_nonsense(arena, asked.actor, asked.named_skill(), refusal::unknown_actor);
        return;
    }
    switch (asked.what()) {
    case verb::press:
        obey(arena, actor, press{asked.skill, asked.target}, asked.late());
        break;
    case verb::hold:
        obey(arena, actor, hold{asked.skill, asked.target}, asked.late());
        break;
    case verb::release:
        obey(arena, actor, release{asked.skill}, asked.late());
        break;
    case verb::cancel:
        obey(arena, actor, cancel{});
        break;
    case verb::move:
        obey(arena, actor, move{asked.target.heading()}, asked.late());
        break;
    case verb::turn:
        obey(arena, actor, turn{asked.target});
        break;
    case verb::look_back:
        arena.actors.extras_for(actor).lag =
            least(duration::from_us(asked.skill.value), limits::lateness);
        break;
    default:
        obey(arena, actor,
             move_to{asked.target.point().value_or(position{}),
                     distance::from_mm(asked.skill.value), asked.what() == verb::move_on});
    }
}

} // namespace windup::detail
