#pragma once

#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/core/long_product.hpp>

namespace windup::detail {

/// What a modifier's formula reads of the status or item that has it.
struct modifier_scale {
    std::int32_t stacks = 1;
    std::int32_t level = 1;
    std::int32_t rank = 1;
    fixed value{};
    actor_id source{};
};

/// Whose modifiers are being added up, for which skill, and as of when.
struct modifier_holder {
    const simulation& sim;
    const actor_record& actor;
    skill_scope used;
    instant as_of;
    /// The source of the effect in question.
    actor_id against{};
    /// Whether it is for a maximum of the dead, for which their dormant passives count.
    bool counts_dormant = false;
};

/// What a modifier's formula reads of its holder.
fixed read_holder(const modifier_holder& holder, const formula_step& step, actor_id source);

WINDUP_INLINE fixed evaluate(const formula& amount, const modifier_scale& held,
                             const modifier_holder& holder) {
    return evaluate(amount, held.rank, [&](const formula_step& step) -> fixed {
        switch (step.op) {
        case formula_op::level:
            return held.level;
        case formula_op::rank:
            return held.rank;
        case formula_op::stacks:
            return held.stacks;
        case formula_op::value:
            return held.value;
        default:
            return read_holder(holder, step, held.source);
        }
    });
}

/// Calls `visit(modifier, scale)` for those of the actor's statuses and gear, and perhaps of its
/// dormant passives. An item counts as one stack at its wearer's level.
template <class Visit>
void for_each_modifier(const simulation& sim, const actor_record& actor, bool with_dormant,
                       Visit visit) {
    for (const status_instance& held : sim.actors.statuses(actor)) {
        for (const modifier_def& modifier : sim.status_of(held).def->modifiers) {
            if (!held.is_suppressed) {
                visit(modifier, modifier_scale{held.stacks, held.from.level, held.from.rank,
                                               held.from.value, held.from.source});
            }
        }
    }
    for (const dormant_passive& each : with_dormant ? sim.actors.list<dormant_passive>(actor)
                                                    : std::span<const dormant_passive>{}) {
        for (const modifier_def& modifier : sim.tables().statuses[each.status].def->modifiers) {
            visit(modifier, modifier_scale{1, actor.level, each.rank, each.value, actor.id});
        }
    }
    for_each_item(sim, actor, [&](const item_def& item) {
        for (const modifier_def& modifier : item.modifiers) {
            visit(modifier, modifier_scale{.level = actor.level, .source = actor.id});
        }
    });
}

/// Modifiers, gathered up: (base + sum of add) * (1 + sum of percent / 100) * product of multiply.
class modifier_total {
public:
    modifier_total() = default;
    modifier_total(fixed added, fixed percent) : added_{added}, percent_{percent} {}

    void count(const modifier_def& modifier, const modifier_scale& held,
               const modifier_holder& holder) {
        if (modifier.add) {
            added_ = added_ + evaluate(*modifier.add, held, holder) * held.stacks;
        } else if (modifier.percent) {
            percent_ = percent_ + evaluate(*modifier.percent, held, holder) * held.stacks;
        } else {
            multiplies_ = true;
            factor_ = factor_ *
                      long_product{evaluate(*modifier.multiply, held, holder)}.to_the(held.stacks);
        }
    }

    [[nodiscard]] fixed applied_to(fixed base) const {
        // A short product is exact in plain integers, which are far quicker.
        constexpr std::uint64_t short_enough = 316'000'000; // Its square has 17 digits.
        const std::int64_t sum = (base + added_).millionths();
        if (!multiplies_ && most(magnitude(sum), magnitude(percent_.millionths())) < short_enough) {
            return fixed::from_millionths(
                rounded_quotient(sum * percent_.millionths(), 10'000'000'000) * 100);
        }
        return (long_product{base + added_} * long_product{percent_, -2} * factor_)
            .to_four_decimals();
    }

    [[nodiscard]] fixed added() const { return added_; }

    /// All but what is added, as one percentage with six decimals.
    [[nodiscard]] fixed as_percent() const {
        return multiplies_ ? (long_product{percent_, 2} * factor_).to_four_decimals() / 100
                           : percent_;
    }

private:
    fixed added_;
    fixed percent_ = 100;
    long_product factor_{fixed{1}};
    bool multiplies_ = false;
};

/// The actor's modifiers of an attribute that count for that skill. Of a group, only the one that
/// moves `base` furthest counts. With `for_cast`, so do those that the landing cast has used up.
modifier_total total_for(const modifier_holder& holder, std::uint32_t attribute, fixed base,
                         bool for_cast);

/// Whether a modifier counts, or why it does not.
enum class modifier_verdict : std::uint8_t { counts, for_others, is_false, outdone };

struct judged_modifier {
    const modifier_def* def = nullptr;
    modifier_scale scale{};
    modifier_verdict verdict{};
};

/// Each of the holder's modifiers of an attribute, as `total_for` finds it.
std::vector<judged_modifier> judge_modifiers(const modifier_holder& holder, std::uint32_t attribute,
                                             fixed base);

/// An attribute that is cached, worked out afresh. A cached number must not depend on when that
/// happens, so what changes with time alone is read as of the latest check.
fixed cached_attribute(const simulation& sim, const actor_record& actor, std::uint32_t attribute);

constexpr instant latest_check(instant now) {
    return instant::from_us(now.us() - now.us() % check_timers::every.us());
}

} // namespace windup::detail
