#pragma once

// Gives an NPC that is in the world what new content says of its kind. A number that the game has
// changed, and that so differs from the old definition's, stays as it is.

#include <windup/detail/core/long_product.hpp>
#include <windup/detail/sim/spawning_npcs.hpp>

namespace windup::detail {

/// One NPC's definition before and after.
struct npc_change {
    const npc_def& was;
    const npc_def& now;
    /// A save from before release 0.3 lacks the old definition. Then `was` is the new one, and it
    /// takes every number.
    bool knows_old = true;

    template <class T>
    [[nodiscard]] T updated(const T& value, const T& old, const T& next) const {
        return !knows_old || value == old ? next : value;
    }

    template <class Links, class Link>
    [[nodiscard]] bool has_dropped(Links npc_def::*list, const Link& link) const {
        const auto is_it = [&](const auto& each) { return each.key() == link; };
        return any_is(was.*list, is_it) && !any_is(now.*list, is_it);
    }
};

/// A summon has these from its owner.
WINDUP_RARE inline void retune_side(simulation& sim, actor_record& actor,
                                    const npc_change& change) {
    const team_id was = static_cast<std::uint32_t>(change.was.team);
    const team_id now = static_cast<std::uint32_t>(change.now.team);
    std::optional<team_id>& first = sim.actors.edit<character>(actor).first_team;
    if (first) {
        first = change.updated(*first, was, now);
    } else {
        set_team(sim, actor, change.updated(actor.team, was, now));
        first.reset();
    }
    change_level(actor, change.updated(actor.level, change.was.level, change.now.level));
    if (!change.knows_old || change.was.faction != change.now.faction) {
        sim.actors.edit<character>(actor).faction = change.now.faction.index();
        sim.actors.edit_set_aside(actor).faction.clear();
    }
}

WINDUP_RARE inline void retune_numbers(simulation& sim, actor_record& actor,
                                       const npc_change& change) {
    const npc_def& was = change.was;
    const npc_def& now = change.now;
    character& who = sim.actors.edit<character>(actor);
    if (!change.knows_old || was.character_class != now.character_class || was.race != now.race) {
        who.character_class = now.character_class.index();
        who.race = now.race.index();
        sim.actors.edit_set_aside(actor).character_class.clear();
        sim.actors.edit_set_aside(actor).race.clear();
    }
    who.worth = change.updated(who.worth, was.experience, now.experience);
    who.scale = change.updated(who.scale, was.scale, now.scale);
    actor.base_speed = static_cast<std::int32_t>(
        change.updated(fixed::from_millionths(actor.base_speed), was.speed, now.speed)
            .millionths());
    const auto follows_level = [](const npc_def& def) {
        return !def.health && def.character_class;
    };
    const bool is_as_written =
        who.health_follows_level == follows_level(was) &&
        (who.health_follows_level || actor.base_max_health == was.health.value_or(usual_health));
    if (!change.knows_old || is_as_written) {
        who.health_follows_level = follows_level(now);
        actor.base_max_health = now.health.value_or(usual_health);
    }
    const distance radius =
        change.updated(actor.radius, scaled(was.radius, was.scale), scaled(now.radius, now.scale));
    if (std::exchange(actor.radius, radius) != radius) {
        replace_body(sim, actor);
    }
}

WINDUP_RARE inline void retune_attributes(simulation& sim, actor_record& actor,
                                          const npc_change& change) {
    const auto written_in = [](const npc_def& def, const attribute_base& wanted) {
        return first_where(def.attributes,
                           [&](const attribute_base& each) { return each.key == wanted.key; });
    };
    for (const attribute_base& old : change.was.attributes) {
        const auto* own = sim.actors.entry<base_attribute>(
            actor, sim.tables().names.find<attribute_name>(old.key.key()));
        if (own != nullptr &&
            (!change.knows_old || own->value == long_product{old.value}.to_four_decimals())) {
            sim.actors.erase(actor, *own);
        }
    }
    for (const attribute_base& next : change.now.attributes) {
        if (written_in(change.was, next) == nullptr ||
            sim.actors.entry<base_attribute>(actor, next.key.index()) == nullptr) {
            sim.actors.put(actor, base_attribute{next.key.index(),
                                                 long_product{next.value}.to_four_decimals()});
        }
    }
}

/// Takes away the skills and the gear that it no longer lists, and gives it the new gear.
WINDUP_RARE inline void retune_kit(simulation& sim, actor_record& actor, const npc_change& change) {
    for (std::size_t i = sim.actors.list<skill_rank>(actor).size(); i-- > 0;) {
        const skill_rank& known = sim.actors.list<skill_rank>(actor)[i];
        const skill* its = sim.content.find(known.skill);
        if (its == nullptr || terms_for(sim, actor, *its) ||
            any_is(change.now.skills,
                   [&](const auto& each) { return each.index() == its->index; })) {
            continue;
        }
        // Only a class or a race gives proficiency.
        const auto* practised = sim.actors.entry<skill_proficiency>(actor, known.skill.value);
        if (change.has_dropped(&npc_def::skills, its->def->key) ||
            (practised != nullptr && change.knows_old)) {
            sim.actors.erase(actor, known);
        }
    }
    for (const reference<item_def>& link : change.was.gear) {
        const item_def* item = sim.content.find_item(link.key());
        if (item != nullptr && change.has_dropped(&npc_def::gear, link.key()) &&
            sim.actors.entry<equipped_item>(actor, item->id.value) != nullptr) {
            equip(sim, actor, item->slot, nullptr);
        }
    }
    for (const reference<item_def>& link : change.now.gear) {
        if (!change.knows_old ||
            std::count(change.was.gear.begin(), change.was.gear.end(), link) == 0) {
            const item_def& item = sim.tables().def.items[link.index()];
            equip(sim, actor, item.slot, &item);
        }
    }
}

/// `before` are the old definitions, in order of id. Returns whether the actor's numbers are an
/// NPC's. The caller settles it.
WINDUP_RARE inline bool retune_npc(simulation& sim, actor_record& actor,
                                   std::span<const npc_def> before) {
    const npc_id kind = sim.npc_of(actor);
    const auto listed_before = std::partition_point(
        before.begin(), before.end(), [&](const npc_def& each) { return each.id < kind; });
    std::vector<npc_def> old;
    if (kind && listed_before != before.end() && listed_before->id == kind) {
        old.push_back(*listed_before);
    } else if (!sim.actors.set_aside_of(actor).npc.empty()) {
        old.swap(sim.actors.edit_set_aside(actor).npc);
    }
    const npc_def* def = sim.content.find(kind);
    if (def == nullptr) {
        if (!old.empty()) {
            sim.actors.edit_set_aside(actor).npc = std::move(old);
        }
        return bool{kind} && !sim.actors.get<character>(actor).is_adopted;
    }
    const bool knows_old = !old.empty();
    const npc_change change{knows_old ? old.front() : *def, *def, knows_old};
    const bool is_summon = actor.has<summon_state>();
    const bool is_adopted = sim.actors.get<character>(actor).is_adopted;
    // Only the old definition tells a summon's numbers from those of someone whom it copies.
    if (!is_adopted && (knows_old || !is_summon)) {
        if (!is_summon) {
            retune_side(sim, actor, change);
        }
        retune_numbers(sim, actor, change);
        retune_attributes(sim, actor, change);
        retune_kit(sim, actor, change);
    }
    // A summon has one rank in all of its skills.
    const std::int32_t rank = is_summon ? sim.actors.get<summon_state>(actor).rank : 1;
    for (const reference<skill_def>& listed : def->skills) {
        const skill_id id = sim.skill_at(listed.index()).root->id;
        if (sim.actors.entry<skill_rank>(actor, id.value) == nullptr) {
            sim.actors.put(actor, skill_rank{id, rank});
        }
    }
    return !is_adopted;
}

} // namespace windup::detail
