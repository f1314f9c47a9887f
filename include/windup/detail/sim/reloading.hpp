#pragma once

// Carrying state over to other content.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/statuses/statuses.hpp>
#include <windup/detail/content/outside_effects.hpp>
#include <windup/detail/core/shared.hpp>
#include <windup/detail/sim/moved_hits.hpp>
#include <windup/detail/sim/operations.hpp>
#include <windup/detail/sim/renumbering.hpp>
#include <windup/detail/sim/retuning_npcs.hpp>
#include <windup/detail/sim/setting_aside.hpp>

#include <span>
#include <utility>
#include <vector>

namespace windup::detail {

inline std::vector<duration> each_rank_of(const number<duration>& values) {
    std::vector<duration> each(as_size(values.size()));
    for (std::size_t i = 0; i < each.size(); ++i) {
        each[i] = values.at(static_cast<std::int32_t>(i) + 1);
    }
    return each;
}

WINDUP_RARE WINDUP_API content_outline outline_of(const content& whole) {
    const content_def& def = whole.def();
    const catalogue& names = tables_of(whole).names;
    content_outline made{.hash = whole.hash(),
                         .attributes = names.of<attribute_name>().by_key.keys(),
                         .built_in_attributes = built_in::attribute_count,
                         .schools = names.of<school_def>().by_key.keys(),
                         .diminishing = names.of<diminishing_def>().by_key.keys(),
                         .classes = names.of<class_def>().by_key.keys(),
                         .races = names.of<race_def>().by_key.keys(),
                         .factions = names.of<faction_def>().by_key.keys(),
                         .has_hits = true,
                         .npcs = def.npcs,
                         .tags = names.of<actor_tag>().by_key.keys()};
    for (const resource_def& each : def.resources) {
        made.resources.push_back({each.key, each.maximum, each.regen_per_s});
    }
    for (const skill& each : whole.skills()) {
        made.skills.push_back({each.id, each_rank_of(each.def->cooldown), each.cast.hits});
    }
    for (const status_def& each : def.statuses) {
        made.statuses.push_back(each.id);
        made.periods.push_back(each.every.at(1));
    }
    return made;
}

WINDUP_RARE WINDUP_API bool has_same_names(const content_outline& outline, const tables& known) {
    const auto matches = [&]<class Def>(type_tag<Def> type, std::size_t first = 0,
                                        std::size_t our_first = 0) {
        const std::size_t count = outline.table(type).size() - first;
        // An earlier release had fewer attributes.
        const std::size_t ours = known.names.of<Def>().by_key.keys().size() - our_first;
        bool same = std::is_same_v<Def, attribute_name> ? count <= ours : count == ours;
        for (std::size_t i = 0; same && i < count; ++i) {
            same = index_in(known, type, outline.table(type)[first + i]) == our_first + i;
        }
        return same;
    };
    return matches(type_tag<resource_def>{}) && matches(type_tag<skill_def>{}) &&
           matches(type_tag<status_def>{}) &&
           matches(type_tag<attribute_name>{}, outline.built_in_attributes,
                   built_in::attribute_count) &&
           matches(type_tag<school_def>{}) && matches(type_tag<diminishing_def>{}) &&
           matches(type_tag<class_def>{}) && matches(type_tag<race_def>{}) &&
           matches(type_tag<faction_def>{}) &&
           (outline.tags.empty() || matches(type_tag<actor_tag>{}));
}

WINDUP_RARE WINDUP_API void renumber(detached_actor& actor, const content_outline& from,
                                     const tables& to) {
    renumbering{from, to}.apply(actor);
}

WINDUP_RARE WINDUP_API void renumber(source_memory& sources, const content_outline& from,
                                     const tables& to) {
    renumbering{from, to}.apply(sources);
    sources.index_sides();
}

WINDUP_API void fit_status(status_instance& held, const status_def& def, instant now) {
    held.stacks =
        least(held.stacks, def.stacking == stacking_mode::separate ? 1 : most_stacks(def));
    held.every = !is_evaluated(def.every) ? duration{} : held.every;
    const duration every = period_of(held, def);
    held.next_period = every == duration{} ? never : least(held.next_period, now + every);
    if (!def.duration && !held.broken && held.length == duration{}) {
        held.ends = never;
    } else if (def.duration && held.ends == never && !held.is_passive_or_aura()) {
        held.ends = now + def.duration->at(held.from.rank);
    }
}

WINDUP_API void recount_toggles(detached_actor& actor, const tables& to, instant now) {
    for (cooldown_entry& entry : actor.cooldowns) {
        const auto is_its = [&](std::uint32_t index) {
            return index != no_index && to.skills[index].cooldown.id.value == entry.id;
        };
        const cast_state& cast = actor.record.cast;
        int wanted =
            cast.committed && is_its(cast.skill) && to.skills[cast.skill].def->toggle ? 1 : 0;
        for (const status_instance& held : actor.list<status_instance>()) {
            wanted += is_its(to.index_of(held.toggle)) ? 1 : 0;
        }
        for (; entry.reserved > wanted; --entry.reserved) {
            entry.spend(now, actor.record.cooldown_rate);
        }
    }
}

/// A cast whose skill has gone is dropped with no event: this actor is not in a world.
WINDUP_RARE inline void fit_cast(detached_actor& actor, const content_outline& from,
                                 const tables& to, instant now) {
    actor_record& record = actor.record;
    record.holding = record.holding && record.held != no_index;
    record.able_since = now;
    if (record.busy()) {
        fit_hits(actor, from, to.skills[record.cast.skill], now);
        return;
    }
    record.cast = {};
    record.held_by_cast = false;
    record.wake_at = record.wants_to_cast() ? record.wake_at : never;
    actor.list<struck_once>().clear();
    actor.list<used_up_status>().clear();
    actor.list<landed_hit>().clear();
    actor.list<own_hit_time>().clear();
    actor.list<kept_number>().clear();
    for (combo_progress& combo : actor.list<combo_progress>()) {
        combo.until = combo.until == never ? long_ago : combo.until;
    }
}

inline bool has_same_period(const content_outline& from, const status_def& def) {
    const status_id* old = first_where(from.statuses, [&](status_id id) { return id == def.id; });
    return old != nullptr && from.periods.size() == from.statuses.size() &&
           from.periods[as_size(old - from.statuses.data())] == def.every.at(1);
}

WINDUP_RARE inline void fit_statuses(detached_actor& actor, const content_outline& from,
                                     const content_def& to, instant now) {
    for (status_instance& held : actor.list<status_instance>()) {
        const status_def& def = to.statuses[held.status];
        const instant due = held.next_period;
        fit_status(held, def, now);
        // A period that the budget of work has put off stays put off.
        if (due != held.next_period && has_same_period(from, def)) {
            held.next_period = due;
        }
    }
    for (diminishing_count& count : actor.list<diminishing_count>()) {
        if (!any_is(actor.list<status_instance>(), [&](const status_instance& held) {
                return to.statuses[held.status].diminishing.index() == count.group;
            })) {
            count.resets = least(count.resets, now + to.diminishing[count.group].reset);
        }
    }
}

/// A new resource is as for an actor that spawns.
WINDUP_RARE inline void fit_resources(detached_actor& actor, const content_outline& from,
                                      const content_def& to, instant now) {
    std::vector<resource_pool> pools(to.resources.size());
    for (std::size_t i = 0; i < pools.size(); ++i) {
        const resource_def& def = to.resources[i];
        const outlined_resource* old = first_where(
            from.resources, [&](const outlined_resource& each) { return each.key == def.key; });
        if (old == nullptr) {
            pools[i] = {def.start.value_or(def.maximum), 0, now};
            continue;
        }
        pools[i] = actor.resources[as_size(old - from.resources.data())];
        // One with limits of its own is settled when those are next worked out.
        if (const pool_limits before{old->maximum, old->regen_per_s};
            before != pool_limits::of(def) &&
            with_key(std::span{actor.list<resource_limit>()}, i) == nullptr) {
            pools[i] = pools[i].at(before, now).at(pool_limits::of(def), now);
        }
    }
    actor.resources = std::move(pools);
}

WINDUP_RARE WINDUP_API void fit_to_content(detached_actor& actor, const content_outline& from,
                                           const tables& to, instant now) {
    put_aside(actor, from, to, now);
    renumber(actor, from, to);
    actor.get<character>().kind_stamp = 0;
    actor.record.is_changing = true; // Until `finish_reload`.
    fit_cast(actor, from, to, now);
    fit_statuses(actor, from, to.def, now);
    recount_toggles(actor, to, now);
    fit_resources(actor, from, to.def, now);
    take_back(actor, to, now);
}

/// Points each projectile, zone and dash at the new content, or ends it if it is not there.
inline void reload_lasting(simulation& sim, loss_log& log) {
    sim.lasting.for_each([&](lasting_effect& each) {
        if (const effect* same = sim.tables().find_lasting(each.what->identity)) {
            each.what = shared<const effect>::borrow(same);
        } else if (effect own = *each.what;
                   own.identity == 0 && validate_effect(sim.tables(), sim.faults, own)) {
            each.what = shared<const effect>::make(std::move(own));
        } else {
            report_lost(each.number, log);
            end_lasting(sim, each);
        }
    });
    sim.lasting.for_each<projectile>([&](projectile& each) { fit_flight(sim, each); });
}

WINDUP_RARE WINDUP_API void finish_reload(simulation& sim, actor_record& actor,
                                          std::span<const npc_def> old_npcs,
                                          std::int32_t old_maximum) {
    const std::int32_t health = actor.health;
    const std::int32_t maximum = old_maximum != 0 ? old_maximum : most(actor.max_health, health);
    const bool keeps_share = retune_npc(sim, actor, old_npcs);
    if (sim.actors.get<character>(actor).health_follows_level) {
        actor.base_max_health =
            health_for_level(sim.tables(), actor.level).value_or(actor.base_max_health);
    }
    grant_skills(sim, actor, nullptr);
    settle_character(sim, actor, after_change::keep_bonuses);
    if (keeps_share && actor.alive() && actor.max_health != maximum) {
        actor.health = static_cast<std::int32_t>(
            clamped<std::int64_t>(mul_div(health, actor.max_health, maximum), 1, actor.max_health));
        note_live_change(sim, actor);
    }
    drop_strange_givers(sim, actor);
    if (actor.has<npc_state>()) {
        note_npc_retuned(sim, actor);
    }
}

WINDUP_RARE WINDUP_API cooldown_spec refitted_cooldown(const simulation& sim,
                                                       const actor_record& actor, const skill& used,
                                                       duration was_written, duration length) {
    cooldown_spec spec = modified_cooldown(sim, actor, used);
    const skill& owner = sim.skill_at(used.cooldown_owner);
    if (known_ranks(owner.def->cooldown) == 0 ||
        written_cooldown(sim, actor, owner) == was_written) {
        spec.length = length;
    }
    spec.charges = used.has_own_charges ? limits::charges : spec.charges;
    return spec;
}

WINDUP_RARE WINDUP_API void refit_cooldowns(simulation& sim, actor_record& actor,
                                            const content_outline& from) {
    for (cooldown_entry& entry : sim.actors.edit_cooldowns(actor)) {
        const skill* used = entry.holds_charges() ? sim.content.find(skill_id{entry.id}) : nullptr;
        if (used == nullptr) {
            continue;
        }
        const outlined_skill* old = with_key(std::span{from.skills}, entry.id);
        const std::size_t rank = as_size(most(rank_of(sim, actor, *used), 1));
        const duration was_written = old == nullptr || old->cooldown.empty()
                                         ? entry.length
                                         : old->cooldown[least(rank, old->cooldown.size()) - 1];
        entry.retune(refitted_cooldown(sim, actor, *used, was_written, entry.length), sim.now,
                     actor.cooldown_rate);
    }
    mark_able_now(sim, actor);
}

/// For content that differs from the world's.
WINDUP_RARE inline void reload_everything(simulation& sim, const content& next, loss_log& log) {
    const content_outline outline = outline_of(sim.content);
    std::vector<detached_actor> everyone;
    for (actor_record& actor : sim.actors.records()) {
        actor.is_changing = bool{actor.id};
        if (actor.busy() && next.find(sim.skill_at(actor.cast.skill).id) == nullptr) {
            interrupt_cast(sim, actor);
        }
        // With no triggers, since what they would do may be gone too.
        end_statuses(sim, actor, effect_context{{.fires_no_triggers = true}},
                     [&](const status_instance& held) {
                         return next.find(sim.status_of(held).def->id) == nullptr;
                     });
    }
    for (actor_record& actor : sim.actors.records()) {
        if (actor.id) {
            fit_to_content(everyone.emplace_back(sim.actors.copy_of(actor)), outline,
                           tables_of(next), sim.now);
            unregister_actor(sim, actor);
        }
    }
    const content previous = std::exchange(sim.content, next);
    renumber(sim.sources, outline, tables_of(next));
    sim.actors.set_resources_each(next.def().resources.size());
    for (const detached_actor& detached : everyone) {
        sim.movers += detached.record.in_motion ? 1U : 0U;
        register_actor(sim, sim.actors.add(detached));
    }
    report_removals(outline, tables_of(next), log);
    reload_lasting(sim, log);
    for (const detached_actor& old : everyone) {
        finish_reload(sim, sim.actors[old.record.id], outline.npcs, old.record.max_health);
        refit_cooldowns(sim, sim.actors[old.record.id], outline);
    }
}

WINDUP_RARE WINDUP_API load_report switch_content(simulation& sim, const content& next) {
    loss_log log{"reload"};
    const std::size_t first_event = sim.events.size();
    if (next.hash() != sim.content.hash()) {
        reload_everything(sim, next, log);
    } else {
        const content previous = std::exchange(sim.content, next);
        reload_lasting(sim, log);
    }
    report_ended_statuses(sim, first_event, log);
    for (const actor_record& actor : sim.actors.records()) {
        if (actor.id) {
            report_set_aside(sim, actor, log);
        }
    }
    return log.take();
}

} // namespace windup::detail
