#pragma once

#include <windup/combat/rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/state/view_access.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>

#include <initializer_list>
#include <utility>

namespace windup::detail {

/// Each shield in turn takes its share. Returns what gets through.
inline std::int64_t absorb_damage(simulation& sim, const actor_record& victim, std::int64_t damage,
                                  std::uint32_t school, const effect_context& context) {
    for (status_instance& held : sim.actors.statuses(victim)) {
        const status_def& def = *sim.status_of(held).def;
        const auto is_school = [school](std::uint32_t each) { return each == school; };
        if (!def.absorb || held.is_suppressed ||
            !(def.absorb->schools.empty() || picks(def.absorb->schools, is_school))) {
            continue;
        }
        const auto taken = static_cast<std::int32_t>(least<std::int64_t>(
            mul_div(damage, def.absorb->share.millionths(), fixed::scale), held.shield));
        if (taken > 0) {
            held.shield -= taken;
            damage -= taken;
            if (sim.keeps_breakdowns) [[unlikely]] {
                sim.breakdowns.add(
                    sim.events.size(),
                    damage_breakdown{.absorbed = taken, .shielded_by = held.from.source});
            }
            event& made =
                sim.add_event(event_kind::absorbed, victim.id, context.branch(held.serial));
            made.status = def.id;
            made.amount = taken;
            provoke_if_npc(sim, victim, taken, context);
        }
    }
    return damage;
}

/// The two actors of some damage or healing, and their statuses before it set anything off.
struct two_sides {
    simulation& sim;
    const actor_record& struck;
    const effect_context& context;
    const actor_record* source = sim.actors.find(context.source);
    status_counter struck_before = sim.actors.get<status_counter>(struck);
    status_counter source_before =
        source == nullptr ? status_counter{} : sim.actors.get<status_counter>(*source);

    WINDUP_INLINE void fire_for_struck(trigger_event on) const {
        fire_triggers(sim, struck, struck_before, on, context.source, context);
    }

