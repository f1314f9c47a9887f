#pragma once

// One thought of an NPC's, and what brings one about.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

namespace windup::detail {

WINDUP_API void think_by(simulation& sim, const actor_record& npc, instant at) {
    if (instant& next = sim.actors.edit<npc_state>(npc).next_thought; at < next) {
        next = at;
        file_timer(sim, {most(at, sim.now), phase::thought}, npc.id);
    }
}

WINDUP_API void give_brain(simulation& sim, actor_record& actor, npc_id kind) {
    unregister_brain(sim, actor);
    sim.actors.clear<hated_actor>(actor);
    sim.actors.clear<errand_stop>(actor);
    const position at = position_of(sim, actor.id);
    npc_state& brain =
        sim.actors.edit<npc_state>(actor) = {{.kind = kind, .origin = at, .home = at}};
    brain.rests_until = brain.wakeful_until = sim.now;
    if (actor.alive()) {
        think_by(sim, actor, sim.now);
    } else {
        note_npc_died(sim, actor);
    }
}

WINDUP_API void register_brain(simulation& sim, const actor_record& npc) {
    npc_state& brain = sim.actors.edit<npc_state>(npc);
    brain.is_hunting = false;
    set_enemy(sim, npc, brain.enemy);
    if (brain.mood == npc_mood::asleep) {
        post_lookout(sim, npc);
    }
    if (brain.has_news()) {
        sim.npcs.with_news.add(npc.id);
    }
    think_by(sim, npc, std::exchange(brain.next_thought, never));
}

WINDUP_API void unregister_brain(simulation& sim, const actor_record& npc) {
    if (npc.has<npc_state>()) {
        sim.npcs.sleepers.withdraw(sim.actors.edit<npc_state>(npc).lookout);
    }
}

WINDUP_API bool expect_news(simulation& sim, const actor_record& npc) {
    const npc_state& brain = sim.actors.get<npc_state>(npc);
    const bool is_heard = sim.npcs.rules.reporting_of(brain.kind) != reporting::none;
    if (is_heard && !brain.has_news()) {
        sim.npcs.with_news.add(npc.id);
    }
    return is_heard;
}

WINDUP_API void note_npc_died(simulation& sim, const actor_record& npc) {
    unregister_brain(sim, npc);
    clear_threats(sim, npc);
    sim.actors.clear<errand_stop>(npc);
    npc_state& brain = sim.actors.edit<npc_state>(npc);
    brain.mood = npc_mood::dead;
    brain.home = brain.origin;
    brain.notice = {};
    brain.rests_until = {};
    brain.must_evade = false;
    brain.sighted = {};
    brain.next_thought = never;
    // One whose kind the content lacks must still respawn when that is back.
    const npc_def* def = sim.content.find(brain.kind);
    if (def == nullptr || def->respawn) {
        const duration soonest =
            revived_at(sim, npc) == sim.now ? sim.npcs.rules.thought : duration{};
        think_by(sim, npc, sim.now + most(def == nullptr ? duration{} : *def->respawn, soonest));
    }
}

WINDUP_API void note_npc_revived(simulation& sim, const actor_record& npc) {
    sim.actors.edit<npc_state>(npc).mood = npc_mood::idle;
    think_by(sim, npc, sim.now);
}

WINDUP_API void note_npc_moved(simulation& sim, const actor_record& npc) {
    end_sleep(sim, npc);
    if (const npc_state& brain = sim.actors.get<npc_state>(npc);
        brain.mood == npc_mood::idle && brain.next_thought == never) {
        think_by(sim, npc, sim.now + sim.npcs.rules.thought); // It may have to walk home.
    }
}

/// Whether it has a reason to think while it is at home, and nothing happens to it.
inline bool is_restless(const simulation& sim, const actor_record& npc, const npc_def& def) {
    return sim.actors.get<summon_state>(npc).owner || npc.summary.has_forced_target ||
           (sim.tables().has_ally_skills && has_skills_for_allies(sim, def));
}

WINDUP_API void note_npc_retuned(simulation& sim, const actor_record& npc) {
    end_sleep(sim, npc);
    const npc_state& brain = sim.actors.get<npc_state>(npc);
    const npc_def* def = sim.content.find(brain.kind);
    if (def != nullptr && brain.mood == npc_mood::idle && brain.next_thought == never &&
        (def->sight > distance{} || def->wander > distance{} || is_restless(sim, npc, *def))) {
        think_by(sim, npc, sim.now);
    }
}

/// Whether its cast is aimed at someone whom it neither sees nor hates any longer.
inline bool swings_at_the_forgotten(const simulation& sim, const actor_record& npc) {
    const actor_record* aimed = sim.actors.find(npc.cast.target.actor());
    return aimed != nullptr && aimed->alive() && !can_see(sim, npc, *aimed) &&
           sim.actors.entry<hated_actor>(npc, aimed->id.value) == nullptr &&
           sim.skill_at(npc.cast.skill).def->can_cancel;
}

/// With nothing to fight and nowhere to go. Returns when to think again.
inline instant rest(simulation& sim, const thinker& self) {
    constexpr duration before_trying_again = duration::from_us(1'000'000);
    npc_state& brain = self.brain;
    const instant soon = sim.now + sim.npcs.rules.thought;
    if (sim.tables().has_ally_skills && help_allies(sim, self)) {
        return soon;
    }
    brain.mood = npc_mood::idle;
    const bool wanders = self.def.wander > distance{};
    const bool has_strayed =
        !wanders && self.actor.base_speed != 0 &&
        !within(ground_of(sim, self.actor.id) - on_ground(brain.home), distance::from_mm(100), {});
    if (sim.now >= brain.rests_until && wanders) {
        stroll(sim, self);
    } else if (sim.now >= brain.rests_until && has_strayed) {
        brain.rests_until = sim.now + before_trying_again;
        go_on(sim, self.actor);
    } else if (!has_strayed && !self.actor.in_motion && !is_restless(sim, self.actor, self.def)) {
        return next_look(sim, self, wanders ? brain.rests_until : never);
    }
    return soon;
}

/// Brings its threat list up to date, and evades if it is time to. Returns whom it fights, or null.
inline const actor_record* update_fight(simulation& sim, const thinker& self) {
    npc_state& brain = self.brain;
    const bool was_fighting = brain.mood == npc_mood::fighting;
    if (brain.target || self.actor.has<hated_actor>()) {
        review_threats(sim, self);
    }
    if (self.def.sight > distance{} && !brain.must_evade &&
        (!brain.target || !can_see(sim, self.actor, sim.actors[brain.target]))) {
        look_around(sim, self);
    }
    const actor_record* enemy =
        brain.target || self.actor.summary.has_forced_target ? whom_to_fight(sim, self) : nullptr;
    const bool is_over = was_fighting && (enemy == nullptr || is_giving_up(sim, self, *enemy));
    // An evade would end the status that has converted it.
    if (evades(self.def) && (brain.must_evade || is_over) && !self.actor.summary.is_converted) {
        // What an evade sets off could call for another, and so on for ever.
        brain.must_evade = std::exchange(brain.has_just_evaded, true);
        if (!brain.must_evade) {
            evade(sim, self);
        }
        return nullptr;
    }
    brain.must_evade = false;
    return enemy;
}

/// Returns when to think again.
inline instant think(simulation& sim, const thinker& self) {
    npc_state& brain = self.brain;
    const auto has_route = [&] { return sim.actors.get<route>(self.actor).active; };
    if (brain.mood == npc_mood::on_errand && has_route()) {
        bring_home_along(sim, self);
    } else if (brain.mood == npc_mood::on_errand) {
        end_errand(sim, self.actor);
    }
    const bool follows = self.actor.has<summon_state>() && follow_owner(sim, self);
    const actor_record* enemy = update_fight(sim, self);
    if (!self.actor.alive()) {
        return never;
    }
    if (self.actor.busy() && swings_at_the_forgotten(sim, self.actor)) {
        cancel_cast(sim, self.actor);
    }
    if (enemy != nullptr) {
        if (std::exchange(brain.mood, npc_mood::fighting) != npc_mood::fighting &&
            expect_news(sim, self.actor)) {
            brain.engaged = enemy->id;
        }
        set_enemy(sim, self.actor, enemy->id);
        const instant next = fight(sim, self, *enemy);
        note_pace(sim, self);
        return next;
    }
    if (brain.mood == npc_mood::fighting || (follows && brain.mood != npc_mood::on_errand)) {
        set_enemy(sim, self.actor, {});
        brain.stuck_since = never;
        skip_passed_stops(sim, self);
        go_on(sim, self.actor);
    } else if (brain.mood != npc_mood::on_errand && !has_route() && !brain.must_evade) {
        return rest(sim, self);
    }
    return sim.now + sim.npcs.rules.thought;
}

WINDUP_APART WINDUP_API bool run_thought(simulation& sim, actor_record& npc) {
    constexpr duration while_set_aside = duration::from_us(1'000'000);
    if (sim.actors.get<npc_state>(npc).next_thought > sim.now || sim.is_predicting()) {
        return false;
    }
    npc_world& all = sim.npcs;
    all.thinker =
        std::exchange(all.thought_at, sim.now) == sim.now ? most(all.thinker, npc.id) : npc.id;
    npc_state& brain = sim.actors.edit<npc_state>(npc);
    brain.next_thought = never;
    brain.has_just_evaded = brain.has_just_evaded && brain.last_thought == sim.now;
    const npc_def* def = sim.content.find(brain.kind);
    if (def == nullptr) {
        think_by(sim, npc, sim.now + while_set_aside);
        return false;
    }
    if (!npc.alive()) {
        return def->respawn.has_value();
    }
    if (brain.mood == npc_mood::asleep) {
        all.sleepers.withdraw(brain.lookout);
        brain.mood = npc_mood::idle;
    }
    const instant next = npc.has_tag(built_in_tag::object) ? never : think(sim, {npc, brain, *def});
    brain.last_thought = sim.now;
    if (npc.alive()) {
        think_by(sim, npc, next);
    }
    return false;
}

} // namespace windup::detail
