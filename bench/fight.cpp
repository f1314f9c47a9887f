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
            world.spawn({.team = 2,
                         .health = monster_health,
                         .at = to_position(at),
                         .character_class = class_in(load)});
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

/// Everyone has a class, rank 2 in each skill, an item, and a status with a modifier.
class geared_fight final : public battle_fight {
public:
    explicit geared_fight(const workload& load) : battle_fight{load} {
        world.for_each_actor([&](const windup::world::actor_view& each) {
            world.equip(each.id(), whetstone);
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
class raid_fight : public fight {
public:
    explicit raid_fight(const workload& load) : fight{load, room_for(load)} {
        npcs_.reserve(load.monsters.size() * (load.kind == scene::summoners ? 2 : 1));
        for (const spot at : load.monsters) {
            npcs_.spawn(world, load.radius == 0 ? "point_raider" : "raider", to_position(at));
        }
        // Teaching a passive starts its periods, so one period passes before the fight.
        for (int tick = 1; tick <= period_ticks; ++tick) {
            world.step(std::chrono::milliseconds{tick_ms});
            world.for_each_actor([&](const windup::world::actor_view& each) {
                if (load.period_starts[each.id().slot()] == tick) {
                    for (const windup::skill_id passive : raid_passives) {
                        world.teach(each.id(), passive);
                    }
                }
            });
        }
        world.step({});
    }

    void tick(const tick_inputs& inputs) override { play(inputs); }

protected:
    void play(const tick_inputs& inputs) {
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
        const std::size_t summons = load.kind == scene::summoners ? load.players.size() : 0;
        const std::size_t actors = load.players.size() + load.monsters.size() + summons;
        const std::size_t each = raid_passives.size() + (summons == 0 ? 0 : 3);
        return {.actors = actors,
                .commands = actors / 2,
                .events = actors / 2 + 64,
                .statuses = actors * each,
                .things = actors / 16 + 1,
                .statuses_each = each,
                .waypoints = 0};
    }

    void replace_projectiles() {
        for (std::uint64_t flying =
                 seen(windup::event_kind::launched) - seen(windup::event_kind::vanished);
             flying < players.size() / players_a_bolt; ++flying, ++shots_) {
            world.submit(players[shots_ % players.size()],
                         windup::press{raid_bolt, headings_[heading_of_shot(shots_)]});
        }
    }

    windup::npc_director npcs_;
    std::size_t shots_ = 0;
};

/// A raid in which players also keep up a wolf, and have live modifiers. One in five has an aura.
class summoners_fight final : public raid_fight {
public:
    explicit summoners_fight(const workload& load) : raid_fight{load} {
        for (std::size_t i = 0; i < players.size(); ++i) {
            world.teach(players[i], last_stand);
            if (i % 5 == 0) {
                world.teach(players[i], banner);
            }
        }
        world.step({});
    }

    void tick(const tick_inputs& inputs) override {
        for (const input turn : inputs.turns) {
            world.submit(players[turn.player], windup::press{call_wolf});
        }
        play(inputs);
    }
};

} // namespace

std::unique_ptr<fight> make_fight(const workload& load) {
    switch (load.kind) {
    case scene::raid:
        return std::make_unique<raid_fight>(load);
    case scene::summoners:
        return std::make_unique<summoners_fight>(load);
    case scene::geared:
        return std::make_unique<geared_fight>(load);
    case scene::ranked:
        return std::make_unique<ranked_fight>(load);
    case scene::crowd:
        return std::make_unique<crowd_fight>(load);
    default:
        return std::make_unique<battle_fight>(load);
    }
}

} // namespace bench
