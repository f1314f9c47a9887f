#pragma once

// One thought of an NPC's, and the loop over those that are due.

#include <windup/detail/combat/state/prefetching.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/npc/choosing.hpp>
#include <windup/detail/npc/grudges.hpp>
#include <windup/detail/npc/napping.hpp>
#include <windup/detail/npc/senses.hpp>
#include <windup/detail/npc/walking.hpp>

#include <bit>

namespace windup::detail {

WINDUP_APART inline void respawn(npc_host& host, const thinker& self) {
    if (!self.actor.alive()) {
        start_afresh(host.sim, host.sim.actors[self.brain.id]);
    }
    host.world.place(self.brain.id, self.brain.origin);
    host.world.revive(self.brain.id);
    self.brain.mood = npc_mood::idle;
    host.brains.wake(self.brain);
}

WINDUP_RARE inline void evade(npc_host& host, const npc_brain& brain) {
    const actor_id id = brain.id;
    host.brains.wake(brain);
    actor_record& actor = host.sim.actors[id];
    end_statuses(host.sim, actor, {{.fires_no_triggers = true}}, [&](const status_instance& held) {
        return !held.is_passive_or_aura() && held.from.source != id;
    });
    if (actor.health < actor.max_health) {
        host.world.give(id, heal{limits::amount});
    }
}

/// Adds to its threat list an enemy who has come into sight, unless its behaviour picks another or
/// nobody.
WINDUP_APART inline void aggro_on_sight(npc_host& host, const thinker& self, actor_id enemy) {
    if (host.proximity_aggro(self, enemy)) {
        self.brain.hated.add(enemy, 0, false);
    }
    review_grudges(host.sim, self, host.habits.melee_range);
}

/// Brings its threat list up to date. Returns whether anyone is near enough to keep it awake.
WINDUP_INLINE bool update_threat(npc_host& host, const thinker& self) {
    simulation& sim = host.sim;
    const threat_list& hated = self.brain.hated;
    const bool may_evade = self.def.evades && is_outranged(sim, self);
    review_grudges(sim, self, host.habits.melee_range);
    if (may_evade && hated.entries.empty()) {
        evade(host, self.brain);
    }
    if (!sim.tables().def.factions.empty()) {
        declare_grudges(sim, self);
    }
    const bool watched = hated.target || sim.actors.get<summon_state>(self.actor).owner ||
                         is_watched(sim, self, host.brains, host.habits.wake_range);
    if (watched && !hated.target && self.def.sight > distance{}) {
        if (const actor_id enemy = enemy_in_sight(sim, self)) {
            aggro_on_sight(host, self, enemy);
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
        brain.next_thought = sim.now + most(host.habits.doze, host.habits.thought);
    } else if (sim.now < brain.rests_until) {
        return;
    } else if (self.def.wander > distance{}) {
        stroll(host, self);
    } else if (!is_within(position_of(sim, brain.id), brain.home, distance::from_mm(100))) {
        brain.rests_until = sim.now + host.habits.doze;
        go_on(host, self);
    }
}

WINDUP_INLINE void think(npc_host& host, const thinker& self, nap& asleep) {
    world_state& sim = host.sim;
    npc_brain& brain = self.brain;
    if (brain.mood == npc_mood::dead) {
        if (self.def.respawn) {
            respawn(host, self);
        } else {
            brain.next_thought = never; // A reload has taken its respawn away.
        }
        return;
    }
    if (!self.actor.alive()) {
        return;
    }
    const std::size_t commands = sim.commands.prompt.size();
    const auto has_route = [&] { return sim.actors.get<route>(self.actor).active; };
    if (brain.mood == npc_mood::on_errand) {
        brain.home = position_of(sim, brain.id); // So that its leash comes along.
        if (sim.now > brain.set_off && !has_route()) {
            end_errand(brain, brain.home);
        }
    }
    const bool follows = self.actor.has<summon_state>() && follow_owner(sim, self);
    const actor_id old_target = brain.hated.target;
    const bool watched = update_threat(host, self);
    if (const actor_record* enemy = whom_to_fight(sim, self)) {
        const bool is_as_it_was =
            brain.mood == npc_mood::fighting && brain.hated.target == old_target && !follows;
        if (brain.mood != npc_mood::fighting) {
            brain.mood = npc_mood::fighting;
            host.aggro(self, enemy->id);
        }
        const auto has_submitted = [&] { return sim.commands.prompt.size() != commands; };
        const std::uint32_t holds_skipped = host.brains.holds_skipped;
        const instant steady_until =
            fight(host, self, *enemy, host.brains.commanded.has(brain.id) || has_submitted());
        if (host.habits.waits_out_casts && self.actor.held_by_cast) {
            brain.next_thought =
                most(brain.next_thought, latest_end(sim, self.actor) - host.habits.thought);
        } else if (is_as_it_was && !has_submitted() && steady_until > brain.next_thought) {
            start_nap(sim, self, steady_until, asleep);
            asleep.skips_hold = host.brains.holds_skipped != holds_skipped;
        }
    } else if (brain.mood == npc_mood::fighting || (follows && brain.mood != npc_mood::on_errand)) {
        host.brains.give_back_room(brain);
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

/// Notes the NPCs after that one whom a command, from `first` on, is about to tell what to hold.
inline void note_commanded(npc_host& host, std::size_t first, actor_id after) {
    for (const packed_command& asked : std::span{host.sim.commands.prompt}.subspan(first)) {
        if ((asked.what() == verb::hold || asked.what() == verb::release) && asked.actor > after &&
            host.brains.find(asked.actor) != nullptr) {
            host.brains.wake(*host.brains.find(asked.actor));
            host.brains.commanded.add(asked.actor);
        }
    }
}

/// Up to 64 brains in a row, with a bit for each.
struct thought_batch {
    std::size_t first = 0;
    std::uint64_t due = 0;
    std::uint64_t awake = 0;

    [[nodiscard]] std::size_t lowest_of(std::uint64_t bits) const {
        return first + as_size(std::countr_zero(bits));
    }
};

/// Also asks for all that their thoughts will read.
WINDUP_APART inline thought_batch list_thoughts(npc_host& host, std::size_t first) {
    const std::span<const instant> due = host.brains.due().subspan(first);
    thought_batch batch{first};
    // Whether one is due is as good as random, so they are listed with no branch.
    for (std::size_t i = least<std::size_t>(due.size(), 64); i-- > 0;) {
        batch.due = batch.due * 2 + (due[i] <= host.sim.now ? 1U : 0U);
    }
    for (std::uint64_t rest = batch.due; rest != 0; rest &= rest - 1) {
        const std::size_t place = batch.lowest_of(rest);
        prefetch_whole(host.brains.all().data(), place);
        batch.awake |= is_undisturbed(host.sim, host.brains.nap_at(place)) ? 0 : rest & (0 - rest);
    }
    for (std::uint64_t rest = batch.awake; rest != 0; rest &= rest - 1) {
        prefetch_thought(host, host.brains.all()[batch.lowest_of(rest)]);
    }
    return batch;
}

WINDUP_APART WINDUP_API bool run_thoughts(npc_host& host) {
    world_state& sim = host.sim;
    brain_table& brains = host.brains;
    // Either shows that this is not the world in which the naps began.
    const bool has_shrunk = sim.actors.records().size() < brains.slots_seen;
    if (!std::exchange(sim.has_npcs, true) || has_shrunk) {
        brains.wake_all();
    }
    brains.slots_seen = sim.actors.records().size();
    const instant next_thought = sim.now + most(host.habits.thought, duration::from_us(1));
    brains.commanded.clear();
    brains.holds_skipped = 0;
    note_commanded(host, 0, {});
    std::size_t commands_noted = sim.commands.prompt.size();
    bool some_left = false;
    const npc_def* def = nullptr;
    for (std::size_t first = 0; first < brains.all().size();) {
        const thought_batch batch = list_thoughts(host, first);
        first += 64;
        brains.was_reached = false;
        for (std::uint64_t rest = batch.due; rest != 0; rest &= rest - 1) {
            const std::size_t place = batch.lowest_of(rest);
            if ((batch.awake & rest & (0 - rest)) == 0) {
                brains.skip_thought(place, next_thought);
                continue;
            }
            npc_brain& brain = brains.all()[place];
            brains.nap_at(place).until = long_ago;
            if (brain.next_thought <= sim.now) {
                brain.next_thought = next_thought;
                def = def != nullptr && def->id == brain.kind ? def : sim.content.find(brain.kind);
                const actor_record* actor = sim.actors.find(brain.id);
                some_left = some_left || actor == nullptr;
                if (def != nullptr && actor != nullptr) {
                    think(host, {*actor, brain, *def}, brains.nap_at(place));
                }
            }
            brains.refresh(place);
            if (brains.was_reached) [[unlikely]] {
                // Others may now be due, or disturbed.
                note_commanded(host, std::exchange(commands_noted, sim.commands.prompt.size()),
                               brain.id);
                first = place + 1;
                break;
            }
        }
    }
    return some_left;
}

} // namespace windup::detail
