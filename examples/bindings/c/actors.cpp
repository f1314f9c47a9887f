// Spawning and changing actors and NPCs.

#include "json_arguments.hpp"
#include "objects.hpp"

namespace windup::c {
namespace {

windup_actor_def default_actor() {
    const actor_def usual;
    windup_actor_def made{};
    made.team = usual.team.value;
    made.level = usual.level;
    made.speed = usual.speed.to_double();
    made.scale = usual.scale.to_double();
    return made;
}

actor_def to_actor_def(const windup_actor_def& def) {
    const auto key = [](const char* text) { return text == nullptr ? "" : text; };
    return {.team = def.team,
            .level = def.level,
            .health = def.health == 0 ? std::nullopt : std::optional{def.health},
            .at = to_position(def.at, "at"),
            .radius = to_distance(def.radius, "radius"),
            .speed = to_fixed(def.speed, "speed"),
            .scale = to_fixed(def.scale, "scale"),
            .character_class = key(def.character_class),
            .race = key(def.race),
            .faction = key(def.faction),
            .worth = def.worth,
            .fully_trained = def.fully_trained,
            .taught_only = def.taught_only,
            .entity = def.entity};
}

/// `change(world, id)` gives a refusal.
template <class Change>
windup_result change_actor(const char* name, windup_world world, windup_actor_id actor,
                           Change change) {
    return call(name, world,
                [&](world_object& self) { expect_done(change(self.authority(), from_c(actor))); });
}

/// `spawn(world_object)` gives the actor.
template <class Spawn>
windup_result add_actor(const char* name, windup_world world, windup_actor_id* made, Spawn spawn) {
    return call(name, world, [&](world_object& self) {
        windup_actor_id& id = cleared(made);
        const spawned added = spawn(self);
        expect_done(added.reason);
        id = {added.value};
    });
}

} // namespace

WINDUP_C_API windup_result windup_actor_def_init(windup_actor_def* def, size_t size) {
    return guard(__func__, [&] { write_struct(def, size, default_actor()); });
}

WINDUP_C_API windup_result windup_world_spawn(windup_world world, const windup_actor_def* def,
                                              size_t size, windup_actor_id* made) {
    return add_actor(__func__, world, made, [&](world_object& self) {
        return self.authority().spawn(to_actor_def(read_struct(def, size, default_actor())));
    });
}

WINDUP_C_API windup_result windup_world_despawn(windup_world world, windup_actor_id actor) {
    return change_actor(__func__, world, actor,
                        [](any_world& sim, actor_id id) { return sim.despawn(id); });
}

WINDUP_C_API windup_result windup_world_revive(windup_world world, windup_actor_id actor) {
    return change_actor(__func__, world, actor,
                        [](any_world& sim, actor_id id) { return sim.revive(id); });
}

WINDUP_C_API windup_result windup_world_place(windup_world world, windup_actor_id actor,
                                              windup_vec3 at) {
    return change_actor(__func__, world, actor, [&](any_world& sim, actor_id id) {
        return sim.place(id, to_position(at, "at"));
    });
}

WINDUP_C_API windup_result windup_world_set_level(windup_world world, windup_actor_id actor,
                                                  int32_t level) {
    return change_actor(__func__, world, actor,
                        [&](any_world& sim, actor_id id) { return sim.set_level(id, level); });
}

WINDUP_C_API windup_result windup_world_set_team(windup_world world, windup_actor_id actor,
                                                 uint32_t team) {
    return change_actor(__func__, world, actor,
                        [&](any_world& sim, actor_id id) { return sim.set_team(id, team); });
}

WINDUP_C_API windup_result windup_world_set_entity(windup_world world, windup_actor_id actor,
                                                   uint64_t entity) {
    return change_actor(__func__, world, actor,
                        [&](any_world& sim, actor_id id) { return sim.set_entity(id, entity); });
}

WINDUP_C_API windup_result windup_world_set_tag(windup_world world, windup_actor_id actor,
                                                const char* tag, bool has) {
    return change_actor(__func__, world, actor, [&](any_world& sim, actor_id id) {
        return sim.set_tag(id, to_text(tag, "tag"), has);
    });
}

WINDUP_C_API windup_result windup_world_set_max_health(windup_world world, windup_actor_id actor,
                                                       int32_t maximum) {
    return change_actor(__func__, world, actor, [&](any_world& sim, actor_id id) {
        return sim.set_max_health(id, maximum);
    });
}

WINDUP_C_API windup_result windup_world_set_attribute(windup_world world, windup_actor_id actor,
                                                      const char* key, double value) {
    return change_actor(__func__, world, actor, [&](any_world& sim, actor_id id) {
        return sim.set_attribute(id, to_text(key, "key"), to_fixed(value, "value"));
    });
}

WINDUP_C_API windup_result windup_world_set_standing(windup_world world, windup_actor_id actor,
                                                     const char* faction, int32_t standing) {
    return change_actor(__func__, world, actor, [&](any_world& sim, actor_id id) {
        return sim.set_standing(id, to_text(faction, "faction"), standing);
    });
}

WINDUP_C_API windup_result windup_world_teach(windup_world world, windup_actor_id actor,
                                              windup_skill_id skill, int32_t rank) {
    return change_actor(__func__, world, actor, [&](any_world& sim, actor_id id) {
        return sim.teach(id, from_c(skill), rank);
    });
}

WINDUP_C_API windup_result windup_world_train(windup_world world, windup_actor_id actor,
                                              windup_skill_id skill) {
    return change_actor(__func__, world, actor,
                        [&](any_world& sim, actor_id id) { return sim.train(id, from_c(skill)); });
}

WINDUP_C_API windup_result windup_world_gain_experience(windup_world world, windup_actor_id actor,
                                                        int32_t amount) {
    return change_actor(__func__, world, actor, [&](any_world& sim, actor_id id) {
        return sim.gain_experience(id, amount);
    });
}

WINDUP_C_API windup_result windup_world_equip(windup_world world, windup_actor_id actor,
                                              windup_item_id item) {
    return change_actor(__func__, world, actor,
                        [&](any_world& sim, actor_id id) { return sim.equip(id, from_c(item)); });
}

WINDUP_C_API windup_result windup_world_unequip(windup_world world, windup_actor_id actor,
                                                const char* slot) {
    return change_actor(__func__, world, actor, [&](any_world& sim, actor_id id) {
        return sim.unequip(id, to_text(slot, "slot"));
    });
}

WINDUP_C_API windup_result windup_world_set_count(windup_world world, windup_actor_id actor,
                                                  windup_item_id item, int32_t left) {
    return change_actor(__func__, world, actor, [&](any_world& sim, actor_id id) {
        return sim.set_count(id, from_c(item), left);
    });
}

WINDUP_C_API windup_result windup_world_give(windup_world world, windup_aim to, const char* json,
                                             windup_actor_id source, windup_skill_id credited) {
    return call(__func__, world, [&](world_object& self) {
        any_world& sim = self.authority();
        const aim target = to_aim(to);
        effect given = self.accept(parse_effect(to_text(json, "json"), sim.content()));
        expect_done(
            target.point()
                ? sim.give_at(*target.point(), std::move(given), from_c(source), from_c(credited))
                : sim.give(target.actor(), std::move(given), from_c(source), from_c(credited)));
    });
}

WINDUP_C_API windup_result windup_world_spawn_npc(windup_world world, const char* key,
                                                  windup_vec3 at, windup_actor_id* made) {
    return add_actor(__func__, world, made, [&](world_object& self) {
        return self.npcs.spawn(self.authority(), to_text(key, "key"), to_position(at, "at"));
    });
}

WINDUP_C_API windup_result windup_world_adopt_npc(windup_world world, windup_actor_id actor,
                                                  const char* key) {
    return call(__func__, world, [&](world_object& self) {
        expect_done(self.npcs.adopt(self.authority(), from_c(actor), to_text(key, "key")));
    });
}

WINDUP_C_API windup_result windup_world_walk_npc(windup_world world, windup_actor_id actor,
                                                 const windup_vec3* waypoints, size_t count) {
    return call(__func__, world, [&](world_object& self) {
        std::vector<position> route;
        for (const windup_vec3& each : to_span(waypoints, count, "waypoints")) {
            route.push_back(to_position(each, "a waypoint"));
        }
        expect_done(self.npcs.walk(self.authority(), from_c(actor), route));
    });
}

} // namespace windup::c
