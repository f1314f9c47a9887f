// The raid of fight.cpp, through the C API's shared library.

#include "contenders.hpp"
#include "contents.hpp"
#include "revival_queue.hpp"

#include <windup/windup.h>

#include <stdexcept>

namespace bench {
namespace {

void expect_ok(windup_result result) {
    if (result != WINDUP_OK) {
        throw std::runtime_error{windup_last_error()};
    }
}

windup_vec3 to_vec3(spot at) {
    return {at.x, 0, at.z};
}

class c_raid_fight final : public contender {
public:
    explicit c_raid_fight(const workload& load)
        : headings_{load.headings}, fallen_{load.monsters.size() + 1} {
        make_world();
        const windup::actor_def usual = meadows::player(player_level, {});
        windup_actor_def def;
        expect_ok(windup_actor_def_init(&def, sizeof def));
        def.level = usual.level;
        def.health = *usual.health;
        def.speed = usual.speed.to_double();
        def.radius = load.radius;
        for (const spot at : load.players) {
            def.at = to_vec3(at);
            expect_ok(windup_world_spawn(world_, &def, sizeof def, &players_.emplace_back()));
        }
        std::vector<windup_actor_id> all = players_;
        for (const spot at : load.monsters) {
            expect_ok(windup_world_spawn_npc(world_, load.radius == 0 ? "point_raider" : "raider",
                                             to_vec3(at), &all.emplace_back()));
        }
        for (int tick = 1; tick <= period_ticks; ++tick) {
            expect_ok(windup_world_step(world_, tick_ms / 1e3));
            for (std::size_t i = 0; i < all.size(); ++i) {
                for (const windup::skill_id passive : raid_passives) {
                    if (load.period_starts[i] == tick) {
                        expect_ok(windup_world_teach(world_, all[i], {passive.value}, 1));
                    }
                }
            }
        }
        expect_ok(windup_world_step(world_, 0));
    }

    ~c_raid_fight() override { windup_world_destroy(world_); }

    void tick(const tick_inputs& inputs) override {
        fallen_.tick([&](windup_actor_id id) { windup_world_revive(world_, id); });
        for (const input turn : inputs.turns) {
            windup_command walk{};
            walk.kind = WINDUP_COMMAND_MOVE;
            walk.vector = to_vec3(headings_[turn.choice]);
            expect_ok(windup_world_submit(world_, players_[turn.player], &walk, sizeof walk));
        }
        for (std::uint64_t flying = seen_[WINDUP_EVENT_LAUNCHED] - seen_[WINDUP_EVENT_VANISHED];
             flying < players_.size() / players_a_bolt; ++flying, ++shots_) {
            press(shots_ % players_.size(), raid_bolt,
                  {WINDUP_AIM_DIRECTION, {}, to_vec3(headings_[heading_of_shot(shots_)])});
        }
        for (const input each : inputs.presses) {
            press(each.player, fighting_skills[each.choice], {});
        }
        const windup_event* events = nullptr;
        std::size_t count = 0;
        expect_ok(windup_world_step(world_, tick_ms / 1e3));
        expect_ok(windup_world_events(world_, &events, sizeof *events, &count));
        for (const windup_event& event : std::span{events, count}) {
            ++seen_[static_cast<std::uint8_t>(event.kind)];
            if (event.kind == WINDUP_EVENT_DIED && event.actor.value <= players_.back().value) {
                fallen_.add(event.actor);
            }
        }
        done = {seen_[WINDUP_EVENT_CAST_STARTED], seen_[WINDUP_EVENT_DAMAGED],
                seen_[WINDUP_EVENT_DIED]};
    }

private:
    void make_world() {
        windup_files files = nullptr;
        windup_content content = nullptr;
        const windup_world_def def{};
        expect_ok(windup_files_create(&files));
        expect_ok(windup_files_add_path(files, meadows_folder));
        expect_ok(windup_files_add_path(files, raid_file));
        expect_ok(windup_content_compile(files, &content));
        expect_ok(windup_world_create(content, &def, sizeof def, &world_));
        windup_files_destroy(files);
        windup_content_destroy(content);
    }

    void press(std::size_t player, windup::skill_id skill, const windup_aim& target) {
        windup_command asked{};
        asked.skill = {skill.value};
        asked.target = target;
        expect_ok(windup_world_submit(world_, players_[player], &asked, sizeof asked));
    }

    windup_world world_ = nullptr;
    std::vector<windup_actor_id> players_;
    std::array<spot, heading_count> headings_;
    revival_queue<windup_actor_id> fallen_;
    std::array<std::uint64_t, UINT8_MAX + 1> seen_{};
    std::size_t shots_ = 0;
};

} // namespace

std::unique_ptr<contender> make_c_raid(const workload& load) {
    return std::make_unique<c_raid_fight>(load);
}

} // namespace bench
