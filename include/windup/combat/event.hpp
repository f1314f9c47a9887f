#pragma once

#include <windup/content/game_event.hpp>
#include <windup/core/ids.hpp>
#include <windup/core/text.hpp>
#include <windup/space/geometry.hpp>

namespace windup {

/// Why something was not done. docs/timing.md gives the order in which a press is checked.
enum class refusal : std::uint8_t {
    none,
    unknown_actor, ///< The id is null or stale.
    unknown_skill,
    dead,
    level,
    unusable,    ///< The skill is passive, a stage of a combo, or only for effects to cast.
    not_learned, ///< The actor's rank in it is 0.
    stunned,
    silenced,   ///< A status `blocks` the skill.
    locked_out, ///< An interrupt has locked its school.
    moving,     ///< The actor is walking, and walking cancels the skill.
    cooldown,
    cost,

    no_target,
    out_of_reach,
    too_close,
    no_line_of_sight,
    condition,     ///< The skill's `requires`, `blocked_by` or `if` forbids it.
    out_of_world,  ///< A position is past `limits::coordinate_mm`.
    bad_time,      ///< A time is negative or past `limits::world_age`.
    bad_level,     ///< A level is below 1 or past `limits::level`.
    bad_health,    ///< A maximum health is below 1 or past `limits::amount`.
    bad_radius,    ///< A radius is negative or past `limits::radius_mm`.
    bad_speed,     ///< A speed is negative or past `limits::speed`.
    bad_effect,    ///< An effect has a bad number or names what does not exist.
    bad_rank,      ///< A rank is negative or past `limits::rank`.
    bad_attribute, ///< The attribute is unknown or is a skill's own, or the value is past its
                   ///< limit.
    bad_scale,     ///< A scale is not above 0, or is past `limits::scale`.
    bad_amount,    ///< Experience, a count or a global is out of range: see `limits::amount`.
    unknown_class,
    unknown_race,
    unknown_faction,
    unknown_item,
    unknown_npc,
    not_offered, ///< Neither the actor's class nor its race gives that skill.
    alive,       ///< Only the dead can be revived.
    no_room,     ///< The world has `limits::actors`, or another actor has that id's slot.

    // The reasons of a `limit_reached` event.
    trigger_depth,
    effect_depth,
    effect_work,
    too_many_statuses,
    too_many_things,
    too_many_waypoints,

    compelled,        ///< A press is refused: a fear or a charm has hold of the actor.
    too_many_summons, ///< The reason of a `limit_reached` event.
    unknown_tag,
    unknown_global,
};

/// What an `event` tells of.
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
    cast_delayed, ///< By pushback. `amount` is in microseconds.
    evaded,       ///< The roll for an effect from `other` was a miss.
    resisted,
    immune,         ///< `status` is the one that was kept off, if one was.
    absorbed,       ///< `status` is the shield, and `amount` what it took.
    restored,       ///< `amount` is what a resource gained, or lost if it is negative.
    status_applied, ///< Also on each reapplication. `amount` is the stacks that it has now.
    status_reduced, ///< It has lost stacks, and `amount` are left.
    status_removed,
    dashed,
    launched,      ///< A projectile. `amount` is its number.
    zone_placed,   ///< `amount` is its number.
    vanished,      ///< The projectile or zone whose number is `amount` is over.
    limit_reached, ///< Something was left undone, for this `reason`.
    learned,
    improved,          ///< `amount` is its proficiency in the skill now.
    gained_experience, ///< `amount`, for `other` if it was a kill.
    levelled_up,       ///< `amount` is its level now.
    threatened,        ///< `amount` is the threat that `other` has added, which may be 0.
    taunted,
    forgotten,   ///< It is to be taken off every threat list.
    approaching, ///< It has come near the end of its route, and walks on.
    passed_waypoint,
    arrived,
    blocked,   ///< It can get no nearer to its waypoint, and has given up the route.
    summoned,  ///< `other` is who summoned it, and `amount` the value of its `npc_id`.
    despawned, ///< A summon, or an object that was dismissed, has left the world.
    /// The game's own, with its `name`, `amount` and `place`. `actor` is its receiver and `other`
    /// its source, and either may be null.
    game_event,
    reset,         ///< An NPC has evaded, and its fight is undone.
    lost_health,   ///< To `lose_health` or `kill`. `other` is the source, and `amount` the health.
    assisted,      ///< It follows `died`, once for each `other` who had lately hurt the victim.
    changed_team,  ///< By a `convert` or a status that `converts`. `amount` is the team.
    count_changed, ///< Of the item whose id is `amount`.
    status_extended, ///< By an `extend`. `amount` is in milliseconds, and may be negative.
};

/// The same in every world that runs the same cast, so a replayed event can be recognised.
struct event_id {
    actor_id actor{};
    /// The number of the cast that caused it, counted by its caster from 1.
    std::uint32_t cast = 0;
    /// Tells the events of one cast apart. It does not count up, and gives no order.
    std::uint64_t ordinal = 0;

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
    /// These two are those of its `id()`.
    std::uint64_t ordinal = 0;
    std::uint32_t cast = 0;
    event_kind kind{};
    refusal reason = refusal::none;
    /// For damage and healing.
    bool critical = false;
    /// Whether `actor` is an NPC, and this comes of a hostile effect from `other`.
    bool provokes = false;
    /// The status that it is about, or that caused it.
    status_id status{};
    /// These three are for a `game_event`. A refusal for `condition` has a `name` too, whose text
    /// says which.
    windup::audience audience{};
    event_name name{};
    position place{};

    [[nodiscard]] constexpr event_id id() const { return {actor, cast, ordinal}; }
    /// Earlier than `at` only for a cast that a late command started.
    [[nodiscard]] constexpr instant dated() const {
        return kind == event_kind::cast_started ? at - duration::from_us(amount) : at;
    }

    friend constexpr bool operator==(const event&, const event&) = default;
};

namespace detail {

constexpr auto keywords(type_tag<refusal> /*type*/) {
    return word_list(
        "none", "unknown_actor", "unknown_skill", "dead", "level", "unusable", "not_learned",
        "stunned", "silenced", "locked_out", "moving", "cooldown", "cost", "no_target",
        "out_of_reach", "too_close", "no_line_of_sight", "condition", "out_of_world", "bad_time",
        "bad_level", "bad_health", "bad_radius", "bad_speed", "bad_effect", "bad_rank",
        "bad_attribute", "bad_scale", "bad_amount", "unknown_class", "unknown_race",
        "unknown_faction", "unknown_item", "unknown_npc", "not_offered", "alive", "no_room",
        "trigger_depth", "effect_depth", "effect_work", "too_many_statuses", "too_many_things",
        "too_many_waypoints", "compelled", "too_many_summons", "unknown_tag", "unknown_global");
}

constexpr auto keywords(type_tag<event_kind> /*type*/) {
    return word_list(
        "cast_started", "cast_finished", "cast_interrupted", "missed", "refused", "damaged",
        "healed", "pushed", "died", "revived", "cast_delayed", "evaded", "resisted", "immune",
        "absorbed", "restored", "status_applied", "status_reduced", "status_removed", "dashed",
        "launched", "zone_placed", "vanished", "limit_reached", "learned", "improved",
        "gained_experience", "levelled_up", "threatened", "taunted", "forgotten", "approaching",
        "passed_waypoint", "arrived", "blocked", "summoned", "despawned", "game_event", "reset",
        "lost_health", "assisted", "changed_team", "count_changed", "status_extended");
}

} // namespace detail
} // namespace windup
