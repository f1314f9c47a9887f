#pragma once

// The hand-written raid's health, statuses, walking and events, which players and NPCs share.

#include "hand_grid.hpp"
#include "hard_coded.hpp"

#include <limits>
#include <span>

namespace bench::hand {

using actor = std::uint32_t;
inline constexpr actor nobody = UINT32_MAX;
inline constexpr int never = INT32_MAX;

/// Calls `visit(index)` for each tick that is `now` or earlier, in order.
template <class Visit>
void for_each_due(const std::vector<int>& ticks, int now, Visit visit) {
    const int* const all = ticks.data();
    const auto count = static_cast<std::uint32_t>(ticks.size());
    std::uint32_t first = 0;
#ifdef __SSE2__
    for (const __m128i next = _mm_set1_epi32(now + 1); first + 16 <= count; first += 16) {
        const auto due_from = [&](std::uint32_t index) {
            return _mm_cmplt_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(all + index)),
                                   next);
        };
        const __m128i bytes =
            _mm_packs_epi16(_mm_packs_epi32(due_from(first), due_from(first + 4)),
                            _mm_packs_epi32(due_from(first + 8), due_from(first + 12)));
        for (auto due = static_cast<unsigned>(_mm_movemask_epi8(bytes)); due != 0; due &= due - 1) {
            visit(first + static_cast<std::uint32_t>(std::countr_zero(due)));
        }
    }
#endif
    for (; first < count; ++first) {
        if (all[first] <= now) {
            visit(first);
        }
    }
}

enum class happening : std::uint8_t {
    cast_started,
    cast_ended,
    refused,
    missed,
    damaged,
    healed,
    pushed,
    died,
    revived,
    status_applied,
    status_removed,
    launched,
    vanished,
    arrived,
    reset,
};

struct event {
    happening kind{};
    actor to = nobody;
    actor from = nobody;
    int amount = 0;
};

struct status_def {
    int period_ticks = 0;
    int healing = 0;
    float dealt = 1;
    float taken = 1;
    int thorns = 0;
};

inline constexpr std::array<status_def, 3> status_defs{{
    {.period_ticks = period_ticks, .healing = 2},
    {.dealt = 1.1F, .taken = 0.9F},
    {.thorns = 2},
}};

struct status {
    std::uint32_t kind = 0;
    int next_period = never;
};

struct fighter {
    int health = 0;
    int max_health = 0;
    std::uint32_t status_count = 0;
    std::array<status, 4> statuses{};
    /// The cast under way, whose hit is to come unless `hit_at` is `never`.
    std::uint8_t casting = no_skill;
    actor target = nobody;
    int hit_at = never;
    int ends_at = never;

    [[nodiscard]] bool alive() const { return health > 0; }
    [[nodiscard]] bool busy() const { return ends_at != never; }
    [[nodiscard]] std::span<status> held() { return {statuses.data(), status_count}; }
};

/// Players are numbered first, and then NPCs. The dead are in neither grid.
class combat {
public:
    std::vector<fighter> fighters;
    std::vector<spot> at;
    /// The first tick in which each has a hit, the end of a cast or a period.
    std::vector<int> due;
    std::vector<event> events;
    actor first_npc;
    float radius;
    int now = 0;

    explicit combat(const workload& load)
        : at{load.players}, first_npc{static_cast<actor>(load.players.size())}, radius{load.radius},
          players_{load.width, load.players.size()}, npcs_{load.width, load.monsters.size()} {
        at.insert(at.end(), load.monsters.begin(), load.monsters.end());
        fighters.resize(at.size());
        due.resize(at.size());
        walker_places_.resize(at.size(), nobody);
        walkers_.reserve(at.size());
        events.reserve(at.size() * 4 + 64);
        for (actor each = 0; each < at.size(); ++each) {
            fighters[each].max_health = each < first_npc ? player_health : monster_health;
            revive(each);
            fighters[each].statuses[0].next_period = load.period_starts[each];
            reschedule(each);
        }
        events.clear();
    }

    void tell(happening kind, actor to, actor from = nobody, int amount = 0) {
        events.push_back({kind, to, from, amount});
    }

    /// Calls `visit(actor)` for the living of the other side whose edge is within reach.
    template <class Visit>
    void for_each_enemy(actor of, spot centre, float reach, Visit visit) const {
        if (of < first_npc) {
            npcs_.for_each_near(centre, reach + radius, [&](actor npc) { visit(first_npc + npc); });
        } else {
            players_.for_each_near(centre, reach + radius, visit);
        }
    }

    /// Of those that pass `test(actor)`.
    template <class Test>
    [[nodiscard]] actor nearest_enemy(actor of, float reach, Test test) const {
        actor best = nobody;
        float least = std::numeric_limits<float>::max();
        for_each_enemy(of, at[of], reach, [&](actor other) {
            if (const float apart = distance_squared(at[of], at[other]);
                apart < least && test(other)) {
                least = apart;
                best = other;
            }
        });
        return best;
    }

    [[nodiscard]] bool reaches(spot from, actor other, float reach) const {
        return distance_squared(from, at[other]) <= (reach + radius) * (reach + radius);
    }

