#pragma once

// What each effect does: one `perform` overload for each.

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/combat/tracing/tracing.hpp>

#include <optional>
#include <utility>

namespace windup::detail {

WINDUP_HOT_API fixed amount_of(const simulation& sim, const formula& amount, fixed per_level,
                               const effect_context& context) {
    const fixed for_levels =
        fixed::from_millionths(saturating_product(per_level.millionths(), context.level - 1));
    return most<fixed>(evaluate(sim, amount, context) + for_levels, 0);
}

inline void perform(simulation& sim, const damage& action, const effect_delivery& given) {
    const std::optional<formula>& factor = given.item.terms.damage_factor;
    deal_damage(sim, *given.to, amount_of(sim, action.amount, action.per_level, given.context),
                {given.how.school, given.how.critical, factor ? &*factor : nullptr}, given.context);
}

WINDUP_APART inline void perform(simulation& sim, const lose_health& action,
                                 const effect_delivery& given) {
    const fixed amount = evaluate(sim, action.amount, given.context);
    take_health(sim, *given.to,
                with_fraction_carried(sim, *given.to, amount, false, given.context).rounded(),
                given.context);
}

WINDUP_APART inline void perform(simulation& sim, const gain_health& action,
                                 const effect_delivery& given) {
    const fixed amount = evaluate(sim, action.amount, given.context);
    give_health(sim, *given.to,
                with_fraction_carried(sim, *given.to, amount, true, given.context).rounded(),
                given.context);
}

WINDUP_APART inline void perform(simulation& sim, const kill_target& /*action*/,
                                 const effect_delivery& given) {
    take_health(sim, *given.to, given.to->health, given.context);
}

inline void perform(simulation& sim, const heal& action, const effect_delivery& given) {
    restore_health(sim, *given.to, amount_of(sim, action.amount, action.per_level, given.context),
                   given.how, given.context);
}

/// `path` is that of its event.
inline void restore_resource(simulation& sim, const actor_record& to, std::uint32_t index,
                             fixed amount, const effect_context& context, const causal_path& path) {
    const std::int32_t before = resource_of(sim, to, index);
    if (amount > 0) {
        const std::uint32_t gain = sim.tables().names.of_resources()[index].gain;
        amount =
            amount *
            most<fixed>(attribute_of(sim, to, gain, scope_of(sim, context), context.source), 0);
    }
    if (context.is_repeated) {
        resource_pool& pool = sim.actors.resources(to)[index];
        pool = pool.at(limits_of(sim, to, index), sim.now);
        const std::int64_t whole = amount.millionths() / fixed::scale +
                                   pool.add_millionths(amount.millionths() % fixed::scale);
        // The units go in first, or a pool that was full would drop the new fraction.
        pool.whole = clamped<std::int64_t>(pool.whole + whole, -1, limits::amount);
        amount = 0;
    }
    change_resource(sim, to, index, amount.rounded(), sim.now);
    event& made = sim.add_event(event_kind::restored, to.id, path, context.source);
    made.amount = resource_of(sim, to, index) - before;
    made.status = context.status;
    made.provokes = context.provokes;
}

WINDUP_APART inline void perform(simulation& sim, const restore& action,
                                 const effect_delivery& given) {
    const fixed amount = evaluate(sim, action.amount, given.context);
    const std::uint32_t label = action.resource.index();
    for (std::uint32_t i = 0; i < sim.tables().resources.size(); ++i) {
        if (sim.tables().resources[i].has(label)) {
            restore_resource(sim, *given.to, i, amount, given.context,
                             i == label ? given.context.path : given.context.path.branch(i));
        }
    }
    mark_able_now(sim, *given.to);
}

WINDUP_APART inline void perform(simulation& sim, const restock& action,
                                 const effect_delivery& given) {
    if (const item_def& item = sim.tables().def.items[action.item.index()]; is_counted(item)) {
        set_count(sim, *given.to, item,
                  count_of_item(sim, *given.to, item) +
                      evaluate(sim, action.amount, given.context).rounded(),
                  given.context.path);
    }
}

WINDUP_APART inline void perform(simulation& sim, const set_value& action,
                                 const effect_delivery& given) {
    const fixed value =
        clamped<fixed>(evaluate(sim, action.value, given.context), -limits::amount, limits::amount);
    if (action.attribute) {
        change_base(sim, *given.to, action.attribute.index(), value);
    } else if (!action.global) {
        put_value(sim.sources.values,
                  {given.context.values_key(), value_key("cast", action.name), value});
    } else if (set_global(sim, sim.tables().def.globals[action.global.index()], value)) {
        spend_work(sim, search_work(sim.actors.size()), given.context);
    }
}

WINDUP_APART inline void perform(simulation& sim, const remember& action,
                                 const effect_delivery& given) {
    if (const std::optional<located> spot =
            place_at(sim, action.at, given.to, given.context, distance{})) {
        remember_place(sim, spot->at, given.context);
    } else {
        trace_effect(sim, given, "its place is not there");
    }
}

WINDUP_APART inline void perform(simulation& sim, const repeat& action,
                                 const effect_delivery& given) {
    effect_context context = given.context;
    context.count = evaluate_count(sim, action.times, context, limits::effects_per_list);
    for (context.order = 0;
         context.order < context.count &&
         apply_effects(sim, action.effects, given.to, context.branch(magnitude(context.order)));) {
        ++context.order;
    }
}

WINDUP_APART inline void perform(simulation& sim, const dismiss_target& /*action*/,
                                 const effect_delivery& given) {
    if (given.to->has<summon_state>() || given.to->has_tag(built_in_tag::object)) {
        dismiss(sim, *given.to);
    } else {
        trace_effect(sim, given, "its receiver is no summon and no object");
    }
}

WINDUP_APART inline void perform(simulation& sim, const disjoint& /*action*/,
                                 const effect_delivery& given) {
    lose_target(sim, given.to->id);
}

WINDUP_APART inline void perform(simulation& sim, const carry& action,
                                 const effect_delivery& given) {
    start_carry(sim, given.item, action, *given.to, given.context);
}

/// The team changes once what is under way is done.
WINDUP_APART inline void perform(simulation& sim, const convert& action,
                                 const effect_delivery& given) {
    const effect_context& context = given.context;
    if (!action.team && !context.side()) {
        return;
    }
    if (!action.team && !sim.tables().def.factions.empty()) {
        const std::uint32_t faction = side_of(sim, context.side()).faction;
        const auto join = [&](const actor_record& each) {
            sim.actors.edit<character>(each).faction = faction;
        };
        join(*given.to);
        for_each_summon(sim, *given.to, join);
    }
    sim.actors.clear<own_team>(*given.to);
    sim.actors.put(*given.to,
                   own_team{action.team ? static_cast<std::uint32_t>(*action.team) : context.team});
    check_soon(sim, *given.to, &check_timers::team);
}

inline void perform(simulation& sim, const push& action, const effect_delivery& given) {
    start_move(sim, action, *given.to, given.context);
}

WINDUP_APART inline void perform(simulation& sim, const pull& action,
                                 const effect_delivery& given) {
    start_move(sim, action, *given.to, given.context);
}

WINDUP_APART inline void perform(simulation& sim, const interrupt& action,
                                 const effect_delivery& given) {
    actor_record& caster = *given.to;
    if (!caster.busy()) {
        trace_effect(sim, given, "its receiver is not casting");
        return;
    }
    const skill& used = sim.skill_at(caster.cast.skill);
    if (!used.def->can_interrupt) {
        report_immune(sim, caster, given.context);
        return;
    }
    if (const duration length = evaluate(sim, action.lockout, given.context);
        length > duration{} && used.school != no_index) {
        sim.actors.put(caster, lockout{used.school, sim.now + length});
    }
    interrupt_cast(sim, caster);
    fire_triggers(sim, caster, trigger_event::interrupted, given.context.source, given.context);
}

inline void perform(simulation& sim, const reduce_cooldown& action, const effect_delivery& given) {
    change_cooldowns(sim, action, given);
}

inline void perform(simulation& sim, const reset_cooldown& action, const effect_delivery& given) {
    change_cooldowns(sim, action, given);
}

inline void perform(simulation& sim, const add_cooldown& action, const effect_delivery& given) {
    change_cooldowns(sim, action, given);
}

WINDUP_APART inline void perform(simulation& sim, const apply_status& action,
                                 const effect_delivery& given) {
    const application what{.status = action.status.index(),
                           .stacks =
                               evaluate_count(sim, action.stacks, given.context, limits::stacks),
                           .length = evaluate(sim, action.duration, given.context)};
    if (!apply_status_to(sim, *given.to, what, given.context) && what.stacks == 0) {
        trace_effect(sim, given, "its stacks come to 0");
    }
}

WINDUP_APART inline void perform(simulation& sim, const remove_status& action,
                                 const effect_delivery& given) {
    if (!remove_stacks(sim, *given.to, action.status.index(),
                       action.stacks ? evaluate_count(sim, *action.stacks, given.context)
                                     : limits::amount,
                       action.own, given.context)) {
        trace_effect(sim, given, "its receiver has no stack for it to take");
    }
}

WINDUP_APART inline void perform(simulation& sim, const extend& action,
                                 const effect_delivery& given) {
    if (!extend_statuses(sim, *given.to, action, given.context)) {
        trace_effect(sim, given, "its receiver has no such status with a time left");
    }
}

WINDUP_APART inline void perform(simulation& sim, const revive_target& action,
                                 const effect_delivery& given) {
    effect_context about = given.context;
    about.struck = given.to->id;
    revive_actor(sim, *given.to,
                 action.health ? most(evaluate_count(sim, *action.health, about), 1)
                               : limits::amount,
                 &given.context);
}

WINDUP_APART inline void perform(simulation& sim, const summon_npc& action,
                                 const effect_delivery& given) {
    ask_for_summon(sim, given.item, action, given.to, given.context);
}

WINDUP_APART inline void perform(simulation& sim, const dispel& action,
                                 const effect_delivery& given) {
    actor_record* onto =
        action.onto ? sim.actors.find(id_of(sim, *action.onto, given.context)) : nullptr;
    if (action.onto && onto == nullptr) {
        trace_effect(sim, given, R"(nobody is there for its "onto", so it only removes)");
    } else if (onto != nullptr && sim.is_predicting() && !sim.predicted.has(onto->id)) {
        onto = nullptr;
    }
    if (!dispel_statuses(sim, *given.to, action.tags,
                         action.most ? evaluate_count(sim, *action.most, given.context)
                                     : limits::amount,
                         onto, given.context)) {
        trace_effect(sim, given, "its receiver has no such status for it to take");
    }
}

WINDUP_APART inline void perform(simulation& sim, const spread& action,
                                 const effect_delivery& given) {
    std::optional<placement> placed = place_area(sim, action.area, given.to, given.context);
    if (!placed) {
        return;
    }
    placed->middle = given.to->id;
    placed->spares_middle = true;
    for_each_struck(sim, action.area, *placed, given.context, {},
                    [&](actor_record& neighbour, const effect_context& on_each) {
                        spread_statuses(sim, *given.to, neighbour, action.tags, on_each);
                    });
}

/// Calls `act(context)` for each living one of that party. Each has its own side and bonuses, and
/// spends the same budget.
template <class Act>
void for_each_stand_in(simulation& sim, party who, const effect_delivery& given, Act act) {
    const effect_context& outer = given.context;
    const auto visit = [&](const actor_record& actor) {
        effect_context context = context_from(actor, outer.path.branch(sim.roll_id(actor).value));
        context.rank = outer.rank;
        context.root = outer.root;
        context.once_root = outer.once_root;
        context.value_root = outer.value_root;
        context.depth = outer.depth;
        context.trigger_depth = outer.trigger_depth;
        context.fires_no_triggers = outer.fires_no_triggers;
        context.fires_no_incoming = outer.fires_no_incoming;
        context.fires_no_lethal = outer.fires_no_lethal;
        context.is_from_death = outer.is_from_death;
        context.aimed = outer.aimed;
        if (actor.alive()) {
            act(context);
        } else {
            trace_effect(sim, given, "the one who would give it is dead");
        }
    };
    if (!for_each_of(sim, who, outer, visit)) {
        trace_effect(sim, given, absence_of(who));
    }
}

WINDUP_APART inline void perform(simulation& sim, const cast_skill& action,
                                 const effect_delivery& given) {
    const skill& used = sim.skill_at(action.skill.index());
    const auto cast = [&](effect_context context) {
        if (const actor_record* caster = sim.actors.find(context.source);
            action.own_rank && caster != nullptr) {
            context.rank = most(rank_of(sim, *caster, used), 1);
        }
        land_all_hits(sim, used, given.to, context);
    };
    action.by == party::source ? cast(given.context)
                               : for_each_stand_in(sim, action.by, given, cast);
}

/// Only the source changes, so its formulas can read all that those around it can.
WINDUP_APART inline void perform(simulation& sim, const act_as& action,
                                 const effect_delivery& given) {
    const effect_context& outer = given.context;
    if (action.and_source) {
        apply_effects(sim, action.effects, given.to, outer);
    }
    for_each_stand_in(sim, action.by, given, [&](const effect_origin& origin) {
        effect_context context = outer;
        static_cast<effect_origin&>(context) = origin;
        context.value = outer.value;
        context.charge = outer.charge;
        context.aims_at_ally = outer.aims_at_ally && origin.team == outer.team;
        context.remembered = context.looks_back = false;
        context.set_off = never;
        apply_effects(sim, action.effects, given.to, context);
    });
}

WINDUP_APART inline void perform(simulation& sim, const add_threat& action,
                                 const effect_delivery& given) {
    const fixed amount = clamped<fixed>(evaluate(sim, action.amount, given.context),
                                        -limits::amount, limits::amount);
    sim.add_event(event_kind::threatened, given.to->id, given.context).amount =
        static_cast<std::int32_t>(amount.rounded());
    provoke_if_npc(sim, *given.to, amount.rounded(), given.context);
}

WINDUP_APART inline void perform(simulation& sim, const taunt& /*action*/,
                                 const effect_delivery& given) {
    sim.add_event(event_kind::taunted, given.to->id, given.context);
    if (given.to->has<npc_state>()) {
        taunt_npc(sim, *given.to, given.context.source);
    }
}

WINDUP_APART inline void perform(simulation& sim, const drop_threat& /*action*/,
                                 const effect_delivery& given) {
    sim.add_event(event_kind::forgotten, given.to->id, given.context);
    forget_everywhere(sim, given.to->id);
}

WINDUP_APART inline void perform(simulation& sim, const strike& action,
                                 const effect_delivery& given) {
    if (const std::optional<placement> placed =
            place_area(sim, action.area, given.to, given.context)) {
        trace_area(sim, action.area, action.effects, *placed, given.context);
        if (for_each_struck(sim, action.area, *placed, given.context, {},
                            [&](actor_record& each, const effect_context& on_each) {
                                apply_effects(sim, action.effects, &each, on_each);
                            }) == 0) {
            trace_empty_area(sim, action.area, given.context);
        }
    } else {
        trace_effect(sim, given, "what it is centred on is not there");
    }
}

WINDUP_APART inline void perform(simulation& sim, const launch& action,
                                 const effect_delivery& given) {
    launch_projectile(sim, given.item, action, given.to, given.context);
}

WINDUP_APART inline void perform(simulation& sim, const zone& action,
                                 const effect_delivery& given) {
    place_zone(sim, given.item, action, given.to, given.context);
}

WINDUP_APART inline void perform(simulation& sim, const dash& action,
                                 const effect_delivery& given) {
    start_move(sim, given.item, action, given.to, given.context);
}

WINDUP_APART inline void perform(simulation& sim, const force_move& action,
                                 const effect_delivery& given) {
    start_move(sim, given.item, action, *given.to, given.context);
}

WINDUP_APART inline void perform(simulation& sim, const delayed& action,
                                 const effect_delivery& given) {
    defer(sim, given.item, action, given.to, given.context);
}

inline void perform(simulation& sim, const game_event& action, const effect_delivery& given) {
    raise_game_event(sim, action, given);
}

inline void perform(simulation& sim, const own_effect& action, const effect_delivery& given) {
    perform_own(sim, action, given);
}

WINDUP_HOT_API void perform_effect(simulation& sim, const effect_delivery& given) {
    visit_held(given.item.what, [&](const auto& action) { perform(sim, action, given); });
}

} // namespace windup::detail
