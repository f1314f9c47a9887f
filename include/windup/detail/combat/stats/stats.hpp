#pragma once

// An actor's numbers: attributes, their modifiers, resources, and the formulas that read them.

#include <windup/detail/combat/state/simulation.hpp>

#include <optional>

namespace windup::detail {

constexpr distance scaled(distance length, fixed scale) {
    return scale == 1 ? length
                      : distance::from_mm(mul_div(length.mm(), scale.millionths(), fixed::scale));
}

/// What a modifier or a trigger is asked about.
struct skill_scope {
    /// Null for what comes from no skill.
    const skill* used = nullptr;
    /// An effect's, which stands in for the skill's.
    std::uint32_t school = no_index;
    /// That of a cost.
    std::uint32_t resource = no_index;

    skill_scope(const skill* of = nullptr, std::uint32_t own_school = no_index,
                std::uint32_t paid_in = no_index)
        : used{of}, school{own_school}, resource{paid_in} {}
};

WINDUP_INLINE skill_scope scope_of(const simulation& sim, const effect_context& context) {
    return {sim.tables().find(context.path.skill), context.school};
}

/// Whether a filter of skills lets it through. An empty filter passes everything.
inline bool passes_filter(const skill_labels& filter, skill_scope asked) {
    return filter.empty() || picks(filter, [&](std::uint32_t label) {
               return asked.used == nullptr ? label == asked.school
                                            : asked.used->labels.has(label, asked.school);
           });
}

/// Null for `summons`, who may be many.
inline actor_id id_of(const simulation& sim, party who, const effect_context& context) {
    const actor_record* source = who == party::owner ? sim.actors.find(context.source) : nullptr;
    return who == party::target   ? context.struck
           : who == party::source ? context.source
           : who == party::holder ? context.holder
           : source != nullptr    ? sim.actors.get<summon_state>(*source).owner
                                  : actor_id{};
}

// modifiers.hpp

/// False if the actor surely has no modifier of that attribute.
bool is_modified(const actor_record& actor, std::uint32_t attribute);

/// False if that attribute is surely the same for every skill and cast.
bool is_picked(const actor_record& actor, std::uint32_t attribute);
/// `used` is the skill in question, and `against` the source of the effect, if there are any.
fixed with_modifiers(const simulation& sim, const actor_record& actor, std::uint32_t attribute,
                     fixed base, skill_scope used = {}, actor_id against = {});
/// For any attribute but a skill's own. That of `speed` is before the actor's scale.
fixed base_of(const simulation& sim, const actor_record& actor, std::uint32_t attribute);
/// For any attribute but a skill's own.
fixed attribute_of(const simulation& sim, const actor_record& actor, std::uint32_t attribute,
                   skill_scope used = {}, actor_id against = {});
pool_limits limits_of(const simulation& sim, const actor_record& actor, std::uint32_t resource);

/// Takes a cost that the actor can pay, in a resource or in health.
void pay_cost(simulation& sim, actor_record& actor, std::uint32_t index, std::int32_t amount,
              instant as_of);

/// The first instant at which it can pay. That may be past, or `never`. It must survive a cost in
/// health.
instant can_pay_at(const simulation& sim, const actor_record& actor, std::uint32_t index,
                   std::int32_t amount);

std::int32_t resource_of(const simulation& sim, const actor_record& actor, std::uint32_t index);
void change_resource(simulation& sim, const actor_record& actor, std::uint32_t index,
                     std::int64_t by, instant as_of);

// values.hpp

/// Sets the actor's own base, which is valid, as the game does.
void set_base(simulation& sim, actor_record& actor, std::uint32_t attribute, fixed base);
/// The same for an effect. The base is cut to its range, and an NPC can have the old one back.
void change_base(simulation& sim, actor_record& actor, std::uint32_t attribute, fixed base);
/// Undoes all that effects have set of an NPC's bases.
void restore_bases(simulation& sim, actor_record& npc);
/// `name` is a `value_name`'s index.
fixed read_value(const simulation& sim, std::span<const remembered_value> among,
                 std::uint32_t name);
void remember_place(simulation& sim, position at, const effect_context& context);

/// Nothing if that cast has remembered none.
std::optional<position> remembered_place(const simulation& sim, const effect_context& context);

/// The globals are the first of those.
inline fixed read_global(const simulation& sim, std::uint32_t index) {
    return read_value(sim, values_of(sim.sources.values, remembered_value::world), index);
}
/// Returns whether that is a change.
bool set_global(simulation& sim, const global_def& def, fixed value);

// settling.hpp

/// Works out again the summary of its statuses and gear, and its common attributes.
void derive_summary(simulation& sim, actor_record& actor);
/// That, and whether and how fast it can walk.
void derive_speed(simulation& sim, actor_record& actor);
/// That, and its maximum health. It cuts nothing to a maximum.
void derive_attributes(simulation& sim, actor_record& actor);
/// Of health or of a resource.
bool may_change_a_maximum(const simulation& sim, const status_def& def);

/// That, and its maximum health, cooldown rate and resources' limits.
void derive_numbers(simulation& sim, actor_record& actor);
/// For live modifiers: derives its numbers, and follows any change to them.
void check_numbers(simulation& sim, actor_record& actor);

/// Follows any change to its statuses, gear or base attributes: derives its numbers, and ends a
/// cast or a dash that they now forbid. Nothing is ever undone.
void settle_actor(simulation& sim, actor_record& actor);
/// Gives each resource its `start`, or else its maximum.
void fill_resources(simulation& sim, const actor_record& actor);

// formulas.hpp

/// What a step asks of an actor, with `as_of` for the time. `source` gives `own_stacks` their
/// source.
fixed read_actor(const simulation& sim, const formula_step& step, const actor_record& actor,
                 actor_id source, skill_scope used, instant as_of);

fixed read_variable(const simulation& sim, const formula_step& step, const effect_context& context);

/// In the number's own unit. It is not plain.
std::int64_t evaluate_body(const simulation& sim, const any_number& value,
                           const effect_context& context);

/// Whatever is asked of someone who is not there is 0.
template <class T>
WINDUP_INLINE T evaluate(const simulation& sim, const number<T>& value,
                         const effect_context& context) {
    return number_access::body(value) == nullptr
               ? value.at(1)
               : from_count<T>(evaluate_body(sim, value, context));
}

/// Nothing if the number is absent.
template <class T>
WINDUP_INLINE std::optional<T> evaluate(const simulation& sim,
                                        const std::optional<number<T>>& value,
                                        const effect_context& context) {
    return value ? std::optional{evaluate(sim, *value, context)} : std::nullopt;
}

/// Rounded half up, and from 0 to the limit.
std::int32_t evaluate_count(const simulation& sim, const formula& amount,
                            const effect_context& context, std::int32_t limit = limits::amount);
/// A `chance` comes up if it is above this.
WINDUP_INLINE fixed proc_roll(const simulation& sim, const effect_context& context) {
    return sim.dice_for(context.path).roll(UINT64_MAX);
}

/// Whether the condition holds and the chance comes up. Either may be absent.
bool passes_proc_roll(const simulation& sim, const std::optional<formula>& when,
                      const std::optional<formula>& chance, const effect_context& context);

} // namespace windup::detail