    void reschedule(actor who) {
        fighter& each = fighters[who];
        due[who] = std::min(each.hit_at, each.ends_at);
        for (const status& held : each.held()) {
            due[who] = std::min(due[who], held.next_period);
        }
    }

    void start_cast(actor who, std::uint8_t slot, const skill_numbers& skill, actor target) {
        stop(who);
        fighter& caster = fighters[who];
        caster.casting = slot;
        caster.target = target;
        caster.hit_at = now + skill.hit_tick;
        caster.ends_at = now + skill.cast_ticks;
        due[who] = std::min(due[who], caster.hit_at);
        tell(happening::cast_started, who, caster.target);
    }

    void end_cast(actor who) {
        fighters[who].hit_at = fighters[who].ends_at = never;
        tell(happening::cast_ended, who);
    }

    /// Whether the cast's target is still there to be hit.
    bool connects(actor who, float reach) {
        const actor target = fighters[who].target;
        if (target != nobody && fighters[target].alive() && reaches(at[who], target, reach)) {
            return true;
        }
        tell(happening::missed, who);
        return false;
    }

    [[nodiscard]] float factor(actor who, float status_def::*which) {
        float product = 1;
        for (const status& held : fighters[who].held()) {
            product *= status_defs[held.kind].*which;
        }
        return product;
    }

    /// `amount` includes the source's bonus.
    void strike(actor victim, actor source, float amount) {
        if (!hurt(victim, source, amount)) {
            return;
        }
        for (const status& held : fighters[victim].held()) {
            if (const int thorns = status_defs[held.kind].thorns;
                thorns != 0 && fighters[source].alive()) {
                hurt(source, victim,
                     static_cast<float>(thorns) * factor(victim, &status_def::dealt));
            }
        }
    }

    void heal(actor who, int amount) {
        fighter& patient = fighters[who];
        amount = std::min(amount, patient.max_health - patient.health);
        patient.health += amount;
        tell(happening::healed, who, who, amount);
    }

    void run_periods(actor who) {
        for (status& held : fighters[who].held()) {
            if (held.next_period <= now) {
                held.next_period = now + status_defs[held.kind].period_ticks;
                heal(who, status_defs[held.kind].healing);
            }
        }
    }

    void revive(actor who) {
        fighter& back = fighters[who];
        back.health = back.max_health;
        who < first_npc ? players_.add(who, at[who]) : npcs_.add(who - first_npc, at[who]);
        tell(happening::revived, who);
        for (std::uint32_t kind = 0; kind < status_defs.size(); ++kind) {
            const int period = status_defs[kind].period_ticks;
            back.statuses[back.status_count++] = {kind, period == 0 ? never : now + period};
            tell(happening::status_applied, who);
        }
        reschedule(who);
    }

    void place(actor who, spot to) {
        at[who] = to;
        who < first_npc ? players_.move(who, to) : npcs_.move(who - first_npc, to);
    }

    /// By `step` in each tick, until that many have passed.
    void walk(actor who, spot step, int ticks = never) {
        if (walker_places_[who] == nobody) {
            walker_places_[who] = static_cast<std::uint32_t>(walkers_.size());
            walkers_.emplace_back();
        }
        walkers_[walker_places_[who]] = {who, step, ticks};
    }

    void stop(actor who) {
        if (const std::uint32_t place = walker_places_[who]; place != nobody) {
            walkers_[place] = walkers_.back();
            walker_places_[walkers_[place].who] = place;
            walkers_.pop_back();
            walker_places_[who] = nobody;
        }
    }

    void move_walkers() {
        for (std::size_t i = walkers_.size(); i-- > 0;) {
            walker& each = walkers_[i];
            place(each.who, {at[each.who].x + each.step.x, at[each.who].z + each.step.z});
            if (--each.ticks_left == 0) {
                tell(happening::arrived, each.who);
                stop(each.who);
            }
        }
    }

private:
    struct walker {
        actor who = nobody;
        spot step;
        int ticks_left = 0;
    };

    /// Returns whether the victim lives.
    bool hurt(actor victim, actor source, float amount) {
        fighter& struck = fighters[victim];
        const float exact = amount * factor(victim, &status_def::taken);
        const int lost = std::min(static_cast<int>(std::lrint(exact + 0.001F)), struck.health);
        struck.health -= lost;
        tell(happening::damaged, victim, source, lost);
        if (!struck.alive()) {
            die(victim, source);
        }
        return struck.alive();
    }

    void die(actor victim, actor source) {
        tell(happening::died, victim, source);
        for (fighter& dead = fighters[victim]; dead.status_count != 0; --dead.status_count) {
            tell(happening::status_removed, victim);
        }
        if (fighters[victim].busy()) {
            end_cast(victim);
        }
        stop(victim);
        due[victim] = never;
        victim < first_npc ? players_.remove(victim) : npcs_.remove(victim - first_npc);
    }

    hand_grid players_;
    hand_grid npcs_;
    std::vector<walker> walkers_;
    std::vector<std::uint32_t> walker_places_;
};

} // namespace bench::hand
