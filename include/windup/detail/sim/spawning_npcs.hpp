#pragma once

// Makes actors from the content's NPCs, for a director or for a summon.

#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/npcs/npcs.hpp>
#include <windup/detail/combat/progression/progression.hpp>
#include <windup/detail/combat/state/simulation.hpp>
#include <windup/detail/combat/state/state.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/sim/operations.hpp>

namespace windup::detail {

inline actor_def actor_def_of(const npc_def& def, position at) {
    return {.team = static_cast<std::uint32_t>(def.team),
            .level = def.level,
            .health = def.health,
            .at = at,
            .radius = def.radius,
            .speed = def.speed,
            .scale = def.scale,
            .character_class = def.character_class.key(),
            .race = def.race.key(),
            .faction = def.faction.key(),
            .worth = def.experience,
            .fully_trained = true};
}

inline void fit_out(simulation& sim, actor_record& actor, const npc_def& def, std::int32_t rank) {
    actor.is_npc = true;
    for (const attribute_base& each : def.attributes) {
        set_base(sim, actor, each.key.index(), each.value);
        settle_actor(sim, actor);
    }
    for (const reference<skill_def>& taught : def.skills) {
        teach(sim, actor, sim.skill_at(taught.index()).id, rank);
    }
    for (const reference<item_def>& link : def.gear) {
        const item_def& item = sim.tables().def.items[link.index()];
        equip(sim, actor, item.slot, &item);
    }
}

/// Follows a change of which NPC an actor is.
inline void take_on_tags(simulation& sim, actor_record& actor) {
    if (sim.tables().has_kinds) {
        settle_actor(sim, actor);
    }
}

WINDUP_API void make_npc(simulation& sim, actor_record& actor, const npc_def& def) {
    actor.is_npc = true;
    character& who = sim.actors.edit<character>(actor);
    who.first_team.reset();
    who.is_adopted = who.is_adopted || sim.npc_of(actor) != def.id;
    who.npc = def.id;
    take_on_tags(sim, actor);
    for (const reference<skill_def>& listed : def.skills) {
        if (const skill& each = sim.skill_at(listed.index()); rank_of(sim, actor, each) == 0) {
            teach(sim, actor, each.id, 1);
        }
    }
    let_go(sim, actor);
    set_walk(sim, actor, {}, {});
    give_brain(sim, actor, def.id);
}

WINDUP_API spawned spawn_npc(simulation& sim, const npc_def& def, position at) {
    const spawned made = spawn(sim, actor_def_of(def, at));
    if (actor_record* actor = sim.actors.find(made)) {
        sim.actors.edit<character>(*actor).npc = def.id;
        take_on_tags(sim, *actor);
        fit_out(sim, *actor, def, 1);
        fill_up(sim, *actor);
        give_brain(sim, *actor, def.id);
    }
    return made;
}

/// Despawns an owner's oldest summons of a kind, until there is room for one more.
inline void make_room(simulation& sim, actor_id owner, npc_id kind, std::int32_t most_of_kind) {
    while (sim.actors.find(owner) != nullptr) {
        std::int32_t count = 0;
        actor_id oldest;
        for_each_summon(sim, sim.actors[owner], [&](const actor_record& each) {
            if (sim.actors.get<summon_state>(each).kind == kind && each.alive() && count++ == 0) {
                oldest = each.id;
            }
        });
        if (count < most_of_kind) {
            return;
        }
        despawn(sim, sim.actors[oldest]);
    }
}

/// Gives a summon another's gear and base attributes. The caller settles it.
inline void take_after(simulation& sim, actor_record& summon, const actor_record& model) {
    sim.actors.clear<equipped_item>(summon);
    for (std::size_t i = 0; i < sim.actors.list<equipped_item>(model).size(); ++i) {
        sim.actors.put(summon, sim.actors.list<equipped_item>(model)[i]);
    }
    for (std::size_t i = 0; i < sim.actors.list<item_count>(model).size(); ++i) {
        sim.actors.put(summon, sim.actors.list<item_count>(model)[i]);
    }
    for (std::size_t i = 0; i < sim.actors.list<base_attribute>(model).size(); ++i) {
        sim.actors.put(summon, sim.actors.list<base_attribute>(model)[i]);
    }
}

/// Every skill that it knows has the rank of the skill that summoned it.
inline void raise_ranks(simulation& sim, actor_record& summon, std::int32_t rank) {
    if (const skill* attack = sim.content.attack()) {
        sim.actors.put(summon, skill_rank{skill_for_key(sim, summon, *attack).root->id, rank});
    }
    for (skill_rank& known : sim.actors.list<skill_rank>(summon)) {
        known.rank = rank;
    }
    settle_character(sim, summon);
}

WINDUP_API std::uint64_t family_of(const simulation& sim, actor_id summoner, std::uint64_t cause) {
    const actor_record* source = sim.actors.find(summoner);
    const kept_side* kept = sim.sources.find_side(summoner);
    const std::uint64_t known = source != nullptr ? sim.actors.get<summon_state>(*source).family
                                : kept != nullptr ? kept->family
                                                  : 0;
    // It is odd, so that the periods of what its members apply keep it as their root.
    return known != 0 ? known : hasher{}.add(summoner, summoner ? 0 : cause).value() | 1U;
}

WINDUP_API void enlist_summon(simulation& sim, actor_record& summon, const summon_state& state,
                              instant leaves, const effect_context& context) {
    summon.is_npc = true;
    sim.actors.edit<summon_state>(summon) = state;
    sim.families.add(state.family, 1);
    if (const actor_record* owner = sim.actors.find(state.owner)) {
        sim.actors.put(*owner, owned_summon{summon.id, state.kind});
    }
    take_on_tags(sim, summon);
    note_summon_changed(sim, summon);
    if (sim.npcs.rules.is_directed) {
        give_brain(sim, summon, state.kind);
    }
    if (leaves != never) {
        sim.actors.edit<check_timers>(summon).leaves = leaves;
        reschedule_motion(sim, summon);
    }
    sim.add_event(event_kind::summoned, summon.id, context).amount =
        static_cast<std::int32_t>(state.kind.value);
}

/// The NPC as written, on its summoner's side, and built like whoever it is a copy of.
inline actor_def shape_of_summon(const simulation& sim, const npc_def& def,
                                 const pending_summon& asked) {
    actor_def shape = actor_def_of(def, asked.spot);
    if (const effect_context& context = asked.context; context.side()) {
        const actor_record* owner = sim.actors.find(context.source);
        shape.team = owner == nullptr ? context.team : owner->team;
        shape.level = context.level;
        const std::uint32_t faction = side_of(sim, context.side()).faction;
        shape.faction =
            faction == no_index ? std::string_view{} : sim.tables().def.factions[faction].key;
    }
    if (const actor_record* model = sim.actors.find(asked.target)) {
        shape.level = model->level;
        shape.health = model->base_max_health;
        shape.scale = sim.actors.get<character>(*model).scale;
        shape.radius = scaled(model->radius, 1 / shape.scale);
        shape.speed = fixed::from_millionths(model->base_speed);
    }
    if (asked.level != 0) {
        shape.level = static_cast<std::int32_t>(least<std::uint32_t>(asked.level, limits::level));
    }
    return shape;
}

WINDUP_RARE WINDUP_API void make_summon(simulation& sim, actor_id request) {
    const pending_summon asked = *sim.lasting.find<pending_summon>(request);
    end_lasting(sim, *sim.lasting.find(request));
    const auto& action = *std::get_if<summon_npc>(&asked.what->what);
    const npc_def& def = sim.tables().def.npcs[action.npc.index()];
    effect_context context = asked.context;
    const actor_record* summoner = sim.actors.find(context.source);
    const bool is_same_life =
        summoner != nullptr && summoner->alive() &&
        (context.is_from_death || revived_at(sim, *summoner) <= context.set_off);
    const bool is_owned = is_same_life || (summoner != nullptr && action.outlives_owner);
    if (context.side() && !is_owned && !action.outlives_owner && !context.is_from_death) {
        return;
    }
    // A whole family shares one budget, for being summoned and for all that it does.
    effect_context of_family = context;
    of_family.root = family_of(sim, context.source, context.root);
    if (asked.most == 0 || !spend_work(sim, summon_work, of_family)) {
        return;
    }
    make_room(sim, context.source, def.id, asked.most);
    if (sim.families.count_of(of_family.root) >= limits::summons) {
        report_limit(sim, refusal::too_many_summons, context.source, of_family);
        return;
    }

    const spawned made = add_actor(sim, shape_of_summon(sim, def, asked));
    if (!made) {
        report_limit(sim, made.reason, context.source, context);
        return;
    }
    actor_record& summon = sim.actors[made];
    const actor_record* owner = sim.actors.find(context.source);
    summon.facing = owner == nullptr ? summon.facing : owner->facing;
    const std::int32_t rank = most(context.rank, 1);
    context.provokes = false;
    context.team = context.side() ? summon.team : context.team; // Its owner may have changed sides.
    enlist_summon(sim, summon,
                  {.owner = is_owned ? context.source : actor_id{},
                   .kind = def.id,
                   .roll_id = actor_id{context.path.hash | 1U},
                   .outlives_owner = action.outlives_owner,
                   .family = of_family.root,
                   .rank = rank},
                  asked.has_length ? sim.now + asked.length : never, context);
    grant_skills(sim, summon, nullptr);
    fit_out(sim, summon, def, rank);
    const actor_record* model = sim.actors.find(asked.target);
    if (model != nullptr) {
        take_after(sim, summon, *model);
    }
    raise_ranks(sim, summon, rank);
    context.here = asked.spot;
    context.as_ally = true;
    context.struck = made;
    fill_up(sim, summon);
    if (model != nullptr && model->alive() && model->health < model->max_health) {
        summon.health = least(summon.health, model->health);
    }
    apply_effects(sim, action.effects, &summon, context);
}

} // namespace windup::detail
