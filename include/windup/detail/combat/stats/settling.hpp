#pragma once

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/modifier_total.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

namespace windup::detail {

/// One that suppresses works unless it is suppressed by another, which it does not suppress itself.
WINDUP_APART inline void mark_suppressed(simulation& sim, const actor_record& actor) {
    const std::span<status_instance> all = sim.actors.statuses(actor);
    const auto suppresses = [&](const status_instance& one, const status_instance& other) {
        return one.status != other.status &&
               sim.status_of(other).labels.is_picked_by(sim.status_of(one).def->suppresses);
    };
    for (const status_instance& one : all) {
        if (sim.status_of(one).def->suppresses.empty() ||
            any_is(all, [&](const status_instance& other) {
                return suppresses(other, one) && !suppresses(one, other);
            })) {
            continue;
        }
        for (status_instance& other : all) {
            other.is_suppressed =
                other.is_suppressed || (suppresses(one, other) && !suppresses(other, one));
        }
    }
}

WINDUP_APART inline void note_if_live(const simulation& sim, const modifier_def& modifier,
                                      status_summary& all) {
    if (is_live(modifier)) {
        all.add_picked(modifier.attribute.index());
        all.has_live_numbers =
            all.has_live_numbers || is_cached(sim.tables().names, modifier.attribute.index());
        all.reads_time = all.reads_time || any_formula(modifier, reads_time);
    }
}

inline status_summary summarise(simulation& sim, const actor_record& actor) {
    bool suppresses = false;
    for (status_instance& held : sim.actors.statuses(actor)) {
        const status& kind = sim.status_of(held);
        held.is_suppressed = false;
        suppresses = suppresses || (kind.is_special && !kind.def->suppresses.empty());
    }
    if (suppresses) {
        mark_suppressed(sim, actor);
    }
    status_summary all;
    for (const status_instance& held : sim.actors.statuses(actor)) {
        const status& kind = sim.status_of(held);
        all.breaks.add(kind.breaks);
        all.listens.add(kind.listens); // A trace tells of those that are suppressed.
        if (held.is_suppressed) {
            continue;
        }
        if (kind.is_special) {
            all.is_converted = all.is_converted || converts_holder(*kind.def, held);
            all.swaps = all.swaps || !kind.def->swaps.empty();
            all.is_steered = all.is_steered || steers(kind.def->compels);
            all.has_forced_target =
                all.has_forced_target || kind.def->compels == compulsion::target;
        }
        all.tags.add(kind.tags);
        all.absorbs = all.absorbs || kind.def->absorb;
        all.blocks = all.blocks || !kind.def->blocks.empty();
        all.gives_immunity = all.gives_immunity || !kind.def->immune_to.empty();
    }
    for_each_modifier(sim, actor, true,
                      [&](const modifier_def& modifier, const modifier_scale& /*scale*/) {
                          all.modified |= 1U << modifier.attribute.index() % 32;
                          if (sim.tables().has_live_modifiers) {
                              note_if_live(sim, modifier, all);
                          }
                          if (!modifier.skills.empty() || modifier.against_source) {
                              all.add_picked(modifier.attribute.index());
                          }
                      });
    for (const used_up_status& spent : sim.actors.list<used_up_status>(actor)) {
        for (const modifier_def& modifier : sim.tables().statuses[spent.status].def->modifiers) {
            all.add_picked(modifier.attribute.index());
        }
    }

    return all;
}

WINDUP_API void derive_summary(simulation& sim, actor_record& actor) {
    actor.summary = summarise(sim, actor);
    if (sim.tables().has_kinds || actor.has<given_tag>()) [[unlikely]] {
        derive_tags(sim, actor);
    }
    for (std::size_t i = 0; i < common_attributes::which.size(); ++i) {
        const std::uint32_t attribute = common_attributes::which[i];
        if (is_picked(actor, attribute)) {
            continue; // It is worked out when it is read.
        }
        const fixed value = with_modifiers(sim, actor, attribute, base_of(sim, actor, attribute));
        if (value != sim.actors.get<common_attributes>(actor).values[i]) {
            sim.actors.edit<common_attributes>(actor).values[i] = value;
        }
    }
}

/// A pool runs under its old limits up to now. A higher maximum adds nothing.
WINDUP_APART inline void derive_limits(simulation& sim, const actor_record& actor) {
    const std::span<const resource_attributes> attributes = sim.tables().names.of_resources();
    for (std::uint32_t i = 0; i < attributes.size(); ++i) {
        const pool_limits usual = pool_limits::of(sim.tables().def.resources[i]);
        const auto value_of = [&](std::uint32_t attribute, fixed base) {
            const bool is_own = is_modified(actor, attribute) ||
                                sim.actors.entry<base_attribute>(actor, attribute) != nullptr;
            const fixed value = is_own ? cached_attribute(sim, actor, attribute) : base;
            // An attribute has four decimals, and a resource's own regeneration has six.
            return !is_own || value == long_product{base}.to_four_decimals()
                       ? base
                       : clamped<fixed>(value, 0, limits::amount);
        };
        const pool_limits next{
            static_cast<std::int32_t>(value_of(attributes[i].maximum, usual.maximum).rounded()),
            value_of(attributes[i].regen, usual.regen_per_s)};
        const pool_limits old = limits_of(sim, actor, i);
        if (next == old) {
            continue;
        }
        resource_pool& pool = sim.actors.resources(actor)[i];
        pool = pool.at(old, sim.now).at(next, sim.now);
        const resource_limit& kept =
            sim.actors.put(actor, resource_limit{i, next.maximum, next.regen_per_s});
        if (next == usual) {
            sim.actors.erase(actor, kept);
        }
    }
}

WINDUP_API void fill_resources(simulation& sim, const actor_record& actor) {
    const std::span<resource_pool> pools = sim.actors.resources(actor);
    for (std::uint32_t i = 0; i < pools.size(); ++i) {
        const std::int32_t maximum = limits_of(sim, actor, i).maximum;
        pools[i] = {least(sim.tables().def.resources[i].start.value_or(maximum), maximum), 0,
                    sim.now};
    }
}

/// Files the checks that its statuses now call for. The caller reschedules.
WINDUP_APART inline void plan_checks(simulation& sim, const actor_record& actor) {
    std::uint64_t auras = 0;
    for (const status_instance& held : sim.actors.statuses(actor)) {
        const status_def& def = *sim.status_of(held).def;
        auras += def.aura && !held.is_suppressed ? scramble(def.id.value) : 0;
    }
    const bool ticks = actor.summary.has_live_numbers && actor.summary.reads_time;
    const check_timers& now = sim.actors.get<check_timers>(actor);
    if (auras != now.which_auras) {
        sim.actors.edit<check_timers>(actor).which_auras = auras;
        check_auras_soon(sim, actor);
    }
    if (actor.summary.is_steered != (now.steering != never)) {
        check_soon(sim, actor, &check_timers::steering);
    }
    if (const status_instance* held = converting(sim, actor);
        held == nullptr
            ? !sim.actors.list<own_team>(actor).empty()
            : held->from.team != actor.team || sim.actors.list<own_team>(actor).empty()) {
        check_soon(sim, actor, &check_timers::team);
    }
    if (ticks && now.numbers == never) {
        sim.actors.edit<check_timers>(actor).numbers = latest_check(sim.now) + check_timers::every;
        reschedule_motion(sim, actor);
    }
}

WINDUP_HOT_API void derive_speed(simulation& sim, actor_record& actor) {
    derive_summary(sim, actor);
    actor.immobile = actor.has_tag(built_in_tag::stunned) || actor.has_tag(built_in_tag::rooted);
    actor.is_scaled = sim.actors.get<character>(actor).scale != 1;
    actor.speed =
        static_cast<std::int32_t>(cached_attribute(sim, actor, built_in::speed).millionths());
}

WINDUP_HOT_API void derive_attributes(simulation& sim, actor_record& actor) {
    derive_speed(sim, actor);
    actor.max_health =
        static_cast<std::int32_t>(cached_attribute(sim, actor, built_in::max_health).rounded());
}

WINDUP_APART WINDUP_API void derive_numbers(simulation& sim, actor_record& actor) {
    derive_attributes(sim, actor);
    actor.health = actor.is_changing ? actor.health : least(actor.health, actor.max_health);
    if (!sim.tables().def.resources.empty() && !actor.is_changing) {
        derive_limits(sim, actor);
    }
    if (actor.summary.has_live_numbers) {
        derive_speed(sim, actor); // It may read what has just been cut.
    }
    if (sim.tables().has_checks || actor.has<check_timers>()) {
        plan_checks(sim, actor);
    }
    const rate pace = to_rate(cached_attribute(sim, actor, built_in::cooldown_rate));
    if (pace != actor.cooldown_rate) {
        change_rate(sim.actors.edit_cooldowns(actor), sim.now, actor.cooldown_rate, pace);
        actor.cooldown_rate = pace;
    }
}

WINDUP_API void check_numbers(simulation& sim, actor_record& actor) {
    sim.actors.edit<check_timers>(actor).numbers = never;
    settle_actor(sim, actor);
}

WINDUP_API void settle_actor(simulation& sim, actor_record& actor) {
    const bool was_stunned = actor.has_tag(built_in_tag::stunned) || actor.summary.is_steered;
    const bool was_untargetable = actor.has_tag(built_in_tag::untargetable);
    const bool was_object = actor.has_tag(built_in_tag::object);
    const bool was_unseen = actor.has_tag(built_in_tag::unseen);
    const velocity moving = actor.in_motion ? velocity_of(sim, actor) : velocity{};
    derive_numbers(sim, actor);
    if (!was_stunned && (actor.has_tag(built_in_tag::stunned) || actor.summary.is_steered) &&
        sim.tables().has_checks) {
        stun_caster(sim, actor); // For a fear, a charm, or a stun that was suppressed.
    }
    if (actor.busy() && actor.alive()) {
        const skill& used = sim.skill_at(actor.cast.skill);
        if (is_silenced(sim, actor, used) || (used.moving == moving_mode::cancels &&
                                              actor.walking() && !is_instant_cast(sim, actor))) {
            interrupt_cast(sim, actor);
        } else if (used.def->live_cast_rate) {
            follow_cast_rate(sim, actor);
        }
    }
    if (actor.has_tag(built_in_tag::untargetable)) {
        lose_target(sim, actor.id);
    } else if (was_untargetable) {
        note_course(sim, actor);
    }
    if (was_object != actor.has_tag(built_in_tag::object)) [[unlikely]] {
        note_appearance(sim, actor);
        wake_hunters(sim, actor.id);
    }
    if (was_unseen != actor.has_tag(built_in_tag::unseen) ||
        was_untargetable != actor.has_tag(built_in_tag::untargetable)) {
        wake_hunters(sim, actor.id);
    }
    if (actor.immobile && sim.actors.get<forced_move>(actor).is_dash) {
        end_forced_move(sim, actor);
    }
    // If it is due to try a cast in this instant, `start_next` decides whether it walks on.
    if (actor.in_motion || actor.busy() || actor.wake_at != sim.now) {
        // A walker who has turned aside stays so, unless its walk has changed.
        const facing looking = actor.facing;
        refresh_motion(sim, actor);
        actor.facing = velocity_of(sim, actor) == moving ? looking : actor.facing;
    }
    reschedule_statuses(sim, actor);
    mark_able_now(sim, actor);
    wake_watchers(sim, actor.id);
}

} // namespace windup::detail
