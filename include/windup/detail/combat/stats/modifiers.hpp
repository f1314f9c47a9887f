#pragma once

#include <array>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/modifier_total.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

namespace windup::detail {

/// How far a modifier would move a value by itself.
inline fixed strength_of(const modifier_def& modifier, const modifier_scale& held,
                         const modifier_holder& holder, fixed base) {
    const fixed start = base == 0 ? fixed{1} : base;
    modifier_total alone;
    alone.count(modifier, held, holder);
    return changed(formula_op::absolute, alone.applied_to(start) - start);
}

/// A modifier that has a group.
struct rival_modifier {
    const modifier_def* def = nullptr;
    modifier_scale scale{};
    fixed strength{};
    std::size_t place = 0;
};

/// Calls `visit(rival)` for the strongest of each group. The earlier wins a tie.
template <class Visit>
void for_each_strongest(std::span<rival_modifier> rivals, Visit visit) {
    sort_range(rivals.data(), rivals.data() + rivals.size(),
               [](const rival_modifier& a, const rival_modifier& b) {
                   const int order = a.def->group.compare(b.def->group);
                   return order != 0
                              ? order < 0
                              : std::pair{b.strength, a.place} < std::pair{a.strength, b.place};
               });
    for (std::size_t i = 0; i < rivals.size(); ++i) {
        if (i == 0 || rivals[i].def->group != rivals[i - 1].def->group) {
            visit(rivals[i]);
        }
    }
}

inline bool is_a_maximum(const simulation& sim, std::uint32_t attribute) {
    return attribute == built_in::max_health ||
           any_is(sim.tables().names.of_resources(),
                  [&](const auto& each) { return each.maximum == attribute; });
}

inline bool is_cost_in(const simulation& sim, const reference<resource_label>& label,
                       std::uint32_t resource) {
    return resource == health_index
               ? label.key() == "health"
               : resource != no_index && sim.tables().resources[resource].has(label.index());
}

/// Whatever its group holds.
WINDUP_INLINE modifier_verdict judge_alone(const modifier_def& modifier,
                                           const modifier_scale& scale,
                                           const modifier_holder& holder) {
    if (!passes_filter(modifier.skills, holder.used) ||
        (modifier.resource && !is_cost_in(holder.sim, modifier.resource, holder.used.resource)) ||
        (modifier.against_source && (!scale.source || scale.source != holder.against))) {
        return modifier_verdict::for_others;
    }
    return modifier.when && evaluate(*modifier.when, scale, holder) == 0
               ? modifier_verdict::is_false
               : modifier_verdict::counts;
}

WINDUP_API bool may_change_a_maximum(const simulation& sim, const status_def& def) {
    return any_is(def.modifiers, [&](const modifier_def& each) {
        // A live modifier of a maximum can read any attribute.
        return sim.tables().has_live_modifiers || is_a_maximum(sim, each.attribute.index());
    });
}

WINDUP_APART WINDUP_API modifier_total total_for(const modifier_holder& holder,
                                                 std::uint32_t attribute, fixed base,
                                                 bool for_cast) {
    const simulation& sim = holder.sim;
    const actor_record& actor = holder.actor;
    if (actor.has<dormant_passive>() && !holder.counts_dormant && is_a_maximum(sim, attribute))
        [[unlikely]] {
        return total_for({sim, actor, holder.used, holder.as_of, holder.against, true}, attribute,
                         base, for_cast);
    }
    const auto for_each_that_counts = [&](auto visit) {
        const auto offer = [&](const modifier_def& modifier, const modifier_scale& scale) {
            if (modifier.attribute.index() == attribute &&
                judge_alone(modifier, scale, holder) == modifier_verdict::counts) {
                visit(modifier, scale);
            }
        };
        for_each_modifier(sim, actor, holder.counts_dormant, offer);
        if (!for_cast) {
            return;
        }
        for (const used_up_status& spent : sim.actors.list<used_up_status>(actor)) {
            const std::int32_t stacks = stacks_that_count(sim, actor, spent);
            for (const modifier_def& modifier :
                 sim.tables().statuses[spent.status].def->modifiers) {
                if (stacks != 0) {
                    offer(modifier, {stacks, spent.level, spent.rank, spent.value});
                }
            }
        }
    };
    modifier_total total;
    std::size_t grouped = 0;
    for_each_that_counts([&](const modifier_def& modifier, const modifier_scale& scale) {
        modifier.group.empty() ? total.count(modifier, scale, holder) : void(++grouped);
    });
    if (grouped == 0) {
        return total;
    }
    // Reading a world changes nothing in it, so this cannot be scratch of the world's.
    std::array<rival_modifier, 32> few;
    buffer<rival_modifier> many;
    many.resize(grouped > few.size() ? grouped : 0);
    const std::span<rival_modifier> rivals{many.empty() ? few.data() : many.data(), grouped};
    std::size_t place = 0;
    for_each_that_counts([&](const modifier_def& modifier, const modifier_scale& scale) {
        if (!modifier.group.empty()) {
            rivals[place] = {&modifier, scale, strength_of(modifier, scale, holder, base), place};
            ++place;
        }
    });
    for_each_strongest(
        rivals, [&](const rival_modifier& each) { total.count(*each.def, each.scale, holder); });
    return total;
}

WINDUP_RARE WINDUP_API std::vector<judged_modifier>
judge_modifiers(const modifier_holder& holder, std::uint32_t attribute, fixed base) {
    std::vector<judged_modifier> all;
    buffer<rival_modifier> rivals;
    for_each_modifier(holder.sim, holder.actor, is_a_maximum(holder.sim, attribute),
                      [&](const modifier_def& modifier, const modifier_scale& scale) {
                          if (modifier.attribute.index() != attribute) {
                              return;
                          }
                          modifier_verdict verdict = judge_alone(modifier, scale, holder);
                          if (verdict == modifier_verdict::counts && !modifier.group.empty()) {
                              rivals.add(&modifier, scale,
                                         strength_of(modifier, scale, holder, base), all.size());
                              verdict = modifier_verdict::outdone;
                          }
                          all.push_back({&modifier, scale, verdict});
                      });
    for_each_strongest({rivals.begin(), rivals.end()}, [&](const rival_modifier& each) {
        all[each.place].verdict = modifier_verdict::counts;
    });
    return all;
}

WINDUP_APART inline fixed apply_modifiers(const simulation& sim, const actor_record& actor,
                                          std::uint32_t attribute, fixed base, skill_scope used,
                                          actor_id against) {
    return total_for({sim, actor, used, sim.now, against}, attribute, base, used.used != nullptr)
        .applied_to(base);
}

/// It reads no cache, since those may be part of the way through a change.
WINDUP_INLINE fixed fresh_attribute(const modifier_holder& holder, std::uint32_t attribute) {
    const simulation& sim = holder.sim;
    const actor_record& actor = holder.actor;
    const fixed base = attribute == built_in::speed
                           ? base_of(sim, actor, attribute) * sim.actors.get<character>(actor).scale
                           : base_of(sim, actor, attribute);
    const fixed value = is_modified(actor, attribute)
                            ? total_for(holder, attribute, base, false).applied_to(base)
                            : base;
    return attribute == built_in::speed ? clamped<fixed>(value, 0, limits::speed)
           : attribute == built_in::max_health
               ? fixed{clamped<fixed>(value, 1, limits::amount).rounded()}
               : value;
}

WINDUP_HOT_API fixed cached_attribute(const simulation& sim, const actor_record& actor,
                                      std::uint32_t attribute) {
    return fresh_attribute(
        {sim, actor, nullptr, actor.summary.reads_time ? latest_check(sim.now) : sim.now},
        attribute);
}

WINDUP_APART WINDUP_API fixed read_holder(const modifier_holder& holder, const formula_step& step,
                                          actor_id source) {
    return step.op == formula_op::attribute_of ? fresh_attribute(holder, step.index)
           : step.op == formula_op::global
               ? read_global(holder.sim, step.index)
               : read_actor(holder.sim, step, holder.actor, source, holder.used, holder.as_of);
}

WINDUP_HOT_API bool is_picked(const actor_record& actor, std::uint32_t attribute) {
    return actor.summary.may_pick(attribute);
}

WINDUP_HOT_API bool is_modified(const actor_record& actor, std::uint32_t attribute) {
    return (actor.summary.modified >> attribute % 32 & 1U) != 0;
}

WINDUP_HOT_API fixed with_modifiers(const simulation& sim, const actor_record& actor,
                                    std::uint32_t attribute, fixed base, skill_scope used,
                                    actor_id against) {
    return is_modified(actor, attribute)
               ? apply_modifiers(sim, actor, attribute, base, used, against)
               : base;
}

WINDUP_HOT_API fixed base_of(const simulation& sim, const actor_record& actor,
                             std::uint32_t attribute) {
    if (is_actors_own(attribute)) {
        return attribute == built_in::speed ? fixed::from_millionths(actor.base_speed)
                                            : fixed{actor.base_max_health};
    }
    if (const auto* own = sim.actors.entry<base_attribute>(actor, attribute)) {
        return own->value;
    }
    if (attribute < built_in::attribute_count) {
        return 1;
    }
    return long_product{sim.tables().names.base_of(attribute)}.to_four_decimals();
}

WINDUP_HOT_API fixed attribute_of(const simulation& sim, const actor_record& actor,
                                  std::uint32_t attribute, skill_scope used, actor_id against) {
    if (const std::size_t place = common_attributes::place_of(attribute);
        place < common_attributes::which.size() && !is_picked(actor, attribute)) {
        return sim.actors.get<common_attributes>(actor).values[place];
    }
    if (attribute == built_in::speed) {
        return fixed::from_millionths(actor.speed);
    }
    if (attribute == built_in::max_health) {
        return actor.max_health;
    }
    return with_modifiers(sim, actor, attribute, base_of(sim, actor, attribute), used, against);
}

WINDUP_HOT_API pool_limits limits_of(const simulation& sim, const actor_record& actor,
                                     std::uint32_t resource) {
    const auto* own = sim.actors.entry<resource_limit>(actor, resource);
    return own == nullptr ? pool_limits::of(sim.tables().def.resources[resource])
                          : pool_limits{own->maximum, own->regen_per_s};
}

WINDUP_API instant can_pay_at(const simulation& sim, const actor_record& actor, std::uint32_t index,
                              std::int32_t amount) {
    if (index == health_index) {
        return actor.health > amount ? long_ago : never;
    }
    return sim.actors.resources(actor)[index].affords_at(limits_of(sim, actor, index), amount);
}

WINDUP_API void pay_cost(simulation& sim, actor_record& actor, std::uint32_t index,
                         std::int32_t amount, instant as_of) {
    if (index == health_index) {
        actor.health = most(actor.health - amount, least(actor.health, 1));
        note_live_change(sim, actor);
        wake_watchers(sim, actor.id);
    } else {
        change_resource(sim, actor, index, -amount, as_of);
    }
}

WINDUP_API std::int32_t resource_of(const simulation& sim, const actor_record& actor,
                                    std::uint32_t index) {
    const resource_pool& pool = sim.actors.resources(actor)[index];
    return static_cast<std::int32_t>(pool.at(limits_of(sim, actor, index), sim.now).whole);
}

WINDUP_API void change_resource(simulation& sim, const actor_record& actor, std::uint32_t index,
                                std::int64_t by, instant as_of) {
    sim.actors.resources(actor)[index].change(limits_of(sim, actor, index), by, as_of);
    note_live_change(sim, actor);
}

} // namespace windup::detail
