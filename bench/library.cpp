// The library, used as a game would use it.

#include "contenders.hpp"
#include "revival_queue.hpp"

#include "../examples/meadows/meadows.hpp"

#include <windup/io/json.hpp>

#include <stdexcept>

namespace bench {
namespace {

constexpr std::array<windup::skill_id, skill_count> skills{
    meadows::thrust, meadows::kick, meadows::second_wind, meadows::whirlwind};
constexpr std::uint32_t first_slow_skill = 100;

/// The Meadows, and four skills with hour-long cooldowns for the idle players.
windup::content load_meadows() {
    const auto loaded = windup::load_content(WINDUP_SOURCE_DIR "/examples/meadows/content.json");
    if (!loaded) {
        throw std::runtime_error{loaded.error()};
    }
    windup::content_def def = loaded->def();
    for (std::uint32_t i = 0; i < skill_count; ++i) {
        def.skills.push_back({.id = windup::skill_id{first_slow_skill + i},
                              .key = "slow_" + std::to_string(i),
                              .level = 1,
                              .cooldown = std::chrono::hours{1},
                              .target = windup::target_mode::self});
    }
    return *windup::compile(std::move(def));
}

windup::position to_position(spot at) {
    return windup::position::from_metres(at.x, 0, at.z).value_or(windup::position{});
}

class library final : public contender {
public:
    explicit library(const workload& load) : world_{load_meadows()}, fallen_{load.monsters.size()} {
        world_.reserve({.actors = load.players.size() + load.monsters.size(),
                        .cooldowns = load.players.size() * skill_count});
        players_.reserve(load.players.size());
        for (const spot at : load.players) {
            players_.push_back(world_.spawn(meadows::player(player_level, to_position(at))));
        }
        for (const spot at : load.monsters) {
            world_.spawn({.team = 2, .health = monster_health, .at = to_position(at)});
        }
        for (std::size_t i = 0; i < headings_.size(); ++i) {
            headings_[i] = windup::direction::from_doubles(load.headings[i].x, load.headings[i].z)
                               .value_or(windup::direction{});
        }
        for (std::size_t player = load.acting; player < players_.size(); ++player) {
            for (std::uint32_t i = 0; i < skill_count; ++i) {
                world_.submit(players_[player],
                              windup::press{windup::skill_id{first_slow_skill + i}});
            }
            world_.step({});
        }
    }

    void tick(const tick_inputs& inputs) override {
        fallen_.tick([&](windup::actor_id id) { world_.revive(id); });
        for (const input turn : inputs.turns) {
            world_.submit(players_[turn.player], windup::move{headings_[turn.choice]});
        }
        for (const input press : inputs.presses) {
            world_.submit(players_[press.player], windup::press{skills[press.choice]});
        }
        for (const windup::event& event : world_.step(std::chrono::milliseconds{tick_ms})) {
            ++seen_[static_cast<std::uint8_t>(event.kind)];
            if (event.kind == windup::event_kind::died) {
                fallen_.add(event.actor);
            }
        }
        done = {seen_[static_cast<std::uint8_t>(windup::event_kind::cast_started)],
                seen_[static_cast<std::uint8_t>(windup::event_kind::damaged)],
                seen_[static_cast<std::uint8_t>(windup::event_kind::died)]};
    }

private:
    windup::world world_;
    std::vector<windup::actor_id> players_;
    std::array<windup::direction, heading_count> headings_{};
    revival_queue<windup::actor_id> fallen_;
    /// Events so far, by kind.
    std::array<std::uint64_t, UINT8_MAX + 1> seen_{};
};

} // namespace

std::unique_ptr<contender> make_windup(const workload& load) {
    return std::make_unique<library>(load);
}

} // namespace bench