    WINDUP_INLINE void fire_for_source(trigger_event on, bool happened = true) const {
        if (happened && source != nullptr) {
            fire_triggers(sim, *source, source_before, on, struck.id, context);
        }
    }
};

/// After a blow's events: pushback, triggers, and the end of the statuses that it breaks.
inline void react_to_damage(simulation& sim, actor_record& victim, const effect_context& context) {
    const bool killed = !victim.alive();
    const bool wounded = !killed && context.last_amount != 0;
    const two_sides both{sim, victim, context};
    if (wounded && victim.busy()) {
        push_back(sim, victim, context);
    }
    both.fire_for_struck(killed ? trigger_event::death : trigger_event::damaged);
    both.fire_for_source(trigger_event::damage);
    both.fire_for_source(trigger_event::hit, !context.periodic);
    both.fire_for_source(trigger_event::critical, context.last_critical);
    both.fire_for_source(trigger_event::kill, killed);
    if (wounded) {
        break_statuses(sim, victim, break_cause::damage, both.struck_before, context);
    }
    if (killed || victim.summary.absorbs) {
        end_statuses(sim, victim, context, [&](const status_instance& held) {
            return killed || (sim.status_of(held).def->absorb && held.shield == 0 &&
                              !held.is_passive_or_aura());
        });
    }
}

/// In a school's formulas, `target` is whoever gets the effect.
inline fixed school_factor(const simulation& sim, const formula& factor,
                           const actor_record& receiver, effect_context context) {
    context.struck = receiver.id;
    return most<fixed>(evaluate(sim, factor, context), 0);
}

inline fixed critical_factor(const simulation& sim, const actor_record& receiver, roll_result how,
                             const effect_context& context) {
    return how.critical ? school_factor(sim, school_or_none(sim, how.school).critical_factor,
                                        receiver, context)
                        : 1;
}

/// Counts in everything that multiplies a blow.
WINDUP_APART inline void scale_damage(const simulation& sim, const actor_record& victim,
                                      blow& dealt, roll_result how, const effect_context& context,
                                      damage_breakdown* parts) {
    const skill_scope used = scope_of(sim, context);
    const source_damage sent = with_bonuses(sim, dealt.base, context);
    const std::int32_t stacks = context.periodic ? context.stacks : 1;
    const fixed critical = critical_factor(sim, victim, how, context);
    const fixed taken = attribute_of(sim, victim, built_in::damage_taken, used, context.source);
    const fixed written = std::exchange(dealt.base, sent.base * stacks);
    fixed amount = dealt.base * critical;
    fixed school = 1;
    if (dealt.school != nullptr || how.damage_factor != nullptr) {
        school = school_factor(
            sim, how.damage_factor != nullptr ? *how.damage_factor : dealt.school->damage_factor,
            victim, context);
        amount = amount * school;
    }
    if (parts != nullptr) [[unlikely]] {
        *parts = {written,
                  sent.base,
                  stacks,
                  critical,
                  school,
                  most<fixed>(sent.dealt, 0),
                  most<fixed>(taken, 0)};
    }
    // Attributes have four decimals, so their product is exact, and cutting the result off cannot
    // change how it rounds.
    const auto in_ten_thousandths = [](fixed factor) {
        return most<fixed>(factor, 0).millionths() / 100;
    };
    const std::int64_t factor =
        saturating_product(in_ten_thousandths(sent.dealt), in_ten_thousandths(taken));
    dealt.amount =
        fixed::from_millionths(mul_div(amount.millionths(), factor, 100'000'000, rounding::down));
}

inline bool is_immune_to_damage(const simulation& sim, const actor_record& victim,
                                std::uint32_t school) {
    return victim.has_tag(built_in_tag::invulnerable) ||
           (victim.summary.gives_immunity && any_status(sim, victim, [&](const status_def& def) {
                return any_is(def.immune_to, [&](const reference<status_label>& label) {
                    return label.index() == school && !label.is_left_out();
                });
            }));
}

WINDUP_APART WINDUP_API fixed carry_fraction(simulation& sim, const actor_record& receiver,
                                             fixed amount, bool heals,
                                             const effect_context& context) {
    // The carry stays below 1. From `bias`, it rounds the running total half up, and not down.
    const auto carry_in = [&](auto& keeper, std::int32_t bias) {
        std::int32_t& carried = heals ? keeper.healing_carried : keeper.damage_carried;
        const std::int64_t total = saturating_sum(amount.millionths(), carried + bias);
        carried = static_cast<std::int32_t>(total % fixed::scale) - bias;
        return fixed{total / fixed::scale};
    };
    auto* held = context.periodic && sim.period.holder == receiver.id
                     ? sim.actors.entry<status_instance>(receiver, sim.period.serial)
                     : nullptr;
    return held != nullptr ? carry_in(*held, 0)
                           : carry_in(sim.actors.edit<status_counter>(receiver), fixed::scale / 2);
}

/// Follows the event of any loss of health: its threat and its credit, or else the start of a
/// death.
WINDUP_INLINE void note_loss(simulation& sim, actor_record& victim, const effect_context& context) {
    if (victim.alive()) {
        provoke_if_npc(sim, victim, context.last_amount, context);
        if (sim.tables().def.rules.assist != duration{}) [[unlikely]] {
            note_attacker(sim, victim, context);
        }
        return;
    }
    sim.add_event(event_kind::died, victim.id, context);
    if (victim.has<recent_attacker>()) {
        name_assists(sim, victim, context);
    }
    lose_target(sim, victim.id);
    wake_hunters(sim, victim.id);
    if (victim.has<npc_state>()) {
        note_npc_died(sim, victim);
    }
    if (victim.has<owned_summon>()) {
        dismiss_summons(sim, victim);
    }
    victim.is_dying = true;
    if (victim.summary.has_live_numbers) {
        derive_numbers(sim, victim); // Or it would depend on which status ends first.
    }
}

/// After a death's own triggers, which may have asked for a revival.
inline void finish_dying(simulation& sim, actor_record& victim, const effect_context& context) {
    // A trigger may move the list.
    for (std::size_t i = 0; i < sim.actors.list<recent_attacker>(victim).size(); ++i) {
        fire_triggers(sim, sim.actors[sim.actors.list<recent_attacker>(victim)[i].id],
                      trigger_event::assist, victim.id, context);
    }
    victim.is_dying = false;
    stop_all_actions(sim, victim);
    reward_kill(sim, victim, context);
    sim.actors.clear<recent_attacker>(victim);
    const std::int32_t health = sim.actors.get<revival>(victim).asked_for;
    if (health != 0) {
        sim.actors.edit<revival>(victim).asked_for = 0;
        effect_context back = context.branch(UINT64_MAX);
        back.source = {};
        revive_actor(sim, victim, health, &back);
    } else if (victim.has<summon_state>()) {
        dismiss(sim, victim);
    }
}

/// Lets the victim's triggers of that kind replace the damage. Returns whether it still has the
/// life that the blow was aimed at.
WINDUP_APART inline bool intercept(simulation& sim, const actor_record& victim, trigger_event on,
                                   std::int64_t& damage, const effect_context& context) {
    const instant born = revived_at(sim, victim);
    damage = fire_damage_triggers(sim, victim, on, damage, context);
    return victim.alive() && revived_at(sim, victim) == born;
}

/// What is left of a blow after its multipliers, the rules, `incoming` triggers, shields and
/// `lethal` triggers. Nothing if a trigger has ended the victim's life. The context's source
/// becomes whoever gets the credit.
WINDUP_INLINE std::optional<std::int64_t> damage_let_through(simulation& sim, actor_record& victim,
                                                             fixed amount, roll_result how,
                                                             effect_context& context,
                                                             damage_breakdown* parts) {
    blow dealt{find_combatant(sim, context.source),
               combatant_of(sim, victim),
               context.path.skill,
               school_at(sim, how.school),
               how.critical,
               amount,
               amount};
    scale_damage(sim, victim, dealt, how, context, parts);
    dealt.amount = with_fraction_carried(sim, victim, dealt.amount, false, context);
    std::int64_t damage =
        most<std::int64_t>(sim.own_rules == nullptr ? default_rules::damage_of(dealt)
                                                    : sim.own_rules->damage_of(*sim.whole, dealt),
                           0);
    const std::int64_t total = damage;
    if (context.passes_on && is_passed_on_to(sim, context, victim)) [[unlikely]] {
        context.source = context.attacker;
    }
    if (victim.summary.listens.has(trigger_event::incoming) &&
        !is_unchained(sim, victim, trigger_event::incoming, context.source,
                      context.fires_no_incoming, context) &&
        !intercept(sim, victim, trigger_event::incoming, damage, context)) [[unlikely]] {
        return std::nullopt;
    }
    std::int64_t absorbed = 0;
    if (victim.summary.absorbs) {
        absorbed = damage - absorb_damage(sim, victim, damage, how.school, context);
        damage -= absorbed;
    }
    if (damage >= victim.health && victim.summary.listens.has(trigger_event::lethal) &&
        !is_unchained(sim, victim, trigger_event::lethal, context.source, context.fires_no_lethal,
                      context) &&
        !intercept(sim, victim, trigger_event::lethal, damage, context)) [[unlikely]] {
        return std::nullopt;
    }
    if (parts != nullptr) [[unlikely]] {
        parts->total = total;
        parts->prevented = total - absorbed - damage;
        parts->absorbed = absorbed;
    }
    return damage;
}

WINDUP_INLINE void land_blow(simulation& sim, actor_record& victim, fixed amount, roll_result how,
                             effect_context& context) {
    std::optional<damage_breakdown> parts;
    const std::optional<std::int64_t> through = damage_let_through(
        sim, victim, amount, how, context, sim.keeps_breakdowns ? &parts.emplace() : nullptr);
    if (!through) {
        return;
    }
    const std::int64_t damage = *through;
    context.last_amount = static_cast<std::int32_t>(least<std::int64_t>(damage, victim.health));
    context.last_overkill = static_cast<std::int32_t>(
        least<std::int64_t>(damage - context.last_amount, limits::amount));
    victim.health -= context.last_amount;
    if (parts) [[unlikely]] {
        parts->lost = context.last_amount;
        parts->overkill = damage - context.last_amount;
        sim.breakdowns.add(sim.events.size(), *parts);
    }
    event& made = sim.add_event(event_kind::damaged, victim.id, context);
    made.amount = context.last_amount;
    made.critical = how.critical;
    const bool killed = !victim.alive();
    note_loss(sim, victim, context);
    if (sim.tables().reads_history && context.last_amount != 0) {
        sim.actors.edit<check_timers>(victim).hurt = sim.now;
    }
    note_live_change(sim, victim);
    react_to_damage(sim, victim, context);
    if (killed) {
        finish_dying(sim, victim, context);
    }
    wake_watchers(sim, victim.id);
}

WINDUP_API void deal_damage(simulation& sim, actor_record& victim, fixed amount, roll_result how,
                            effect_context& context) {
    context.last_amount = context.last_overkill = 0;
    context.last_critical = how.critical;
    if (is_immune_to_damage(sim, victim, how.school)) {
        report_immune(sim, victim, context);
        return;
    }
    const actor_id source = context.source;
    context.school = how.school;
    land_blow(sim, victim, amount, how, context);
    context.school = no_index;
    context.source = source;
}

WINDUP_APART WINDUP_API void take_health(simulation& sim, actor_record& victim, std::int64_t amount,
                                         effect_context& context) {
    context.last_amount =
        static_cast<std::int32_t>(clamped<std::int64_t>(amount, 0, victim.health));
    context.last_overkill = static_cast<std::int32_t>(
        clamped<std::int64_t>(amount - context.last_amount, 0, limits::amount));
    context.last_critical = false;
    victim.health -= context.last_amount;
    if (sim.keeps_breakdowns) {
        const std::int64_t total = std::int64_t{context.last_amount} + context.last_overkill;
        sim.breakdowns.add(sim.events.size(), damage_breakdown{.base = total,
                                                               .with_bonuses = total,
                                                               .total = total,
                                                               .lost = context.last_amount,
                                                               .overkill = context.last_overkill});
    }
    sim.add_event(event_kind::lost_health, victim.id, context).amount = context.last_amount;
    const bool killed = !victim.alive();
    note_loss(sim, victim, context);
    note_live_change(sim, victim);
    if (killed) {
        const two_sides both{sim, victim, context};
        both.fire_for_struck(trigger_event::death);
        both.fire_for_source(trigger_event::kill);
        end_statuses(sim, victim, context, [](const status_instance& /*held*/) { return true; });
        finish_dying(sim, victim, context);
    }
    wake_watchers(sim, victim.id);
}

/// Adds what there is room for, and tells of it.
WINDUP_INLINE void add_health(simulation& sim, actor_record& patient, std::int64_t amount,
                              damage_breakdown parts, bool critical, effect_context& context) {
    context.last_amount = static_cast<std::int32_t>(
        clamped<std::int64_t>(amount, 0, most(patient.max_health - patient.health, 0)));
    context.last_critical = critical;
    context.last_overkill = 0;
    patient.health += context.last_amount;
    if (sim.keeps_breakdowns) [[unlikely]] {
        parts.total = most<std::int64_t>(amount, 0);
        parts.gained = context.last_amount;
        parts.overhealing = parts.total - parts.gained;
        sim.breakdowns.add(sim.events.size(), parts);
    }
    event& made = sim.add_event(event_kind::healed, patient.id, context);
    made.amount = context.last_amount;
    made.critical = critical;
    note_live_change(sim, patient);
    if (sim.tables().has_health_costs) {
        mark_able_now(sim, patient);
    }
}

WINDUP_APART WINDUP_API void give_health(simulation& sim, actor_record& patient,
                                         std::int64_t amount, effect_context& context) {
    add_health(sim, patient, amount, {.base = amount, .with_bonuses = amount}, false, context);
    wake_watchers(sim, patient.id);
}

WINDUP_API void restore_health(simulation& sim, actor_record& patient, fixed amount,
                               roll_result how, effect_context& context) {
    context.school = how.school;
    damage_breakdown parts{.base = amount,
                           .with_bonuses = amount,
                           .stacks = context.periodic ? context.stacks : 1,
                           .critical = critical_factor(sim, patient, how, context),
                           .dealt = healing_bonus(sim, context),
                           .taken = attribute_of(sim, patient, built_in::healing_taken,
                                                 scope_of(sim, context), context.source)};
    amount = amount * parts.stacks * parts.critical * parts.taken * parts.dealt;
    add_health(sim, patient, with_fraction_carried(sim, patient, amount, true, context).rounded(),
               parts, how.critical, context);
    const two_sides both{sim, patient, context};
    both.fire_for_struck(trigger_event::healed);
    both.fire_for_source(trigger_event::heal);
    both.fire_for_source(trigger_event::critical, how.critical);
    context.school = no_index;
    wake_watchers(sim, patient.id);
}

WINDUP_API void revive_actor(simulation& sim, actor_record& actor, std::int32_t health,
                             const effect_context* context) {
    if (actor.is_dying) {
        sim.actors.edit<revival>(actor).asked_for = health;
        return;
    }
    sim.actors.edit<revival>(actor).at = sim.now;
    actor.health = actor.max_health;
    const std::size_t told = sim.events.size();
    context == nullptr
        ? sim.add_event(event_kind::revived, actor.id,
                        sim.outside_path(actor.id, event_kind::revived))
        : sim.add_event(event_kind::revived, actor.id, context->path, context->source);
    settle_character(sim, actor);
    if (context == nullptr) {
        check_auras_of_maximums(sim, actor);
    }
    actor.health = actor.alive() ? least(health, actor.max_health) : 0;
    note_live_change(sim, actor);
    sim.events[told].amount = actor.health;
    if (actor.has<npc_state>() && actor.alive()) {
        note_npc_revived(sim, actor);
    }
    note_appearance(sim, actor);
    mark_able_now(sim, actor);
    wake_watchers(sim, actor.id);
}

WINDUP_API fixed damage_shown(const simulation& sim, const damage& action,
                              const effect_context& context) {
    const source_damage sent =
        with_bonuses(sim, amount_of(sim, action.amount, action.per_level, context), context);
    return sent.base * sent.dealt;
}

} // namespace windup::detail
