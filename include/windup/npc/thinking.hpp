#pragma once

// One thought of an NPC's, and the loop over those that are due.

#include <windup/combat/state/prefetching.hpp>
#include <windup/combat/statuses/statuses.hpp>
#include <windup/npc/choosing.hpp>
#include <windup/npc/grudges.hpp>
#include <windup/npc/senses.hpp>
#include <windup/npc/walking.hpp>

#include <array>

namespace windup::detail {

WINDUP_APART inline void respawn(npc_host& host, const thinker& self) {
    if (!self.actor.alive()) {
        start_afresh(host.sim, host.sim.actors[self.brain.id]);
    }
    host.revive_at(self.brain.id, self.brain.origin);
    self.brain.mood = npc_mood::idle;
}

WINDUP_RARE inline void evade(npc_host& host, actor_id id) {
    actor_record& actor = host.sim.actors[id];
    end_statuses(host.sim, actor, {{.fires_no_triggers = true}}, [&](const status_instance& held) {
        return !held.stands_apart() && held.from.source != id;
    });
    if (actor.health < actor.max_health) {
        host.heal_fully(id);
    }
}

/// Takes against an enemy who has come into sight, unless its behaviour picks another or nobody.
WINDUP_APART inline void take_against(npc_host& host, const thinker& self, actor_id enemy) {
    if (host.proximity_aggro(self, enemy)) {
        self.brain.hated.add(enemy, 0, false);
    }
    review_grudges(host.sim, self, host.melee_range);
}

/// Brings its threat list up to date. Returns whether anyone is near enough to keep it awake.
WINDUP_INLINE bool take_stock(npc_host& host, const thinker& self) {
    simulation& sim = host.sim;
    const threat_list& hated = self.brain.hated;
    const bool may_evade = self.def.evades && is_outranged(sim, self);
    review_grudges(sim, self, host.melee_range);
    if (may_evade && hated.entries.empty()) {
        evade(host, self.actor.id);
    }
    if (!sim.tables().def.factions.empty()) {
        declare_grudges(sim, self);
    }
    const bool watched = hated.target || sim.actors.get<summon_state>(self.actor).owner ||
                         is_watched(sim, self, host.brains, host.wake_range);
    if (watched && !hated.target && self.def.sight > distance{}) {
        if (const actor_id enemy = enemy_in_sight(sim, self)) {
            take_against(host, self, enemy);
        }
    }
    if (self.actor.busy() && swings_at_the_forgotten(sim, self)) {
        stop_attacking(host, self.actor);
        host.submit(self.actor.id, cancel{});
    }
    return watched;
}

/// With nothing to fight and nowhere to go.
WINDUP_INLINE void rest(npc_host& host, const thinker& self, bool watched) {
    simulation& sim = host.sim;
    npc_brain& brain = self.brain;
    if (watched && sim.tables().has_ally_skills && help_allies(host, self)) {
        return;
    }
    brain.mood = watched ? npc_mood::idle : npc_mood::asleep;
    if (!watched) {
        brain.next_thought = sim.now + most(host.doze, host.thought);
    } else if (sim.now < brain.rests_until) {
        return;
    } else if (self.def.wander > distance{}) {
        stroll(host, self);
    } else if (!is_within(position_of(sim, brain.id), brain.home, distance::from_mm(100))) {
        brain.rests_until = sim.now + host.doze;
        go_on(host, self);
    }
}

/// `is_commanded` says whether a hold or a release for it may be waiting for the next step.
WINDUP_INLINE void think(npc_host& host, const thinker& self, bool is_commanded) {
    world_state& sim = host.sim;
    npc_brain& brain = self.brain;
    if (brain.mood == npc_mood::dead) {
        respawn(host, self);
        return;
    }
    if (!self.actor.alive()) {
        return;
    }
    const packed_command* const last_command = sim.commands.prompt.end();
    const auto has_route = [&] { return sim.actors.get<route>(self.actor).active; };
    if (brain.mood == npc_mood::on_errand) {
        brain.home = position_of(sim, brain.id); // So that its leash comes along.
        if (sim.now > brain.set_off && !has_route()) {
            end_errand(brain, brain.home);
        }
    }
    const bool follows = self.actor.has<summon_state>() && follow_owner(sim, self);
    const bool watched = take_stock(host, self);
    if (const actor_record* enemy = whom_to_fight(sim, self)) {
        if (brain.mood != npc_mood::fighting) {
            brain.mood = npc_mood::fighting;
            host.aggro(self, enemy->id);
        }
        fight(host, self, *enemy, is_commanded || sim.commands.prompt.end() != last_command);
    } else if (brain.mood == npc_mood::fighting ||
               (follows && brain.mood != npc_mood::on_errand)) {
        go_on(host, self);
    } else if (brain.mood != npc_mood::on_errand && !has_route()) {
        rest(host, self, watched);
    }
}

WINDUP_INLINE void prefetch_thought(npc_host& host, const npc_brain& brain) {
    prefetch_actor(host.sim, brain.id);
    prefetch_target(host.sim,
                    brain.hated.target ? brain.hated.target : host.brains.witness_of(brain));
    prefetch(brain.hated.entries.data());
    host.sim.actors.prefetch_component<route>(brain.id);
}

/// Whether the game or a hook has told an NPC what to hold, since the last step.
inline bool has_commanded_an_npc(const npc_host& host) {
    return any_is(host.sim.commands.prompt, [&](const packed_command& asked) {
        return (asked.what() == verb::hold || asked.what() == verb::release) &&
               host.brains.find(asked.actor) != nullptr;
    });
}

WINDUP_APART WINDUP_API bool run_thoughts(npc_host& host) {
    constexpr std::size_t batch = 256;
    constexpr std::size_t turns_ahead = 4;
    const simulation& sim = host.sim;
    const instant next_thought = sim.now + most(host.thought, duration::from_us(1));
    bool is_commanded = has_commanded_an_npc(host);
    bool some_left = false;
    const npc_def* def = nullptr;
    std::array<npc_brain*, batch + turns_ahead> due{};
    for (std::size_t first = 0; first < host.brains.all().size();) {
        const std::span<npc_brain> all = host.brains.all();
        // Whether one is due is as good as random, so they are listed with no branch.
        npc_brain** end = due.data();
        for (npc_brain& brain : all.subspan(first, least(batch, all.size() - first))) {
            *end = &brain;
            end += brain.next_thought <= sim.now ? 1 : 0;
        }
        std::fill_n(end, turns_ahead, &all[first]);
        first += batch;
        host.brains.was_reached = false;
        for (npc_brain** next = due.data(); next != end; ++next) {
            prefetch_thought(host, *next[turns_ahead]);
            npc_brain& brain = **next;
            brain.next_thought = next_thought;
            def = def != nullptr && def->id == brain.kind ? def : sim.content.find(brain.kind);
            if (const actor_record* actor = sim.actors.find(brain.id);
                def != nullptr && actor != nullptr) {
                think(host, {*actor, brain, *def}, is_commanded);
            } else {
                some_left = true;
            }
            if (host.brains.was_reached) [[unlikely]] {
                is_commanded = true;
                first = as_size(*next - all.data()) + 1;
                break;
            }
        }
    }
    return some_left;
}

} // namespace windup::detail
