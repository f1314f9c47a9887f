#pragma once

#include <windup/combat/arena.hpp>
#include <windup/core/long_product.hpp>

// What an actor's statuses and notes make of its numbers. Nothing here changes anything.

namespace windup::detail {

/// The stacks of all of the actor's statuses that answer to a label.
inline std::int32_t stacks_of(const arena_base& arena, const actor_record& actor,
                              std::uint32_t label) {
    std::int32_t stacks = 0;
    for (const status_instance& held : arena.actors.extras.statuses(actor)) {
        stacks += arena.status_of(held).labels.has(label) ? held.stacks : 0;
    }
    return stacks;
}

inline bool has_any(const arena_base& arena, const actor_record& actor,
                    const status_labels& labels) {
    return any_is(labels, [&](const reference<status_label>& label) {
        return stacks_of(arena, actor, label.index()) != 0;
    });
}

/// Whether one of the actor's statuses passes `test(status_def)`.
template <class Test>
bool any_status(const arena_base& arena, const actor_record& actor, Test test) {
    return any_is(arena.actors.extras.statuses(actor),
                  [&](const status_instance& held) { return test(*arena.status_of(held).def); });
}

/// Null if the actor does not have it. A passive skill's instance stands apart, and does not count.
inline const status_instance* first_instance(const arena_base& arena, const actor_record& actor,
                                             std::uint32_t status) {
    for (const status_instance& held : arena.actors.extras.statuses(actor)) {
        if (held.status == status && !held.passive) {
            return &held;
        }
    }
    return nullptr;
}

WINDUP_INLINE bool has_tag(const arena_base& arena, const actor_record& actor, built_in_tag tag) {
    return arena.actors.extras.summary(actor).tags.has(tag);
}

/// Calls `visit(item_def)` for each item that the actor has equipped, in order of id.
template <class Visit>
void for_each_item(const arena_base& arena, const actor_record& actor, Visit visit) {
    for (const note& worn : arena.actors.extras.notes(actor, topic::gear)) {
        if (const item_def* item = arena.content.find(item_id{worn.key.subject})) {
            visit(*item);
        }
    }
}

/// Calls `visit(modifier, instance)` for those of the actor's statuses and gear. An item counts
/// as one stack at its wearer's level.
template <class Visit>
void for_each_modifier(const arena_base& arena, const actor_record& actor, Visit visit) {
    for (const status_instance& held : arena.actors.extras.statuses(actor)) {
        for (const modifier_def& modifier : arena.status_of(held).def->modifiers) {
            visit(modifier, held);
        }
    }
    for_each_item(arena, actor, [&](const item_def& item) {
        for (const modifier_def& modifier : item.modifiers) {
            visit(modifier, status_instance{.stacks = 1, .from = {.level = actor.level}});
        }
    });
}

/// An empty filter passes everything, even what comes from no skill.
inline bool passes(const skill_labels& filter, const skill* used) {
    return filter.empty() || (used != nullptr && used->inner.labels.has_any(filter));
}

/// Modifiers, gathered up: (base + Σ add) × (1 + Σ percent / 100) × Π multiply.
class modifier_total {
public:
    void count(const modifier_def& modifier, const status_instance& held) {
        const auto read = [&](const formula_step& step) -> fixed {
            const std::array<fixed, 4> known{held.from.level, held.from.rank, held.stacks,
                                             held.from.value};
            return known[static_cast<std::size_t>(step.op)];
        };
        if (modifier.add) {
            added_ = added_ + modifier.add->evaluate(held.from.rank, read) * held.stacks;
        } else if (modifier.percent) {
            percent_ = percent_ + modifier.percent->evaluate(held.from.rank, read) * held.stacks;
        } else {
            multiplies_ = true;
            factor_ =
                factor_ *
                long_product{modifier.multiply->evaluate(held.from.rank, read)}.to_the(held.stacks);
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

private:
    fixed added_;
    fixed percent_ = 100;
    long_product factor_{fixed{1}};
    bool multiplies_ = false;
};

/// How far a modifier would move a value by itself.
inline fixed strength_of(const modifier_def& modifier, const status_instance& held, fixed base) {
    const fixed start = base == 0 ? fixed{1} : base;
    modifier_total alone;
    alone.count(modifier, held);
    return changed(formula_op::absolute, alone.applied_to(start) - start);
}

WINDUP_APART inline fixed with_modifiers(const arena_base& arena, const actor_record& actor,
                                         std::uint32_t attribute, fixed base, const skill* used) {
    const auto for_each_that_counts = [&](auto visit) {
        for_each_modifier(
            arena, actor, [&](const modifier_def& modifier, const status_instance& held) {
                if (modifier.attribute.index() == attribute && passes(modifier.skills, used)) {
                    visit(modifier, held);
                }
            });
    };
    modifier_total total;
    for_each_that_counts([&](const modifier_def& modifier, const status_instance& held) {
        bool outdone = false;
        if (!modifier.group.empty()) {
            const fixed strength = strength_of(modifier, held, base);
            bool earlier = true; // The earlier wins a tie.
            for_each_that_counts([&](const modifier_def& rival, const status_instance& its) {
                earlier = earlier && !(&rival == &modifier && its.serial == held.serial);
                if (!outdone && rival.group == modifier.group) {
                    const fixed theirs = strength_of(rival, its, base);
                    outdone = theirs > strength || (earlier && theirs == strength);
                }
            });
        }
        if (!outdone) {
            total.count(modifier, held);
        }
    });
    return total.applied_to(base);
}

WINDUP_INLINE bool is_modified(const arena_base& arena, const actor_record& actor,
                               std::uint32_t attribute) {
    return (arena.actors.extras.summary(actor).modified >> attribute % 32 & 1U) != 0;
}

/// `used` is the skill in question, if there is one.
WINDUP_INLINE fixed modified(const arena_base& arena, const actor_record& actor,
                             std::uint32_t attribute, fixed base, const skill* used = nullptr) {
    return is_modified(arena, actor, attribute)
               ? with_modifiers(arena, actor, attribute, base, used)
               : base;
}

/// For any attribute but `speed`, `max_health` and a skill's own.
inline fixed base_of(const arena_base& arena, const actor_record& actor, std::uint32_t attribute) {
    if (const note* own = arena.actors.extras.find_note(actor, {topic::attribute, 0, attribute})) {
        return fixed::from_millionths(own->value);
    }
    if (attribute < built_in::attribute_count) {
        return 1;
    }
    return long_product{arena.tables().def.attributes[attribute - built_in::attribute_count].base}
        .to_four_decimals();
}

/// For any attribute but a skill's own.
WINDUP_APART inline fixed attribute_of(const arena_base& arena, const actor_record& actor,
                                       std::uint32_t attribute, const skill* used = nullptr) {
    if (actor.has_extras) {
        const extra_record& extra = arena.actors.extras[actor];
        if (const std::uint32_t factor = attribute - built_in::cast_rate;
            factor < extra.factors.size() && !extra.summary.picks_skills) {
            return extra.factors[factor];
        }
    }
    if (attribute == built_in::speed) {
        return fixed::from_millionths(actor.speed);
    }
    if (attribute == built_in::max_health) {
        return actor.max_health;
    }
    return modified(arena, actor, attribute, base_of(arena, actor, attribute), used);
}

inline std::int32_t resource_of(const arena_base& arena, const actor_record& actor,
                                std::uint32_t index) {
    const resource_pool& pool = arena.actors.resources(actor)[index];
    return static_cast<std::int32_t>(pool.at(arena.tables().def.resources[index], arena.now).whole);
}

/// An actor with no skill book has rank 1 in each active skill that is not an item's, until taught
/// otherwise.
WINDUP_APART inline std::int32_t rank_of(const arena_base& arena, const actor_record& actor,
                                         const skill& used) {
    const skill& root = arena.skill_at(used.inner.root);
    const note* taught = arena.actors.extras.find_note(actor, {topic::rank, 0, root.id.value});
    std::int32_t rank = taught == nullptr ? 0 : taught->count;
    if (rank == 0 && root.inner.from_gear) {
        for_each_item(arena, actor, [&](const item_def& item) {
            for (const reference<skill_def>& granted : item.skills) {
                rank = granted.index() == root.inner.index ? 1 : rank;
            }
        });
    }
    const bool by_default = root.inner.is_innate || !(root.def->passive || root.inner.from_gear ||
                                                      arena.actors.extras.who(actor).has_book);
    return taught == nullptr && by_default ? 1 : rank;
}

inline std::int32_t proficiency_of(const arena_base& arena, const actor_record& actor,
                                   const skill& used) {
    const note* known = arena.actors.extras.find_note(
        actor, {topic::proficiency, 0, arena.skill_at(used.inner.root).id.value});
    return known == nullptr ? 0 : known->count;
}

/// Of its items with an attack, the one with the lowest id. Null if it is unarmed.
WINDUP_APART inline const item_def* weapon_of(const arena_base& arena, const actor_record& actor) {
    const item_def* weapon = nullptr;
    for_each_item(arena, actor, [&](const item_def& item) {
        weapon = weapon == nullptr && item.attack ? &item : weapon;
    });
    return weapon;
}

constexpr distance scaled(distance length, fixed scale) {
    return scale == 1 ? length
                      : distance::from_mm(mul_div(length.mm(), scale.millionths(), fixed::scale));
}

WINDUP_INLINE distance reach_of(const arena_base& arena, const actor_record& actor,
                                const skill& used) {
    return actor.has_extras ? scaled(used.reach, arena.actors.extras[actor].who.scale) : used.reach;
}

/// The source's `damage_dealt` now, or as last copied if it has left.
inline fixed dealt_now(const arena_base& arena, const cause& why) {
    const actor_record* source = arena.actors.find(why.source);
    return source == nullptr ? why.dealt
                             : attribute_of(arena, *source, built_in::damage_dealt,
                                            arena.content.find(why.line.skill));
}

} // namespace windup::detail
