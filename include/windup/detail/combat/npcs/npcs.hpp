#pragma once

// How NPCs think. Each has a timer for its next thought, which events bring forward. An event does
// so only if it changes what the NPC can do, so that one which does not matter changes no timing.

#include <windup/detail/combat/state/simulation.hpp>

#include <span>

namespace windup::detail {

/// One NPC, whose kind the content has.
struct thinker {
    actor_record& actor;
    npc_state& brain;
    const npc_def& def;
};

// thinking.hpp

/// Has an actor think as that kind of NPC, afresh, with its home where it stands.
void give_brain(simulation& sim, actor_record& actor, npc_id kind);
/// Works out what is derived of a brain that has been put in the table, and undoes that.
void register_brain(simulation& sim, const actor_record& npc);
void unregister_brain(simulation& sim, const actor_record& npc);
/// Has an NPC think no later than that.
void think_by(simulation& sim, const actor_record& npc, instant at);
/// Runs an NPC's timer, unless that is outdated. Returns true for a respawn, which is the caller's
/// to make.
bool run_thought(simulation& sim, actor_record& npc);
void note_npc_died(simulation& sim, const actor_record& npc);
void note_npc_revived(simulation& sim, const actor_record& npc);
void note_npc_moved(simulation& sim, const actor_record& npc);
/// Follows a reload, or a load under other content.
void note_npc_retuned(simulation& sim, const actor_record& npc);
/// Comes before giving a brain news. Returns whether it has a behaviour to hear it.
bool expect_news(simulation& sim, const actor_record& npc);

// threat.hpp

/// What an enemy did. If they are beyond the NPC's leash, it decides whether that evades.
enum class provocation : std::uint8_t {
    blow,
    /// A period of their status. That of one who has fled ends no fight with the rest.
    period,
    /// It has only been told of them.
    word,
};

/// Puts an enemy on an NPC's threat list, or adds to their threat, which never falls below 0.
void provoke(simulation& sim, const actor_record& npc, actor_id enemy, std::int64_t threat,
             provocation cause = provocation::blow);

/// The same for any actor, from an effect's source.
WINDUP_INLINE void provoke_if_npc(simulation& sim, const actor_record& actor, std::int64_t threat,
                                  const effect_context& context) {
    if (actor.has<npc_state>()) {
        provoke(sim, actor, context.source, threat,
                context.periodic ? provocation::period : provocation::blow);
    }
}

/// Puts on the list someone whom it has only seen. They must be in the world.
void notice(simulation& sim, const actor_record& npc, actor_id enemy);
/// The enemy matches the highest threat, and takes over as the target.
void taunt_npc(simulation& sim, const actor_record& npc, actor_id enemy);
/// Takes an actor off every list.
void forget_everywhere(simulation& sim, actor_id id);
/// Drops those whom it has no more cause to fight, and settles its target.
void review_threats(simulation& sim, const thinker& self);
void clear_threats(simulation& sim, const actor_record& npc);
/// Notices the nearest enemy in sight who is not on its list, or asks its behaviour about them.
void look_around(simulation& sim, const thinker& self);
/// Makes that actor, who may be null, the one whom it strikes.
void set_enemy(simulation& sim, const actor_record& npc, actor_id enemy);
/// Lists the hunters afresh, with room for at least that many.
void refile_hunters(simulation& sim, std::size_t room);
void wake_hunters_of(simulation& sim, actor_id changed);

/// Wakes the NPCs who are fighting an actor that has died, left, hidden, jumped or changed sides.
WINDUP_INLINE void wake_hunters(simulation& sim, actor_id changed) {
    if (!sim.npcs.hunters.empty()) {
        wake_hunters_of(sim, changed);
    }
}

/// By threat, and then by who gave cause first.
inline bool is_more_hated(const hated_actor& a, const hated_actor& b) {
    return a.threat != b.threat ? a.threat > b.threat : a.order < b.order;
}

// choosing.hpp

/// Whether any of its skills would reach that enemy from where it stands.
bool can_strike(const simulation& sim, const thinker& self, const actor_record& enemy);
bool has_skills_for_enemies(const simulation& sim, const thinker& self);
/// Null if there is nobody.
const actor_record* whom_to_fight(simulation& sim, const thinker& self);

// fighting.hpp

/// Uses a skill if it can, and otherwise walks to where it could. Returns when to think again.
instant fight(simulation& sim, const thinker& self, const actor_record& enemy);
/// Follows a change that may have made a skill usable, let it walk or forced a target on it.
void note_ability(simulation& sim, actor_record& npc);

// helping.hpp

/// Of the allies on whom the NPC could use that key now, the one with the least share of its
/// health. Null if none of them is hurt. The NPC itself wins a tie, and then the oldest.
actor_id ally_in_need(simulation& sim, const actor_record& me, const skill& key);
/// Out of a fight, uses its first skill that another of its side needs. Returns whether it is busy
/// with one.
bool help_allies(simulation& sim, const thinker& self);
bool has_skills_for_allies(const simulation& sim, const npc_def& def);

// evading.hpp

constexpr bool evades(const npc_def& def) {
    return def.evades.value_or(true) && def.leash != everywhere;
}

/// Keeps track of whether it gets on. Returns whether it has not for so long that it gives up.
bool is_giving_up(simulation& sim, const thinker& self, const actor_record& enemy);
/// Keeps what that reads at the next thought.
void note_pace(const simulation& sim, const thinker& self);
/// Resets the whole fight.
void evade(simulation& sim, const thinker& self);
/// As if it had never used a skill, or been hurt, or been the target of one that diminishes.
void forget_timers(simulation& sim, actor_record& actor);

// errands.hpp

/// Walks an NPC there, by the game's paths if it has any.
void steer_to(simulation& sim, actor_record& npc, position goal);
/// Takes up its errand, or else walks home.
void go_on(simulation& sim, actor_record& npc);
void start_errand(simulation& sim, actor_record& npc, std::span<const position> places,
                  distance notice);
/// Keeps the home of one on an errand where it is, so that its leash comes along.
void bring_home_along(const simulation& sim, const thinker& self);
/// After a fight, drops the stops of its errand that the chase has taken it past.
void skip_passed_stops(simulation& sim, const thinker& self);
/// Its home is then where it stands.
void end_errand(simulation& sim, const actor_record& npc);
/// Follows an event of its route.
void note_route_event(simulation& sim, const actor_record& npc, event_kind kind);
/// Sets off for a spot near home.
void stroll(simulation& sim, const thinker& self);
/// Keeps a summon's home by its owner. Returns whether that has moved.
bool follow_owner(const simulation& sim, const thinker& self);

// sleeping.hpp

/// For an idle NPC that has seen nobody: when it next looks. It sleeps through the looks that are
/// sure to find nobody, but not past `stirs`.
instant next_look(simulation& sim, const thinker& self, instant stirs);
/// Has a sleeper hear of those who come near.
void post_lookout(simulation& sim, const actor_record& npc);
/// If it is asleep, it takes up its looks again as if it had never left off.
void end_sleep(simulation& sim, const actor_record& npc);
void wake_sleepers_near(simulation& sim, const actor_record& actor, bool has_appeared);

/// Follows a change of velocity, or with `has_appeared`, a new place, team, standing or life.
WINDUP_INLINE void wake_sleepers(simulation& sim, const actor_record& actor, bool has_appeared) {
    if (actor.has<npc_state>() && sim.actors.get<npc_state>(actor).mood != npc_mood::fighting) {
        note_npc_moved(sim, actor);
    }
    if (!sim.npcs.sleepers.empty()) {
        wake_sleepers_near(sim, actor, has_appeared);
    }
}

} // namespace windup::detail
