#pragma once

// What a recording's hashes cover, and how. They cover only what a game can read, so format 2 has
// the same ones, and new state leaves them alone.

#include <windup/actor/aim.hpp>

#include <array>
#include <vector>

namespace windup::detail::v1 {

class field_hasher {
public:
    template <class... Values>
    field_hasher& add(const Values&... values) {
        (add_one(values), ...);
        return *this;
    }

    [[nodiscard]] std::uint64_t whole() const { return state_; }
    /// As a recording keeps it. It is never 0.
    [[nodiscard]] std::uint32_t kept() const { return static_cast<std::uint32_t>(state_) | 1U; }

private:
    template <class T>
    void add_one(const T& value) {
        if constexpr (std::is_integral_v<T>) {
            state_ = scramble(state_ + 0x9e3779b97f4a7c15U) ^
                     scramble(static_cast<std::uint64_t>(value));
        } else {
            add_one(value.value); // An id.
        }
    }
    void add_one(instant at) { add(at.us()); }
    void add_one(position at) { add(at.x.mm(), at.y.mm(), at.z.mm()); }
    void add_one(direction way) { add(way.x().millionths(), way.z().millionths()); }
    void add_one(velocity moving) { add(moving.x_um_per_s, moving.z_um_per_s); }
    void add_one(aim aimed) {
        add(aimed.actor(), aimed.point().has_value(), aimed.point().value_or(position{}),
            aimed.heading());
    }

    std::uint64_t state_ = 0;
};

/// A skill's charges or a group, with something still to come back.
struct running_cooldown {
    std::uint32_t id{};
    std::uint16_t missing{};
    instant due{};
};

struct held_status {
    status_id id{};
    std::int32_t stacks{};
    instant ends{};
    std::int32_t shield{};
    actor_id source{};
};

/// With no cast, that cast's four members are zero.
struct actor_facts {
    std::int32_t health{};
    std::int32_t max_health{};
    position at{};
    direction walk{};
    velocity moving{};
    direction facing{};
    skill_id casting{};
    aim cast_target{};
    instant cast_started{};
    instant cast_ends{};
    skill_id waiting{};
    skill_id held{};
    std::int32_t level{};
    std::int64_t experience{};
    std::vector<running_cooldown> cooldowns{};
    /// Whole amounts, in order of key.
    std::vector<std::int32_t> resources{};
    /// Oldest first.
    std::vector<held_status> statuses{};
};

/// Fields 0 to 8: health, position, motion, cast, intent, cooldowns, resources, statuses, level.
inline std::array<std::uint32_t, 9> hashes_of(const actor_facts& actor) {
    const auto of = [](const auto&... values) { return field_hasher{}.add(values...).kept(); };
    std::uint64_t cooldowns = 0;
    for (const running_cooldown& each : actor.cooldowns) {
        cooldowns += field_hasher{}.add(each.id, each.missing, each.due).whole();
    }
    field_hasher resources;
    for (const std::int32_t amount : actor.resources) {
        resources.add(amount);
    }
    field_hasher statuses;
    for (const held_status& each : actor.statuses) {
        statuses.add(each.id, each.stacks, each.ends, each.shield, each.source);
    }
    return {of(actor.health, actor.max_health),
            of(actor.at),
            of(actor.walk, actor.moving, actor.facing),
            of(actor.casting, actor.cast_target, actor.cast_started, actor.cast_ends),
            of(actor.waiting, actor.held),
            of(field_hasher{}.add(cooldowns).whole()),
            of(resources.whole()),
            of(statuses.whole()),
            of(actor.level, actor.experience)};
}

/// Field 9 has each projectile and zone, oldest first.
struct thing_facts {
    std::int32_t number{};
    actor_id source{};
    position at{};

    void add_to(field_hasher& sum) const { sum.add(number, source, at); }
};

/// Field 10 has each of the step's events.
struct event_facts {
    instant at{};
    std::uint8_t kind{};
    actor_id actor{};
    actor_id other{};
    skill_id skill{};
    status_id status{};
    std::int32_t amount{};
    std::uint8_t reason{};
    bool critical{};

    void add_to(field_hasher& sum) const {
        sum.add(at, kind, actor, other, skill, status, amount, reason, critical);
    }
};

} // namespace windup::detail::v1
