#pragma once

#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>

#include <optional>

namespace windup::detail {

/// From 1 to `limits::amount`.
inline std::int32_t at_level(const formula& curve, std::int32_t level) {
    const fixed value = evaluate(curve, level, [level](const formula_step& step) -> fixed {
        return is_level_or_rank(step.op) ? level : 0;
    });
    return static_cast<std::int32_t>(clamped<std::int64_t>(value.rounded(), 1, limits::amount));
}

WINDUP_API void change_level(actor_record& actor, std::int32_t level) {
    actor.cast.levels_gained += actor.busy() ? level - actor.level : 0;
    actor.level = level;
}

WINDUP_API std::optional<std::int32_t> experience_needed(const simulation& sim,
                                                         const actor_record& actor) {
    const std::optional<progression_def>& curve = sim.tables().def.progression;
    return curve && actor.level < curve->highest
               ? std::optional{at_level(curve->experience, actor.level)}
               : std::nullopt;
}

WINDUP_API std::optional<std::int32_t> health_for_level(const tables& known, std::int32_t level) {
    const std::optional<progression_def>& curve = known.def.progression;
    return curve && curve->health ? std::optional{at_level(*curve->health, level)} : std::nullopt;
}

/// Follows a rise in level.
inline void refill_health(simulation& sim, actor_record& actor, const causal_path& path) {
    if (sim.tables().def.progression->refill && actor.alive()) {
        sim.add_event(event_kind::healed, actor.id, path.branch(0)).amount =
            actor.max_health - actor.health;
        actor.health = actor.max_health;
        note_live_change(sim, actor);
    }
}

WINDUP_API void gain_experience(simulation& sim, actor_record& actor, std::int32_t amount,
                                actor_id victim, const causal_path& path) {
    character& who = sim.actors.edit<character>(actor);
    who.experience = saturating_sum(who.experience, amount);
    sim.add_event(event_kind::gained_experience, actor.id, path, victim).amount = amount;
    const std::int32_t before = actor.level;
    for (auto needed = experience_needed(sim, actor); needed && who.experience >= *needed;
         needed = experience_needed(sim, actor)) {
        who.experience -= *needed;
        change_level(actor, actor.level + 1);
    }
    if (const auto& limit = sim.tables().def.progression;
        limit && !limit->banks_experience && actor.level >= limit->highest) {
        who.experience = 0;
    }
    if (actor.level == before) {
        return;
    }
    sim.add_event(event_kind::levelled_up, actor.id, path).amount = actor.level;
    if (const std::optional<std::int32_t> health = health_for_level(sim.tables(), actor.level)) {
        actor.base_max_health = *health;
        who.health_follows_level = who.character_class != no_index || who.health_follows_level;
    }
    grant_skills(sim, actor, &path);
    settle_character(sim, actor);
    refill_health(sim, actor, path);
}

WINDUP_API void set_level(simulation& sim, actor_record& actor, std::int32_t level) {
    const bool rises = level > actor.level;
    change_level(actor, level);
    const std::optional<std::int32_t> health = sim.actors.get<character>(actor).health_follows_level
                                                   ? health_for_level(sim.tables(), level)
                                                   : std::nullopt;
    actor.base_max_health = health.value_or(actor.base_max_health);
    const causal_path path = sim.outside_path(actor.id, event_kind::levelled_up);
    grant_skills(sim, actor, &path);
    settle_character(sim, actor);
    if (health && rises) {
        refill_health(sim, actor, path);
    }
}

WINDUP_API void set_standing(simulation& sim, actor_record& actor, std::uint32_t faction,
                             std::int64_t standing) {
    const std::int64_t kept = clamped<std::int64_t>(standing, -limits::amount, limits::amount);
    sim.actors.put(actor, faction_standing{faction, static_cast<std::int32_t>(kept)});
    wake_sleepers(sim, actor, true);
    for_each_summon(sim, actor, [&](const actor_record& each) { wake_sleepers(sim, each, true); });
    wake_watchers(sim, actor.id);
}

} // namespace windup::detail
