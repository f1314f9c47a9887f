#pragma once

#include <windup/combat/status_end.hpp>

namespace windup::detail {

struct application {
    std::uint32_t status = 0;
    std::int32_t stacks = 1;
    /// The instance whose time left and value it takes, if it is spreading.
    const status_instance* copied = nullptr;
    skill_id toggle{};
    bool passive = false;
};

/// What is left of a status's duration after diminishing returns, which this counts.
/// Nothing if the holder is immune.
inline std::optional<fixed> diminish(arena_base& arena, const actor_record& holder,
                                     const status_def& def) {
    if (!def.diminishing) {
        return fixed{1};
    }
    const note_key key{topic::diminishing, 0, def.diminishing.index()};
    const std::vector<fixed>& factors = arena.tables().def.diminishing[key.subject].factors;
    const note* earlier = arena.actors.extras.find_note(holder, key);
    const std::int32_t count =
        earlier == nullptr || arena.now >= earlier->until() ? 0 : earlier->count;
    if (magnitude(count) >= factors.size()) {
        return std::nullopt;
    }
    arena.actors.extras.write_note(holder, {key, never.us(), count + 1});
    return factors[as_size(count)];
}

inline duration share_of(duration length, fixed share) {
    return least(
        duration::from_us(mul_div(length.us(), share.millionths(), fixed::scale, rounding::up)),
        limits::longest_time);
}

/// When an instance ends after this application. A new one has no stacks yet.
inline instant end_after(const status_instance& held, const application& what,
                         const status_def& def, fixed share, instant now) {
    const bool running = held.stacks != 0 && !held.broken;
    if (!def.duration || what.passive) {
        return never;
    }
    const duration length = share_of(
        what.copied != nullptr ? what.copied->ends - now : def.duration->at(held.from.rank), share);
    if (!running || held.ends == never) {
        return now + length;
    }
    const duration carried =
        what.copied != nullptr ? duration{} : least(held.ends - now, share_of(length, def.carry));
    return most(held.ends, now + length + carried);
}

/// Where a marker goes: the point that its cast is aimed at, or else the one struck, or its holder.
template <class Arena>
position marker_spot(const Arena& arena, const actor_record& holder, const cause& why) {
    const actor_id on = arena.actors.find(why.struck) != nullptr ? why.struck : holder.id;
    return why.aimed.point().value_or(arena.space.position_of(on));
}

template <class Arena>
void renew(Arena& arena, const actor_record& holder, status_instance& held, const application& what,
           fixed share, cause why) {
    const status& kind = arena.status_of(held);
    const status_def& def = *kind.def;
    why.dealt = dealt_now(arena, why);
    why.stacks =
        least(what.copied != nullptr ? most(held.stacks, what.stacks) : held.stacks + what.stacks,
              def.max_stacks);
    why.value = held.from.value;
    const position spot = kind.is_marker ? marker_spot(arena, holder, why) : position{};
    why.struck = holder.id;
    why.value = what.copied != nullptr ? what.copied->from.value : evaluate(arena, def.value, why);
    held.from = why;
    held.ends = end_after(held, what, def, share, arena.now);
    if (held.stacks == 0 && def.every > duration{}) {
        held.next_period = arena.now + def.every;
    }
    if (def.absorb) {
        held.shield = most(held.shield, evaluate_count(arena, def.absorb->amount, why));
    }
    held.stacks = why.stacks;
    held.applied = arena.now;
    held.spot = spot;
    held.passive = what.passive;
    held.broken = false;
}

/// The holder's instances that an application would join.
struct kin {
    status_instance* oldest = nullptr;
    std::int32_t count = 0;
};

inline kin kin_of(arena_base& arena, const actor_record& holder, std::uint32_t status,
                  actor_id source) {
    kin found;
    for (status_instance& held : arena.actors.extras.statuses(holder)) {
        if (held.status == status && !held.passive &&
            (!arena.status_of(held).def->per_source || held.from.source == source) &&
            found.count++ == 0) {
            found.oldest = &held;
        }
    }
    return found;
}

/// Gives the holder a status's own effects once.
template <class Arena>
void pulse(Arena& arena, actor_record& holder, status_instance& held, cause why) {
    why.line = held.from.line.branch(++held.acts);
    why.periodic = true;
    give_effects(arena, arena.status_of(held).def->effects, &holder, why);
}

/// Adds or renews one instance. Returns whether there was room.
template <class Arena>
bool apply_instance(Arena& arena, actor_record& holder, const application& what, fixed share,
                    const cause& why) {
    const status& kind = arena.tables().statuses[what.status];
    const kin present = what.passive ? kin{} : kin_of(arena, holder, what.status, why.source);
    const bool is_new = present.count == 0 || kind.def->stacking == stacking_mode::separate;
    const std::uint64_t replaced =
        is_new && present.count >= kind.def->max_stacks ? present.oldest->serial : 0;
    if (is_new && replaced == 0 &&
        arena.actors.extras.statuses(holder).size() >= limits::statuses_per_actor) {
        arena.report_limit(refusal::too_many_statuses, holder.id, why);
        return false;
    }
    status_instance& held =
        is_new ? arena.actors.extras.add_status(holder, what.status) : *present.oldest;
    const std::uint64_t serial = held.serial;
    renew(arena, holder, held, what, share, why);
    const skill* displaced =
        what.toggle ? arena.content.find(std::exchange(held.toggle, what.toggle)) : nullptr;
    event& made = arena.emit(event_kind::status_applied, holder.id, why);
    made.status = kind.def->id;
    made.amount = held.stacks;

    if (displaced != nullptr) {
        release_toggle(arena, holder, *displaced);
    }
    if (kind.tags.has(built_in_tag::stunned)) {
        holder.stuck = true; // So that the end of its cast does not set it walking.
        cancel_cast(arena, holder);
    }
    derive(arena, holder);
    end_status(arena, holder, replaced, why);
    if (status_instance* still = arena.actors.extras.find_status(holder, serial);
        still != nullptr && is_new && kind.def->immediate) {
        pulse(arena, holder, *still, cause_of(arena, *still));
    }
    return true;
}

/// Returns whether it took hold.
template <class Arena>
bool apply(Arena& arena, actor_record& holder, application what, const cause& why) {
    if (!holder.alive() || what.stacks <= 0) {
        return false;
    }
    const status& kind = arena.tables().statuses[what.status];
    arena.actors.extras_for(holder);
    const bool warded = any_status(
        arena, holder, [&](const status_def& def) { return kind.labels.has_any(def.immune_to); });
    const std::optional<fixed> share = what.passive ? std::optional{fixed{1}}
                                       : warded     ? std::nullopt
                                                    : diminish(arena, holder, *kind.def);
    if (!share) {
        arena.emit(event_kind::immune, holder.id, why).status = kind.def->id;
        return false;
    }
    const bool separate = kind.def->stacking == stacking_mode::separate;
    const std::int32_t instances =
        separate ? least(std::exchange(what.stacks, 1), kind.def->max_stacks) : 1;
    std::int32_t made = 0;
    while (made < instances && holder.alive() &&
           apply_instance(arena, holder, what, *share, why.branch(magnitude(made)))) {
        ++made;
    }
    if (made == 0 && kind.def->diminishing) {
        rest_diminishing(arena, holder, kind.def->diminishing.index());
    }
    return made != 0;
}

/// Gives a living actor the statuses of the passive skills that it can use, and no others.
template <class Arena>
void sync_passives(Arena& arena, actor_record& actor) {
    const auto usable_rank = [&](const skill* known) {
        return known != nullptr && known->def->passive && actor.level >= known->level
                   ? rank_of(arena, actor, *known)
                   : 0;
    };
    end_statuses(arena, actor, cause{}, [&](const status_instance& held) {
        const skill* from = arena.content.find(held.from.line.skill);
        return held.passive &&
               (usable_rank(from) != held.from.rank || held.from.level != actor.level ||
                from->def->passive.index() != held.status);
    });
    const auto take_hold = [&](const skill* known) {
        const std::span<const status_instance> all = arena.actors.extras.statuses(actor);
        if (usable_rank(known) != 0 && !any_is(all, [&](const status_instance& held) {
                return held.passive && held.from.line.skill == known->id;
            })) {
            cause why = cause_from(actor, arena.next_outside_line());
            why.line.skill = known->id;
            why.rank = usable_rank(known);
            apply(arena, actor, {.status = known->def->passive.index(), .passive = true}, why);
        }
    };
    // By index, since a status's effects may move the notes.
    for (const topic about : {topic::rank, topic::gear}) {
        for (std::size_t i = 0; i < arena.actors.extras.notes(actor, about).size(); ++i) {
            const std::uint32_t id = arena.actors.extras.notes(actor, about)[i].key.subject;
            if (about == topic::rank) {
                take_hold(arena.content.find(skill_id{id}));
            } else if (const item_def* item = arena.content.find(item_id{id})) {
                for (const reference<skill_def>& granted : item->skills) {
                    take_hold(&arena.skill_at(granted.index()));
                }
            }
        }
    }
}

} // namespace windup::detail
