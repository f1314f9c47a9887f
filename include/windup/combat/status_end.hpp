#pragma once

#include <windup/combat/derive.hpp>
#include <windup/combat/triggers.hpp>

namespace windup::detail {

/// Starts the wait for the count's reset, once the holder has no status of the group.
inline void rest_diminishing(arena_base& arena, const actor_record& holder, std::uint32_t group) {
    const note* count = arena.actors.extras.find_note(holder, {topic::diminishing, 0, group});
    if (count != nullptr && !any_status(arena, holder, [&](const status_def& def) {
            return def.diminishing.index() == group;
        })) {
        const instant reset = arena.now + arena.tables().def.diminishing[group].reset;
        arena.actors.extras.write_note(holder, {count->key, reset.us(), count->count});
    }
}

/// The one way out of a status. It does nothing if that instance has ended already.
template <class Arena>
void end_status(Arena& arena, actor_record& holder, std::uint64_t serial, const cause& why,
                bool expired = false) {
    const status_instance* held = arena.actors.extras.find_status(holder, serial);
    if (held == nullptr) {
        return;
    }
    const status_instance ended = *held;
    const status_def& def = *arena.status_of(ended).def;
    arena.actors.extras.erase_status(holder, *held);
    arena.emit(event_kind::status_removed, holder.id, ended.from.line, why.source).status = def.id;
    if (def.diminishing) {
        rest_diminishing(arena, holder, def.diminishing.index());
    }
    derive(arena, holder);
    if (const skill* toggle = arena.content.find(ended.toggle)) {
        release_toggle(arena, holder, *toggle);
    }
    fire_end(arena, holder, ended, why, expired);
}

/// Ends each status that passes `test(status_instance)`, oldest first.
template <class Arena, class Test>
void end_statuses(Arena& arena, actor_record& holder, const cause& why, Test test) {
    arena.actors.extras.for_each_status(holder, test, [&](const status_instance& held) {
        end_status(arena, holder, held.serial, why);
    });
}

/// Takes fewer stacks than the instance has.
template <class Arena>
void reduce_status(Arena& arena, actor_record& holder, status_instance& held, std::int32_t by,
                   actor_id source) {
    held.stacks -= by;
    event& made = arena.emit(event_kind::status_reduced, holder.id,
                             held.from.line.branch(++held.acts), source);
    made.status = arena.status_of(held).def->id;
    made.amount = held.stacks;
    derive(arena, holder);
}

/// Takes them from the oldest instance first.
template <class Arena>
void remove_stacks(Arena& arena, actor_record& holder, std::uint32_t status, std::int32_t stacks,
                   const cause& why) {
    const auto is_wanted = [&](const status_instance& held) {
        return held.status == status && !held.passive && stacks > 0;
    };
    arena.actors.extras.for_each_status(holder, is_wanted, [&](const status_instance& held) {
        if (stacks < held.stacks) {
            reduce_status(arena, holder, *arena.actors.extras.find_status(holder, held.serial),
                          stacks, why.source);
        } else {
            end_status(arena, holder, held.serial, why);
        }
        stacks -= held.stacks;
    });
}

/// Removes up to `count` instances with any of the labels, newest first.
template <class Arena>
void dispel_statuses(Arena& arena, actor_record& holder, const status_labels& labels,
                     std::int32_t count, const cause& why) {
    for (std::uint64_t below = UINT64_MAX; count > 0; --count) {
        std::uint64_t newest = 0;
        for (const status_instance& held : arena.actors.extras.statuses(holder)) {
            if (held.serial < below && !held.passive &&
                arena.status_of(held).labels.has_any(labels)) {
                newest = held.serial;
            }
        }
        if (newest == 0) {
            return;
        }
        below = newest;
        end_status(arena, holder, below, why);
    }
}

/// Fires the triggers for an act, and then ends the statuses that it breaks. Those that the
/// triggers applied stay.
template <class Arena, class Fire>
void fire_and_break(Arena& arena, actor_record& holder, break_cause act, const cause& why,
                    Fire fire_triggers) {
    const std::uint64_t last = holder.has_extras ? arena.actors.extras[holder].last_serial : 0;
    fire_triggers();
    if (arena.actors.extras.summary(holder).breaks.has(act)) {
        end_statuses(arena, holder, why, [&](const status_instance& held) {
            return held.serial <= last && is_broken_by(act, arena, holder, held);
        });
    }
}

} // namespace windup::detail
