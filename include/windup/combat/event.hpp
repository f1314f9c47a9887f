#pragma once

#include <windup/content/fields.hpp>
#include <windup/core/hash.hpp>

namespace windup {

/// Why something was not done. A press is judged in this order.
enum class refusal : std::uint8_t {
    none,
    unknown_actor, ///< The id is null or stale.
    unknown_skill,
    dead,
    level,
    moving, ///< The actor is walking, and walking cancels the skill.
    cooldown,
    cost,
    no_target,
    out_of_reach,
    out_of_world, ///< A position is past `limits::coordinate_mm`.
    bad_time,     ///< A time is negative or past `limits::world_age`.
    bad_level,    ///< A level is below 1 or past `limits::level`.
    bad_health,   ///< A maximum health is below 1 or past `limits::amount`.
    bad_radius,   ///< A radius is negative or past `limits::radius_mm`.
    bad_speed,    ///< A speed is negative or past `limits::speed`.
    bad_effect,   ///< An effect has a bad number or names what does not exist.
    alive,        ///< Only the dead can be revived.
    no_room,      ///< The world has `limits::actors`, or another actor has that id's slot.
};

enum class event_kind : std::uint8_t {
    cast_started,     ///< `other` is the target, and `dated()` is when the cast counts from.
    cast_finished,    ///< The caster is free again.
    cast_interrupted, ///< Cancelled, or ended by an effect, a death or a despawn.
    missed,           ///< A hit found its target dead, gone or out of reach.
    refused,          ///< A press, with its `reason`.
    damaged,          ///< `other` is the source, and `amount` the health really lost.
    healed,           ///< `other` is the source, and `amount` the health really gained.
    pushed,           ///< `other` is the source.
    died,             ///< `other` gets the credit.
    revived,
};

/// The same in every world that runs the same cast, so a replayed event can be recognised.
struct event_id {
    actor_id actor{};
    /// The number of the cast that caused it, counted by its caster from 1.
    std::uint32_t cast = 0;
    /// Tells the events of one cast apart. It does not count up, and gives no order.
    std::uint32_t ordinal = 0;

    friend constexpr auto operator<=>(const event_id&, const event_id&) = default;
};

/// Something that happened to `actor`. A field that its kind does not use is 0.
struct event {
    instant at{};
    actor_id actor{};
    actor_id other{};
    /// The skill that it is about, or that caused it.
    skill_id skill{};
    std::int32_t amount = 0;
    std::uint32_t cast = 0;
    std::uint32_t ordinal = 0;
    event_kind kind{};
    refusal reason = refusal::none;

    [[nodiscard]] constexpr event_id id() const { return {actor, cast, ordinal}; }
    /// Earlier than `at` only for a cast that a late command started.
    [[nodiscard]] constexpr instant dated() const {
        return kind == event_kind::cast_started ? at - duration::from_us(amount) : at;
    }

    friend constexpr bool operator==(const event&, const event&) = default;
};

namespace detail {

constexpr auto keywords(type_tag<refusal> /*type*/) {
    return word_list("none", "unknown_actor", "unknown_skill", "dead", "level", "moving",
                     "cooldown", "cost", "no_target", "out_of_reach", "out_of_world", "bad_time",
                     "bad_level", "bad_health", "bad_radius", "bad_speed", "bad_effect", "alive",
                     "no_room");
}

constexpr auto keywords(type_tag<event_kind> /*type*/) {
    return word_list("cast_started", "cast_finished", "cast_interrupted", "missed", "refused",
                     "damaged", "healed", "pushed", "died", "revived");
}

/// Where something stands in the tree of all that one cast causes. The path depends only on the
/// branches taken, and not on what happened beside them, which a client may not know.
struct lineage {
    std::uint64_t path = 0;
    std::uint32_t cast = 0;
    skill_id skill{};

    static constexpr lineage of_cast(actor_id caster, std::uint32_t number, skill_id skill) {
        return {(caster.value * 0xd6e8feb86659fd93U + number) * 0x9e3779b97f4a7c15U, number, skill};
    }

    [[nodiscard]] constexpr lineage branch(std::uint64_t which) const {
        return {(std::rotl(path, 29) + which) * 0xbf58476d1ce4e5b9U, cast, skill};
    }

    [[nodiscard]] constexpr std::uint32_t ordinal(event_kind kind) const {
        return static_cast<std::uint32_t>(branch(static_cast<std::uint64_t>(kind)).path >> 32U);
    }
};

} // namespace detail
} // namespace windup
