// A game with its own EnTT registry, float positions and entity ids, which lets windup run the
// skills.

#include <windup/windup.hpp>

#include <entt/entity/registry.hpp>

#include <iostream>
#include <utility>

using namespace windup::literals;

struct transform {
    float x = 0;
    float z = 0;
};

/// The entities that can fight have one.
struct combat_link {
    windup::actor_id actor;
};

struct registry_space : windup::space_defaults {
    entt::registry* registry = nullptr;
    /// By each actor's slot.
    std::vector<entt::entity> entities{};

    [[nodiscard]] windup::position position_of(windup::actor_id id) const {
        const transform& at = registry->get<transform>(entities[id.slot()]);
        return windup::position::from_metres(at.x, 0, at.z).value_or(windup::position{});
    }

    // A real game asks its broad phase. The world filters and sorts whatever it is given.
    void for_each_near(const windup::search& /*area*/, auto visit) const {
        registry->view<combat_link>().each([&](const combat_link& link) { visit(link.actor); });
    }

    void push(windup::actor_id id, windup::offset by, windup::instant /*now*/) const {
        transform& at = registry->get<transform>(entities[id.slot()]);
        at.x += static_cast<float>(by.x.metres());
        at.z += static_cast<float>(by.z.metres());
    }

    // Called as an actor spawns, before anything asks where it is. The game has made no entity for
    // a summon.
    void add(windup::actor_id id, const windup::body& shape, windup::instant now) {
        entities.resize(std::max<std::size_t>(entities.size(), id.slot() + 1));
        const entt::entity made = std::exchange(spawning, entt::null);
        entities[id.slot()] = made == entt::null ? registry->create() : made;
        registry->emplace<combat_link>(entities[id.slot()], id);
        if (made == entt::null) {
            place(id, shape.at, now);
        }
    }

    void remove(windup::actor_id id) const { registry->destroy(entities[id.slot()]); }

    // Also for a teleport.
    void place(windup::actor_id id, windup::position at, windup::instant /*now*/) const {
        registry->emplace_or_replace<transform>(entities[id.slot()],
                                                static_cast<float>(at.x.metres()),
                                                static_cast<float>(at.z.metres()));
    }

    entt::entity spawning = entt::null;
};

using skill_world = windup::basic_world<registry_space>;

entt::entity add_fighter(skill_world& skills, transform at, const windup::actor_def& def) {
    registry_space& space = skills.space();
    const entt::entity made = space.spawning = space.registry->create();
    space.registry->emplace<transform>(made, at);
    skills.spawn(def);
    return made;
}

int main() {
    constexpr windup::skill_id shove{1};
    const auto content = windup::compile(
        {.skills = {{.id = shove,
                     .key = "shove",
                     .level = 1,
                     .cast = 500_ms,
                     .reach = 2_m,
                     .hits = {{.effects = {windup::push{3_m}, windup::damage{60}}},
                              {.to = windup::party::source,
                               .effects = {windup::summon_npc{
                                   .npc = "banner", .duration = 2_s, .most = 1}}}}}},
         .npcs = {{.id = windup::npc_id{1}, .key = "banner", .speed = 0}}});

    entt::registry registry;
    skill_world skills{*content, {{}, &registry}};
    const entt::entity hero = add_fighter(skills, {0, 0}, {.team = 1, .speed = 4});
    const entt::entity goblin = add_fighter(skills, {1.5F, 0}, {.team = 2});
    const windup::actor_id hero_actor = registry.get<combat_link>(hero).actor;

    while (registry.valid(goblin)) {
        // The game moves its own characters, as fast as the rules allow.
        const auto speed = static_cast<float>(skills.find(hero_actor)->allowed_speed().to_double());
        if (registry.get<transform>(goblin).x - registry.get<transform>(hero).x > 1.9F) {
            registry.get<transform>(hero).x += speed * 0.05F;
        } else {
            skills.submit(hero_actor, windup::press{shove});
        }
        for (const windup::event& event : skills.step(50_ms)) {
            const entt::entity entity = skills.space().entities[event.actor.slot()];
            if (event.kind == windup::event_kind::summoned) {
                std::cout << "a banner stands at x = " << registry.get<transform>(entity).x << '\n';
            } else if (event.kind == windup::event_kind::died) {
                std::cout << "the goblin falls at x = " << registry.get<transform>(entity).x
                          << '\n';
                skills.despawn(event.actor);
            }
        }
    }
}
