#pragma once

// Keeping what a character has while the content lacks it, and saying what a change of content
// cost.

#include <windup/detail/sim/content_outline.hpp>
#include <windup/detail/sim/operations.hpp>

namespace windup::detail {

/// Moves all that could go missing to the actor's `set_aside`, by name. Of its resources, it takes
/// only those that have.
WINDUP_RARE inline void put_aside(detached_actor& actor, const content_outline& from,
                                  const tables& to, instant now) {
    set_aside& idle = actor.idle;
    const auto name = [](std::uint32_t& index, const auto& table, std::string& key) {
        if (index < table.size()) {
            key = table[std::exchange(index, no_index)];
        }
    };
    character& who = actor.get<character>();
    name(who.character_class, from.classes, idle.character_class);
    name(who.race, from.races, idle.race);
    name(who.faction, from.factions, idle.faction);
    for (const faction_standing& each : std::exchange(actor.list<faction_standing>(), {})) {
        idle.standings.push_back({from.factions[each.faction], each.value});
    }
    for (const base_attribute& each : std::exchange(actor.list<base_attribute>(), {})) {
        idle.attributes.push_back({from.attributes[each.attribute], each.value});
    }
    for (const given_tag each : std::exchange(actor.list<given_tag>(), {})) {
        idle.tags.push_back(from.tags[each.index]);
    }
    // What it wears goes first, and so keeps its slot.
    for (const equipped_item& each : std::exchange(actor.list<equipped_item>(), {})) {
        idle.gear.insert(idle.gear.begin(), each.id);
    }
    for (std::size_t i = 0; i < from.resources.size(); ++i) {
        const outlined_resource& old = from.resources[i];
        if (to.names.find<resource_def>(old.key) == no_index) {
            const resource_limit* own = with_key(std::span{actor.list<resource_limit>()}, i);
            const pool_limits bounds = own == nullptr ? pool_limits{old.maximum, old.regen_per_s}
                                                      : pool_limits{own->maximum, own->regen_per_s};
            idle.resources.push_back({old.key, actor.resources[i].at(bounds, now).whole});
        }
    }
}

/// Calls `take(index, value)` for each that the content has, and removes it.
template <class Def, class Take>
void take_known(std::vector<keyed_number>& idle, const tables& known, Take take) {
    std::erase_if(idle, [&](const keyed_number& each) {
        const std::uint32_t index = known.names.find<Def>(each.name);
        if (index != no_index) {
            take(index, each.value);
        }
        return index != no_index;
    });
}

WINDUP_RARE WINDUP_API void take_back(detached_actor& actor, const tables& known, instant now) {
    set_aside& idle = actor.idle;
    const auto resolve = [&]<class Def>(type_tag<Def> /*type*/, std::string& key,
                                        std::uint32_t& index) {
        if (const std::uint32_t found = known.names.find<Def>(key); found != no_index) {
            index = found;
            key.clear();
        }
    };
    character& who = actor.get<character>();
    resolve(type_tag<class_def>{}, idle.character_class, who.character_class);
    resolve(type_tag<race_def>{}, idle.race, who.race);
    resolve(type_tag<faction_def>{}, idle.faction, who.faction);

    const auto whole = [](fixed value, std::int32_t low) {
        return static_cast<std::int32_t>(
            clamped<std::int64_t>(value.rounded(), low, limits::amount));
    };
    take_known<faction_def>(idle.standings, known, [&](std::uint32_t index, fixed value) {
        put_kept(actor.list<faction_standing>(), {index, whole(value, -limits::amount)});
    });
    take_known<attribute_name>(idle.attributes, known, [&](std::uint32_t index, fixed value) {
        put_kept(actor.list<base_attribute>(), {index, value});
    });
    take_known<resource_def>(idle.resources, known, [&](std::uint32_t index, fixed value) {
        actor.resources[index] = {whole(value, 0), 0, now};
    });

    std::erase_if(idle.tags, [&](const std::string& tag) {
        const std::uint32_t index = known.names.find<actor_tag>(tag);
        if (index != no_index) {
            add_kept(actor.list<given_tag>(), {index});
        }
        return index != no_index;
    });
    std::vector<equipped_item>& worn = actor.list<equipped_item>();
    std::erase_if(idle.gear, [&](item_id id) {
        const item_def* item = known.find_in(known.def.items, id.value);
        const auto has_its_slot = [&](const equipped_item& other) {
            return other.id != id &&
                   known.find_in(known.def.items, other.id.value)->slot == item->slot;
        };
        const bool fits = item != nullptr && !any_is(worn, has_its_slot);
        if (fits) {
            add_kept(worn, {id});
        }
        return fits;
    });
}

WINDUP_RARE WINDUP_API void report_set_aside(const simulation& sim, const actor_record& actor,
                                             loss_log& log) {
    const set_aside& idle = sim.actors.set_aside_of(actor);
    const auto add = [&](std::string_view noun, const std::string& key) {
        if (!key.empty()) {
            log.add_idle(noun, in_quotes(key));
        }
    };
    const auto add_each = [&](std::string_view noun, const std::vector<keyed_number>& numbers) {
        for (const keyed_number& each : numbers) {
            add(noun, each.name);
        }
    };
    add(class_def::noun, idle.character_class);
    add(race_def::noun, idle.race);
    add(faction_def::noun, idle.faction);
    add_each(faction_def::noun, idle.standings);
    add_each(attribute_name::noun, idle.attributes);
    add_each(resource_def::noun, idle.resources);
    for (const std::string& tag : idle.tags) {
        add(actor_tag::noun, tag);
    }
    for (const item_id id : idle.gear) {
        if (const item_def* item = sim.content.find(id)) {
            log.add(item_def::noun, in_quotes(item->key),
                    "is set aside, since another has its slot");
        } else {
            log.add_idle(item_def::noun, with_id(id));
        }
    }
    const auto add_skill = [&](skill_id id) {
        if (sim.content.find(id) == nullptr) {
            log.add_idle(skill_def::noun, with_id(id));
        }
    };
    for (const skill_rank& each : sim.actors.list<skill_rank>(actor)) {
        add_skill(each.skill);
    }
    for (const cooldown_entry& each : sim.actors.cooldowns(actor)) {
        if (each.holds_charges() && each.missing != 0) {
            add_skill(skill_id{each.id});
        }
    }
    if (const npc_id kind = sim.npc_of(actor); kind && sim.content.find(kind) == nullptr) {
        log.add_idle(npc_def::noun, with_id(kind));
    }
}

WINDUP_RARE WINDUP_API void report_ended_statuses(const simulation& sim, std::size_t first_event,
                                                  loss_log& log) {
    for (const event& each : std::span{sim.events}.subspan(first_event)) {
        if (const status_def* def =
                each.kind == event_kind::status_removed ? sim.content.find(each.status) : nullptr) {
            log.add(status_def::noun, in_quotes(def->key),
                    "has lost the skill or the aura that kept it up, and has ended");
        }
    }
}

WINDUP_RARE WINDUP_API void report_removals(const content_outline& from, const tables& to,
                                            loss_log& log) {
    for (const outlined_skill& each : from.skills) {
        if (to.find(each.id) == nullptr) {
            log.add_idle(skill_def::noun, with_id(each.id));
        }
    }
    for (const status_id id : from.statuses) {
        if (to.index_of(id) == no_index) {
            log.add_ended(status_def::noun, with_id(id));
        }
    }
    const auto add_each = [&]<class Def>(type_tag<Def> type) {
        for (const std::string& key : from.table(type)) {
            if (to.names.find<Def>(key) == no_index) {
                log.add_ended(Def::noun, in_quotes(key));
            }
        }
    };
    add_each(type_tag<school_def>{});
    add_each(type_tag<diminishing_def>{});
}

} // namespace windup::detail
