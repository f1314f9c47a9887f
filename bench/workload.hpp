#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>
#include <vector>

namespace bench {

inline constexpr int tick_ms = 50;
inline constexpr int ticks_per_second = 1'000 / tick_ms;
inline constexpr int revival_ticks = 5 * ticks_per_second;
inline constexpr int warm_ticks = 600;
inline constexpr int player_level = 4;
inline constexpr int monster_health = 100;
inline constexpr int skill_count = 4;
inline constexpr int heading_count = 256;
/// Of a raid's periodic status.
inline constexpr int period_ticks = 2 * ticks_per_second;
/// A raid keeps one projectile in flight for this many players, who shoot in turn.
inline constexpr std::size_t players_a_bolt = 10;

constexpr std::size_t heading_of_shot(std::size_t shot) {
    return shot * 101 % heading_count;
}

enum class scene : std::uint8_t { battle, ranked, geared, idle, crowd, raid, summoners };

struct spot {
    float x = 0;
    float z = 0;
};

struct input {
    std::uint32_t player = 0;
    /// An index into the four skills, or into the headings.
    std::uint32_t choice = 0;
};

struct tick_inputs {
    std::vector<input> turns;
    std::vector<input> presses;
};

/// Who stands where, and what the players do. Every contender gets the same.
class workload {
public:
    /// Each crowd has this many players and as many monsters, in a circle of this radius.
    static constexpr std::uint32_t crowd_players = 500;
    static constexpr float crowd_radius = 10;

    workload(scene chosen, std::uint32_t actors, std::uint32_t seed = 1)
        : kind{chosen}, width{4 * std::sqrt(static_cast<float>(actors))},
          acting{chosen == scene::idle ? std::max(actors / 200, 1U) : actors / 2},
          radius{has_npcs() ? 0.4F : 0}, random_{seed} {
        for (std::uint32_t i = 0; i < actors; ++i) {
            std::vector<spot>& side = i < actors / 2 ? players : monsters;
            side.push_back(kind == scene::crowd ? in_crowd(side.size())
                                                : spot{metres(width), metres(width)});
        }
        for (std::uint32_t i = 0; has_npcs() && i < actors; ++i) {
            period_starts.push_back(1 + static_cast<int>(below(period_ticks)));
        }
        for (std::size_t i = 0; i < headings.size(); ++i) {
            const double angle = 2 * std::numbers::pi * static_cast<double>(i) / heading_count;
            headings[i] = {static_cast<float>(std::cos(angle)),
                           static_cast<float>(std::sin(angle))};
        }
    }

    /// Adds a second fight of the same kind, 100 km off.
    void add_far_fight(std::uint32_t actors) {
        const float far_width = 4 * std::sqrt(static_cast<float>(actors));
        for (std::uint32_t i = 0; i < actors; ++i) {
            (i < actors / 2 ? players : monsters)
                .push_back({100'000 + metres(far_width), metres(far_width)});
            period_starts.push_back(1 + static_cast<int>(below(period_ticks)));
        }
        acting += actors / 2;
    }

    [[nodiscard]] bool has_npcs() const { return kind == scene::raid || kind == scene::summoners; }

    /// The centre of the crowd that has this player, or this monster.
    static spot crowd_centre(std::size_t number) {
        constexpr std::size_t in_a_row = 32;
        constexpr std::size_t metres_apart = 125;
        const std::size_t crowd = number / crowd_players;
        const std::size_t row = crowd / in_a_row;
        return {static_cast<float>(crowd % in_a_row * metres_apart),
                static_cast<float>(row * metres_apart)};
    }

    std::vector<tick_inputs> next_ticks(int count) {
        std::vector<tick_inputs> block(static_cast<std::size_t>(count));
        for (tick_inputs& made : block) {
            for (std::uint32_t player = 0; player < acting; ++player) {
                if ((player + tick_) % ticks_per_second == 0) {
                    made.turns.push_back({player, below(heading_count)});
                }
                if (below(10) == 0) {
                    made.presses.push_back({player, below(skill_count)});
                }
            }
            ++tick_;
        }
        return block;
    }

    scene kind;
    /// The field is a square from 0 to this, in metres.
    float width;
    /// The first so many players act. The rest have hour-long cooldowns running.
    std::uint32_t acting;
    /// Everyone's.
    float radius;
    std::vector<spot> players;
    std::vector<spot> monsters;
    /// The tick of each player's first period, and then of each monster's.
    std::vector<int> period_starts;
    std::array<spot, heading_count> headings{};

private:
    std::uint32_t below(std::uint32_t bound) {
        return static_cast<std::uint32_t>(random_()) % bound;
    }

    float metres(float bound) {
        return static_cast<float>(below(static_cast<std::uint32_t>(bound * 1'000))) / 1'000;
    }

    spot in_crowd(std::size_t number) {
        const spot centre = crowd_centre(number);
        while (true) {
            const spot off{metres(2 * crowd_radius) - crowd_radius,
                           metres(2 * crowd_radius) - crowd_radius};
            if (std::hypot(off.x, off.z) <= crowd_radius) {
                return {centre.x + off.x, centre.z + off.z};
            }
        }
    }

    std::mt19937 random_;
    std::uint32_t tick_ = 0;
};

struct totals {
    std::uint64_t casts = 0;
    std::uint64_t hits = 0;
    std::uint64_t kills = 0;
};

/// One way to run the fight.
class contender {
public:
    contender() = default;
    contender(const contender&) = delete;
    contender& operator=(const contender&) = delete;
    virtual ~contender() = default;

    virtual void tick(const tick_inputs& inputs) = 0;

    /// What it holds on the heap only to run the benchmark.
    [[nodiscard]] virtual std::size_t harness_bytes() const { return 0; }

    totals done;
};

} // namespace bench
