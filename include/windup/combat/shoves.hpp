#pragma once

#include <windup/combat/things.hpp>

namespace windup::detail {

/// Moves an actor this far along a way, at once or at a speed. Returns whether there was a way to
/// go.
template <class Arena>
bool shove_along(Arena& arena, actor_record& actor, flat way, distance length, fixed speed,
                 bool is_dash) {
    const flat by = with_length(way, most<std::int64_t>(length.mm(), 0));
    if (by == flat{}) {
        return false;
    }
    if (speed == 0) {
        arena.space.push(actor.id, to_offset(by), arena.now);
        follow_jump(arena, actor);
        return true;
    }
    const duration time = time_to_cover(length, speed);
    shove& forced = arena.actors.extras_for(actor).forced;
    forced = {velocity_over(by, time), arena.now + time, forced.count + 1, is_dash};

    refresh_motion(arena, actor);
    reschedule_motion(arena, actor);
    return true;
}

/// A push, or with `inward` a pull.
template <class Arena>
void displace(Arena& arena, actor_record& victim, pivot around, distance length, fixed speed,
              bool inward, const cause& why) {
    if (has_tag(arena, victim, built_in_tag::immovable)) {
        arena.emit(event_kind::immune, victim.id, why.line, why.source);
        return;
    }
    arena.space.catch_up(victim.id, arena.now);
    const bool by_centre = around == pivot::centre && why.centre;
    if (!by_centre && arena.actors.find(why.source) != nullptr) {
        arena.space.catch_up(why.source, arena.now);
    }
    const std::optional<position> from = by_centre ? why.centre : source_spot(arena, why);
    if (!from) {
        return;
    }
    const flat away = on_ground(arena.space.position_of(victim.id)) - on_ground(*from);
    if (inward) {
        const actor_record* source = by_centre ? nullptr : arena.actors.find(why.source);
        length =
            least(length, length_of(away) -
                              (source == nullptr ? distance{} : source->radius + victim.radius));
    }
    if (shove_along(arena, victim, inward ? away * -1 : away, length, speed, false)) {
        arena.emit(event_kind::pushed, victim.id, why);
    }
}

/// A dash that a wall has kept well short of its end strikes nobody there.
template <class Arena>
bool got_there(const Arena& arena, const actor_record& dasher, position end) {
    return is_within(end, arena.space.position_of(dasher.id), distance::from_mm(1'000));
}

template <class Arena>
void start_dash(Arena& arena, const effect& what, const dash& action, actor_record* struck,
                const cause& why) {
    actor_record* dasher = arena.actors.find(why.source);
    if (dasher == nullptr || !dasher->alive() || dasher->stuck) {
        return;
    }
    arena.space.catch_up(dasher->id, arena.now);
    const position from = arena.space.position_of(dasher->id);
    const focus goal = focus_of(arena, from, struck, why);
    distance length = action.distance;
    if (goal.at && !action.away) {
        const distance edges =
            goal.actor == nullptr ? distance{} : goal.actor->radius + dasher->radius;
        length = least(length, length_of(on_ground(*goal.at) - on_ground(from)) - edges);
    }
    face(*dasher, goal.way);
    const position end = at_height(
        kept_in_world(on_ground(from) + with_length(goal.way, most(length, distance{}).mm() *
                                                                  (action.away ? -1 : 1))),
        from.y);
    const bool moves = shove_along(arena, *dasher, action.away ? goal.way * -1 : goal.way, length,
                                   action.speed, true);
    if (moves) {
        arena.emit(event_kind::dashed, dasher->id, why.line,
                   goal.actor == nullptr ? actor_id{} : goal.actor->id);
        break_on_move(arena, *dasher);
    }
    if (action.effects.empty()) {
        return;
    }
    if (!moves || action.speed == 0) {
        give_effects(arena, action.effects, got_there(arena, *dasher, end) ? struck : nullptr, why);
        return;
    }
    const shove& forced = arena.actors.extras[*dasher].forced;
    add_thing(arena, what,
              {.why = why,
               .due = forced.until,
               .target = struck == nullptr ? actor_id{} : struck->id,
               .goal = end,
               .count = forced.count});
}

template <class Arena>
void arrive(Arena& arena, const thing& copy, const dash& action) {
    end_thing(arena, *arena.things.find(thing_table::owner_for(copy)));
    const actor_record* dasher = arena.actors.find(copy.why.source);
    if (dasher != nullptr && dasher->alive() && dasher->has_extras &&
        arena.actors.extras[*dasher].forced.count == copy.count) {
        give_effects(arena, action.effects,
                     got_there(arena, *dasher, copy.goal) ? arena.actors.find(copy.target)
                                                          : nullptr,
                     copy.why);
    }
}

} // namespace windup::detail
