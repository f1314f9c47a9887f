#pragma once

// What every effect goes through: its receiver, terms, roll and limits.

#include <windup/combat/rules.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/view_access.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>

#include <optional>
#include <span>

namespace windup::detail {

/// The effect's own school, or for damage and healing that of the status or skill behind it.
inline std::uint32_t school_of(const simulation& sim, const effect& item,
                               const effect_context& context) {
    if (item.terms.school || !is_one_of<damage, heal>(item)) {
        return item.terms.school.index();
    }
    if (const status_def* from = sim.content.find(context.status)) {
        return from->school.index();
    }
    const skill* used = sim.tables().find(context.path.skill);
    return used == nullptr ? no_index : used->school;
}

inline bool has_own_roll(const effect_terms& terms) {
    return terms.miss || terms.resist;
}

/// Nothing, after an event, if the effect is evaded or resisted.
WINDUP_APART inline std::optional<roll_result>
roll_for(simulation& sim, const effect& item, const actor_record& receiver, effect_context& list) {
    const std::uint32_t index = school_of(sim, item, list);
    const effect_terms& terms = item.terms;
    if (index == no_index && !has_own_roll(terms)) {
        return roll_result{};
    }
    const school_def* school = &school_or_none(sim, index);
    effect_context context = list;
    context.school = index;
    context.struck = receiver.id;
    const bool opposed =
        !is_one_of<heal>(item) && (!context.side() || is_hostile_effect(sim, context, receiver));
    const attempt tried{
        find_combatant(sim, context.source),
        combatant_of(sim, receiver),
        context.path.skill,
        school,
        opposed ? evaluate(sim, terms.miss ? *terms.miss : school->miss, context) : 0,
        opposed ? evaluate(sim, terms.resist ? *terms.resist : school->resist, context) : 0,
        evaluate(sim, terms.critical ? *terms.critical : school->critical, context),
        sim.dice_for(context.path)};
    const outcome result = sim.own_rules == nullptr ? default_rules::roll(tried)
                                                    : sim.own_rules->roll(*sim.whole, tried);
    list.last_evaded = result == outcome::evaded;
    list.last_resisted = result == outcome::resisted;
    if (result == outcome::evaded || result == outcome::resisted) {
        sim.add_event(result == outcome::evaded ? event_kind::evaded : event_kind::resisted,
                      receiver.id, context);
        fire_triggers(sim, receiver, trigger_event::evade, context.source, context);
        if (const actor_record* source = sim.actors.find(context.source)) {
            fire_triggers(sim, *source, trigger_event::miss, receiver.id, context);
        }
        return std::nullopt;
    }
    return roll_result{index, result == outcome::critical};
}

/// What a predicting world does with an effect.
enum class prediction : std::uint8_t { apply, skip, drop_the_rest };

WINDUP_APART inline prediction predict(const simulation& sim, const effect& item,
                                       const actor_record* to, const effect_context& context) {
    if (to != nullptr && (school_of(sim, item, context) != no_index || has_own_roll(item.terms))) {
        return prediction::drop_the_rest; // It is rolled, and a miss would drop the rest.
    }
    const bool on_ours = to != nullptr && sim.predicted.has(to->id);
    const bool is_known =
        is_one_of<strike, dash, cast_skill, act_as, repeat, remember>(item) ||
        (is_one_of<set_value>(item) && needs_nobody(item)) ||
        (on_ours && !is_one_of<damage, heal, own_effect, revive_target, game_event, lose_health,
                               gain_health, kill_target, dismiss_target, carry, convert>(item));
    return is_known ? prediction::apply : prediction::skip;
}

WINDUP_API void report_immune(simulation& sim, const actor_record& receiver,
                              const effect_context& context) {
    sim.add_event(event_kind::immune, receiver.id, context).status = {};
}

WINDUP_HOT_API bool admit_effect(simulation& sim, const actor_record& receiver,
                                 effect_context& context) {
    const bool is_invulnerable = receiver.has_tag(built_in_tag::invulnerable);
    if (sim.actors.slots_with<summon_state>() != 0) [[unlikely]] {
        rouse_summons(sim, receiver, context);
    }
    context.provokes = false;
    if ((!is_invulnerable && !receiver.is_npc) || !is_hostile_effect(sim, context, receiver)) {
        return true;
    }
    context.provokes = receiver.is_npc && sim.actors.find(context.source) != nullptr &&
                       !receiver.has_tag(built_in_tag::object);
    provoke_if_npc(sim, receiver, 0, context);
    if (is_invulnerable) {
        report_immune(sim, receiver, context);
    }
    return !is_invulnerable;
}

/// Tells of hostile effects on an NPC that have given no event since `first`.
WINDUP_APART inline void report_provoking(simulation& sim, const actor_record& npc,
                                          std::size_t first, const effect_context& context) {
    if (!any_is(std::span{sim.events}.subspan(first), [&](const event& each) {
            return each.provokes && each.actor == npc.id && each.other == context.source;
        })) {
        sim.add_event(event_kind::threatened, npc.id, context).provokes = true;
    }
}

/// Notes that an effect with `once` has reached someone. Returns whether none of its cast's had.
WINDUP_APART inline bool is_first_reach(simulation& sim, const actor_record& receiver,
                                        const effect_context& context) {
    const reached_once entry = reached_once::of(context, receiver.id);
    const bool is_first = find_kept(sim.sources.reached, entry.id) == nullptr;
    if (!sim.is_predicting()) { // It replays its casts, and would find them here.
        add_kept(sim.sources.reached, entry);
    }
    return is_first;
}

inline bool does_without_receiver(const effect& item) {
    const auto* own = std::get_if<own_effect>(&item.what);
    return own != nullptr && !own->kind->needs_receiver;
}

/// Returns false if the receiver was immune, or evaded or resisted it, which drops the rest of its
/// list.
WINDUP_INLINE bool apply_effect(simulation& sim, const effect& item, actor_record* to,
                                effect_context& context) {
    const bool living = to != nullptr && to->alive();
    context.receiver = to == nullptr ? actor_id{} : to->id;
    const bool is_placed = needs_nobody(item) || (!living && does_without_receiver(item));
    if (is_one_of<revive_target>(item)) [[unlikely]] {
        if (to == nullptr || living) {
            trace_effect(sim, {item, to, {}, context},
                         living ? "its receiver is alive" : "nobody is there to get it");
        } else if (!passes_proc_roll(sim, item.terms.when, item.terms.chance, context)) {
            trace_terms(sim, {item, to, {}, context});
        } else if (!sim.is_predicting()) {
            perform_effect(sim, {item, to, {}, context});
        }
        return true;
    }
    // What is placed in the world needs nobody, but nothing is sent at the dead or at nothing.
    const launch* shot = std::get_if<launch>(&item.what);
    const bool has_way =
        (shot != nullptr && shot->towards) ||
        (to == nullptr ? context.aimed && !context.aimed.actor() : to->id == context.source);
    if (!living && (!is_placed || (!has_way && is_one_of<launch, cast_skill>(item)))) {
        trace_effect(sim, {item, to, {}, context},
                     to == nullptr ? "nobody is there to get it" : "its receiver is dead");
        return true;
    }
    if (!passes_proc_roll(sim, item.terms.when, item.terms.chance, context)) {
        trace_terms(sim, {item, to, {}, context});
        return true;
    }
    if (item.terms.once && to != nullptr && !is_first_reach(sim, *to, context)) [[unlikely]] {
        trace_effect(sim, {item, to, {}, context},
                     R"(it has "once", and this cast has reached its receiver already)");
        return false;
    }
    if (!is_placed && !admit_effect(sim, *to, context)) {
        return false;
    }
    if (sim.is_predicting()) [[unlikely]] {
        if (const prediction made = predict(sim, item, living ? to : nullptr, context);
            made != prediction::apply) {
            return made == prediction::skip;
        }
    }
    const std::optional<roll_result> how =
        living && (!sim.tables().def.schools.empty() || has_own_roll(item.terms))
            ? roll_for(sim, item, *to, context)
            : roll_result{};
    if (!how) {
        return item.terms.goes_on;
    }
    perform_effect(sim, {item, to, *how, context});
    return true;
}

/// For an effect that goes neither to the one struck nor to its source. What a summon does about it
/// drops nothing for the others.
WINDUP_APART inline bool apply_to_party(simulation& sim, const effect& item,
                                        effect_context& context) {
    bool goes_on = true;
    const auto give = [&](actor_record& to) {
        if (item.terms.to != party::summons) {
            goes_on = apply_effect(sim, item, &to, context);
            context.provokes = context.provokes && to.id == context.struck;
        } else if (effect_context own = context.branch(sim.roll_id(to).value);
                   spend_work(sim, 1, own)) {
            apply_effect(sim, item, &to, own);
        }
    };
    if (!for_each_of(sim, item.terms.to, context, give)) {
        trace_effect(sim, {item, nullptr, {}, context}, absence_of(item.terms.to));
    }
    return goes_on;
}

WINDUP_API bool apply_effects(simulation& sim, std::span<const effect> effects,
                              actor_record* struck, effect_context context) {
    const actor_id id = struck == nullptr ? actor_id{} : struck->id;
    context.as_ally = (context.as_ally && id == context.struck) ||
                      (context.aims_at_ally && id == context.aimed.actor());
    context.struck = id;
    context.root = context.root == 0 ? root_of(context.path) : context.root;
    context.path = context.path.branch(struck == nullptr ? 0 : sim.roll_id(*struck).value);
    // The list of a cast's own hit, or of an act of the game, is only as long as it was written.
    if (context.depth != 0 || context.trigger_depth != 0 || context.periodic) {
        if (!spend_work(sim, most<std::size_t>(effects.size(), 1), context)) {
            return false;
        }
        if (most(context.depth, sim.open_lists) >= limits::effect_depth && !effects.empty()) {
            report_limit(sim, refusal::effect_depth, id ? id : context.source, context);
            return true;
        }
    }
    ++context.depth;
    ++sim.open_lists;
    const causal_path path = context.path;
    const std::size_t first = sim.events.size();
    bool provoked = false;
    for (std::size_t i = 0; i < effects.size(); ++i) {
        context.path = path.branch(i);
        context.provokes = false;
        const party to = effects[i].terms.to;
        const bool goes_on =
            to == party::target || to == party::source
                ? apply_effect(sim, effects[i],
                               to == party::source ? sim.actors.find(context.source) : struck,
                               context)
                : apply_to_party(sim, effects[i], context);
        provoked = provoked || context.provokes;
        if (!goes_on) {
            if (sim.why.is_on) [[unlikely]] {
                trace_dropped(sim, effects.subspan(i), context);
            }
            break;
        }
    }
    --sim.open_lists;
    if (provoked && struck != nullptr) {
        context.path = path.branch(effects.size());
        report_provoking(sim, *struck, first, context);
    }
    return true;
}

} // namespace windup::detail
