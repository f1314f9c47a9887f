#pragma once

#include <windup/save/saved_actor.hpp>
#include <windup/sim/world_access.hpp>

namespace windup::detail {

template <class Id>
std::optional<Id> if_any(Id id) {
    return id ? std::optional{id} : std::nullopt;
}

inline void save_cooldowns(const arena_base& arena, const actor_record& actor, saved_actor& saved) {
    // The cast is dropped, so a toggle that it has committed starts its cooldown.
    loose_actor loose = arena.actors.copy_of(actor);
    loose.record.committed = false;
    recount_toggles(loose, arena.tables(), arena.now);
    for (cooldown_entry entry : loose.cooldowns) {
        entry.settle(arena.now, actor.cooldown_rate);
        const skill* owner =
            entry.holds_charges() ? arena.content.find(skill_id{entry.id}) : nullptr;
        if (entry.missing != 0 && owner != nullptr) {
            const std::int64_t work = entry.work_left(arena.now);
            saved.cooldowns.push_back({owner->id, entry.missing,
                                       duration::from_us(work / per_us(rate::normal)),
                                       static_cast<std::int32_t>(work % per_us(rate::normal)),
                                       fixed::from_millionths(per_us(entry.pace) * 100),
                                       entry.length, written_cooldown(arena, actor, *owner)});
        } else if (entry.missing != 0 && entry.kind == timer_kind::group) {
            saved.groups.push_back(
                {group_id{entry.id}, least(entry.due() - arena.now, limits::longest_time)});
        }
    }
}

inline void save_note(const arena_base& arena, const note& each, saved_actor& saved) {
    const tables& known = arena.tables();
    const std::uint32_t subject = each.key.subject;
    const std::optional<duration> left = time_until(each.until(), arena.now);
    const auto skill_entry = [&]() -> saved_skill& {
        const auto found =
            std::find_if(saved.skills.begin(), saved.skills.end(),
                         [&](const saved_skill& one) { return one.id.value == subject; });
        return found != saved.skills.end()
                   ? *found
                   : saved.skills.emplace_back(saved_skill{skill_id{subject}});
    };
    if (each.key.about == topic::rank) {
        saved.skills.push_back({skill_id{subject}, each.count});
    } else if (each.key.about == topic::proficiency) {
        skill_entry().proficiency = each.count;
    } else if (each.key.about == topic::gear) {
        saved.gear.emplace_back(subject);
    } else if (each.key.about == topic::standing) {
        saved.standings.push_back({known.def.factions[subject].key, each.count});
    } else if (each.key.about == topic::attribute) {
        saved.attributes.push_back({known.names.of<attribute_name>().by_key.keys()[subject],
                                    fixed::from_millionths(each.value)});
    } else if (left == duration{}) {
        return;
    } else if (each.key.about == topic::diminishing) {
        saved.diminishing.push_back({known.def.diminishing[subject].key, left, each.count});
    } else if (each.key.about == topic::lockout) {
        saved.lockouts.push_back({known.def.schools[subject].key, left});
    } else if (each.key.about == topic::trigger) {
        saved.triggers.push_back({status_id{subject}, each.key.part, left.value_or(duration{})});
    }
}

inline saved_status save_status(const arena_base& arena, const actor_record& holder,
                                const status_instance& held) {
    const origin& from = held.from;
    const bool own = from.source == holder.id;
    return {arena.status_of(held).def->id,
            held.stacks,
            time_until(held.ends, arena.now),
            time_until(held.next_period, arena.now),
            own ? actor_id{} : from.source,
            own,
            from.team.value,
            if_any(from.line.skill),
            from.level,
            from.rank,
            from.dealt,
            from.charge,
            from.value,
            held.shield,
            held.spot,
            if_any(held.toggle),
            held.passive};
}

template <class Arena>
saved_actor to_saved(const Arena& arena, const actor_record& actor) {
    const content_def& def = arena.tables().def;
    const character who = arena.actors.extras.who(actor);
    const extra_record* extra = actor.has_extras ? &arena.actors.extras[actor] : nullptr;
    saved_actor saved{actor.team.value,
                      actor.level,
                      who.experience,
                      actor.health,
                      extra == nullptr ? actor.max_health : extra->base_max_health,
                      fixed::from_millionths(extra == nullptr ? actor.speed : extra->base_speed),
                      actor.radius,
                      who.scale,
                      copy_actor(arena, actor).body.at,
                      combatant{arena, actor}.facing(),
                      key_at(def.classes, who.character_class),
                      key_at(def.races, who.race),
                      key_at(def.factions, who.faction),
                      who.worth,
                      who.has_book,
                      who.fully_trained};
    for (std::size_t i = 0; i < def.resources.size(); ++i) {
        const resource_pool pool = arena.actors.resources(actor)[i].at(def.resources[i], arena.now);
        const auto fraction = static_cast<std::int64_t>(pool.fraction);
        saved.resources.push_back(
            {def.resources[i].key,
             fixed{pool.whole} + fixed::from_millionths(fraction / fixed::scale),
             static_cast<std::int32_t>(fraction % fixed::scale)});
    }
    save_cooldowns(arena, actor, saved);
    for (const note& each : arena.actors.extras.notes(actor)) {
        save_note(arena, each, saved);
    }
    for (const status_instance& held : arena.actors.extras.statuses(actor)) {
        if (!held.broken) {
            saved.statuses.push_back(save_status(arena, actor, held));
        }
    }
    return saved;
}

} // namespace windup::detail
