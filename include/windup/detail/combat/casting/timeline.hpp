#pragma once

// A cast from its start to its end. A side cast is an instant one that runs while the actor's own
// is under way. It takes the same path, with its state on the stack.

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/prefetching.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

#include <optional>
#include <utility>

namespace windup::detail {

/// A cast while one of its beats is being run.
struct running_cast {
    actor_record& caster;
    cast_state& state;
    const skill& used;
    causal_path path;
    /// The caster's, when it began.
    std::int32_t level = clamped(caster.level - state.levels_gained, 1, limits::level);
    /// For a side cast, where its lists start on `sim.struck_once` and `sim.hit_times`.
    std::size_t first_struck = 0;
    std::size_t first_time = 0;
    /// For a summon, whose casts all spend one budget.
    std::uint64_t family = 0;

    [[nodiscard]] bool is_side() const { return &state != &caster.cast; }

    [[nodiscard]] WINDUP_INLINE cast_times times(const simulation& sim) const {
        return is_side() ? stacked_times(sim, used, first_time)
                         : cast_times{used.cast, sim.actors.list<own_hit_time>(caster)};
    }

    [[nodiscard]] WINDUP_INLINE effect_context context(const causal_path& branch) const {
        return context(branch, state);
    }

    /// For one whose state has been cleared, and was `was`.
    [[nodiscard]] WINDUP_INLINE effect_context context(const causal_path& branch,
                                                       const cast_state& was) const {
        effect_context made = context_from(caster, branch);
        made.level = level;
        made.root = root_of(path);
        if (family != 0) [[unlikely]] {
            made.once_root = std::exchange(made.root, family);
        }
        made.aims_at_ally = is_for_allies(used);
        made.rank = was.rank;
        made.charge = fixed::from_millionths(was.charge);
        made.aimed = was.target;
        made.looks_back = caster.has<aim_lag>();
        return made;
    }
};

WINDUP_INLINE running_cast own_cast_of(const simulation& sim, actor_record& actor) {
    const skill& used = sim.skill_at(actor.cast.skill);
    return {.caster = actor,
            .state = actor.cast,
            .used = used,
            .path = causal_path::of_cast(sim.roll_id(actor), actor.cast_number, used.id),
            .family = sim.actors.get<summon_state>(actor).family};
}

WINDUP_API effect_context context_of_cast(const simulation& sim, const actor_record& actor) {
    const running_cast cast = own_cast_of(sim, const_cast<actor_record&>(actor)); // Only read.
    return cast.context(cast.path);
}

WINDUP_APART inline void forget_cast_lists(simulation& sim, const actor_record& actor) {
    sim.actors.clear<struck_once>(actor);
    sim.actors.clear<landed_hit>(actor);
    sim.actors.clear<own_hit_time>(actor);
    sim.actors.clear<kept_number>(actor);
}

/// Frees an actor whose own cast has ended to walk, or to cast again.
WINDUP_INLINE void free_caster(simulation& sim, const running_cast& cast, instant began,
                               instant as_of) {
    actor_record& actor = cast.caster;
    if (const duration repeat = sim.tables().def.rules.hold_repeat; began + repeat > as_of) {
        extend_timer(sim.actors.edit_cooldowns(actor), cast.used.root->id.value,
                     timer_kind::hold_repeat, repeat, began, actor.cooldown_rate);
    }
    if (actor.has_any<struck_once, landed_hit, own_hit_time, kept_number>()) [[unlikely]] {
        forget_cast_lists(sim, actor);
    }
    wake_watchers(sim, actor.id);
    note_live_change(sim, actor);
    actor.held_by_cast = false;
    actor.able_since = most(actor.able_since, as_of);
    if (actor.has<npc_state>() && sim.actors.get<npc_state>(actor).mood == npc_mood::fighting) {
        think_by(sim, actor, sim.now);
    }
    // If it may cast again in this instant, `start_next` decides whether it walks on.
    if (actor.wants_to_cast()) {
        actor.wake_at = sim.now;
    } else {
        actor.wake_at = never;
        refresh_motion(sim, actor);
    }
}

/// The one way out of a cast. `as_of` is before now only when a late cast's finish is overdue.
WINDUP_APART inline void end_cast(simulation& sim, const running_cast& cast, event_kind how,
                                  instant as_of) {
    actor_record& caster = cast.caster;
    const cast_state was = std::exchange(cast.state, {});

    sim.add_event(how, caster.id, cast.path);
    const status_counter before = sim.actors.get<status_counter>(caster);
    if (was.committed) {
        close_stage(sim, caster, cast.used, as_of);
    }
    if (caster.has<used_up_status>()) {
        forget_used_up(sim, caster, cast.is_side());
    }
    if (!cast.is_side()) {
        free_caster(sim, cast, was.began, as_of);
    }
    // A side cast has been used in full, even if its caster dies of it.
    const bool was_used = how == event_kind::cast_finished || cast.is_side();
    if (cast.used.is_toggle && was.committed) [[unlikely]] {
        const std::uint32_t toggle = cast.used.def->toggle.index();
        if (!(was_used && can_hold_toggle(sim, caster, &cast.used, toggle) &&
              apply_status_to(sim, caster, {.status = toggle, .toggle = cast.used.id},
                              cast.context(cast.path, was).branch(INT64_MAX)))) {
            release_toggle(sim, caster, cast.used);
        }
    }
    if (was_used &&
        (caster.summary.listens.has(trigger_event::finish) || can_practise(sim, caster))) {
        const effect_context context = cast.context(cast.path, was);
        practise(sim, caster, cast.used, context);
        fire_triggers(sim, caster, before, trigger_event::finish, context.aimed.actor(), context);
    }
}

WINDUP_API void cut_cast_short(simulation& sim, actor_record& actor) {
    end_cast(sim, own_cast_of(sim, actor), event_kind::cast_interrupted, sim.now);
}

WINDUP_APART WINDUP_API void interrupt_cast(simulation& sim, actor_record& actor) {
    if (actor.busy()) {
        actor.waiting = no_index;
        cut_cast_short(sim, actor);
        reschedule(sim, actor);
    }
}

WINDUP_API void cancel_cast(simulation& sim, actor_record& actor) {
    interrupt_cast(sim, actor);
    actor.waiting = no_index;
    wake_actor(sim, actor);
}

WINDUP_API void stun_caster(simulation& sim, actor_record& actor) {
    if (actor.busy() && sim.skill_at(actor.cast.skill).def->while_stunned) {
        actor.waiting = no_index;
    } else {
        cancel_cast(sim, actor);
    }
}

WINDUP_API void stop_all_actions(simulation& sim, actor_record& actor) {
    actor.holding = false;
    end_approach(sim, actor);
    wake_passengers(sim, actor);
    actor.walk = {};
    drop_route(sim, actor);
    cancel_cast(sim, actor);
    set_awaits_target(sim, actor, false);
    actor.wake_at = never;
    end_forced_move(sim, actor);
    refresh_motion(sim, actor);
}

/// Pays for a cast, which opens the next stage of its combo. Returns whether it could.
WINDUP_INLINE bool commit(simulation& sim, const running_cast& cast, actor_id target,
                          instant as_of) {
    // A side cast has been validated in this very instant.
    cast.state.committed =
        commit_cast(sim, cast.caster, cast.used, target, cast.path, as_of) || cast.is_side();
    if (cast.state.committed) {
        begin_stage(sim, cast.caster, cast.used);
    }
    return cast.state.committed;
}

/// Whether this repeat of a hit landed before new content moved it.
WINDUP_RARE inline bool has_landed(simulation& sim, const actor_record& caster, std::uint32_t hit) {
    auto* landed = sim.actors.entry<landed_hit>(caster, hit);
    return landed != nullptr && std::exchange(landed->times, most(landed->times - 1, 0)) != 0;
}

/// What a cast does after one of its beats.
enum class after_beat : std::uint8_t { go_on, finish, interrupt };

/// A cast is interrupted if it commits at this beat and cannot pay, or if a hit that repeats finds
/// the cast's budget of work spent.
WINDUP_INLINE after_beat pay_and_land(simulation& sim, const running_cast& cast, cast_beat beat,
                                      const causal_path& path) {
    actor_record& caster = cast.caster;
    const bool was_moved = caster.has<landed_hit>() && !cast.is_side();
    if (!cast.state.committed) {
        if (!commit(sim, cast, cast.state.target.actor(), was_moved ? sim.now : beat.at)) {
            return after_beat::interrupt;
        }
        if (cast.used.root->def->combo) {
            wake_actor(sim, caster); // Its key now gives the next stage, which may cut in.
        }
    }
    if (!beat.is_hit) {
        return after_beat::finish;
    }
    if (was_moved && has_landed(sim, caster, beat.hit)) {
        return after_beat::go_on;
    }
    const hit_def& hit = cast.used.hits[beat.hit];
    effect_context context = cast.context(path);
    if (may_repeat(hit)) {
        if (!spend_work(sim, 1, context)) {
            return after_beat::interrupt;
        }
        const hit_time& time = cast.times(sim).hit(beat.hit);
        context.is_repeated = time.times > 1;
        if (const cast_progress& rest = cast.state.timeline; rest.peek().is_hit) {
            if (rest.times_taken(time, beat.hit) < time.times) {
                context.repeats_in(hastened(time.every, rest.pace));
            }
        }
    }
    const actor_id aimed = context.aimed.actor();
    const bool struck = !report_if_missed(sim, caster, cast.used, hit, cast.state, path) &&
                        land_hit(sim, hit, sim.actors.find(aimed), context,
                                 {cast.is_side() ? nullptr : &caster, cast.first_struck});
    return !struck && hit.until_empty && cast.state.timeline.active() ? after_beat::finish
                                                                      : after_beat::go_on;
}

/// Lands the next hit, or finishes the cast.
WINDUP_APART inline void run_beat(simulation& sim, const running_cast& cast) {
    if (cast.used.has_waits && holds_back_hit(sim, cast.caster)) [[unlikely]] {
        return;
    }
    const causal_path path = cast.path.branch(cast.state.timeline.beat_number());
    const cast_beat beat = cast.state.timeline.peek();
    cast.state.timeline.advance(cast.times(sim));
    sim.landing = {cast.caster.id, cast.is_side()};
    const after_beat next = pay_and_land(sim, cast, beat, path);
    sim.landing.caster = {};
    if (next == after_beat::interrupt && !cast.is_side()) {
        interrupt_cast(sim, cast.caster);
    } else if (next != after_beat::go_on) {
        end_cast(sim, cast,
                 next == after_beat::finish ? event_kind::cast_finished
                                            : event_kind::cast_interrupted,
                 beat.at);
    }
}

WINDUP_HOT_API void run_next_beat(simulation& sim, actor_record& actor) {
    if (actor.cast.charging && sim.now == actor.cast.timeline.zero) [[unlikely]] {
        aim_again(sim, actor);
    }
    run_beat(sim, own_cast_of(sim, actor));
}

/// Makes an actor busy with its own cast, whose timeline is set.
WINDUP_INLINE void occupy_caster(simulation& sim, actor_record& actor, const allowed_use& use) {
    prefetch_neighbours(sim, actor.id);
    ++actor.cast_number;
    actor.side_acts = 0;
    actor.awaits_reach = false;
    set_awaits_target(sim, actor, false);
    if (const std::optional<charge_up_def>& charge_up = use.used.def->charge_up) {
        actor.cast.charging = use.held;
        charge_until(sim, actor, *charge_up, use.held ? never : use.dated);
    }
    actor.wake_at = actor.holding && can_be_cut_short(sim, actor) ? sim.now : never;
    actor.held_by_cast =
        use.used.moving == moving_mode::held &&
        (actor.cast.timeline.ends(times_of(sim, actor)) > use.dated || use.used.has_waits);
    wake_watchers(sim, actor.id);
    note_live_change(sim, actor);
}

/// Uses up the marker that a starting cast aims at, fires `cast` triggers, and ends the statuses
/// that casting breaks.
WINDUP_APART inline void react_to_start(simulation& sim, const running_cast& cast) {
    actor_record& caster = cast.caster;
    const skill& used = cast.used;
    const effect_context context = cast.context(cast.path);
    const status_counter before = sim.actors.get<status_counter>(caster);
    sim.starting = {caster.id, cast.is_side(), before.last_serial};
    if (used.target == target_mode::marker) {
        bool found = false;
        end_statuses(sim, caster, context, [&](const status_instance& held) {
            return held.status == used.def->marker.index() && !held.passive &&
                   aim{held.spot} == context.aimed && !std::exchange(found, true);
        });
    }
    fire_triggers(sim, caster, before, trigger_event::cast, context.aimed.actor(), context);
    break_statuses(sim, caster, break_cause::cast, before, context);
    sim.starting = {};
}

/// Keeps what `new_target` reads.
WINDUP_RARE inline void note_target(simulation& sim, const actor_record& actor, actor_id aimed) {
    if (aimed && aimed != actor.id) {
        check_timers& past = sim.actors.edit<check_timers>(actor);
        past.has_new_target = std::exchange(past.last_target, aimed) != aimed;
    }
}

/// `state` is the actor's own, unless it is a side cast.
WINDUP_INLINE void start_cast_in(simulation& sim, actor_record& actor, const allowed_use& use,
                                 cast_state& state, bool is_side) {
    const skill& used = use.used;
    const aim wanted = as_compelled(sim, actor, used, use.asked);
    const skill_use pressed{actor, used, wanted.actor()};
    const std::size_t first_time = sim.hit_times.size();
    if (used.has_own_numbers) [[unlikely]] {
        keep_numbers(sim, pressed);
    }
    state.skill = used.index;
    state.rank = static_cast<std::int16_t>(rank_of(sim, actor, used));
    state.began = use.dated;
    const cast_times times = is_side ? stacked_times(sim, used, first_time) : times_of(sim, actor);
    state.timeline.start(
        times, use.dated, cast_rate_of(sim, actor, used),
        is_side ? duration{}
                : modified_time(sim, actor, built_in::skill_cast_ms, times.length(), used));
    if (!is_side) {
        occupy_caster(sim, actor, use);
    }
    for (std::size_t i = 0; i < used.cooldown.groups.size(); ++i) {
        const group_timer& group = used.cooldown.groups[i];
        start_group(sim.actors.edit_cooldowns(actor),
                    {group.id, evaluate(sim, pressed, used.def->groups[i].value)}, use.dated,
                    actor.cooldown_rate, state.timeline.pace);
    }
    const running_cast cast =
        is_side ? running_cast{actor,       state,
                               used,        next_side_path(sim, actor, used.id),
                               actor.level, sim.struck_once.size(),
                               first_time,  sim.actors.get<summon_state>(actor).family}
                : own_cast_of(sim, actor);
    if (is_side || used.commit == commit_point::start) {
        commit(sim, cast, pressed.target, use.dated);
    }

    // The marker is picked first: a game's own space may move the caster as it stops.
    const aim asked = with_marker(sim, actor, used, wanted);
    if (!is_side && actor.held_by_cast && actor.in_motion) {
        refresh_motion(sim, actor);
    }
    const facing looking = actor.facing;
    state.target = take_aim(sim, actor, used, asked);
    actor.facing = is_side ? looking : actor.facing;
    if (sim.tables().reads_history) [[unlikely]] {
        note_target(sim, actor, state.target.actor());
    }

    sim.add_event(event_kind::cast_started, actor.id, cast.path, state.target.actor()).amount =
        static_cast<std::int32_t>((sim.now - use.dated).us());
    if (used.target == target_mode::marker || actor.summary.listens.has(trigger_event::cast) ||
        actor.summary.breaks.has(break_cause::cast)) {
        react_to_start(sim, cast);
    }
    while (state.timeline.active() && state.timeline.due <= sim.now) {
        // Death has ended the actor's own cast already, but not a side cast.
        actor.alive() ? run_beat(sim, cast)
                      : end_cast(sim, cast, event_kind::cast_interrupted, use.dated);
    }
    if (is_side) {
        sim.struck_once.resize(cast.first_struck);
        sim.hit_times.resize(first_time);
    }
}

WINDUP_APART inline void start_side_cast(simulation& sim, actor_record& actor,
                                         const allowed_use& use) {
    cast_state state;
    start_cast_in(sim, actor, use, state, true);
}

WINDUP_APART WINDUP_API void start_cast(simulation& sim, actor_record& actor,
                                        const allowed_use& use) {
    actor.busy() ? start_side_cast(sim, actor, use)
                 : start_cast_in(sim, actor, use, actor.cast, false);
}

} // namespace windup::detail
