#pragma once

// Presses, held skills and casts. A `late` is how long ago the command was given.

#include <windup/combat/refusal_info.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>

namespace windup::detail {

/// Whether a skill could start now.
struct use_result {
    refusal reason = refusal::none;
    /// If it is allowed, since when its timers and cost have allowed it. If it is refused, when
    /// that ends by itself, or `never`.
    instant from = never;
};

/// Whether the target is not in the right place.
constexpr bool is_about_reach(refusal reason) {
    return reason == refusal::out_of_reach || reason == refusal::too_close ||
           reason == refusal::no_line_of_sight;
}

/// Whether only a change to the actor or its target, and no timer, can lift that refusal.
constexpr bool is_about_the_target(refusal reason) {
    return is_about_reach(reason) || reason == refusal::no_target || reason == refusal::condition;
}

/// A use of a skill that has been validated.
struct allowed_use {
    const skill& used;
    aim asked;
    /// When it counts from.
    instant dated;
    bool held;
};

/// Whether the actor's cast has windows in which another may take over.
WINDUP_INLINE bool can_be_cut_short(const simulation& sim, const actor_record& actor) {
    return actor.busy() && sim.skill_at(actor.cast.skill).can_be_cut_short;
}

/// One actor's skill, whose numbers may be formulas.
struct skill_use {
    const actor_record& actor;
    const skill& used;
    /// Whom the press names.
    actor_id target{};
};

// cast_numbers.hpp

/// What a skill's own formulas read as it is pressed. Its rolls are those of the actor's next cast.
effect_context press_context(const simulation& sim, const actor_record& actor, const skill& used,
                             actor_id target);
/// Whether its walk forbids a skill that walking cancels. It does not if a modifier or a formula
/// has made the cast instant.
bool is_refused_for_walking(const simulation& sim, const skill_use& use);
/// Whether the cast under way is over in the instant that it began.
bool is_instant_cast(const simulation& sim, const actor_record& actor);

/// What the cast under way has kept of that number, or else what it comes to now.
std::int64_t evaluate_body(const simulation& sim, const skill_use& use, const any_number& value);

/// One of the numbers of a skill, or of a part of it.
template <class T>
WINDUP_INLINE T evaluate(const simulation& sim, const skill_use& use, const number<T>& value) {
    return number_access::body(value) == nullptr ? value.at(1)
                                                 : from_count<T>(evaluate_body(sim, use, value));
}

/// With the actor's scale.
WINDUP_INLINE distance reach_of(const simulation& sim, const skill_use& use) {
    const distance reach =
        use.used.has_own_numbers ? evaluate(sim, use, use.used.def->reach) : use.used.reach;
    return use.actor.is_scaled ? scaled(reach, sim.actors.get<character>(use.actor).scale) : reach;
}

/// Works out the numbers of a cast that is about to start. A side cast keeps only its times, on
/// `sim.hit_times`.
void keep_numbers(simulation& sim, const skill_use& use);

/// Adds a skill's times to `sim.hit_times`.
void stack_times(simulation& sim, const skill& used, const effect_context& context);

/// Those that start at that place on `sim.hit_times`, until something more is added.
inline cast_times stacked_times(const simulation& sim, const skill& used, std::size_t first) {
    const std::span<const own_hit_time> rest = std::span{sim.hit_times}.subspan(first);
    return {used.cast, rest.first(used.has_own_times ? used.hits.size() + 1 : 0)};
}

/// Of a busy actor's own cast, until a list of an actor's next changes.
WINDUP_INLINE cast_times times_of(const simulation& sim, const actor_record& actor) {
    return {sim.skill_at(actor.cast.skill).cast, sim.actors.list<own_hit_time>(actor)};
}

std::int32_t most_charges(const simulation& sim, const actor_record& actor, const skill& used);

std::int32_t charges_in_hand(const simulation& sim, const actor_record& actor, const skill& used,
                             instant at);

/// When its charges and groups allow the skill. That may be in the past, or `never` while unknown.
instant ready_time(const simulation& sim, const actor_record& actor, const skill& used);

// presses.hpp

/// The path of a new press, and of one that has waited until the actor is free: it switches a
/// toggle off, is refused, waits or starts. Returns whether the caller must reschedule.
bool press_skill(simulation& sim, actor_record& actor, const skill& pressed, const aim& target,
                 duration late);
void refuse_press(simulation& sim, actor_record& actor, skill_id pressed, refusal reason);
/// Starts a free actor's held skill, or arranges to try again the instant that it might start.
void try_held(simulation& sim, actor_record& actor, duration late);
/// Lets go of the skill that the actor last held down.
void release_held(simulation& sim, actor_record& actor, duration late);

/// The same now, if it holds one.
inline void let_go(simulation& sim, actor_record& actor) {
    if (actor.holding) {
        release_held(sim, actor, {});
    }
}

/// Tries the waiting press, and then the held skill. The caller reschedules.
void start_next(simulation& sim, actor_record& actor);
/// A branch of the actor's latest cast, for what a press does without starting one.
causal_path next_side_path(const simulation& sim, actor_record& actor, skill_id pressed);

// approaching.hpp

/// Has the actor walk into reach for a press, if only that keeps it from starting. Returns whether
/// it does.
bool start_approach(simulation& sim, actor_record& actor, const skill& pressed, aim target);
/// Walks on, or stops and lets the press start or be refused.
void check_approach(simulation& sim, actor_record& actor);
/// Stops the walk, if there is one, and forgets the press.
void end_approach(simulation& sim, actor_record& actor);

// readiness.hpp

/// The reasons for which a press is refused even during a cast.
refusal validate_press(const simulation& sim, const actor_record& actor, const skill* pressed);
/// Whether the actor could start the skill now, if it were free. One who `would_stop` for it is not
/// refused for walking.
use_result validate_use(const simulation& sim, const actor_record& actor, const skill& used,
                        const aim& wanted, bool would_stop = false);
/// The first entry of a skill's `requires` that does not hold. Null if all do.
const reference<status_label>* unmet_need(const simulation& sim, const actor_record& actor,
                                          const skill_def& def);
/// When a key that is held may next repeat. That may be in the past.
instant repeat_time(const simulation& sim, const actor_record& actor, const skill& pressed);
/// The same for the skill that is held down, which has more to wait for.
use_result validate_held(const simulation& sim, const actor_record& actor);
/// The date of a cast that is allowed now, and was asked for `late` ago.
instant date_of(const simulation& sim, const actor_record& actor, const skill& used,
                instant allowed_from, duration late);

// explaining.hpp

refusal_info explain_press(const simulation& sim, const actor_record& actor, const skill* pressed,
                           aim wanted);

/// For a refusal that is known already. `used` is the skill that the key gives now.
refusal_info explain_use(const simulation& sim, const actor_record& actor, const skill& used,
                         aim wanted, use_result result);

/// For a skill whose conditions forbid it.
refusal_info explain_condition(const simulation& sim, const actor_record& actor, const skill& used);

// waits.hpp

/// For a cast whose next beat is due: puts it off if it is a hit that has to wait, and says so.
bool holds_back_hit(simulation& sim, actor_record& actor);
/// Does nothing unless that is the skill being cast, or its key.
void let_cast_proceed(simulation& sim, actor_record& actor, const skill& named);
/// When a busy actor's next beat, and the end of its cast, fall if no more `proceed` comes.
instant latest_next_beat(const simulation& sim, const actor_record& actor);
instant latest_end(const simulation& sim, const actor_record& actor);

// timeline.hpp

/// What the hits of a busy actor's cast are given.
effect_context context_of_cast(const simulation& sim, const actor_record& actor);

/// If the actor is casting already, the skill is an instant one that runs beside that cast. The
/// caller reschedules.
void start_cast(simulation& sim, actor_record& actor, const allowed_use& use);
/// Lands the next hit of the actor's cast, or finishes it. The caller reschedules.
void run_next_beat(simulation& sim, actor_record& actor);
/// Ends the actor's cast, and leaves its waiting press to take over. The caller reschedules.
void cut_cast_short(simulation& sim, actor_record& actor);
/// Ends the cast, if there is one, and drops the waiting press with it.
void interrupt_cast(simulation& sim, actor_record& actor);
/// As an interrupt, but drops the waiting press even with no cast.
void cancel_cast(simulation& sim, actor_record& actor);

/// As a cancel, but it leaves a `while_stunned` cast alone.
void stun_caster(simulation& sim, actor_record& actor);
/// Ends all that the actor is doing or means to do.
void stop_all_actions(simulation& sim, actor_record& actor);

// retiming.hpp

/// Puts a charge-up's timeline off until its release.
void charge_until(const simulation& sim, actor_record& actor, const charge_up_def& charge_up,
                  instant released);
/// The actor has let go of the skill that it held down.
void release_charge_up(simulation& sim, actor_record& actor, instant as_of);
/// Runs the rest of a busy actor's cast at the cast rate that it has now.
void follow_cast_rate(simulation& sim, actor_record& actor);

/// For a charge-up that `aims_at_release`: takes the aim of the latest `hold`, if that is valid.
void aim_again(simulation& sim, actor_record& actor);

/// Delays the cast of someone who has been hurt, if that skill has pushback.
void push_back(simulation& sim, actor_record& actor, const effect_context& context);

// costs.hpp

/// A time of the skill's own, with the actor's modifiers of `which`.
duration modified_time(const simulation& sim, const actor_record& actor, built_in::attribute which,
                       duration written, const skill& used);
/// `cost` is one of the skill's.
std::int32_t modified_cost(const simulation& sim, const skill_use& use, const resource_cost& cost);
/// The skill's charges as this actor has them. It leaves out the groups.
cooldown_spec modified_cooldown(const simulation& sim, const actor_record& actor,
                                const skill& used);
/// At the actor's rank, before modifiers.
duration written_cooldown(const simulation& sim, const actor_record& actor, const skill& owner);
rate cast_rate_of(const simulation& sim, const actor_record& actor, const skill& used);
/// With its modifiers and the cast rate.
duration cast_length_of(const simulation& sim, const actor_record& actor, const skill& used);
/// The first instant at which the actor can pay for the skill. It may be past, or `never`.
instant affordable_at(const simulation& sim, const skill_use& use);
/// Pays the cost and spends the charge. If it cannot pay, it changes nothing and returns false.
bool commit_cast(simulation& sim, actor_record& actor, const skill& used, actor_id target,
                 const causal_path& path, instant as_of);
/// Starts the cooldown that a toggle's commit held back.
void release_toggle(simulation& sim, actor_record& actor, const skill& used);

// combos.hpp

/// The skill that a key stands for: what a status swaps it for, or for the attack the weapon's.
const skill& skill_for_key(const simulation& sim, const actor_record& actor, const skill& pressed);
/// The skill that a key gives now: that, or the next stage of its combo.
const skill& stage_of(const simulation& sim, const actor_record& actor, const skill& pressed);
/// Null if the combo's key would start it again.
const combo_progress* open_combo(const simulation& sim, const actor_record& actor,
                                 const skill& root);
/// When to try a key again: at `due`, or as its combo closes, since it gives another skill then.
instant retry_time(const simulation& sim, const actor_record& actor, const skill& pressed,
                   instant due);
/// Counts a stage that has committed. The next one's window stays open until `close_stage`.
void begin_stage(simulation& sim, const actor_record& actor, const skill& used);
/// Starts the next stage's window.
void close_stage(simulation& sim, const actor_record& actor, const skill& used, instant as_of);

} // namespace windup::detail
