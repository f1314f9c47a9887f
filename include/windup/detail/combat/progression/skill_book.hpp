#pragma once

#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>

#include <optional>

namespace windup::detail {

WINDUP_APART inline bool is_granted_by_gear(const simulation& sim, const actor_record& actor,
                                            const skill& root) {
    bool granted = false;
    for_each_item(sim, actor, [&](const item_def& item) {
        for (const reference<skill_def>& each : item.skills) {
            granted = granted || each.index() == root.index;
        }
    });
    return granted;
}

WINDUP_HOT_API std::int32_t rank_of(const simulation& sim, const actor_record& actor,
                                    const skill& used) {
    const skill& root = *used.ranked_as;
    const auto* taught = sim.actors.entry<skill_rank>(actor, root.id.value);
    if (taught != nullptr && taught->rank != 0) {
        return taught->rank;
    }
    const bool by_default =
        taught == nullptr &&
        (root.is_innate || (root.is_common && !sim.actors.get<character>(actor).has_book));
    return by_default || (root.from_gear && is_granted_by_gear(sim, actor, root)) ? 1 : 0;
}

WINDUP_API std::int32_t proficiency_of(const simulation& sim, const actor_record& actor,
                                       const skill& used) {
    const auto* known = sim.actors.entry<skill_proficiency>(actor, used.root->id.value);
    return known == nullptr ? 0 : known->points;
}

WINDUP_API std::optional<learning_terms> terms_for(const simulation& sim, const actor_record& actor,
                                                   const skill& offered) {
    const character& who = sim.actors.get<character>(actor);
    std::optional<learning_terms> best;
    const auto consider = [&](const auto& defs, std::uint32_t index) {
        if (index == no_index) {
            return;
        }
        for (const skill_terms& terms : defs[index].skills) {
            if (terms.skill.index() == offered.index) {
                const learning_terms other = best.value_or(
                    learning_terms{terms.level, terms.cap, terms.start, terms.trained});
                best = {most(least(terms.level, other.level), offered.level),
                        most(terms.cap, other.cap), most(terms.start, other.start),
                        terms.trained && other.trained};
            }
        }
    };
    consider(sim.tables().def.classes, who.character_class);
    consider(sim.tables().def.races, who.race);
    return best;
}

inline std::int32_t proficiency_cap(const simulation& sim, const actor_record& actor,
                                    const learning_terms& terms) {
    return static_cast<std::int32_t>(least<std::int64_t>(
        std::int64_t{actor.level} * sim.tables().def.rules.proficiency_per_level, terms.cap));
}

inline void set_proficiency(simulation& sim, const actor_record& actor, const skill& known,
                            std::int32_t points) {
    sim.actors.put(actor, skill_proficiency{known.id, points});
}

/// With a path, it says so in an event.
inline void learn_skill(simulation& sim, const actor_record& actor, const skill& taught,
                        const learning_terms& terms, const causal_path* path) {
    sim.actors.put(actor, skill_rank{taught.id, 1});
    set_proficiency(sim, actor, taught,
                    most(proficiency_of(sim, actor, taught),
                         least(terms.start, proficiency_cap(sim, actor, terms))));
    if (path != nullptr) {
        sim.add_event(event_kind::learned, actor.id, path->branch(taught.id.value)).skill =
            taught.id;
    }
}

WINDUP_API void grant_skills(simulation& sim, actor_record& actor, const causal_path* path) {
    const character who = sim.actors.get<character>(actor);
    const auto grant = [&](const auto& defs, std::uint32_t index) {
        for (std::size_t i = 0; index != no_index && i < defs[index].skills.size(); ++i) {
            const skill& offered = sim.skill_at(defs[index].skills[i].skill.index());
            const learning_terms terms = *terms_for(sim, actor, offered);
            if (actor.level < terms.level || (terms.trained && !who.fully_trained)) {
                continue;
            }
            if (sim.actors.entry<skill_rank>(actor, offered.id.value) == nullptr) {
                learn_skill(sim, actor, offered, terms, path);
            }
            if (who.fully_trained) {
                set_proficiency(sim, actor, offered, proficiency_cap(sim, actor, terms));
            }
        }
    };
    grant(sim.tables().def.classes, who.character_class);
    grant(sim.tables().def.races, who.race);
}

WINDUP_HOT_API bool can_practise(const simulation& sim, const actor_record& actor) {
    const character& who = sim.actors.get<character>(actor);
    return actor.has<character>() && (who.character_class != no_index || who.race != no_index);
}

WINDUP_API void practise(simulation& sim, const actor_record& actor, const skill& used,
                         const effect_context& context) {
    const skill& root = *used.root;
    const std::optional<learning_terms> terms = terms_for(sim, actor, root);
    const std::int32_t points = terms ? proficiency_of(sim, actor, root) : 0;
    if (terms && !sim.is_predicting() && points < proficiency_cap(sim, actor, *terms) &&
        sim.dice_for(context.path).roll() <
            evaluate(sim, sim.tables().def.rules.proficiency_chance, context)) {
        set_proficiency(sim, actor, root, points + 1);
        sim.add_event(event_kind::improved, actor.id, context.path).amount = points + 1;
    }
}

WINDUP_API refusal teach(simulation& sim, actor_record& actor, skill_id id, std::int32_t rank) {
    const skill* taught = sim.content.find(id);
    if (taught == nullptr) {
        return refusal::unknown_skill;
    }
    if (rank < 0 || rank > limits::rank) {
        return refusal::bad_rank;
    }
    sim.actors.put(actor, skill_rank{taught->root->id, rank});
    settle_character(sim, actor);
    return refusal::none;
}

WINDUP_API refusal train(simulation& sim, actor_record& actor, skill_id id) {
    const skill* taught = sim.content.find(id);
    const std::optional<learning_terms> terms =
        taught == nullptr ? std::nullopt : terms_for(sim, actor, *taught);
    if (!terms) {
        return taught == nullptr ? refusal::unknown_skill : refusal::not_offered;
    }
    if (actor.level < terms->level) {
        return refusal::level;
    }
    if (const auto* known = sim.actors.entry<skill_rank>(actor, id.value);
        known == nullptr || known->rank == 0) {
        const causal_path path = sim.outside_path(actor.id, event_kind::learned, id);
        learn_skill(sim, actor, *taught, *terms, &path);
        settle_character(sim, actor);
    }
    return refusal::none;
}

} // namespace windup::detail
