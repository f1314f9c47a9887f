#pragma once

#include <windup/actor/aim.hpp>
#include <windup/actor/cast_progress.hpp>
#include <windup/core/list_pool.hpp>

namespace windup::detail {

/// A skill that an actor wants to use, as an index into the content.
struct intent {
    std::uint32_t skill = no_index;
    windup::aim target{};
};

/// Where an actor looks, to about a hundredth of a degree. Its length means nothing.
struct facing {
    std::int16_t x = 0;
    std::int16_t z = 1;

    /// The way is not zero.
    WINDUP_INLINE static facing along(flat way) {
        const auto bits = static_cast<int>(std::bit_width(magnitude(way.x) | magnitude(way.z)));
        const int excess = most(bits - 15, 0);
        return {static_cast<std::int16_t>(way.x >> excess),
                static_cast<std::int16_t>(way.z >> excess)};
    }

    WINDUP_INLINE static facing along(direction walk) {
        const flat way = in_millionths(walk);
        const bool is_faint = squared(way) < fixed::scale * fixed::scale / 16;
        return is_faint ? along(way)
                        : facing{static_cast<std::int16_t>(way.x >> 5U),
                                 static_cast<std::int16_t>(way.z >> 5U)};
    }

    [[nodiscard]] flat way() const { return {x, z}; }
};

/// One actor, in two cache lines: what every command reads, and what a cast reads.
struct alignas(128) actor_record {
    /// Null in a free slot.
    actor_id id{};
    std::int32_t health = 0;
    std::int32_t level = 1;
    list_handle cooldowns{};
    /// The skill being cast, or `no_index`.
    std::uint32_t casting = no_index;
    std::uint32_t cast_number = 0;
    /// The skill whose press is waiting, or `no_index`.
    std::uint32_t waiting = no_index;
    /// In millionths of a metre a second.
    std::int32_t speed = 0;
    direction walk{};
    team_id team{};
    distance radius{};
    detail::facing facing{};
    /// Refusals since the last cast started, which tells their events apart.
    std::uint16_t refusals = 0;
    bool committed : 1 = false;
    /// Whether its cast holds it in place.
    bool planted : 1 = false;
    /// Whether its velocity is other than 0.
    bool in_motion : 1 = false;
    /// Whether `waiting_aim` counts.
    bool waiting_is_aimed : 1 = false;
    /// Whether `held` counts.
    bool holding : 1 = false;
    /// Whether it holds a skill down whose target is not in reach.
    bool watching : 1 = false;

    /// Whether its cast has a `cast_plan`.
    bool planned : 1 = false;
    /// Whether it is stunned or rooted.
    bool stuck : 1 = false;
    /// Whether its `extra_record` counts.
    bool has_extras = false;

    cast_progress timer{};
    windup::aim cast_aim{};
    /// A late press is never dated before this.
    instant able_since{};
    /// When a free actor next tries its waiting press or its held skill.
    instant wake_at = never;
    rate cooldown_rate = rate::normal;
    std::int32_t max_health = 0;

    [[nodiscard]] bool alive() const { return health > 0; }
    [[nodiscard]] bool busy() const { return casting != no_index; }
    [[nodiscard]] bool is_waiting() const { return waiting != no_index; }
    /// Whether it would walk if no cast held it.
    [[nodiscard]] bool walking() const { return walk && speed > 0 && !stuck; }

    void hash_into(hasher& sum) const {
        sum.add(id, health, level, casting, cast_number, waiting, speed, walk, team, facing.x,
                facing.z, refusals, committed, planted, waiting_is_aimed, holding, watching,
                has_extras, planned, stuck, timer, cast_aim, able_since, wake_at, cooldown_rate,
                radius, max_health);
    }
};

/// The rest of an actor, which most commands and casts never read.
struct cold_record {
    windup::aim waiting_aim{};
    intent held{};
    /// When its stick was last let go, which bounds the date of a skill that walking cancels.
    instant still_since{};

    void hash_into(hasher& sum) const {
        sum.add(waiting_aim, held.skill, held.target, still_since);
    }
};

} // namespace windup::detail
