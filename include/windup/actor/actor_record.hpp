#pragma once

#include <windup/actor/aim.hpp>
#include <windup/actor/cast_timer.hpp>
#include <windup/core/list_pool.hpp>

namespace windup::detail {

/// A skill that an actor wants to use, as an index into the content.
struct intent {
    std::uint32_t skill = no_index;
    windup::aim target{};

    explicit operator bool() const { return skill != no_index; }
    void hash_into(hasher& sum) const { sum.add(skill, target); }
};

/// One actor. The first cache line holds all that a press reads unless it starts a cast.
struct alignas(64) actor_record {
    /// Null in a free slot.
    actor_id id{};
    std::int32_t health = 0;
    std::int32_t level = 1;
    list_handle cooldowns{};
    /// The skill being cast, or `no_index`.
    std::uint32_t casting = no_index;
    std::uint32_t cast_number = 0;
    intent waiting{};
    /// Refusals since the last cast started, which tells their events apart.
    std::uint32_t refusals = 0;
    bool committed = false;
    /// Whether it holds a skill down whose target is not in reach.
    bool watching = false;
    /// Whether its velocity is other than 0.
    bool in_motion = false;
    team_id team{};

    cast_timer timer{};
    windup::aim cast_aim{};
    /// When to try the waiting press and the held skill again.
    instant wake_at = never;
    direction walk{};
    /// Where it looks, in any unit.
    offset facing{.z = distance::from_mm(1)};

    intent held{};
    std::int32_t max_health = 0;
    distance radius{};
    rate cooldown_rate = rate::normal;
    /// In metres a second.
    fixed speed{};
    /// A late press is never dated before this.
    instant able_since{};
    /// When its stick was last let go, which bounds the date of a skill that walking cancels.
    instant still_since{};

    [[nodiscard]] bool alive() const { return health > 0; }
    [[nodiscard]] bool busy() const { return casting != no_index; }
    /// Whether it would walk if no cast held it.
    [[nodiscard]] bool walking() const { return walk && speed > fixed{}; }

    void hash_into(hasher& sum) const {
        sum.add(id, health, level, casting, cast_number, waiting, refusals, committed, watching,
                team, timer, cast_aim, wake_at, walk, facing.x, facing.z, held, max_health, radius,
                cooldown_rate, speed, able_since, still_since);
    }
};

} // namespace windup::detail
