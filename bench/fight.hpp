#pragma once

// The library, used as a game would use it.

#include "contents.hpp"
#include "revival_queue.hpp"
#include "workload.hpp"

#include <memory>

namespace bench {

inline windup::position to_position(spot at) {
    return windup::position::from_metres(at.x, 0, at.z).value_or(windup::position{});
}

inline const windup::content& content_for(const workload& load) {
    return load.kind == scene::summoners ? summoners_content()
           : load.kind == scene::geared  ? geared_content()
                                         : shared_content();
}

/// A world with the workload's players in it, and what every workload does with them.
class fight : public contender {
public:
    windup::world world;
    std::vector<windup::actor_id> players;
    /// Those of the latest tick.
    std::span<const windup::event> events;

    fight(const workload& load, const windup::capacity& room)
        : world{content_for(load), {}, {.seed = 0}}, fallen_{load.monsters.size() + 1} {
        world.reserve(room);
        players.reserve(load.players.size());
        for (const spot at : load.players) {
            windup::actor_def player = meadows::player(player_level, to_position(at));
            player.radius = to_position({load.radius}).x;
            player.character_class = class_in(load);
            players.push_back(world.spawn(player));
        }
        for (std::size_t i = 0; i < headings_.size(); ++i) {
            headings_[i] = windup::direction::from_doubles(load.headings[i].x, load.headings[i].z)
                               .value_or(windup::direction{});
        }
    }

    [[nodiscard]] std::size_t harness_bytes() const override {
        return players.capacity() * sizeof(windup::actor_id) + fallen_.bytes();
    }

    void submit_turns(const tick_inputs& inputs) {
        for (const input turn : inputs.turns) {
            world.submit(players[turn.player], windup::move{headings_[turn.choice]});
        }
    }

    /// Submits the presses, steps and reads the events. Calls `died(actor_id)` for each death.
    template <class Died>
    void press_and_step(const tick_inputs& inputs, Died died) {
        for (const input press : inputs.presses) {
            world.submit(players[press.player], windup::press{fighting_skills[press.choice]});
        }
        events = world.step(std::chrono::milliseconds{tick_ms});
        for (const windup::event& event : events) {
            ++seen_[static_cast<std::uint8_t>(event.kind)];
            if (event.kind == windup::event_kind::died) {
                died(event.actor);
            }
        }
        done = {seen(windup::event_kind::cast_started), seen(windup::event_kind::damaged),
                seen(windup::event_kind::died)};
    }

protected:
    static std::string_view class_in(const workload& load) {
        return load.kind == scene::geared ? "soldier" : "";
    }

    /// How many there have been so far.
    [[nodiscard]] std::uint64_t seen(windup::event_kind kind) const {
        return seen_[static_cast<std::uint8_t>(kind)];
    }

    std::array<windup::direction, heading_count> headings_{};
    revival_queue<windup::actor_id> fallen_;

private:
    std::array<std::uint64_t, UINT8_MAX + 1> seen_{};
};

std::unique_ptr<fight> make_fight(const workload& load);

} // namespace bench
