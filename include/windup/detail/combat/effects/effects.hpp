#pragma once

// Effects: hits, damage and healing, projectiles and zones.

#include <windup/combat/coming_hit.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>

#include <span>
#include <variant>

namespace windup::detail {

struct sweep;

/// How an effect's roll came out.
struct roll_result {
    std::uint32_t school = no_index;
    bool critical = false;
    /// The effect's own, or null.
    const formula* damage_factor = nullptr;
};

/// One effect on its way to one receiver.
struct effect_delivery {
    const effect& item;
    /// Alive, for all but the effects that need nobody.
    actor_record* to;
    roll_result how;
    effect_context& context;
};

inline const school_def* school_at(const simulation& sim, std::uint32_t index) {
    return index == no_index ? nullptr : &sim.tables().def.schools[index];
}

/// With none, one at its defaults.
inline const school_def& school_or_none(const simulation& sim, std::uint32_t index) {
    return index == no_index ? sim.tables().no_school : sim.tables().def.schools[index];
}

// applying.hpp

/// Applies effects in the order written. Nobody is struck by a cast that points at the ground.
/// Returns false if their root cause has spent its budget, so that none was applied.
bool apply_effects(simulation& sim, std::span<const effect> effects, actor_record* struck,
                   effect_context context);

/// Notes in the context whether the effect provokes an NPC. Returns false, after an event, if
/// invulnerability keeps it off.
bool admit_effect(simulation& sim, const actor_record& receiver, effect_context& context);

void report_immune(simulation& sim, const actor_record& receiver, const effect_context& context);

// budget.hpp

/// What adding a projectile, zone or dash costs, where an effect costs 1.
inline constexpr std::size_t lasting_work = 10;

/// What looking through this many actors or statuses costs.
constexpr std::size_t search_work(std::size_t looked_at) {
    return looked_at / 32;
}

/// For a cast, or an act of the game.
std::uint64_t root_of(const causal_path& cause);

/// The instances of a status that one cause applies share a root of their own. So does each status
/// that their periods apply.
std::uint64_t root_of_periods(const effect_context& applied_by, status_id status);

/// Counts work against this second's budget of the context's root cause, dearer for each trigger
/// that led to it. Returns whether the budget covers it.
bool spend_work(simulation& sim, std::size_t work, const effect_context& context);

/// Gives a `limit_reached` event, unless that root cause has had one like it in this second.
void report_limit(simulation& sim, refusal which, actor_id actor, const effect_context& context);

// snapshots.hpp

/// Copies the source's damage bonuses into a context that is about to outlast this instant, unless
/// it has a copy already. `effects` are those that it will give, and `schools` any that they
/// inherit.
void snapshot_source(simulation& sim, effect_context& context, std::span<const effect> effects,
                     school_set schools = {});

/// The source's `healing_dealt`, from the context's snapshot if it has one.
fixed healing_bonus(const simulation& sim, const effect_context& context);

/// The key of a list of bonuses, which the world keeps while something has that key.
std::uint64_t keep_bonuses(simulation& sim, std::span<const damage_bonus> by_skill);

/// An amount of damage with the source's `skill_damage`, and the source's `damage_dealt`.
struct source_damage {
    fixed base{};
    fixed dealt{};
};

/// From the context's snapshot if it has one, and for the skill that deals the damage.
source_damage with_bonuses(const simulation& sim, fixed amount, const effect_context& context);

/// Adds what the world knows of that origin's source to `kept`.
void copy_source(const simulation& sim, const effect_origin& origin, source_memory& kept);

/// Drops what nothing refers to any longer, if enough has piled up.
void prune_sources(simulation& sim);

// actions.hpp

/// Does what one effect says, once its terms and its roll have let it through.
void perform_effect(simulation& sim, const effect_delivery& given);
/// Of damage or healing, before multipliers.
fixed amount_of(const simulation& sim, const formula& amount, fixed per_level,
                const effect_context& context);

// cooldown_effects.hpp

void change_cooldowns(simulation& sim, const reduce_cooldown& action, const effect_delivery& given);
void change_cooldowns(simulation& sim, const reset_cooldown& action, const effect_delivery& given);
void change_cooldowns(simulation& sim, const add_cooldown& action, const effect_delivery& given);

// own_effects.hpp

/// The game's rules queue effects, which are applied once they return.
void perform_own(simulation& sim, const own_effect& action, const effect_delivery& given);
void raise_game_event(simulation& sim, const game_event& action, const effect_delivery& given);
/// The context of an effect that is given to a spot.
effect_context placed_at(effect_context context, position at);
/// These two are documented by `basic_effect_scene`.
std::optional<position> place_of_effect(const simulation& sim, const actor_record* receiver,
                                        const effect_context& context);
std::vector<actor_id> find_in_area(simulation& sim, const area_def& area,
                                   const actor_record* receiver, const effect_context& context);

// telegraphs.hpp

/// Its own, or else that of the first strike or zone that it gives. Null if there is none.
const area_def* area_of(const hit_def& hit);
/// Nothing if no hit is to come, or if the next has nowhere to land.
std::optional<coming_hit> next_hit_of(const simulation& sim, const actor_record& actor);
std::optional<coming_hit> next_pulse_of(const placed_zone& placed, const zone& action);

// hits.hpp

WINDUP_INLINE bool may_repeat(const hit_def& hit) {
    return hit.times.at(1) > 1 || has_own_times(hit);
}

/// Where a skill's hits list those whom `once` has struck: on the actor whose own cast it is, or
/// else on `sim.struck_once` from `first` on.
struct once_list {
    const actor_record* caster = nullptr;
    std::size_t first = 0;
};

/// Lands one hit, whose aim has been checked. Returns false if its area struck nobody.
bool land_hit(simulation& sim, const hit_def& hit, actor_record* target,
              const effect_context& context, once_list once);
/// Gives a `missed` event, and true, if the hit needs a target who has died, left or got out of
/// reach.
bool report_if_missed(simulation& sim, const actor_record& caster, const skill& used,
                      const hit_def& hit, const cast_state& cast, const causal_path& path);
/// Lands all of a skill's hits now, in the order of their times.
void land_all_hits(simulation& sim, const skill& used, actor_record* target,
                   effect_context context);

// health.hpp

/// A whole amount, with what was left over before. A status keeps the rest for its holder, and
/// anyone else keeps their own.
fixed carry_fraction(simulation& sim, const actor_record& receiver, fixed amount, bool heals,
                     const effect_context& context);

/// The same for one of a series of periods, pulses or hits. Any other amount stays as it is.
WINDUP_INLINE fixed with_fraction_carried(simulation& sim, const actor_record& receiver,
                                          fixed amount, bool heals, const effect_context& context) {
    return context.is_repeated && amount > 0 && amount.millionths() % fixed::scale != 0
               ? carry_fraction(sim, receiver, amount, heals, context)
               : amount;
}

void deal_damage(simulation& sim, actor_record& victim, fixed amount, roll_result how,
                 effect_context& context);
/// It is no damage.
void take_health(simulation& sim, actor_record& victim, std::int64_t amount,
                 effect_context& context);
/// It is no healing.
void give_health(simulation& sim, actor_record& patient, std::int64_t amount,
                 effect_context& context);

void restore_health(simulation& sim, actor_record& patient, fixed amount, roll_result how,
                    effect_context& context);
/// With at most that much health. With no context, it is an act of the game.
void revive_actor(simulation& sim, actor_record& actor, std::int32_t health = limits::amount,
                  const effect_context* context = nullptr);
/// On a target with no defences, before any roll.
fixed damage_shown(const simulation& sim, const damage& action, const effect_context& context);

// lasting.hpp

/// How often a projectile or a move looks ahead, and how seldom one may that has nothing to poll.
inline constexpr duration look_ahead = duration::from_us(50'000);
inline constexpr duration longest_look = duration::from_us(200'000);

/// Null in a predicting world, and after an event if the world has no room.
lasting_effect* add_lasting(simulation& sim, const effect& what, any_lasting made);
void end_lasting(simulation& sim, lasting_effect& over);
void reschedule_lasting(simulation& sim, lasting_effect& timed, instant due);
void emit_lasting_event(simulation& sim, event_kind kind, const lasting_effect& about);
/// Ends the projectiles that home on someone who has died or become untargetable.
void lose_target(simulation& sim, actor_id lost);

/// Null if its target has left, or has died and come back since it began.
actor_record* target_in_same_life(simulation& sim, const lasting_effect& each);

void place_zone(simulation& sim, const effect& what, const zone& action, const actor_record* struck,
                effect_context context);
/// With as much as it has grown by then.
area_size size_at(const placed_zone& placed, const zone& action, instant at);
void defer(simulation& sim, const effect& what, const delayed& action, const actor_record* struck,
           const effect_context& context);
/// Runs a lasting effect's timer, unless that is outdated. Returns true for a summon, which is the
/// caller's to make.
bool run_lasting(simulation& sim, actor_id owner);

// summoning.hpp

/// What making a summon costs, where an effect costs 1.
inline constexpr std::size_t summon_work = 100;

/// Calls `visit(actor_record)` for each of an actor's summons, oldest first. No visit adds or
/// removes an actor. A predicting world leaves out those that only stand in.
template <class Visit>
void for_each_summon(simulation& sim, const actor_record& owner, Visit visit) {
    for (std::size_t i = 0; i < sim.actors.list<owned_summon>(owner).size(); ++i) {
        actor_record* each = sim.actors.find(sim.actors.list<owned_summon>(owner)[i].id);
        if (each != nullptr && sim.actors.get<summon_state>(*each).owner == owner.id &&
            (!sim.is_predicting() || sim.predicted.has(each->id))) {
            visit(*each);
        }
    }
}

/// Calls `visit(actor_record)` for each of that party. A summon that a status has converted does
/// not obey. Returns whether there was anyone.
template <class Visit>
bool for_each_of(simulation& sim, party who, const effect_context& context, Visit visit) {
    actor_record* first =
        sim.actors.find(who == party::summons ? context.source : id_of(sim, who, context));
    bool found = false;
    const auto count = [&](actor_record& each) {
        if (who != party::summons || !each.summary.is_converted) {
            found = true;
            visit(each);
        }
    };
    if (first != nullptr) {
        who == party::summons ? for_each_summon(sim, *first, count) : count(*first);
    }
    return found;
}

void ask_for_summon(simulation& sim, const effect& what, const summon_npc& action,
                    const actor_record* struck, effect_context context);

/// Has a summon leave at this instant, once what is under way is done.
void dismiss(simulation& sim, const actor_record& summon);
/// The living ones that are not leaving. `label` is an NPC's or a tag, or `no_index` for all.
std::int32_t count_summons(const simulation& sim, const actor_record& owner, std::uint32_t label);
/// Follows what changes that count for the owner of this actor, if it has one.
void note_summon_changed(simulation& sim, const actor_record& summon);
void dismiss_summons(simulation& sim, const actor_record& owner);

/// If the effect is hostile, sets the summons of either party against the other, and an NPC in a
/// fight against whoever attacks its summon.
void rouse_summons(simulation& sim, const actor_record& receiver, const effect_context& context);

// projectiles.hpp

void launch_projectile(simulation& sim, const effect& what, const launch& action,
                       const actor_record* struck, effect_context context);
/// Strikes those whom it touches, and sleeps until it may meet someone.
void fly_projectile(simulation& sim, projectile* flying, const launch& action);
/// How a projectile sweeps the ground until then.
sweep sweep_of(const projectile& flying, instant until);
/// When it may first have to do with that actor, before it is due.
instant next_meeting(const simulation& sim, const projectile& flying, const actor_record& other);
/// Lets a projectile fly on from where it is, if new content has changed its speed.
void fit_flight(simulation& sim, projectile& flying);

/// For an actor who has been moved in an instant, and so has crossed no projectile's path.
void forget_ahead(simulation& sim, actor_id id);

inline fixed speed_of(const projectile& flying, const launch& action) {
    return flying.has_own_numbers ? flying.speed : action.speed.at(1);
}

/// As it was launched.
inline distance radius_of(const projectile& flying, const launch& action) {
    return flying.has_own_numbers ? flying.radius : action.radius.at(1);
}

/// With as much as it has grown by then.
distance radius_at(const projectile& flying, const launch& action, instant at);

inline area_size size_of(const placed_zone& placed, const zone& action) {
    return placed.has_own_numbers ? placed.size : area_size::of(action.area);
}

inline duration period_of(const placed_zone& placed, const zone& action) {
    return placed.has_own_numbers ? placed.every : action.every.at(1);
}

/// With the one that is due.
inline std::int64_t pulses_left(const placed_zone& placed, const zone& action) {
    return most<std::int64_t>(
        std::int64_t{placed.has_own_numbers ? placed.pulses : action.times.at(1)} -
            placed.pulses_done,
        1);
}

distance flown_by(const projectile& flying, const launch& action, instant at);
position spot_along(const course_leg& leg, distance along);

/// Makes the place that it has reached the start of its flight.
inline void set_out_again(projectile& flying, distance along, instant now) {
    flying.from = spot_along(flying, along);
    flying.since = now;
    flying.range = flying.range - along;
    flying.context.travelled = flying.context.travelled + along;
    flying.flown = {};
    flying.clear = everywhere;
}

} // namespace windup::detail
