#pragma once

#include <windup/combat/formulas.hpp>

namespace windup::detail {

/// What a status's own effects come from: its source, as it was at the latest application.
inline cause cause_of(const arena_base& arena, const status_instance& held) {
    cause why{held.from};
    why.status = arena.status_of(held).def->id;
    why.stacks = held.stacks;
    why.remembered = true;
    why.aimed = arena.status_of(held).is_marker ? aim{held.spot} : aim{};
    return why;
}

/// Gives one trigger's effects if it is rested, its condition holds and its chance comes off.
/// `why` is what they would come from, and `fired_by` is the cause of the event.
template <class Arena>
void try_trigger(Arena& arena, const actor_record& holder, const trigger_def& trigger,
                 std::size_t place, cause why, const cause& fired_by) {
    const note_key key{topic::trigger, static_cast<std::uint16_t>(place), why.status.value};
    const note* rest = arena.actors.extras.find_note(holder, key);
    why.line = why.line.branch(place);
    if ((rest != nullptr && arena.now < rest->until()) ||
        !passes(trigger.skills, arena.content.find(fired_by.line.skill)) ||
        !comes_off(arena, trigger, why)) {
        return;
    }
    if (fired_by.trigger_depth >= limits::trigger_depth) {
        arena.report_limit(refusal::trigger_depth, holder.id, why);
        return;
    }
    if (trigger.cooldown > duration{}) {
        arena.actors.extras.write_note(holder, {key, (arena.now + trigger.cooldown).us()});
    }
    why.depth = fired_by.depth;
    why.trigger_depth = static_cast<std::uint8_t>(fired_by.trigger_depth + 1);
    why.quiet = !trigger.chains;
    give_effects(arena, trigger.effects, arena.actors.find(why.struck), why);
}

/// Names whose triggers these are: the same for each separate stack, and unmoved by other statuses.
inline std::uint64_t trigger_owner(const actor_record& holder, const status_def& def,
                                   const status_instance& held) {
    return hasher{}
        .add(holder.id, def.id, def.per_source ? held.from.source : actor_id{},
             held.passive ? held.from.line.skill : skill_id{})
        .value();
}

template <class Arena>
WINDUP_APART void run_triggers(Arena& arena, const actor_record& holder, trigger_event on,
                               actor_id other, const cause& fired_by) {
    buffer<std::uint64_t>& fired = arena.fired;
    const std::size_t first = fired.size();
    const auto listens = [&](const status_instance& held) {
        return arena.status_of(held).listens.has(on);
    };
    arena.actors.extras.for_each_status(holder, listens, [&](const status_instance& held) {
        const status& kind = arena.status_of(held);
        const std::uint64_t owner = trigger_owner(holder, *kind.def, held);
        if (std::count(fired.begin() + first, fired.end(), owner) != 0) {
            return;
        }
        fired.add(owner);
        cause why = cause_from(holder, fired_by.line.branch(owner));
        why.line.skill = held.from.line.skill;
        why.rank = held.from.rank;
        why.value = held.from.value;
        why.charge = fired_by.charge;
        why.struck = other;
        why.aimed = fired_by.source == holder.id ? fired_by.aimed : aim{};
        why.status = kind.def->id;
        why.stacks = held.stacks;
        why.event_amount = fired_by.last_amount;
        why.event_critical = fired_by.last_critical;
        why.event_periodic = fired_by.periodic;
        for (std::size_t i = 0; i < kind.def->triggers.size(); ++i) {
            if (kind.def->triggers[i].on == on &&
                arena.actors.extras.find_status(holder, held.serial) != nullptr) {
                try_trigger(arena, holder, kind.def->triggers[i], i, why, fired_by);
            }
        }
    });
    fired.resize(first);
}

/// Fires the holder's triggers for an event. The cause's `last` amount is the event's.
template <class Arena>
WINDUP_INLINE void fire(Arena& arena, const actor_record& holder, trigger_event on, actor_id other,
                        const cause& fired_by) {
    if (arena.actors.extras.summary(holder).listens.has(on) && !fired_by.quiet) {
        run_triggers(arena, holder, on, other, fired_by);
    }
}

/// The status has been taken off already.
template <class Arena>
void fire_end(Arena& arena, const actor_record& holder, const status_instance& ended,
              const cause& fired_by, bool expired) {
    const std::vector<trigger_def>& triggers = arena.status_of(ended).def->triggers;
    for (std::size_t i = 0; i < triggers.size() && !fired_by.quiet; ++i) {
        if (triggers[i].on == trigger_event::end) {
            cause why = cause_of(arena, ended).branch(UINT64_MAX);
            why.struck = holder.id;
            why.event_expired = expired;
            try_trigger(arena, holder, triggers[i], i, why, fired_by);
        }
    }
}

} // namespace windup::detail
