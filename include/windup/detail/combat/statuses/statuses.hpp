#pragma once

// Statuses and their triggers.

#include <windup/detail/combat/state/simulation.hpp>

#include <span>

namespace windup::detail {

/// A request to apply a status.
struct application {
    std::uint32_t status = 0;
    std::int32_t stacks = 1;
    /// The instance whose time left, value and shield it takes, if it is spreading.
    const status_instance* copied = nullptr;
    skill_id toggle{};
    bool passive = false;
    /// In place of the status's own duration.
    std::optional<duration> length{};
    bool from_aura = false;
    /// In place of the status's own `value`.
    std::optional<fixed> value{};

    [[nodiscard]] bool is_passive_or_aura() const { return passive || from_aura; }
};

/// 0 for one with no period.
inline duration period_of(const status_instance& held, const status_def& def) {
    return held.every != duration{} ? held.every : def.every.at(1);
}

/// For what cannot work out a formula: the most that it could be.
inline std::int32_t most_stacks(const status_def& def) {
    return is_evaluated(def.max_stacks) ? limits::stacks : def.max_stacks.at(1);
}

// queries.hpp

/// The stacks of all of the actor's statuses that answer to a label, and one more if the actor
/// does.
std::int32_t stacks_of(const simulation& sim, const actor_record& actor, std::uint32_t label);
/// Whether the list picks one of its statuses, or names one of its tags.
bool has_any(const simulation& sim, const actor_record& actor, const status_labels& labels);
/// Null if the actor does not have it. A passive skill's instance stands apart, and does not count.
const status_instance* first_instance(const simulation& sim, const actor_record& actor,
                                      std::uint32_t status);
/// Whether one of the actor's statuses keeps that one off.
bool is_immune_to(const simulation& sim, const actor_record& actor, std::uint32_t status);

constexpr bool steers(compulsion kind) {
    return kind == compulsion::flee || kind == compulsion::approach;
}

/// The instance last applied that steers the actor, or else that picks its target. Null if none
/// does.
const status_instance* compelling(const simulation& sim, const actor_record& actor, bool steering);

/// The instance last applied that converts the actor. Null if none does.
const status_instance* converting(const simulation& sim, const actor_record& actor);

/// One from nobody has no side to bring its holder to.
inline bool converts_holder(const status_def& def, const status_instance& held) {
    return def.converts && held.from.side();
}
/// Whether one of the actor's statuses `blocks` that skill.
bool is_silenced(const simulation& sim, const actor_record& actor, const skill& used);
bool blocks_skill(const simulation& sim, const actor_record& actor, const status_def& def,
                  const skill& used);

/// The instance that a toggle holds. Null if the toggle is off.
const status_instance* instance_of_toggle(const simulation& sim, const actor_record& actor,
                                          const skill& toggle);

/// Whether an application of that status from that source renews this instance, or counts it among
/// its `separate` ones.
inline bool is_joined_by(const simulation& sim, const status_instance& held, std::uint32_t status,
                         actor_id source) {
    return held.status == status && !held.is_passive_or_aura() &&
           (!sim.status_of(held).def->per_source || held.from.source == source);
}

/// The same for a `separate` instance and every copy that has spread from it. It is never 0.
inline std::uint32_t spread_id_of(const status_instance& held) {
    return held.spread_id != 0 ? held.spread_id
                               : most(static_cast<std::uint32_t>(held.from.path.hash >> 33U), 1U);
}

/// Whether one of the actor's statuses is not suppressed, and passes `test(status_def)`.
template <class Test>
bool any_status(const simulation& sim, const actor_record& actor, Test test) {
    return any_is(sim.actors.statuses(actor), [&](const status_instance& held) {
        return !held.is_suppressed && test(*sim.status_of(held).def);
    });
}

/// Calls `visit(copy)` for each status that the actor has now, still has in its turn, and that then
/// passes `test(status_instance)`. The visit may add and remove statuses.
template <class Test, class Visit>
void for_each_status(const simulation& sim, const actor_record& actor, Test test, Visit visit) {
    const std::uint64_t last = sim.actors.get<status_counter>(actor).last_serial;
    std::span<const status_instance> rest = sim.actors.statuses(actor);
    while (!rest.empty() && rest.front().serial <= last) {
        if (test(rest.front())) {
            const status_instance copy = rest.front();
            const std::size_t place = sim.actors.statuses(actor).size() - rest.size();
            visit(copy);
            rest = sim.actors.statuses(actor);
            rest = rest.subspan(place < rest.size() && rest[place].serial == copy.serial
                                    ? place + 1
                                    : place_of(rest, copy.serial + 1));
        } else {
            rest = rest.subspan(1);
        }
    }
}

// applying.hpp

/// Adds one with no stacks, for the caller to fill in.
status_instance& add_instance(simulation& sim, const actor_record& holder, std::uint32_t status);
/// Gives an instance from an aura another source, level and rank, with no event.
void retake_instance(simulation& sim, actor_record& holder, status_instance& held, fixed value,
                     const effect_context& context);

/// Returns whether it took hold.
bool apply_status_to(simulation& sim, actor_record& holder, application what,
                     const effect_context& context);
// spreading.hpp

/// Gives a neighbour copies of those of the holder's statuses that have any of the labels, and that
/// come from the context's source.
void spread_statuses(simulation& sim, const actor_record& holder, actor_record& neighbour,
                     const status_labels& labels, const effect_context& context);

/// Gives a copy of an instance, from the context's source. Returns false if no more can follow it.
bool copy_status(simulation& sim, const status_instance& held, actor_record& receiver,
                 const effect_context& context);

/// Returns whether it changed any.
bool extend_statuses(simulation& sim, actor_record& holder, const extend& action,
                     const effect_context& context);

/// The `separate` instance that a copy would push out: the one that ends first. Null if it would
/// last longer than the copy.
const status_instance* outlasted_by(const simulation& sim, const actor_record& holder,
                                    std::uint32_t status, actor_id source, instant ends);

// used_up.hpp

/// Notes that a status is losing these stacks, in case a starting cast is using them up.
void note_if_used_up(simulation& sim, const actor_record& holder, const status_instance& held,
                     std::int32_t stacks);

/// How many of those stacks count now. They do only while their cast pays or lands a hit.
std::int32_t stacks_that_count(const simulation& sim, const actor_record& holder,
                               const used_up_status& spent);

/// The same, for all of the statuses that answer to a label.
std::int32_t used_up_stacks(const simulation& sim, const actor_record& holder, std::uint32_t label);

/// For the end of the actor's own cast, or of a side cast.
void forget_used_up(simulation& sim, actor_record& holder, bool is_side);

// ending.hpp

/// The one way out of a status. It does nothing if that instance has ended already.
void end_status(simulation& sim, actor_record& holder, std::uint64_t serial,
                const effect_context& context, bool expired = false);
/// Takes fewer stacks than the instance has.
void reduce_status(simulation& sim, actor_record& holder, status_instance& held, std::int32_t by,
                   actor_id source);
/// Takes them from the oldest instance first. With `only_own`, from those of the context's source.
/// Returns whether it took any.
bool remove_stacks(simulation& sim, actor_record& holder, std::uint32_t status, std::int32_t stacks,
                   bool only_own, const effect_context& context);
/// Removes up to `count` instances with any of the labels, newest first, and gives them to `onto`
/// unless that is null. Returns whether it found any.
bool dispel_statuses(simulation& sim, actor_record& holder, const status_labels& labels,
                     std::int32_t count, actor_record* onto, const effect_context& context);
/// Ends those that this act breaks. `before` is the holder's counter as the act began, so that
/// those which the act has given or renewed stay.
void break_statuses(simulation& sim, actor_record& holder, break_cause act,
                    const status_counter& before, const effect_context& context);
/// Marks those that moving breaks. Their timer ends them at this same instant, so that no effect
/// runs inside a change of motion.
void break_statuses_on_move(simulation& sim, const actor_record& actor);
/// Starts the wait for a group's count to reset, if the holder has no status of that group left.
void start_diminishing_reset(simulation& sim, const actor_record& holder, std::uint32_t group);

/// Ends each status that passes `test(status_instance)`, oldest first.
template <class Test>
void end_statuses(simulation& sim, actor_record& holder, const effect_context& context, Test test) {
    for_each_status(sim, holder, test, [&](const status_instance& held) {
        end_status(sim, holder, held.serial, context);
    });
}

// periods.hpp

/// The context of a status's own effects: its source, as it was at the latest application.
effect_context context_of(const simulation& sim, const actor_record& holder,
                          const status_instance& held);
/// Gives the holder a status's own effects once. Returns false if its budget of work has run out.
bool apply_period(simulation& sim, actor_record& holder, status_instance& held,
                  effect_context context);
/// Runs the period or the expiry that is first on the holder's agenda.
void run_status_timer(simulation& sim, actor_record& holder, phase part);

/// Pays all of it or none.
bool pay_upkeep(simulation& sim, actor_record& holder, const status_instance& held);

// auras.hpp

/// Gives the holder's auras to those who are in them, and takes them from those who are not.
void check_auras(simulation& sim, actor_record& holder);
/// For an actor whose health is about to be set, between effects: runs a check that is due at once,
/// if that could raise a maximum.
void check_auras_of_maximums(simulation& sim, actor_record& holder);

/// The same for a zone that gives a status, which it ends when its time is up. `copy` is the zone.
void check_zone(simulation& sim, const placed_zone& copy, const zone& action);

/// Takes the actor out of the auras and zones that are not in this world, or do not know of it.
/// Given `only`, it asks that giver alone.
void drop_strange_givers(simulation& sim, actor_record& member, actor_id only = {});

/// For a holder who is leaving the world.
void end_auras(simulation& sim, const actor_record& holder);

// triggers.hpp

/// Fires the holder's triggers for an event, whose amount is the context's `last_amount`.
/// `before` is the holder's counter as the event began, so that what it has given does not fire.
void fire_triggers(simulation& sim, const actor_record& holder, const status_counter& before,
                   trigger_event on, actor_id other, const effect_context& fired_by);
/// For an event that has given the holder nothing yet.
WINDUP_INLINE void fire_triggers(simulation& sim, const actor_record& holder, trigger_event on,
                                 actor_id other, const effect_context& fired_by) {
    if (holder.summary.listens.has(on)) [[unlikely]] {
        fire_triggers(sim, holder, sim.actors.get<status_counter>(holder), on, other, fired_by);
    }
}

/// For a status that the holder has just gained or renewed.
void fire_status_triggers(simulation& sim, const actor_record& holder, const status_counter& before,
                          const status& gained, const effect_context& fired_by);

/// Returns the damage, as the holder's `incoming` or `lethal` triggers leave it.
std::int64_t fire_damage_triggers(simulation& sim, const actor_record& holder, trigger_event on,
                                  std::int64_t damage, effect_context fired_by);

/// Those of a status that has been taken off already.
void fire_end_triggers(simulation& sim, const actor_record& holder, const status_instance& ended,
                       const effect_context& fired_by, bool expired);

} // namespace windup::detail
