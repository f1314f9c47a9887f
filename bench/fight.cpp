#include "fight.hpp"

#include <windup/npc/director.hpp>

namespace bench {
namespace {

class battle_fight : public fight {
public:
    explicit battle_fight(const workload& load, std::size_t actors_an_event = 16)
        : fight{load,
                {.actors = load.players.size() + load.monsters.size(),
                 .cooldowns = load.players.size() * skill_count,
                 .events = (load.players.size() + load.monsters.size()) / actors_an_event + 64}} {
        for (const spot at : load.monsters) {
            world.spawn({.team = 2, .health = monster_health, .at = to_position(at)});
        }
        for (std::size_t player = load.acting; player < players.size(); ++player) {
            for (const windup::skill_id slow : slow_skills) {
                world.submit(players[player], windup::press{slow});
            }
            world.step({});
        }
    }

    void tick(const tick_inputs& inputs) override {
        fallen_.tick([&](windup::actor_id id) { world.revive(id); });
        submit_turns(inputs);
        press_and_step(inputs, [&](windup::actor_id id) { fallen_.add(id); });
    }
};

/// Everyone has rank 2 in each skill, and a status that does nothing, which returns on revival.
class ranked_fight final : public battle_fight {
public:
    explicit ranked_fight(const workload& load) : battle_fight{load} {
        world.for_each_actor([&](const windup::world::actor_view& each) {
            world.teach(each.id(), inert_passive);
            for (const windup::skill_id known : fighting_skills) {
                world.teach(each.id(), known, 2);
            }
        });
        world.step({});
    }
};

/// So that it stays a crowd, players who stray turn back, and monsters revive where they began.
class crowd_fight final : public battle_fight {
public:
    explicit crowd_fight(const workload& load) : battle_fight{load, 2}, starts_{load.monsters} {}

    void tick(const tick_inputs& inputs) override {
        fallen_.tick([&](windup::actor_id id) {
            world.place(id, to_position(starts_[id.slot() - players.size()]));
            world.revive(id);
        });
        for (const input turn : inputs.turns) {
            world.submit(players[turn.player], windup::move{heading_for(turn)});
        }
        press_and_step(inputs, [&](windup::actor_id id) { fallen_.add(id); });
    }

private:
    [[nodiscard]] windup::direction heading_for(input turn) const {
        constexpr float strayed = workload::crowd_radius - 2;
        const windup::position at = world.find(players[turn.player])->position();
        const spot centre = workload::crowd_centre(turn.player);
        const double east = at.x.metres() - centre.x;
        const double north = at.z.metres() - centre.z;
        return east * east + north * north > strayed * strayed
                   ? windup::direction::between(at, to_position(centre))
                   : headings_[turn.choice];
    }

    std::vector<spot> starts_;
};

/// The monsters are NPCs with the usual settings, and they revive by themselves.
class raid_fight final : public fight {
public:
    explicit raid_fight(const workload& load) : fight{load, room_for(load)} {
        for (const spot at : load.monsters) {
            npcs_.spawn(world, "raider", to_position(at));
        }
        world.for_each_actor([&](const windup::world::actor_view& each) {
            for (const windup::skill_id passive : raid_passives) {
                world.teach(each.id(), passive);
            }
        });
    }

    void tick(const tick_inputs& inputs) override {
        fallen_.tick([&](windup::actor_id id) { world.revive(id); });
        submit_turns(inputs);
        replace_projectiles();
        press_and_step(inputs, [&](windup::actor_id id) {
            if (id.slot() < players.size()) {
                fallen_.add(id);
            }
        });
        npcs_.update(world, events);
    }

private:
    static windup::capacity room_for(const workload& load) {
        const std::size_t actors = load.players.size() + load.monsters.size();
        return {.actors = actors,
                .commands = actors,
                .events = actors * 2,
                .statuses = actors * 5,
                .things = actors / 16 + 1};
    }

    /// Players shoot in turn, to keep one in flight for every ten of them.
    void replace_projectiles() {
        for (std::uint64_t flying =
                 seen(windup::event_kind::launched) - seen(windup::event_kind::vanished);
             flying < players.size() / 10; ++flying, ++shots_) {
            world.submit(players[shots_ % players.size()],
                         windup::press{raid_bolt, headings_[shots_ * 101 % heading_count]});
        }
    }

    windup::npc_director npcs_;
    std::size_t shots_ = 0;
};

} // namespace

std::unique_ptr<fight> make_fight(const workload& load) {
    switch (load.kind) {
    case scene::raid:
        return std::make_unique<raid_fight>(load);
    case scene::ranked:
        return std::make_unique<ranked_fight>(load);
    case scene::crowd:
        return std::make_unique<crowd_fight>(load);
    default:
        return std::make_unique<battle_fight>(load);
    }
}

} // namespace bench
