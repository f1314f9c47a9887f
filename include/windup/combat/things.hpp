#pragma once

#include <windup/combat/areas.hpp>

// What projectiles, zones and dashes share, and zones themselves.

namespace windup::detail {

inline void reschedule(arena_base& arena, thing& timed, instant due) {
    timed.due = due;
    file_timer(arena, {due, phase::thing}, thing_table::owner_for(timed));
}

/// Things that are new in this instant, or that come of chained triggers, share the instant's
/// budget of effects, so that they cannot multiply without bound.
inline void refresh_budget(arena_base& arena, instant since, const cause& why) {
    if (std::exchange(arena.worked_at, arena.now) != arena.now ||
        (since != arena.now && why.trigger_depth < 2)) {
        arena.work = 0;
    }
}

inline void announce(arena_base& arena, event_kind kind, const thing& about) {
    event& made = arena.emit(kind, about.why.source, about.why.line, about.target);
    made.amount = static_cast<std::int32_t>(about.number & INT32_MAX);
    made.status = about.why.status;
}

/// Null in a world that is guessing, and after an event if the world has no room.
inline thing* add_thing(arena_base& arena, const effect& what, thing made) {
    if (arena.is_guessing()) {
        return nullptr;
    }
    if (arena.things.size() >= limits::things) {
        arena.report_limit(refusal::too_many_things, made.why.source, made.why);
        return nullptr;
    }
    made.since = arena.now;
    made.why.looks_back = false;
    if (!made.why.remembered) {
        made.why.dealt = dealt_now(arena, made.why);
        made.why.remembered = true;
    }
    thing& added = arena.things.add(what, std::move(made));
    reschedule(arena, added, added.due);
    return &added;
}

inline void end_thing(arena_base& arena, thing& over) {
    if (!std::holds_alternative<dash>(over.what->what)) {
        announce(arena, event_kind::vanished, over);
    }
    arena.things.end(over);
}

template <class Arena>
void place_zone(Arena& arena, const effect& what, const zone& action, const actor_record* struck,
                cause why) {
    why.looks_back = false;
    const std::optional<placement> placed = place_area(arena, action.area, struck, why);
    if (!placed) {
        return;
    }
    if (const thing* added = add_thing(arena, what,
                                       {.why = why,
                                        .due = arena.now + action.at,
                                        .from = placed->centre,
                                        .heading = placed->heading,
                                        .target = placed->middle})) {
        announce(arena, event_kind::zone_placed, *added);
    }
}

/// `copy` is the zone as it was, since its effects may move the table.
template <class Arena>
void pulse_zone(Arena& arena, const thing& copy, const zone& action) {
    for_each_struck(arena, action.area, {copy.from, copy.heading, copy.target},
                    copy.why.branch(copy.count), nullptr,
                    [&](actor_record& each, const cause& on_each) {
                        refresh_budget(arena, copy.since, copy.why);
                        give_effects(arena, action.effects, &each, on_each);
                    });
    thing& self = *arena.things.find(thing_table::owner_for(copy));
    if (++self.count < magnitude(action.times)) {
        reschedule(arena, self, arena.now + action.every);
    } else {
        end_thing(arena, self);
    }
}

} // namespace windup::detail
