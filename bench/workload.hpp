#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>
#include <string>
#include <vector>

namespace bench {

inline constexpr int tick_ms = 50;
inline constexpr int ticks_per_second = 1'000 / tick_ms;
inline constexpr int revival_ticks = 5 * ticks_per_second;
inline constexpr int player_level = 4;
inline constexpr int monster_health = 100;
inline constexpr int skill_count = 4;
inline constexpr int heading_count = 256;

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
    workload(const std::string& name, std::uint32_t actors)
        : width{4 * std::sqrt(static_cast<float>(actors))}, acting{name == "idle"
                                                                       ? std::max(actors / 200, 1U)
                                                                       : actors / 2} {
        for (std::uint32_t i = 0; i < actors; ++i) {
            (i < actors / 2 ? players : monsters).push_back({coordinate(), coordinate()});
        }
        for (std::size_t i = 0; i < headings.size(); ++i) {
            const double angle = 2 * std::numbers::pi * static_cast<double>(i) / heading_count;
            headings[i] = {static_cast<float>(std::cos(angle)),
                           static_cast<float>(std::sin(angle))};
        }
    }

    tick_inputs next_tick() {
        tick_inputs made;
        for (std::uint32_t player = 0; player < acting; ++player) {
            if ((player + tick_) % ticks_per_second == 0) {
                made.turns.push_back({player, below(heading_count)});
            }
            if (below(10) == 0) {
                made.presses.push_back({player, below(skill_count)});
            }
        }
        ++tick_;
        return made;
    }

    /// The field is a square from 0 to this, in metres.
    float width;
    /// The first so many players act. The rest have hour-long cooldowns running.
    std::uint32_t acting;
    std::vector<spot> players;
    std::vector<spot> monsters;
    std::array<spot, heading_count> headings{};

private:
    std::uint32_t below(std::uint32_t bound) {
        return static_cast<std::uint32_t>(random_() % bound);
    }
    float coordinate() {
        return static_cast<float>(below(static_cast<std::uint32_t>(width * 1'000))) / 1'000;
    }

    std::mt19937 random_{1};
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

    totals done;
};

} // namespace bench
