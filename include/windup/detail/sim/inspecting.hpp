#pragma once

// What a game reads of a world that takes more than a few lines to work out.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/state/lasting_record.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/stats/stats.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/content/outside_effects.hpp>
#include <windup/detail/sim/operations.hpp>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace windup::detail {

inline attack_totals attack_of(const simulation& sim, const actor_record& actor) {
    if (sim.content.attack() == nullptr) {
        return {};
    }
    const skill& used = skill_for_key(sim, actor, *sim.content.attack());

    attack_totals sum{used.id, reach_of(sim, {actor, used}), cast_length_of(sim, actor, used),
                      modified_cooldown(sim, actor, used).length};
    effect_context context = context_from(actor, {.skill = used.id});
    context.rank = rank_of(sim, actor, used);
    for (const hit_def& hit : used.hits) {
        for_each_effect(hit.effects, [&](const effect& item) {
            sum.has_projectile = sum.has_projectile || std::holds_alternative<launch>(item.what);
            if (const auto* hurts = std::get_if<damage>(&item.what);
                hurts != nullptr && item.terms.to == party::target) {
                sum.damage = sum.damage +
                             damage_shown(sim, *hurts, context) * evaluate(sim, hit.times, context);
            }
        });
    }
    if (const item_def* weapon = weapon_of(sim, actor)) {
        sum.look = weapon->look;
        sum.look.size = scaled(weapon->look.size, sim.actors.get<character>(actor).scale);
    }
    return sum;
}

WINDUP_API character_totals totals_of(const simulation& sim, const actor_record& actor) {
    const character who = sim.actors.get<character>(actor);
    const tables& known = sim.tables();
    character_totals sum{.level = actor.level,
                         .experience = who.experience,
                         .experience_needed = experience_needed(sim, actor),
                         .character_class = key_at(known.def.classes, who.character_class),
                         .race = key_at(known.def.races, who.race),
                         .attack = attack_of(sim, actor)};
    const std::vector<std::string>& keys = known.names.of<attribute_name>().by_key.keys();
    for (std::uint32_t i = 0; i < built_in::attribute_count + known.def.attributes.size(); ++i) {
        if (!is_skills_own(i)) {
            sum.attributes.emplace_back(keys[i], attribute_of(sim, actor, i));
        }
    }
    for_each_item(sim, actor, [&](const item_def& item) { sum.gear.push_back(item.id); });
    return sum;
}

WINDUP_API std::optional<thing_info> info_of(const lasting_effect& each, instant now) {
    if (!each.what || !is_one_of<launch, zone>(*each.what)) {
        return std::nullopt;
    }
    thing_info made{.number = static_cast<std::int32_t>(each.number & INT32_MAX),
                    .source = each.context.source,
                    .skill = each.context.path.skill,
                    .projectile = std::get_if<launch>(&each.what->what),
                    .zone = std::get_if<zone>(&each.what->what)};
    if (made.projectile != nullptr) {
        const auto& flying = static_cast<const projectile&>(each);
        made.at = spot_along(flying, flown_by(flying, *made.projectile, now));
        made.heading = direction_of(flying.heading);
        made.size.radius = radius_at(flying, *made.projectile, now);
    } else {
        const auto& placed = static_cast<const placed_zone&>(each);
        made.at = placed.centre;
        made.heading = direction_of(placed.heading);
        made.size = size_of(placed, *made.zone);
        made.next_hit = next_pulse_of(placed, *made.zone);
    }
    return made;
}

WINDUP_API std::optional<damage_breakdown> breakdown_of(const world_state& sim,
                                                        const event& happened) {
    const buffer<kept_breakdown>& kept = sim.reported_breakdowns;
    // One of the step's own events is found by its place, and a copy by comparing.
    const kept_breakdown* first = kept.begin();
    if (std::less_equal<>{}(sim.reported.begin(), &happened) &&
        std::less<>{}(&happened, sim.reported.end())) {
        first = std::partition_point(kept.begin(), kept.end(), [&](const kept_breakdown& each) {
            return &sim.reported[each.place] < &happened;
        });
    }
    const kept_breakdown* found = std::find_if(first, kept.end(), [&](const kept_breakdown& each) {
        return sim.reported[each.place] == happened;
    });
    return found == kept.end() ? std::nullopt : std::optional{found->parts};
}

WINDUP_API void find_near(simulation& sim, actor_id id, distance range,
                          std::vector<actor_id>& found) {
    found.clear();
    if (sim.actors.find(id) != nullptr) {
        const std::span<const nearby_actor> around = find_nearby(sim, {side::enemies,
                                                                       {.finds_untargetable = true},
                                                                       position_of(sim, id),
                                                                       most(range, distance{})});
        for (const nearby_actor& each : around) {
            found.push_back(each.who->id);
        }
    }
    std::erase(found, id);
    sort_range(found.data(), found.data() + found.size());
    found.erase(std::unique(found.begin(), found.end()), found.end());
}

WINDUP_API std::vector<future_command> future_commands(const command_queue& commands) {
    std::vector<future_command> all;
    for (auto rest = commands.future; !rest.empty(); rest.drop_first()) {
        all.push_back(rest.first());
    }
    return all;
}

inline void hash_lasting(hasher& sum, const lasting_table& table) {
    sum.add(table.last_number());
    for (const any_lasting& any : table.all()) {
        if (const lasting_effect& each = shared_part(any); each.what) {
            hash_stored(sum, record_of(any));
            sum.add(each.what->identity == 0 ? hash_of(*each.what) : each.what->identity);
            sum.add_each(table.lists[each.reached]).add_each(table.ahead_of(any));
        }
    }
}

WINDUP_API hasher checksum_of(const world_state& sim) {
    hasher sum;
    sum.add(sim.content.hash(), sim.now, sim.lateness, sim.seed, sim.stray_commands, sim.actors);
    hash_lasting(sum, sim.lasting);
    sum.add(sim.history, sim.this_second);
    hash_stored(sum, sim.sources);
    hash_stored(sum, sim.npcs.rules);
    hash_stored(sum, sim.commands.prompt);
    hash_stored(sum, future_commands(sim.commands));
    return sum;
}

} // namespace windup::detail
