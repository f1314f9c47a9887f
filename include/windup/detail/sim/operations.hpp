#pragma once

// What a world does, whatever its Space and Rules.

#include <windup/detail/actor/detached_actor.hpp>
#include <windup/detail/combat/state/view_access.hpp>
#include <windup/detail/sim/loss_log.hpp>
#include <windup/detail/sim/ranges.hpp>
#include <windup/detail/sim/world_state.hpp>
#include <windup/sim/actor_def.hpp>
#include <windup/sim/actor_view.hpp>
#include <windup/sim/thing_info.hpp>
#include <windup/sim/world_def.hpp>

#include <optional>
#include <span>
#include <vector>

namespace windup::detail {

struct content_outline;

WINDUP_INLINE actor_view view_of(const simulation& sim, const actor_record& actor) {
    return view_access::view_of<actor_view>(sim, actor);
}

/// What an `actor_state` hides.
struct actor_copy {
    detached_actor actor{};
    source_memory sources{};
};

// stepping.hpp

void submit(world_state& sim, actor_id id, const command& asked, instant at);
/// Runs every timer and command up to and including `until`. At one instant, timers go first.
void run_until(world_state& sim, instant until);
/// Moves the walkers, which may bring a held skill's target into reach.
void end_step(simulation& sim);
/// No timer, command or poll is due before this.
instant next_due(const world_state& sim);
/// Hands over the events since the last call.
std::span<const event> report_events(world_state& sim);
std::optional<instant> quiet_until(const world_state& sim);

// executing.hpp

/// Runs a command now.
void run_command(simulation& sim, const packed_command& asked);
/// Refuses a command that has no actor or no valid time.
void refuse_unaddressed(simulation& sim, actor_id actor, skill_id skill, refusal reason);

// population.hpp

void reserve_room(world_state& sim, const capacity& room);
void reserve_npcs(world_state& sim, std::size_t count);
/// Adds an actor that has been granted no skills yet.
spawned add_actor(simulation& sim, const actor_def& def);
spawned spawn(simulation& sim, const actor_def& def);
/// Brings a dead NPC back where it first spawned, with nothing that its last life has left: what it
/// spent, its timers, its standing and its team.
void respawn(simulation& sim, actor_record& actor);

/// Gives a new actor full health, and its resources' `start`, with all that it has by now counted.
void fill_up(simulation& sim, actor_record& actor);

void despawn(simulation& sim, actor_record& actor);
/// Works out all that is derived from a record that has just been put in the table.
void register_actor(simulation& sim, actor_record& actor);
/// Takes an actor out of the table and of everything derived, with no event. Its body stays.
void unregister_actor(simulation& sim, actor_record& actor);
actor_copy copy_actor(const simulation& sim, const actor_record& actor);
refusal put_actor(simulation& sim, actor_copy copy, const content& under, const body& place);

// spawning_npcs.hpp

/// Has an actor think as that NPC, and teaches it those of the NPC's skills that it
/// lacks.
void make_npc(simulation& sim, actor_record& actor, const npc_def& def);
/// At full health, with its skills and gear.
spawned spawn_npc(simulation& sim, const npc_def& def, position at);

/// What an actor's summons have as their `family`. `cause` stands in for an actor that is null.
std::uint64_t family_of(const simulation& sim, actor_id summoner, std::uint64_t cause);
/// Makes a new actor a summon, and emits `summoned`.
void enlist_summon(simulation& sim, actor_record& summon, const summon_state& state, instant leaves,
                   const effect_context& context);
/// Makes the summon that a lasting effect asks for. It moves every actor's record.
void make_summon(simulation& sim, actor_id request);

// editing.hpp

void place_actor(simulation& sim, actor_record& actor, position at);

/// It is no change of status, so a late press may still be dated before it.
void set_max_health(simulation& sim, actor_record& actor, std::int32_t maximum);
/// Follows a change to its radius or its team.
void replace_body(simulation& sim, const actor_record& actor);

/// To an actor who is in the world, or to a point. The effect has been validated.
void apply_from_outside(simulation& sim, aim to, const effect& given, actor_id source,
                        const skill* credited = nullptr);

// teams.hpp

/// Its summons change with it. One whom a status converts changes only when that ends.
void set_team(simulation& sim, actor_record& actor, team_id team);
/// Puts an actor on the team of the status that converts it, or else on its own.
void check_team(simulation& sim, actor_record& actor);

// reloading.hpp

load_report switch_content(simulation& sim, const content& next);
/// Follows what other content makes of an actor's skills and numbers. `old_npcs` are in order of
/// id. `old_maximum` is its maximum health before, or 0 if that is not known.
void finish_reload(simulation& sim, actor_record& actor, std::span<const npc_def> old_npcs,
                   std::int32_t old_maximum = 0);
/// What a running cooldown goes on under. It keeps its `length` if the skill's own is still
/// `was_written`, or only a fight can tell it. Otherwise the actor's modifiers count afresh.
cooldown_spec refitted_cooldown(const simulation& sim, const actor_record& actor, const skill& used,
                                duration was_written, duration length);
/// Does that for each, after `finish_reload`.
void refit_cooldowns(simulation& sim, actor_record& actor, const content_outline& from);
/// A status keeps its time left and its rhythm, within a definition that may have changed.
void fit_status(status_instance& held, const status_def& def, instant now);
/// Makes the charges that are held back agree with the toggles that are on or being cast.
void recount_toggles(detached_actor& actor, const tables& to, instant now);

// setting_aside.hpp

/// Gives an actor all that it has set aside and that the content has. Its gear is all in the
/// content.
void take_back(detached_actor& actor, const tables& known, instant now);
void report_set_aside(const simulation& sim, const actor_record& actor, loss_log& log);
/// Those that the content still has, but that the events from that one on have ended.
void report_ended_statuses(const simulation& sim, std::size_t first_event, loss_log& log);
inline void report_lost(std::uint64_t number, loss_log& log) {
    log.add_ended("projectile, zone, move or delay", concat({"with number ", digits_of(number)}));
}
struct content_outline;
void report_removals(const content_outline& from, const tables& to, loss_log& log);

// inspecting.hpp

character_totals totals_of(const simulation& sim, const actor_record& actor);
/// Nothing for one that is over, or is a dash's.
std::optional<thing_info> info_of(const lasting_effect& each, instant now);
std::optional<damage_breakdown> breakdown_of(const world_state& sim, const event& happened);
void find_near(simulation& sim, actor_id id, distance range, std::vector<actor_id>& found);
/// Those that wait for a later time, in order.
std::vector<future_command> future_commands(const command_queue& commands);
/// Of all but the game's own Space and Rules.
hasher checksum_of(const world_state& sim);

} // namespace windup::detail
