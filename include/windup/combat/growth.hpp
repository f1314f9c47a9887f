#pragma once

#include <windup/combat/relations.hpp>
#include <windup/combat/statuses.hpp>

// How characters grow: skill books, proficiency, experience and standing.

namespace windup::detail {

/// The better of the terms on which the actor's class and race give a skill, if either does.
inline std::optional<skill_terms> terms_for(const arena_base& arena, const actor_record& actor,
                                            const skill& offered) {
    const character who = arena.actors.extras.who(actor);
    std::optional<skill_terms> best;
    const auto consider = [&](const auto& defs, std::uint32_t index) {
        for (std::size_t i = 0; index != no_index && i < defs[index].skills.size(); ++i) {
            if (const skill_terms& terms = defs[index].skills[i];
                terms.skill.index() == offered.inner.index) {
                const skill_terms& other = best ? *best : terms;
                best = skill_terms{{},
                                   most(least(terms.level, other.level), offered.level),
                                   most(terms.cap, other.cap),
                                   most(terms.start, other.start),
                                   terms.trained && other.trained};
            }
        }
    };
    consider(arena.tables().def.classes, who.character_class);
    consider(arena.tables().def.races, who.race);
    return best;
}

inline std::int32_t proficiency_cap(const arena_base& arena, const actor_record& actor,
                                    const skill_terms& terms) {
    return static_cast<std::int32_t>(least<std::int64_t>(
        std::int64_t{actor.level} * arena.tables().def.rules.proficiency_per_level, terms.cap));
}

inline void set_proficiency(arena_base& arena, const actor_record& actor, const skill& known,
                            std::int32_t points) {
    arena.actors.extras.write_note(actor, {{topic::proficiency, 0, known.id.value}, 0, points});
}

/// With a lineage, it says so in an event.
inline void learn(arena_base& arena, const actor_record& actor, const skill& taught,
                  const skill_terms& terms, const lineage* line) {
    arena.actors.extras.write_note(actor, {{topic::rank, 0, taught.id.value}, 0, 1});
    set_proficiency(arena, actor, taught,
                    most(proficiency_of(arena, actor, taught),
                         least(terms.start, proficiency_cap(arena, actor, terms))));
    if (line != nullptr) {
        arena.emit(event_kind::learned, actor.id, line->branch(taught.id.value)).skill = taught.id;
    }
}

/// Gives the actor what its class and race give at its level without a trainer.
template <class Arena>
void grant_skills(Arena& arena, actor_record& actor, const lineage* line) {
    const character who = arena.actors.extras.who(actor);
    const auto grant = [&](const auto& defs, std::uint32_t index) {
        for (std::size_t i = 0; index != no_index && i < defs[index].skills.size(); ++i) {
            const skill& offered = arena.skill_at(defs[index].skills[i].skill.index());
            const skill_terms terms = *terms_for(arena, actor, offered);
            if (actor.level < terms.level || (terms.trained && !who.fully_trained)) {
                continue;
            }
            if (arena.actors.extras.find_note(actor, {topic::rank, 0, offered.id.value}) ==
                nullptr) {
                learn(arena, actor, offered, terms, line);
            }
            if (who.fully_trained) {
                set_proficiency(arena, actor, offered, proficiency_cap(arena, actor, terms));
            }
        }
    };
    grant(arena.tables().def.classes, who.character_class);
    grant(arena.tables().def.races, who.race);
    if (actor.has_extras) {
        derive(arena, actor);
        sync_passives(arena, actor);
    }
}

/// The actor has finished a cast.
template <class Arena>
void practise(Arena& arena, const actor_record& actor, const skill& used, const cause& why) {
    const skill& root = arena.skill_at(used.inner.root);
    const std::optional<skill_terms> terms = terms_for(arena, actor, root);
    const std::int32_t points = terms ? proficiency_of(arena, actor, root) : 0;
    if (terms && !arena.is_guessing() && points < proficiency_cap(arena, actor, *terms) &&
        arena.dice_for(why.line).roll() <
            evaluate(arena, arena.tables().def.rules.proficiency_chance, why)) {
        set_proficiency(arena, actor, root, points + 1);
        arena.emit(event_kind::improved, actor.id, why.line).amount = points + 1;
    }
}

/// From 1 to `limits::amount`.
inline std::int32_t at_level(const formula& curve, std::int32_t level) {
    const fixed value = curve.evaluate(level, [level](const formula_step& step) -> fixed {
        return step.op <= formula_op::rank ? level : 0;
    });
    return static_cast<std::int32_t>(clamped<std::int64_t>(value.rounded(), 1, limits::amount));
}

/// Nothing at the highest level, or in content with no progression.
inline std::optional<std::int32_t> experience_needed(const arena_base& arena,
                                                     const actor_record& actor) {
    const std::optional<progression_def>& curve = arena.tables().def.progression;
    return curve && actor.level < curve->highest
               ? std::optional{at_level(curve->experience, actor.level)}
               : std::nullopt;
}

template <class Arena>
void gain_experience(Arena& arena, actor_record& actor, std::int32_t amount, actor_id victim,
                     const lineage& line) {
    extra_record& extra = arena.actors.extras_for(actor);
    extra.who.experience = saturating_sum(extra.who.experience, amount);
    arena.emit(event_kind::gained_experience, actor.id, line, victim).amount = amount;
    const std::int32_t before = actor.level;
    for (auto needed = experience_needed(arena, actor); needed && extra.who.experience >= *needed;
         needed = experience_needed(arena, actor)) {
        extra.who.experience -= *needed;
        ++actor.level;
    }
    if (actor.level == before) {
        return;
    }
    const progression_def& curve = *arena.tables().def.progression;
    arena.emit(event_kind::levelled_up, actor.id, line).amount = actor.level;
    if (curve.health) {
        extra.base_max_health = at_level(*curve.health, actor.level);
    }
    grant_skills(arena, actor, &line);
    if (curve.refill && actor.alive()) {
        arena.emit(event_kind::healed, actor.id, line.branch(0)).amount =
            actor.max_health - actor.health;
        actor.health = actor.max_health;
    }
}

inline void set_standing(arena_base& arena, actor_record& actor, std::uint32_t faction,
                         std::int64_t standing) {
    arena.actors.extras_for(actor);
    arena.actors.extras.write_note(actor, {{topic::standing, 0, faction},
                                           0,
                                           static_cast<std::int32_t>(clamped<std::int64_t>(
                                               standing, -limits::amount, limits::amount))});
    wake_watchers(arena, actor.id);
}

/// What the killer gets, if it is still in the world.
template <class Arena>
void reward_kill(Arena& arena, const actor_record& victim, const cause& why) {
    const character who = arena.actors.extras.who(victim);
    actor_record* killer = arena.actors.find(why.source);
    if (killer == nullptr || killer == &victim) {
        return;
    }
    if (const std::int32_t change =
            who.faction == no_index ? 0 : arena.tables().def.factions[who.faction].per_kill;
        change != 0) {
        set_standing(arena, *killer, who.faction,
                     std::int64_t{standing_of(arena, *killer, who.faction)} + change);
    }
    if (who.worth != 0 && !arena.actors.extras.who(*killer).fully_trained) {
        gain_experience(arena, *killer, who.worth, victim.id, why.line);
    }
}

} // namespace windup::detail
