#pragma once

// When an NPC gives up a fight, and what that resets.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

namespace windup::detail {

/// Whether it has made most of the way that it meant to since its last thought.
inline bool has_got_on(const simulation& sim, const thinker& self) {
    const npc_state& brain = self.brain;
    const flat pace = in_um_per_s(brain.pace);
    const flat moved =
        ground_of(sim, self.actor.id) - flat{brain.last_spot.x.mm(), brain.last_spot.z.mm()};
    const flat heading = heading_of(pace);
    const distance meant = covered_in(sim.now - brain.last_thought,
                                      fixed::from_millionths(seen_along(heading, pace).x));
    return seen_along(heading, moved).x * 4 >= meant.mm() * 3;
}

WINDUP_API void note_pace(const simulation& sim, const thinker& self) {
    const bool walks = self.actor.in_motion && !sim.actors.get<forced_move>(self.actor).active();
    self.brain.pace = walks ? velocity_of(sim, self.actor) : velocity{};
    if (walks && may_obstruct(sim)) {
        self.brain.last_spot = to_offset(ground_of(sim, self.actor.id));
    }
}

/// Whether it can neither get nearer to its enemy nor strike, and may do something about that.
WINDUP_INLINE bool is_stuck(simulation& sim, const thinker& self, const actor_record& enemy) {
    const actor_record& me = self.actor;
    const bool has_a_way_out = evades(self.def) || sim.actors.list<hated_actor>(me).size() >= 2;
    // A stun, a root or a fear is its enemies' doing, and no reason to undo their work.
    const bool is_held =
        me.immobile || me.summary.is_steered || (me.speed == 0 && me.base_speed != 0);
    if (!has_a_way_out || is_held ||
        (self.brain.pace != velocity{} && (!may_obstruct(sim) || has_got_on(sim, self)))) {
        return false;
    }
    return !can_strike(sim, self, enemy) && has_skills_for_enemies(sim, self);
}

WINDUP_API bool is_giving_up(simulation& sim, const thinker& self, const actor_record& enemy) {
    constexpr duration tries_another = duration::from_us(1'000'000);
    constexpr duration gives_up = duration::from_us(5'000'000);
    constexpr duration remembers = duration::from_us(10'000'000);
    const actor_record& me = self.actor;
    npc_state& brain = self.brain;
    const bool has_walked = brain.pace != velocity{};
    if (!is_stuck(sim, self, enemy)) {
        // Too short a time says nothing of a walk.
        const bool is_unproven =
            has_walked && sim.now - brain.last_thought < duration::from_us(5'000);
        brain.stuck_since = is_unproven ? brain.stuck_since : never;
        return false;
    }
    if (!has_walked && (me.busy() || brain.last_thought + sim.npcs.rules.thought < sim.now)) {
        return false; // It has had no chance to try.
    }
    brain.stuck_since =
        least(brain.stuck_since, most(brain.last_thought, sim.now - sim.npcs.rules.thought));
    if (hated_actor* entry = sim.actors.entry<hated_actor>(me, enemy.id.value);
        entry != nullptr && sim.now - brain.stuck_since >= tries_another) {
        entry->cut_off_until = sim.now + remembers;
    }
    return sim.now - brain.stuck_since >= gives_up;
}

WINDUP_API void forget_timers(simulation& sim, actor_record& actor) {
    for (cooldown_entry& entry : sim.actors.edit_cooldowns(actor)) {
        entry = {};
    }
    sim.actors.clear<lockout>(actor);
    sim.actors.clear<combo_progress>(actor);
    sim.actors.clear<diminishing_count>(actor);
    sim.actors.clear<trigger_cooldown>(actor);
    sim.actors.clear<item_count>(actor);
    sim.actors.clear<recent_attacker>(actor);
}

/// Ends all that it and its summons have launched, placed, delayed or summoned, with no more
/// effects.
WINDUP_RARE inline void take_back_things(simulation& sim, const actor_record& npc) {
    sim.lasting.for_each([&](lasting_effect& each) {
        const actor_id source = each.context.source;
        if (source != npc.id && !sim.owns(npc.id, source)) {
            return;
        }
        if (is_one_of<zone>(*each.what)) {
            each.must_end = true; // Its timer also takes back any status that it gives.
            reschedule_lasting(sim, each, sim.now);
        } else {
            end_lasting(sim, each);
        }
    });
    // A chain of summons can be too long for the stack.
    const std::size_t first = sim.struck.size();
    sim.struck.add(npc.id);
    for (std::size_t i = first; i < sim.struck.size(); ++i) {
        for_each_summon(sim, sim.actors[sim.struck[i]], [&](const actor_record& each) {
            dismiss(sim, each);
            sim.struck.add(each.id);
        });
    }
    sim.struck.resize(first);
}

WINDUP_API void evade(simulation& sim, const thinker& self) {
    actor_record& me = self.actor;
    const causal_path path = sim.outside_path(me.id, event_kind::reset);
    clear_threats(sim, me);
    sim.actors.clear<grudge>(me);
    let_go(sim, me);
    cancel_cast(sim, me);
    end_statuses(sim, me, {{.path = path, .fires_no_triggers = true}},
                 [&](const status_instance& held) {
                     // It keeps what it or its owner gave it, and what nobody gave it for good.
                     const actor_id source = held.from.source;
                     return !held.is_passive_or_aura() && source != me.id &&
                            !sim.owns(source, me.id) && (source || held.ends != never);
                 });
    if (std::exchange(self.brain.has_left_things, false)) {
        take_back_things(sim, me);
    }
    if (sim.actors.get<forced_move>(me).carrier) {
        end_forced_move(sim, me);
    }
    forget_timers(sim, me);
    restore_bases(sim, me);
    fill_resources(sim, me);
    if (me.health < me.max_health) {
        sim.add_event(event_kind::healed, me.id, path).amount = me.max_health - me.health;
        me.health = me.max_health;
    }
    note_live_change(sim, me);
    wake_watchers(sim, me.id);
    sim.add_event(event_kind::reset, me.id, path);
    fire_triggers(sim, me, trigger_event::reset, me.id, context_from(me, path));
}

} // namespace windup::detail
