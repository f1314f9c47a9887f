// What a good team writes for this one game: EnTT, packed countdowns and a uniform grid.

#include "contenders.hpp"
#include "hard_coded.hpp"
#include "revival_queue.hpp"
#include "uniform_grids.hpp"

#include <entt/entity/registry.hpp>

namespace bench {
namespace {

constexpr std::uint32_t nobody = UINT32_MAX;

struct position : spot {};
/// Only those who are walking have one, so the group of movers is packed.
struct velocity : spot {};

struct cooldowns {
    std::array<std::int32_t, skill_count> ticks{};
};

struct controls {
    spot step;
    std::uint8_t casting = no_skill;
    std::uint8_t waiting = no_skill;
    std::uint32_t target = nobody;
};

/// Only those who are casting have one.
struct cast_countdown {
    std::int16_t ticks = 0;
    bool landed = false;
};

struct health {
    int points = 0;
};

template <class Grid>
class ecs final : public contender {
public:
    explicit ecs(const workload& load)
        : headings_{load.headings}, grid_{load.width, load.monsters}, fallen_{load.monsters.size()},
          players_(load.players.size()), monsters_(load.monsters.size()) {
        registry_.create(players_.begin(), players_.end());
        registry_.create(monsters_.begin(), monsters_.end());
        for (std::size_t i = 0; i < players_.size(); ++i) {
            positions_.emplace(players_[i], load.players[i]);
            controls_.emplace(players_[i]);
            healths_.emplace(players_[i], player_health);
            cooldowns_.emplace(players_[i]).ticks.fill(i < load.acting ? 0 : hour_ticks);
        }
        healths_.insert(monsters_.begin(), monsters_.end(), health{monster_health});
    }

    void tick(const tick_inputs& inputs) override {
        fallen_.tick([&](entt::entity monster) { healths_.get(monster).points = monster_health; });
        grid_.begin_tick();
        take(inputs);
        movers_.each([](position& at, const velocity& step) {
            at.x += step.x;
            at.z += step.z;
        });
        for (cooldowns& timers : cooldowns_) {
            for (std::int32_t& ticks : timers.ticks) {
                ticks -= ticks > 0 ? 1 : 0;
            }
        }
        due_.clear();
        for (auto [caster, countdown] : casts_.each()) {
            if (--countdown.ticks == 0) {
                due_.push_back(caster);
            }
        }
        for (const entt::entity caster : due_) {
            advance_cast(caster);
        }
    }

private:
    void take(const tick_inputs& inputs) {
        for (const input turn : inputs.turns) {
            const entt::entity player = players_[turn.player];
            controls& state = controls_.get(player);
            state.step = stride(headings_[turn.choice]);
            if (velocities_.contains(player)) {
                velocities_.get(player) = {state.step};
            } else if (state.casting == no_skill) {
                velocities_.emplace(player, state.step);
            }
        }
        for (const input press : inputs.presses) {
            const entt::entity player = players_[press.player];
            controls& state = controls_.get(player);
            const auto skill = static_cast<std::uint8_t>(press.choice);
            if (state.casting != no_skill) {
                state.waiting = skill;
            } else if (try_start(player, state, skill)) {
                velocities_.remove(player);
                casts_.emplace(player, first_countdown(skill));
            }
        }
    }

    static cast_countdown first_countdown(std::uint8_t skill) {
        return {static_cast<std::int16_t>(numbers[skill].hit_tick)};
    }

    bool try_start(entt::entity player, controls& state, std::uint8_t skill) {
        std::int32_t& ticks = cooldowns_.get(player).ticks[skill];
        if (ticks > 0) {
            return false;
        }
        ++done.casts;
        ticks = numbers[skill].cooldown_ticks;
        state.casting = skill;
        state.target =
            skill <= kick ? nearest(positions_.get(player), numbers[skill].reach) : nobody;
        return true;
    }

    std::uint32_t nearest(spot from, float reach) {
        std::uint32_t found = nobody;
        float shortest = reach * reach;
        grid_.for_each_near(from, reach, [&](std::uint32_t monster, spot at) {
            if (const float apart = distance_squared(at, from);
                apart <= shortest && healths_.get(monsters_[monster]).points > 0) {
                shortest = apart;
                found = monster;
            }
        });
        return found;
    }

    void advance_cast(entt::entity player) {
        controls& state = controls_.get(player);
        cast_countdown& countdown = casts_.get(player);
        if (!countdown.landed) {
            const skill_numbers& skill = numbers[state.casting];
            countdown = {static_cast<std::int16_t>(skill.cast_ticks - skill.hit_tick), true};
            land(player, state);
        } else if (const std::uint8_t next = std::exchange(state.waiting, no_skill);
                   next != no_skill && try_start(player, state, next)) {
            countdown = first_countdown(next);
        } else {
            state.casting = no_skill;
            casts_.erase(player);
            velocities_.emplace(player, state.step);
        }
    }

    void land(entt::entity player, const controls& state) {
        const skill_numbers& skill = numbers[state.casting];
        const spot from = positions_.get(player);
        const auto in_reach = [&](spot at) {
            return distance_squared(at, from) <= skill.reach * skill.reach;
        };
        if (state.casting == second_wind) {
            int& points = healths_.get(player).points;
            points = std::min(points + skill.amount, player_health);
        } else if (state.casting == whirlwind) {
            grid_.for_each_near(from, skill.reach, [&](std::uint32_t monster, spot at) {
                if (in_reach(at)) {
                    hurt(monster, skill.amount);
                }
            });
        } else if (state.target != nobody && in_reach(grid_.at(state.target)) &&
                   hurt(state.target, skill.amount) && state.casting == kick) {
            grid_.move(state.target, kicked(grid_.at(state.target), from));
        }
    }

    bool hurt(std::uint32_t monster, int amount) {
        int& points = healths_.get(monsters_[monster]).points;
        if (points <= 0) {
            return false;
        }
        ++done.hits;
        points -= amount;
        if (points <= 0) {
            ++done.kills;
            fallen_.add(monsters_[monster]);
        }
        return true;
    }

    template <class Component>
    using pool = entt::registry::storage_for_type<Component>;

    entt::registry registry_;
    decltype(registry_.group<position, velocity>()) movers_ = registry_.group<position, velocity>();
    // Held here, so that no access looks its pool up.
    pool<position>& positions_ = registry_.storage<position>();
    pool<velocity>& velocities_ = registry_.storage<velocity>();
    pool<cooldowns>& cooldowns_ = registry_.storage<cooldowns>();
    pool<controls>& controls_ = registry_.storage<controls>();
    pool<cast_countdown>& casts_ = registry_.storage<cast_countdown>();
    pool<health>& healths_ = registry_.storage<health>();

    std::array<spot, heading_count> headings_;
    Grid grid_;
    revival_queue<entt::entity> fallen_;
    std::vector<entt::entity> players_;
    std::vector<entt::entity> monsters_;
    std::vector<entt::entity> due_;
};

} // namespace

std::unique_ptr<contender> make_entt_rebuilt(const workload& load) {
    return std::make_unique<ecs<rebuilt_grid>>(load);
}

std::unique_ptr<contender> make_entt_in_place(const workload& load) {
    return std::make_unique<ecs<in_place_grid>>(load);
}

} // namespace bench
