#pragma once

#include <windup/combat/effect_scene.hpp>
#include <windup/combat/things.hpp>

// Carrying state over to other content.

namespace windup::detail {

/// Where a definition with no id is in the other content, or `no_index`.
template <class Def>
std::uint32_t matching_key(const tables& from, const tables& to, std::uint32_t index) {
    return index == no_index ? no_index
                             : to.names.find<Def>(from.names.of<Def>().by_key.keys()[index]);
}

/// Calls `visit(type_tag<Def>, index)` for each index into a table that has keys and no ids. Each
/// may be `no_index`.
template <class Extras, class Visit>
void for_each_keyed_index(Extras& extras, Visit visit) {
    visit(type_tag<class_def>{}, extras.record.who.character_class);
    visit(type_tag<race_def>{}, extras.record.who.race);
    visit(type_tag<faction_def>{}, extras.record.who.faction);
    for (auto& each : extras.notes) {
        if (each.key.about == topic::attribute) {
            visit(type_tag<attribute_name>{}, each.key.subject);
        } else if (each.key.about == topic::standing) {
            visit(type_tag<faction_def>{}, each.key.subject);
        } else if (each.key.about == topic::lockout) {
            visit(type_tag<school_def>{}, each.key.subject);
        } else if (each.key.about == topic::diminishing) {
            visit(type_tag<diminishing_def>{}, each.key.subject);
        }
    }
}

inline void sort_notes(std::vector<note>& notes) {
    sort_range(notes.data(), notes.data() + notes.size(),
               [](const note& a, const note& b) { return a.key < b.key; });
}

inline std::uint32_t matching_status(const tables& from, const tables& to, std::uint32_t index) {
    return to.index_of(from.def.statuses[index].id);
}

/// A status keeps its time left and its rhythm, within a definition that may have changed.
inline void fit_status(status_instance& held, const status_def& def, instant now) {
    held.stacks = least(held.stacks, def.stacking == stacking_mode::separate ? 1 : def.max_stacks);
    held.next_period = def.every == duration{} ? never : least(held.next_period, now + def.every);
    if (!def.duration && !held.broken) {
        held.ends = never;
    } else if (def.duration && held.ends == never && !held.passive) {
        held.ends = now + def.duration->at(held.from.rank);
    }
}

inline void adapt(std::vector<status_instance>& statuses, const tables& from, const tables& to,
                  instant now) {
    for (status_instance& held : statuses) {
        held.status = matching_status(from, to, held.status);
        if (held.status != no_index) {
            fit_status(held, to.def.statuses[held.status], now);
        }
    }
    std::erase_if(statuses, [](const status_instance& held) { return held.status == no_index; });
}

inline void adapt(loose_extras& extras, bool casting, const tables& from, const tables& to,
                  instant now) {
    adapt(extras.statuses, from, to, now);
    for_each_keyed_index(extras, [&]<class Def>(type_tag<Def> /*type*/, std::uint32_t& index) {
        index = matching_key<Def>(from, to, index);
    });
    for (note& each : extras.notes) {
        const std::uint32_t subject = each.key.subject;
        if (each.key.about == topic::diminishing) {
            const bool held = any_is(extras.statuses, [&](const status_instance& one) {
                return to.def.statuses[one.status].diminishing.index() == subject;
            });
            if (subject != no_index && !held) {
                each.value = least(each.until(), now + to.def.diminishing[subject].reset).us();
            }
        } else if (each.key.about == topic::combo && each.until() == never && !casting) {
            each.value = long_ago.us();
        }
    }
    std::erase_if(extras.notes, [&](const note& each) {
        const topic about = each.key.about;
        const bool by_index = about == topic::attribute || about == topic::standing ||
                              about == topic::lockout || about == topic::diminishing;
        return by_index ? each.key.subject == no_index : about == topic::struck && !casting;
    });
    sort_notes(extras.notes);
}

/// Makes the charges that are held back agree with the toggles that are on or being cast.
inline void recount_toggles(loose_actor& loose, const tables& to, instant now) {
    for (cooldown_entry& entry : loose.cooldowns) {
        const auto is_its = [&](std::uint32_t index) {
            return index != no_index && to.skills[index].def->toggle &&
                   to.skills[index].cooldown.id.value == entry.id;
        };
        int wanted = loose.record.committed && is_its(loose.record.casting) ? 1 : 0;
        for (const status_instance& held : loose.extras.statuses) {
            wanted += is_its(to.index_of(held.toggle)) ? 1 : 0;
        }
        for (; entry.reserved > wanted; --entry.reserved) {
            entry.spend(now, loose.record.cooldown_rate);
        }
    }
}

inline std::uint32_t matching_skill(const tables& from, const tables& to, std::uint32_t index) {
    return index == no_index ? no_index : to.index_of(from.skills[index].id);
}

/// Makes an actor's state refer to other content, matching skills by id and resources by key.
/// What no longer exists is dropped, and a new resource starts full.
inline void adapt(loose_actor& loose, const tables& from, const tables& to, instant now) {
    actor_record& actor = loose.record;
    for (std::uint32_t* index : {&actor.waiting, &loose.cold.held.skill, &actor.casting}) {
        *index = matching_skill(from, to, *index);
    }
    actor.holding = actor.holding && loose.cold.held.skill != no_index;
    if (actor.busy()) {
        actor.timer.retune(to.skills[actor.casting].cast);
    } else {
        actor.timer.stop();
        actor.cast_aim = {};
        actor.committed = actor.planted = actor.planned = false;
        loose.extras.record.plan = {};
        actor.wake_at = actor.is_waiting() || actor.holding ? now : never;
    }
    actor.able_since = now;
    adapt(loose.extras, actor.busy(), from, to, now);
    recount_toggles(loose, to, now);

    for (cooldown_entry& entry : loose.cooldowns) {
        if (const auto index = to.index_of(skill_id{entry.id});
            entry.holds_charges() && index != no_index) {
            const skill& owner = to.skills[index];
            const std::uint32_t old = matching_skill(to, from, index);
            const bool same =
                old != no_index && fingerprint{false}.of(owner.def->cooldown) ==
                                       fingerprint{false}.of(from.skills[old].def->cooldown);
            entry.retune({owner.cooldown.id,
                          same && !owner.def->cooldown_of ? entry.length : owner.cooldown.length,
                          owner.cooldown.charges, owner.cooldown.haste},
                         now, actor.cooldown_rate);
        }
    }

    std::vector<resource_pool> pools;
    for (const resource_def& def : to.def.resources) {
        const std::uint32_t old = from.names.of<resource_def>().by_key.find(def.key);
        pools.push_back(old == no_index
                            ? resource_pool{def.maximum, 0, now}
                            : loose.resources[old].at(from.def.resources[old], now).at(def, now));
    }
    loose.resources = std::move(pools);
}

/// Points each projectile, zone and dash at the arena's new content, or ends it if it has none
/// there.
template <class Arena>
void adapt_things(Arena& arena) {
    for (thing& each : arena.things.all()) {
        if (!each.what) {
            continue;
        }
        if (const effect* same = arena.tables().find_lasting(each.what->identity)) {
            each.what = thing_table::borrowed(*same);
        } else if (effect own = *each.what; own.identity == 0 && admit(arena, own)) {
            each.what = std::make_shared<const effect>(std::move(own));
        } else {
            end_thing(arena, each);
        }
    }
}

} // namespace windup::detail
