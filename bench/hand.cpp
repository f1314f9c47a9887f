// The raid as a team would write it for this one game: whole ticks, floats and packed arrays.

#include "contenders.hpp"
#include "hand_npcs.hpp"
#include "revival_queue.hpp"

namespace bench {
namespace hand {
namespace {

class raid final : public contender {
public:
    explicit raid(const workload& load)
        : fight_{load}, npcs_{load},
          players_(load.players.size()), headings_{load.headings}, fallen_{load.players.size()} {
        bolts_.reserve(players_.size() / players_a_bolt);
        struck_.reserve(load.monsters.size());
    }

    void tick(const tick_inputs& inputs) override {
        fallen_.tick([&](actor who) { fight_.revive(who); });
        for (const input turn : inputs.turns) {
            if (fight_.fighters[turn.player].alive()) {
                players_[turn.player].step = stride(headings_[turn.choice]);
                walk_on(turn.player);
            }
        }
        replace_bolts();
        for (const input pressed : inputs.presses) {
            press(pressed.player, static_cast<std::uint8_t>(pressed.choice));
        }
        ++fight_.now;
        for_each_due(fight_.due, fight_.now, [this](actor who) { run_timers(who); });
        fly_bolts();
        fight_.move_walkers();
        read_events();
        npcs_.think(fight_);
    }

private:
    static constexpr float bolt_metres = 20.0F / ticks_per_second;
    static constexpr int bolt_ticks = 30;
    static constexpr float bolt_damage = 10;

    struct player {
        spot step;
        std::array<int, skill_count> ready_at{};
        std::uint8_t waiting = no_skill;
    };

    struct bolt {
        spot at;
        spot heading;
        actor source = nobody;
        float damage = 0;
        int ticks_left = 0;
    };

    void walk_on(actor who) {
        if (!fight_.fighters[who].busy()) {
            fight_.walk(who, players_[who].step);
        }
    }

    void press(actor who, std::uint8_t slot) {
        player& self = players_[who];
        if (fight_.fighters[who].busy()) {
            self.waiting = slot;
        } else if (!fight_.fighters[who].alive() || self.ready_at[slot] > fight_.now) {
            fight_.tell(happening::refused, who);
        } else {
            self.ready_at[slot] = fight_.now + numbers[slot].cooldown_ticks;
            const bool aims = slot == thrust || slot == kick;
            fight_.start_cast(
                who, slot, numbers[slot],
                aims ? fight_.nearest_enemy(who, numbers[slot].reach, [](auto) { return true; })
                     : who);
        }
    }

    void hit(actor who, actor victim, int amount) {
        fight_.strike(victim, who,
                      static_cast<float>(amount) * fight_.factor(who, &status_def::dealt));
    }

    void land(actor who) {
        const fighter& caster = fight_.fighters[who];
        const skill_numbers& skill = who < fight_.first_npc ? numbers[caster.casting] : sword;
        if (caster.casting == second_wind) {
            fight_.heal(who, skill.amount);
        } else if (caster.casting == whirlwind) {
            struck_.clear();
            fight_.for_each_enemy(who, fight_.at[who], skill.reach,
                                  [&](actor each) { struck_.push_back(each); });
            for (const actor each : struck_) {
                hit(who, each, skill.amount);
            }
        } else if (fight_.connects(who, skill.reach)) {
            if (caster.casting == kick) {
                fight_.place(caster.target, kicked(fight_.at[caster.target], fight_.at[who]));
                fight_.tell(happening::pushed, caster.target, who);
            }
            hit(who, caster.target, skill.amount);
        }
    }

    void run_timers(actor who) {
        fighter& self = fight_.fighters[who];
        fight_.run_periods(who);
        if (self.hit_at <= fight_.now) {
            self.hit_at = never;
            land(who);
        }
        if (self.ends_at <= fight_.now) {
            fight_.end_cast(who);
            if (who >= fight_.first_npc) {
                npcs_.go_on(fight_, who);
            } else {
                if (players_[who].waiting != no_skill) {
                    press(who, std::exchange(players_[who].waiting, no_skill));
                }
                walk_on(who);
            }
        }
        fight_.reschedule(who);
    }

    void replace_bolts() {
        for (std::size_t flying = bolts_.size(); flying < players_.size() / players_a_bolt;
             ++flying, ++shots_) {
            const auto who = static_cast<actor>(shots_ % players_.size());
            if (!fight_.fighters[who].alive()) {
                fight_.tell(happening::refused, who);
                continue;
            }
            bolts_.push_back({fight_.at[who], headings_[heading_of_shot(shots_)], who,
                              bolt_damage * fight_.factor(who, &status_def::dealt), bolt_ticks});
            fight_.tell(happening::cast_started, who);
            fight_.tell(happening::launched, who);
            fight_.tell(happening::cast_ended, who);
        }
    }

    /// The first whom it touches in this tick's flight.
    [[nodiscard]] actor first_touched(const bolt& flying) const {
        constexpr float half = bolt_metres / 2;
        const spot middle{flying.at.x + flying.heading.x * half,
                          flying.at.z + flying.heading.z * half};
        actor first = nobody;
        float soonest = std::numeric_limits<float>::max();
        fight_.for_each_enemy(flying.source, middle, half, [&](actor other) {
            const spot off{fight_.at[other].x - flying.at.x, fight_.at[other].z - flying.at.z};
            const float along = off.x * flying.heading.x + off.z * flying.heading.z;
            const float reached = std::clamp(along, 0.0F, bolt_metres);
            if (along < soonest &&
                distance_squared(off, {flying.heading.x * reached, flying.heading.z * reached}) <=
                    fight_.radius * fight_.radius) {
                soonest = along;
                first = other;
            }
        });
        return first;
    }

    void fly_bolts() {
        for (std::size_t i = bolts_.size(); i-- > 0;) {
            bolt& flying = bolts_[i];
            const actor touched = first_touched(flying);
            flying.at = {flying.at.x + flying.heading.x * bolt_metres,
                         flying.at.z + flying.heading.z * bolt_metres};
            if (touched != nobody) {
                fight_.strike(touched, flying.source, flying.damage);
            }
            if (touched != nobody || --flying.ticks_left == 0) {
                fight_.tell(happening::vanished, flying.source);
                flying = bolts_.back();
                bolts_.pop_back();
            }
        }
    }

    void read_events() {
        for (const event& happened : fight_.events) {
            ++seen_[static_cast<std::uint8_t>(happened.kind)];
            if (happened.to >= fight_.first_npc) {
                npcs_.notice(fight_, happened);
            } else if (happened.kind == happening::died) {
                players_[happened.to].step = {};
                players_[happened.to].waiting = no_skill;
                fallen_.add(happened.to);
            }
        }
        fight_.events.clear();
        done = {seen(happening::cast_started), seen(happening::damaged), seen(happening::died)};
    }

    [[nodiscard]] std::uint64_t seen(happening kind) const {
        return seen_[static_cast<std::uint8_t>(kind)];
    }

    combat fight_;
    npcs npcs_;
    std::vector<player> players_;
    std::vector<bolt> bolts_;
    std::vector<actor> struck_;
    std::array<spot, heading_count> headings_;
    revival_queue<actor> fallen_;
    std::size_t shots_ = 0;
    std::array<std::uint64_t, 16> seen_{};
};

} // namespace
} // namespace hand

std::unique_ptr<contender> make_hand(const workload& load) {
    return std::make_unique<hand::raid>(load);
}

} // namespace bench
