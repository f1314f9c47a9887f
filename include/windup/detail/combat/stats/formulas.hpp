#pragma once

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

#include <optional>

namespace windup::detail {

inline fixed in_ms(std::optional<duration> time) {
    return time ? fixed::from_millionths(saturating_product(time->us(), 1'000))
                : fixed{limits::amount};
}

inline fixed time_since(instant then, instant now) {
    return in_ms(then == long_ago ? std::nullopt : time_until(now, then));
}

/// Of the instances with the step's label: the stacks from that source, or the longest time left.
inline fixed read_instances(const simulation& sim, const formula_step& step,
                            const actor_record& actor, actor_id source, instant as_of) {
    fixed found;
    for (const status_instance& held : sim.actors.statuses(actor)) {
        if (sim.status_of(held).labels.has(step.index)) {
            found = step.op == formula_op::time_left_of
                        ? most(found, in_ms(time_until(held.ends, most(as_of, held.applied))))
                        : found + (held.from.source == source ? held.stacks : 0);
        }
    }
    return found;
}

/// How the source stands to the target. Behind and beside are each quarters of the circle.
inline fixed read_standing(const simulation& sim, formula_op op, const effect_context& context) {
    const actor_record* target = sim.actors.find(context.struck);
    const std::optional<position> point =
        context.struck || op != formula_op::distance ? std::nullopt : context.aimed.point();
    if ((target == nullptr && !point) || sim.actors.find(context.source) == nullptr) {
        return 0;
    }
    const flat apart = ground_of(sim, context.source) -
                       (point ? on_ground(*point) : ground_of(sim, context.struck));
    if (op == formula_op::distance) {
        return fixed{square_root(squared(apart))} / 1'000;
    }
    if (op == formula_op::aside || op == formula_op::ahead) {
        const flat line = focus_of(sim, position_of(sim, context.source), nullptr, context).way;
        const flat seen = seen_along(heading_of(line), apart * -1);
        return fixed{op == formula_op::aside ? seen.z : seen.x} / 1'000;
    }
    const flat faces = target->facing.way();
    const std::int64_t ahead = faces.x * apart.x + faces.z * apart.z;
    const bool is_beside = magnitude(cross(faces, apart)) > magnitude(ahead);
    return truth(op == formula_op::beside ? is_beside : !is_beside && ahead < 0);
}

WINDUP_API fixed read_actor(const simulation& sim, const formula_step& step,
                            const actor_record& actor, actor_id source, skill_scope used,
                            instant as_of) {
    switch (step.op) {
    case formula_op::health_of:
        return actor.health;
    case formula_op::level_of:
        return actor.level;
    case formula_op::attribute_of:
        return attribute_of(sim, actor, step.index, used, source);
    case formula_op::resource_of:
        return sim.actors.resources(actor)[step.index]
            .at(limits_of(sim, actor, step.index), as_of)
            .whole;
    case formula_op::stacks_of:
        return stacks_of(sim, actor, step.index) + used_up_stacks(sim, actor, step.index);
    case formula_op::moving_of:
        return truth(actor.in_motion);
    case formula_op::casting_of:
        return truth(actor.busy() && (step.index == no_index ||
                                      sim.skill_at(actor.cast.skill).labels.has(step.index)));
    case formula_op::dashing_of:
        return truth(sim.actors.get<forced_move>(actor).is_dash);
    case formula_op::new_target_of:
        return truth(sim.actors.get<check_timers>(actor).has_new_target);
    case formula_op::still_for:
        return actor.in_motion ? 0 : time_since(sim.actors.get<check_timers>(actor).stopped, as_of);
    case formula_op::unhurt_for:
        return time_since(sim.actors.get<check_timers>(actor).hurt, as_of);
    case formula_op::rank_in:
        return rank_of(sim, actor, sim.skill_at(step.index));
    case formula_op::ready_in:
        return in_ms(time_until(
            ready_time(sim, actor, skill_for_key(sim, actor, sim.skill_at(step.index))), as_of));
    case formula_op::charges_of:
        return charges_in_hand(sim, actor, skill_for_key(sim, actor, sim.skill_at(step.index)),
                               as_of);
    case formula_op::is_summon:
        return truth(actor.has<summon_state>());
    case formula_op::summons_of:
        return count_summons(sim, actor, step.index);
    case formula_op::base_of:
        return base_of(sim, actor, step.index);
    case formula_op::count_of_item:
        return count_of_item(sim, actor, sim.tables().def.items[step.index]);
    case formula_op::enemies_within:
    case formula_op::allies_within:
    case formula_op::objects_within:
        return count_near(sim, actor, step).found;
    default:
        return read_instances(sim, step, actor, source, as_of);
    }
}

/// While effects are being given, a count is work. Past the budget it finds nobody.
WINDUP_RARE inline fixed read_count(const simulation& sim, const formula_step& step,
                                    const actor_record& centre, const effect_context& context) {
    const auto spend = [&](std::size_t work) {
        // Only a world that is being changed gives effects.
        return (sim.open_lists == 0 && !sim.landing.caster) || context.root == 0 ||
               spend_work(const_cast<simulation&>(sim), work, context);
    };
    if (!spend(1)) {
        return 0;
    }
    const head_count counted = count_near(sim, centre, step);
    spend(search_work(counted.looked_at));
    return counted.found;
}

/// What a step asks about its `who`.
inline fixed read_subject(const simulation& sim, const formula_step& step,
                          const effect_context& context) {
    const actor_record* actor = sim.actors.find(
        step.who != subject::receiver ? id_of(sim, static_cast<party>(step.who), context)
        : context.receiver            ? context.receiver
                                      : context.struck);
    if (actor == nullptr) {
        return 0;
    }
    if (is_relation(step.op)) {
        return truth(step.op == formula_op::is_owned
                         ? sim.owns(context.source, actor->id)
                         : stands_as(sim,
                                     step.op == formula_op::is_enemy ? side::enemies : side::allies,
                                     viewpoint_of(context), *actor));
    }
    return is_count(step.op)
               ? read_count(sim, step, *actor, context)
               : read_actor(sim, step, *actor, context.source, scope_of(sim, context), sim.now);
}

/// A predicting world has no seed, and guesses the middle.
inline fixed read_roll(const simulation& sim, const formula_step& step,
                       const effect_context& context) {
    const std::uint64_t struck =
        sim.actors.find(context.struck) == nullptr ? 0 : sim.roll_id(context.struck).value;
    return sim.is_predicting() ? fixed{0.5}
                               : sim.dice_for(context.path.branch(struck)).roll(step.index);
}

WINDUP_APART WINDUP_API fixed read_variable(const simulation& sim, const formula_step& step,
                                            const effect_context& context) {
    switch (step.op) {
    case formula_op::level:
        return context.level;
    case formula_op::rank:
        return context.rank;
    case formula_op::stacks:
        return context.stacks;
    case formula_op::value:
        return context.value;
    case formula_op::charge:
        return context.charge;
    case formula_op::order:
        return context.order;
    case formula_op::event_amount:
        return context.event_amount;
    case formula_op::event_critical:
        return truth(context.event_critical);
    case formula_op::event_periodic:
        return truth(context.event_periodic);
    case formula_op::event_expired:
        return truth(context.event_expired);
    case formula_op::proficiency: {
        const actor_record* source = sim.actors.find(context.source);
        const skill* used = sim.tables().find(context.path.skill);
        return source == nullptr || used == nullptr ? 0 : proficiency_of(sim, *source, *used);
    }
    case formula_op::count:
        return context.count;
    case formula_op::event_overkill:
        return context.event_overkill;
    case formula_op::last_overkill:
        return context.last_overkill;
    case formula_op::on_self:
        return truth(context.source && context.source == context.struck);
    case formula_op::aimed:
        return truth(context.struck && context.struck == context.aimed.actor());
    case formula_op::reached:
        return truth(find_kept(sim.sources.reached, reached_once::of(context, context.struck).id) !=
                     nullptr);
    case formula_op::last_evaded:
        return truth(context.last_evaded);
    case formula_op::last_resisted:
        return truth(context.last_resisted);
    case formula_op::aside:
    case formula_op::ahead:
    case formula_op::distance:
    case formula_op::behind:
    case formula_op::beside:
        return read_standing(sim, step.op, context);
    case formula_op::roll:
        return read_roll(sim, step, context);
    case formula_op::last_amount:
        return context.last_amount;
    case formula_op::last_critical:
        return truth(context.last_critical);
    case formula_op::travelled:
        return fixed{context.travelled.mm()} / 1'000;
    case formula_op::cast_value:
    case formula_op::paid:
        return read_value(sim,
                          context.supposed != nullptr
                              ? std::span{*context.supposed}
                              : values_of(sim.sources.values, context.values_key()),
                          step.index);
    case formula_op::global:
        return read_global(sim, step.index);
    default:
        return read_subject(sim, step, context);
    }
}

WINDUP_APART WINDUP_API std::int64_t evaluate_body(const simulation& sim, const any_number& value,
                                                   const effect_context& context) {
    return count_of_body(*number_access::body(value), context.rank, [&](const formula_step& step) {
        return read_variable(sim, step, context);
    });
}

WINDUP_API std::int32_t evaluate_count(const simulation& sim, const formula& amount,
                                       const effect_context& context, std::int32_t limit) {
    return static_cast<std::int32_t>(
        clamped<std::int64_t>(evaluate(sim, amount, context).rounded(), 0, limit));
}

WINDUP_HOT_API bool passes_proc_roll(const simulation& sim, const std::optional<formula>& when,
                                     const std::optional<formula>& chance,
                                     const effect_context& context) {

    return (!when || evaluate(sim, *when, context) != 0) &&
           (!chance ||
            (!sim.is_predicting() && proc_roll(sim, context) < evaluate(sim, *chance, context)));
}

} // namespace windup::detail
