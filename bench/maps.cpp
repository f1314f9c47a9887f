// The usual first version: maps of actors and cooldowns, and a scan for every target.

#include "contenders.hpp"
#include "hard_coded.hpp"

#include <map>
#include <utility>

namespace bench {
namespace {

class maps final : public contender {
public:
    explicit maps(const workload& load) : headings_{load.headings} {
        for (std::uint32_t id = 0; id < load.players.size(); ++id) {
            players_[id].at = load.players[id];
            for (std::uint32_t skill = 0; skill < skill_count && id >= load.acting; ++skill) {
                players_[id].cooldowns[skill] = hour_ticks;
            }
        }
        for (std::uint32_t id = 0; id < load.monsters.size(); ++id) {
            monsters_[id].at = load.monsters[id];
        }
    }

    void tick(const tick_inputs& inputs) override {
        for (auto& [id, each] : monsters_) {
            if (each.health == 0 && each.dead_ticks-- == 0) {
                each.health = monster_health;
            }
        }
        for (const input turn : inputs.turns) {
            players_[turn.player].step = stride(headings_[turn.choice]);
        }
        for (const input press : inputs.presses) {
            player& presser = players_[press.player];
            presser.waiting = press.choice;
            start_waiting(presser);
        }
        for (auto& [id, each] : players_) {
            update(each);
        }
    }

private:
    struct monster {
        spot at;
        int health = monster_health;
        int dead_ticks = 0;
    };

    struct player {
        spot at;
        spot step;
        int health = player_health;
        std::map<std::uint32_t, int> cooldowns;
        std::uint32_t casting = no_skill;
        std::uint32_t waiting = no_skill;
        int cast_ticks = 0;
        monster* target = nullptr;
    };

    void update(player& each) {
        std::erase_if(each.cooldowns, [](const auto& entry) { return entry.second == 1; });
        for (auto& [skill, ticks] : each.cooldowns) {
            --ticks;
        }
        if (each.casting == no_skill) {
            each.at = {each.at.x + each.step.x, each.at.z + each.step.z};
        } else if (++each.cast_ticks == numbers[each.casting].hit_tick) {
            land(each);
        } else if (each.cast_ticks == numbers[each.casting].cast_ticks) {
            each.casting = no_skill;
            start_waiting(each);
        }
    }

    void start_waiting(player& caster) {
        if (caster.casting != no_skill) {
            return;
        }
        const std::uint32_t skill = std::exchange(caster.waiting, no_skill);
        if (skill == no_skill ||
            !caster.cooldowns.emplace(skill, numbers[skill].cooldown_ticks).second) {
            return;
        }
        ++done.casts;
        caster.casting = skill;
        caster.cast_ticks = 0;
        caster.target =
            skill == thrust || skill == kick ? nearest(caster.at, numbers[skill].reach) : nullptr;
    }

    monster* nearest(spot from, float reach) {
        monster* found = nullptr;
        float shortest = reach * reach;
        for (auto& [id, each] : monsters_) {
            if (each.health > 0 && distance_squared(each.at, from) <= shortest) {
                shortest = distance_squared(each.at, from);
                found = &each;
            }
        }
        return found;
    }

    void land(player& caster) {
        if (caster.casting == second_wind) {
            caster.health = std::min(caster.health + numbers[second_wind].amount, player_health);
        } else if (caster.casting == whirlwind) {
            for (auto& [id, each] : monsters_) {
                strike(caster, each);
            }
        } else if (caster.target != nullptr) {
            strike(caster, *caster.target);
        }
    }

    void strike(const player& caster, monster& victim) {
        const skill_numbers& skill = numbers[caster.casting];
        if (victim.health == 0 ||
            distance_squared(victim.at, caster.at) > skill.reach * skill.reach) {
            return;
        }
        victim.at = caster.casting == kick ? kicked(victim.at, caster.at) : victim.at;
        victim.health = std::max(victim.health - skill.amount, 0);
        victim.dead_ticks = revival_ticks;
        ++done.hits;
        done.kills += victim.health == 0 ? 1U : 0U;
    }

    std::array<spot, heading_count> headings_;
    std::map<std::uint32_t, player> players_;
    std::map<std::uint32_t, monster> monsters_;
};

} // namespace

std::unique_ptr<contender> make_maps(const workload& load) {
    return std::make_unique<maps>(load);
}

} // namespace bench
