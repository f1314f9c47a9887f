#pragma once

// A thought that did nothing will do nothing again until something that it read changes. So the NPC
// naps: its thoughts are skipped while nobody whom it depends on has changed or moved.

#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/npc/host.hpp>

namespace windup::detail {

WINDUP_INLINE std::uint32_t changes_of(const simulation& sim, const nap& asleep) {
    const auto of = [&](std::size_t place) { return sim.actors.changes_in(asleep.watched[place]); };
    return of(0) + of(1) + of(2) + of(3);
}

/// Whether the game can move them, or change who is whose enemy, with no change counted.
WINDUP_INLINE bool may_change_unnoticed(const simulation& sim) {
    return sim.own_space != nullptr || sim.own_rules != nullptr ||
           !sim.tables().def.factions.empty();
}

/// A hash of those. They are all still in the world.
WINDUP_APART inline std::uint64_t surroundings_hash(const simulation& sim, const nap& asleep) {
    const std::span<const actor_record> all = sim.actors.records();
    hasher sum;
    for (const std::uint32_t slot : std::span{asleep.watched}.first(asleep.count)) {
        const position at = position_of(sim, all[slot].id);
        const relation regarded = relation_to(sim, viewpoint_of(all[asleep.watched[0]]), all[slot]);
        sum.add(same_bits<std::uint64_t>(offset{at.x, at.z}),
                at.y.mm() * 4 + static_cast<std::int64_t>(regarded));
    }
    return sum.value();
}

WINDUP_INLINE bool is_undisturbed(const simulation& sim, const nap& asleep) {
    return sim.now < asleep.until && changes_of(sim, asleep) == asleep.changes &&
           (!may_change_unnoticed(sim) || surroundings_hash(sim, asleep) == asleep.surroundings);
}

/// For one whose thought did nothing, and which time alone will not change before `until`. It stays
/// awake if it depends on too many, or on anyone who is on the move.
WINDUP_INLINE void start_nap(const simulation& sim, const thinker& self, instant until, nap& made) {
    const actor_record& me = self.actor;
    if (!me.is_npc || me.in_motion || me.summary.has_forced_target) {
        return;
    }
    made.watched.fill(me.id.slot());
    made.count = 1;
    bool can_nap = true;
    const auto depend_on = [&](const actor_record& other) WINDUP_INLINE_LAMBDA {
        can_nap = can_nap && !other.in_motion && made.count < made.watched.size();
        if (can_nap) {
            made.watched[made.count++] = other.id.slot();
        }
    };
    const actor_id aimed = me.cast.target.actor();
    bool has_aimed = aimed == me.id;
    for (const threat_entry& entry : self.brain.hated.entries) {
        depend_on(sim.actors[entry.who]);
        has_aimed = has_aimed || entry.who == aimed;
    }
    if (const actor_record* other = has_aimed || !aimed ? nullptr : sim.actors.find(aimed)) {
        depend_on(*other);
    }
    if (const actor_record* owner = me.has<summon_state>()
                                        ? sim.actors.find(sim.actors.get<summon_state>(me).owner)
                                        : nullptr) {
        depend_on(*owner);
    }
    if (can_nap) {
        made.until = until;
        made.changes = changes_of(sim, made);
        made.surroundings = may_change_unnoticed(sim) ? surroundings_hash(sim, made) : 0;
    }
}

} // namespace windup::detail
