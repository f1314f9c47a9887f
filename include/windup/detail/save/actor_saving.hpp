#pragma once

#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/save/opaque_parts.hpp>
#include <windup/detail/sim/world_access.hpp>
#include <windup/save/saved_actor.hpp>

namespace windup::detail {

template <class Id>
std::optional<Id> if_any(Id id) {
    return id ? std::optional{id} : std::nullopt;
}

inline void save_cooldowns(const simulation& sim, const actor_record& actor, saved_actor& saved) {
    // The cast is dropped, so a toggle that it has committed starts its cooldown.
    detached_actor detached = sim.actors.copy_of(actor);
    detached.record.cast.committed = false;
    recount_toggles(detached, sim.tables(), sim.now);
    for (cooldown_entry entry : detached.cooldowns) {
        entry.settle(sim.now, actor.cooldown_rate);
        const skill* owner = entry.holds_charges() ? sim.content.find(skill_id{entry.id}) : nullptr;
        if (entry.missing != 0 && entry.holds_charges()) {
            const std::int64_t work = entry.work_left(sim.now);
            saved.cooldowns.push_back(
                {skill_id{entry.id}, entry.missing, duration::from_us(work / per_us(rate::normal)),
                 static_cast<std::int32_t>(work % per_us(rate::normal)),
                 fixed::from_millionths(per_us(entry.pace) * 100), entry.length,
                 owner == nullptr ? entry.length : written_cooldown(sim, actor, *owner)});
        } else if (entry.missing != 0 && entry.kind == timer_kind::group) {
            saved.groups.push_back(
                {group_id{entry.id}, least(entry.due() - sim.now, limits::longest_time)});
        }
    }
}

inline void save_character(const simulation& sim, const actor_record& actor, saved_actor& saved) {
    for (const skill_rank& each : sim.actors.list<skill_rank>(actor)) {
        saved.skills.push_back({each.skill, each.rank});
    }
    for (const skill_proficiency& each : sim.actors.list<skill_proficiency>(actor)) {
        saved_skill* ranked =
            first_where(saved.skills, [&](const saved_skill& one) { return one.id == each.skill; });
        (ranked != nullptr ? *ranked : saved.skills.emplace_back(saved_skill{each.skill}))
            .proficiency = each.points;
    }
    for (const equipped_item& each : sim.actors.list<equipped_item>(actor)) {
        saved.gear.push_back(each.id);
    }
    for (const item_count& each : sim.actors.list<item_count>(actor)) {
        saved.counts.push_back({each.id, each.left});
    }
    for (const given_tag each : sim.actors.list<given_tag>(actor)) {
        saved.tags.push_back(sim.tables().names.of<actor_tag>().by_key.keys()[each.index]);
    }
    for (const faction_standing& each : sim.actors.list<faction_standing>(actor)) {
        saved.standings.push_back({sim.tables().def.factions[each.faction].key, each.value});
    }
    for (const base_attribute& each : sim.actors.list<base_attribute>(actor)) {
        saved.attributes.push_back(
            {sim.tables().names.of<attribute_name>().by_key.keys()[each.attribute], each.value});
    }
}

/// Follows `save_character`, so that what the actor wears keeps its slot.
inline void save_set_aside(const set_aside& idle, saved_actor& saved) {
    saved.character_class += idle.character_class;
    saved.race += idle.race;
    saved.faction += idle.faction;
    saved.gear.insert(saved.gear.end(), idle.gear.begin(), idle.gear.end());
    saved.tags.insert(saved.tags.end(), idle.tags.begin(), idle.tags.end());
    const auto add = [](const std::vector<keyed_number>& numbers, auto& list) {
        for (const keyed_number& each : numbers) {
            list.push_back({each.name, each.value});
        }
    };
    add(idle.standings, saved.standings);
    add(idle.attributes, saved.attributes);
    add(idle.resources, saved.resources);
}

/// Those that are still running.
inline void save_timers(const simulation& sim, const actor_record& actor, saved_actor& saved) {
    const content_def& def = sim.tables().def;
    for (const diminishing_count& each : sim.actors.list<diminishing_count>(actor)) {
        if (each.resets > sim.now) {
            saved.diminishing.push_back({def.diminishing[each.group].key,
                                         time_until(each.resets, sim.now), each.applications});
        }
    }
    for (const lockout& each : sim.actors.list<lockout>(actor)) {
        if (each.until > sim.now) {
            saved.lockouts.push_back(
                {def.schools[each.school].key, time_until(each.until, sim.now)});
        }
    }
    for (const trigger_cooldown& each : sim.actors.list<trigger_cooldown>(actor)) {
        if (each.until > sim.now) {
            const bool is_own = each.source == actor.id;
            saved.triggers.push_back(
                {each.status, each.place, time_until(each.until, sim.now).value_or(duration{}),
                 bool{each.source},
                 is_own || each.source == trigger_cooldown::nobody ? actor_id{} : each.source,
                 is_own});
        }
    }
}

inline saved_source save_source(const simulation& sim, const effect_origin& from, bool own) {
    saved_source saved{.has_side = bool{from.side()},
                       .has_bonuses = from.bonuses != effect_origin::bonuses_not_taken,
                       .as_ally = from.as_ally};
    const std::vector<faction_def>& factions = sim.tables().def.factions;
    const kept_side side = own ? kept_side{} : side_of(sim, from.side());
    saved.faction = key_at(factions, side.faction);
    for (const faction_standing& each : side.standings) {
        saved.standings.push_back({factions[each.faction].key, each.value});
    }
    if (const kept_bonuses* kept = find_kept(sim.sources.bonuses, from.bonuses)) {
        for (const damage_bonus& each : kept->by_skill) {
            const school_def* school =
                first_where(sim.tables().def.schools, [&](const school_def& one) {
                    return number_for(one.key) == each.school;
                });
            if (school != nullptr || each.school == 0) {
                saved.bonuses.push_back({if_any(each.skill), each.dealt, each.added, each.percent,
                                         school == nullptr ? "" : school->key, each.healing});
            }
        }
    }
    const catalogue& names = sim.tables().names;
    const key_lookup& keys = names.of<value_name>().by_key;
    for (const remembered_value& each : values_of(sim.sources.values, from.values_key())) {
        for (std::uint32_t i = 0; i < keys.keys().size(); ++i) {
            if (names.value_at(i).first == each.name) {
                saved.values.push_back({keys.keys()[i], each.value});
                break;
            }
        }
    }
    saved.cast = sim.tables().reads_cast_values ? from.values_key() : 0;
    return saved;
}

inline saved_status save_status(const simulation& sim, const actor_record& holder,
                                const status_instance& held) {
    const effect_origin& from = held.from;
    const bool own = from.source == holder.id;
    return {sim.status_of(held).def->id,
            held.stacks,
            time_until(held.ends, sim.now),
            time_until(held.next_period, sim.now),
            own ? actor_id{} : from.source,
            own,
            from.team.value,
            if_any(from.path.skill),
            from.level,
            from.rank,
            from.dealt,
            from.charge,
            from.value,
            held.shield,
            held.spot,
            if_any(held.toggle),
            held.passive,
            save_source(sim, from, own),
            sim.status_of(held).def->stacking == stacking_mode::separate ? spread_id_of(held) : 0,
            held.every,
            held.length,
            held.has_point,
            from.healing,
            fixed::from_millionths(held.damage_carried),
            fixed::from_millionths(held.healing_carried),
            from.passes_on,
            from.attacker};
}

inline void save_delays(const simulation& sim, const actor_record& actor, effect_kinds own,
                        saved_actor& saved) {
    for (const any_lasting& any : sim.lasting.all()) {
        const lasting_effect& each = shared_part(any);
        if (each.what && is_one_of<delayed>(*each.what) && each.target == actor.id &&
            revived_at(sim, actor) <= each.since) {
            const bool is_own = each.context.source == actor.id;
            const std::uint64_t identity = each.what->identity;
            saved.delays.push_back(
                {each.due - sim.now, is_own ? actor_id{} : each.context.source, is_own,
                 save_source(sim, each.context, is_own),
                 to_text(delay_image{each.context, identity,
                                     identity == 0 ? std::optional{*each.what} : std::nullopt},
                         own)});
        }
    }
}

/// With no summons.
inline saved_actor save_alone(const simulation& sim, const actor_record& actor, effect_kinds own) {
    const content_def& def = sim.tables().def;
    const character who = sim.actors.get<character>(actor);

    const std::span<const own_team> unconverted = sim.actors.list<own_team>(actor);
    saved_actor saved{(unconverted.empty() ? actor.team : unconverted.front().team).value,
                      actor.level,
                      who.experience,
                      actor.health,
                      actor.base_max_health,
                      fixed::from_millionths(actor.base_speed),
                      actor.radius,
                      who.scale,
                      body_of(sim, actor.id).at,
                      view_of(sim, actor).facing(),
                      key_at(def.classes, who.character_class),
                      key_at(def.races, who.race),
                      key_at(def.factions, who.faction),
                      who.worth,
                      who.has_book,
                      who.fully_trained};
    for (std::size_t i = 0; i < def.resources.size(); ++i) {
        const resource_pool pool = sim.actors.resources(actor)[i].at(
            limits_of(sim, actor, static_cast<std::uint32_t>(i)), sim.now);
        const auto fraction = static_cast<std::int64_t>(pool.fraction);
        saved.resources.push_back(
            {def.resources[i].key,
             fixed{pool.whole} + fixed::from_millionths(fraction / fixed::scale),
             static_cast<std::int32_t>(fraction % fixed::scale)});
    }
    saved.entity = who.entity;
    save_cooldowns(sim, actor, saved);
    save_character(sim, actor, saved);
    save_set_aside(sim.actors.set_aside_of(actor), saved);
    save_timers(sim, actor, saved);
    save_delays(sim, actor, own, saved);
    saved.health_follows_level = who.health_follows_level;
    saved.damage_carried =
        fixed::from_millionths(sim.actors.get<status_counter>(actor).damage_carried);
    saved.healing_carried =
        fixed::from_millionths(sim.actors.get<status_counter>(actor).healing_carried);
    for (const status_instance& held : sim.actors.statuses(actor)) {
        if (!held.broken && !held.from_aura) {
            saved.statuses.push_back(save_status(sim, actor, held));
        }
    }
    return saved;
}

inline saved_actor to_saved(const simulation& sim, const actor_record& actor, effect_kinds own) {
    saved_actor saved = save_alone(sim, actor, own);
    std::vector<const actor_record*> owners{&actor};
    for (std::size_t i = 0; i < owners.size(); ++i) {
        for (const owned_summon& listed : sim.actors.list<owned_summon>(*owners[i])) {
            const actor_record* each = sim.actors.find(listed.id);
            if (each == nullptr || sim.owner_of(listed.id) != owners[i]->id) {
                continue;
            }
            const summon_state& state = sim.actors.get<summon_state>(*each);
            const instant leaves = sim.actors.get<check_timers>(*each).leaves;
            // One that outlives its owner stays behind, so a copy would make two.
            if (each->alive() && leaves > sim.now && !state.outlives_owner) {
                saved_actor& summon = saved.summons.emplace_back(save_alone(sim, *each, own));
                summon.id = each->id;
                const npc_def* def = sim.content.find(state.kind);
                const std::vector<npc_def>& idle = sim.actors.set_aside_of(*each).npc;
                summon.summon = {state.kind, state.owner, time_until(leaves, sim.now), state.rank,
                                 to_text(def != nullptr ? *def
                                         : idle.empty() ? npc_def{}
                                                        : idle.front(),
                                         own)};
                owners.push_back(each);
            }
        }
    }
    saved.id = saved.summons.empty() && saved.delays.empty() ? actor_id{} : actor.id;
    return saved;
}

} // namespace windup::detail
