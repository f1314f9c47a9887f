#pragma once

#include <windup/combat/effects.hpp>

// What every effect goes through: its receiver, terms, roll and limits.

namespace windup::detail {

template <class... Actions>
WINDUP_INLINE bool is_one_of(const effect& item) {
    return (std::holds_alternative<Actions>(item.what) || ...);
}

/// The effect's own school, or for damage and healing that of the status or skill behind it.
inline std::uint32_t school_of(const arena_base& arena, const effect& item, const cause& why) {
    if (item.terms.school || !is_one_of<damage, heal>(item)) {
        return item.terms.school.index();
    }
    if (const status_def* from = arena.content.find(why.status)) {
        return from->school.index();
    }
    const skill* used = arena.content.find(why.line.skill);
    return used == nullptr ? no_index : used->inner.school;
}

/// Nothing, after an event, if the effect is evaded or resisted.
template <class Arena>
WINDUP_APART std::optional<rolled> roll_for(Arena& arena, const effect& item,
                                            const actor_record& receiver, cause why) {
    const std::uint32_t index = school_of(arena, item, why);
    const school_def* school = school_at(arena, index);
    if (school == nullptr) {
        return rolled{};
    }
    why.struck = receiver.id;
    const bool opposed = !is_one_of<heal>(item) && is_hostile(arena, viewpoint_of(why), receiver);
    const outcome result =
        arena.rules.roll(attempt{find_combatant(arena, why.source),
                                 {arena, receiver},
                                 why.line.skill,
                                 school,
                                 opposed ? evaluate(arena, school->miss, why) : 0,
                                 opposed ? evaluate(arena, school->resist, why) : 0,
                                 evaluate(arena, school->critical, why),
                                 arena.dice_for(why.line)});
    if (result == outcome::evaded || result == outcome::resisted) {
        arena.emit(result == outcome::evaded ? event_kind::evaded : event_kind::resisted,
                   receiver.id, why);
        return std::nullopt;
    }
    return rolled{index, result == outcome::critical};
}

/// What a world that is guessing does with an effect.
enum class guess : std::uint8_t { give, skip, drop_the_rest };

WINDUP_APART inline guess guess_at(const arena_base& arena, const effect& item,
                                   const actor_record* to, const cause& why) {
    if (to != nullptr && school_of(arena, item, why) != no_index) {
        return guess::drop_the_rest; // Its roll could.
    }
    const bool on_ours =
        to != nullptr && std::count(arena.predicted.begin(), arena.predicted.end(), to->id) != 0;
    const bool is_known = is_one_of<strike, dash, cast_skill>(item) ||
                          (on_ours && !is_one_of<damage, heal, own_effect>(item));
    return is_known ? guess::give : guess::skip;
}

/// Returns false if the effect was warded off, which drops the rest of its list.
template <class Arena>
WINDUP_INLINE bool give_effect(Arena& arena, const effect& item, actor_record* struck, cause& why) {
    actor_record* to = item.terms.to == party::source ? arena.actors.find(why.source) : struck;
    const bool living = to != nullptr && to->alive();
    const bool is_placed = is_one_of<strike, zone, dash, launch, cast_skill>(item);
    // What is placed in the world needs nobody, but nothing is sent at the dead or at nothing.
    const bool has_way = to == nullptr ? why.aimed && !why.aimed.actor() : to->id == why.source;
    if (!living && (!is_placed || (!has_way && is_one_of<launch, cast_skill>(item)))) {
        return true;
    }
    if (!comes_off(arena, item.terms, why)) {
        return true;
    }
    if (!is_placed && has_tag(arena, *to, built_in_tag::invulnerable) && why.source &&
        is_hostile(arena, viewpoint_of(why), *to)) {
        arena.emit(event_kind::immune, to->id, why.line, why.source);
        return false;
    }
    if (arena.is_guessing()) [[unlikely]] {
        if (const guess made = guess_at(arena, item, living ? to : nullptr, why);
            made != guess::give) {
            return made == guess::skip;
        }
    }
    const std::optional<rolled> how =
        living && !arena.tables().def.schools.empty() ? roll_for(arena, item, *to, why) : rolled{};
    if (how) {
        const delivery given{item, to, *how, why};
        visit_held(item.what, [&](const auto& action) { perform(arena, action, given); });
    }
    return how.has_value();
}

/// Counts a list that another has caused against the limits. Returns whether it may be given.
WINDUP_APART inline bool allow_nested(arena_base& arena, std::size_t effects, const cause& why) {
    if (arena.work > limits::effect_work) {
        return false;
    }
    arena.work += static_cast<std::int64_t>(most<std::size_t>(effects, 1));
    if (arena.work <= limits::effect_work && (why.depth < limits::effect_depth || effects == 0)) {
        return true;
    }
    arena.report_limit(arena.work > limits::effect_work ? refusal::effect_work
                                                        : refusal::effect_depth,
                       why.struck ? why.struck : why.source, why);
    return false;
}

template <class Arena>
void give_effects(Arena& arena, std::span<const effect> effects, actor_record* struck, cause why) {
    why.struck = struck == nullptr ? actor_id{} : struck->id;
    why.line = why.line.branch(why.struck.value);
    if (why.depth == 0) {
        arena.work = 0;
    } else if (!allow_nested(arena, effects.size(), why)) {
        return;
    }
    ++why.depth;
    const lineage line = why.line;
    for (std::size_t i = 0; i < effects.size(); ++i) {
        why.line = line.branch(i);
        if (!give_effect(arena, effects[i], struck, why)) {
            return;
        }
    }
}

} // namespace windup::detail
