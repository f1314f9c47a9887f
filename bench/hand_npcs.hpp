#pragma once

// The hand-written raid's NPCs, which notice, chase, swing, evade and respawn.

#include "hand_combat.hpp"

namespace bench::hand {

inline constexpr skill_numbers sword{.cast_ticks = 40, .hit_tick = 18, .reach = 1.6F, .amount = 15};

class npcs {
public:
    explicit npcs(const workload& load)
        : brains_(load.monsters.size()), next_thought_(load.monsters.size()) {
        for (std::size_t i = 0; i < brains_.size(); ++i) {
            brains_[i].home = load.monsters[i];
        }
    }

    void notice(const combat& fight, const event& happened) {
        const std::size_t index = happened.to - fight.first_npc;
        brain& mind = brains_[index];
        if (happened.kind == happening::died) {
            mind = {.home = mind.home};
            next_thought_[index] = fight.now + revival_ticks;
        } else if (happened.kind == happening::damaged && fight.fighters[happened.to].alive()) {
            if (fight.reaches(mind.home, happened.from, leash)) {
                mind.hate(happened.from, happened.amount);
            } else {
                mind.must_evade = fight.fighters[happened.from].alive();
            }
            next_thought_[index] = fight.now;
        }
    }

    void think(combat& fight) {
        for_each_due(next_thought_, fight.now, [&](std::uint32_t index) {
            next_thought_[index] = fight.now + thought_ticks;
            think(fight, fight.first_npc + index, brains_[index]);
        });
    }

    /// When its swing has ended.
    void go_on(combat& fight, actor self) { act(fight, self, brains_[self - fight.first_npc]); }

private:
    static constexpr int thought_ticks = 2;
    static constexpr float sight = 3;
    static constexpr float leash = 12;
    static constexpr float melee = 3;
    static constexpr float step_metres = 3.0F / ticks_per_second;

    struct enemy {
        actor who = nobody;
        int threat = 0;
    };

    struct brain {
        spot home;
        actor target = nobody;
        bool is_away = false;
        bool must_evade = false;
        std::uint8_t count = 0;
        std::array<enemy, 8> hated{};

        /// A full list loses its newest.
        void hate(actor who, int threat) {
            std::size_t place = 0;
            while (place < count && hated[place].who != who) {
                ++place;
            }
            if (place == count) {
                place = count == hated.size() ? count - 1U : count++;
                hated[place] = {who, 0};
            }
            hated[place].threat += threat;
        }
    };

    /// Drops the dead and the distant. The target changes for 110% of its threat, or 130% from
    /// afar.
    static void choose_target(const combat& fight, actor self, brain& mind) {
        std::uint8_t kept = 0;
        const enemy* current = nullptr;
        for (const enemy each : std::span{mind.hated.data(), mind.count}) {
            if (fight.fighters[each.who].alive() && fight.reaches(mind.home, each.who, leash)) {
                current = each.who == mind.target ? &mind.hated[kept] : current;
                mind.hated[kept++] = each;
            }
        }
        mind.count = kept;
        const enemy* best = current;
        for (const enemy& each : std::span{mind.hated.data(), mind.count}) {
            if ((best == nullptr || each.threat > best->threat) &&
                (current == nullptr ||
                 each.threat * 10 >
                     current->threat *
                         (fight.reaches(fight.at[self], each.who, melee + fight.radius) ? 11
                                                                                        : 13))) {
                best = &each;
            }
        }
        mind.target = best == nullptr ? nobody : best->who;
    }

    static void walk_towards(combat& fight, actor self, spot goal, float short_by) {
        const spot from = fight.at[self];
        const float apart = std::sqrt(distance_squared(from, goal));
        const int ticks = static_cast<int>((apart - short_by) * (1 / step_metres) + 0.99F);
        if (ticks > 0) {
            const float share = (apart - short_by) / (apart * static_cast<float>(ticks));
            fight.walk(self, {(goal.x - from.x) * share, (goal.z - from.z) * share}, ticks);
        } else {
            fight.stop(self);
        }
    }

    static void act(combat& fight, actor self, brain& mind) {
        if (mind.target == nobody) {
            return;
        }
        mind.is_away = true;
        if (fight.reaches(fight.at[self], mind.target, sword.reach)) {
            fight.start_cast(self, no_skill, sword, mind.target);
        } else {
            walk_towards(fight, self, fight.at[mind.target], fight.radius + sword.reach * 0.75F);
        }
    }

    static void evade(combat& fight, actor self, brain& mind) {
        mind = {.home = mind.home};
        if (fight.fighters[self].busy()) {
            fight.end_cast(self);
        }
        fight.heal(self, fight.fighters[self].max_health);
        fight.tell(happening::reset, self);
        walk_towards(fight, self, mind.home, 0);
    }

    static void think(combat& fight, actor self, brain& mind) {
        if (!fight.fighters[self].alive()) {
            fight.at[self] = mind.home;
            fight.revive(self);
            return;
        }
        choose_target(fight, self, mind);
        if (mind.target == nobody) {
            mind.target = fight.nearest_enemy(
                self, sight, [&](actor seen) { return fight.reaches(mind.home, seen, leash); });
            if (mind.target != nobody) {
                mind.hate(mind.target, 0);
            }
        }
        if (std::exchange(mind.must_evade, false) || (mind.is_away && mind.target == nobody)) {
            evade(fight, self, mind);
        } else if (!fight.fighters[self].busy()) {
            act(fight, self, mind);
        }
    }

    std::vector<brain> brains_;
    std::vector<int> next_thought_;
};

} // namespace bench::hand
