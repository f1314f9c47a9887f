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
    return std::any_of(labels.begin(), labels.end(), [&](const reference<status_label>& label) {
        return stacks_of(arena, actor, label.index()) != 0;
    });
}

/// Whether one of the actor's statuses passes `test(status_def)`.
template <class Test>
bool any_status(const arena_base& arena, const actor_record& actor, Test test) {
    const std::span<const status_instance> all = arena.actors.extras.statuses(actor);
    return std::any_of(all.begin(), all.end(), [&](const status_instance& held) {
        return test(*arena.status_of(held).def);
    });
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
            factor_ =
                factor_ *
                long_product{modifier.multiply->evaluate(held.from.rank, read)}.to_the(held.stacks);
        }
    }

    [[nodiscard]] fixed applied_to(fixed base) const {
        return (long_product{base + added_} * long_product{percent_, -2} * factor_)
            .to_four_decimals();
    }

private:
    fixed added_;
    fixed percent_ = 100;
    long_product factor_{fixed{1}};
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
    const auto for_each_modifier = [&](auto visit) {
        for (const status_instance& held : arena.actors.extras.statuses(actor)) {
            for (const modifier_def& modifier : arena.status_of(held).def->modifiers) {
                if (modifier.attribute.index() == attribute && passes(modifier.skills, used)) {
                    visit(modifier, held);
                }
            }
        }
    };
    modifier_total total;
    for_each_modifier([&](const modifier_def& modifier, const status_instance& held) {
        bool outdone = false;
        if (!modifier.group.empty()) {
            const fixed strength = strength_of(modifier, held, base);
            bool earlier = true; // The earlier wins a tie.
            for_each_modifier([&](const modifier_def& rival, const status_instance& its) {
                earlier = earlier && !(&rival == &modifier && &its == &held);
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
inline fixed attribute_of(const arena_base& arena, const actor_record& actor,
                          std::uint32_t attribute, const skill* used = nullptr) {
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

/// Until it is taught, an actor has rank 1 in an active skill and 0 in a passive one.
WINDUP_INLINE std::int32_t rank_of(const arena_base& arena, const actor_record& actor,
                                   const skill& used) {
    const note_key key{topic::rank, 0, arena.skill_at(used.inner.root).id.value};
    if (const note* taught = arena.actors.extras.find_note(actor, key)) {
        return taught->count;
    }
    return used.def->passive ? 0 : 1;
}

/// The source's `damage_dealt` now, or as last copied if it has left.
inline fixed dealt_now(const arena_base& arena, const cause& why) {
    const actor_record* source = arena.actors.find(why.source);
    return source == nullptr ? why.dealt
                             : attribute_of(arena, *source, built_in::damage_dealt,
                                            arena.content.find(why.line.skill));
}

} // namespace windup::detail
