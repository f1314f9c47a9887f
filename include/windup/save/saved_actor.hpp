#pragma once

#include <windup/core/ids.hpp>
#include <windup/space/geometry.hpp>

#include <optional>
#include <string>
#include <vector>

namespace windup {

/// A resource in a `saved_actor`.
struct saved_resource {
    std::string key{};
    fixed amount{};
    /// In trillionths.
    std::int32_t remainder = 0;
};

/// A skill's cooldown in a `saved_actor`.
struct saved_cooldown {
    skill_id skill{};
    /// Charges that are on their way back.
    std::int32_t missing = 1;
    /// Of the charge under way, at a rate of 1. The remainder is in ten-thousandths of a
    /// microsecond.
    duration left{};
    std::int32_t remainder = 0;
    fixed rate = 1;
    /// One charge's time, with its modifiers and as the content had it.
    duration length{};
    duration written{};
};

/// A shared timer in a `saved_actor`.
struct saved_group {
    group_id id{};
    duration left{};
};

/// What a `saved_actor` has left of an item.
struct saved_count {
    item_id item{};
    std::int32_t left = 0;
};

/// A base attribute, a standing with a faction, or a cast's value.
struct saved_number {
    std::string key{};
    fixed value{};
};

/// What a status's source added to the damage of one skill, or with none, of any other.
struct saved_bonus {
    std::optional<skill_id> skill{};
    fixed dealt = 1;
    /// Its modifiers of `skill_damage`.
    fixed added{};
    fixed percent = 100;
    /// With one, it is only for effects of that school, and has their `healing_dealt` too.
    std::string school{};
    fixed healing = 1;
};

/// What a status has kept of its source, beyond its team, level and `damage_dealt`.
struct saved_source {
    /// False for a status from nobody.
    bool has_side = true;
    std::string faction{};
    std::vector<saved_number> standings{};
    /// False if the status reads its source's `skill_damage` as it is now.
    bool has_bonuses = true;
    std::vector<saved_bonus> bonuses{};
    /// Whether it reached its holder as an ally.
    bool as_ally = false;
    /// What its cast has set and paid, by the names that formulas use, and a number for that cast.
    std::vector<saved_number> values{};
    std::uint64_t cast = 0;
};

/// One instance of a status in a `saved_actor`, with its source's numbers.
struct saved_status {
    status_id id{};
    std::int32_t stacks = 1;
    std::optional<duration> left{};
    std::optional<duration> next_period{};
    /// Null for nobody, and for the holder itself, which `own` tells apart.
    actor_id source{};
    bool own = false;
    std::int64_t team = 0;
    std::optional<skill_id> skill{};
    std::int32_t level = 1;
    std::int32_t rank = 1;
    fixed dealt = 1;
    fixed charge{};
    fixed value{};
    std::int32_t shield = 0;
    position spot{};
    std::optional<skill_id> toggle{};
    /// Whether it is that of the passive `skill`.
    bool passive = false;
    /// With none, the status is on the side of its `team` if it has a source.
    std::optional<saved_source> source_state{};
    /// A `separate` instance shares it with the copies that have spread from it. 0 for none.
    std::int64_t spread_id = 0;
    /// Its period and its latest duration, if they are not the definition's.
    duration every{};
    duration length{};
    /// Whether `spot` is the point of the cast that applied it.
    bool has_point = false;
    /// The source's `healing_dealt`.
    fixed healing = 1;
    /// What rounding has left over of its periods.
    fixed damage_carried{};
    fixed healing_carried{};
    /// Whether its damage is passed on from a blow, and whose that was.
    bool passes_on = false;
    actor_id attacker{};
};

/// A delayed effect that is due to land on a `saved_actor`.
struct saved_delay {
    duration left{};
    /// As for a `saved_status`.
    actor_id source{};
    bool own = false;
    saved_source source_state{};
    /// The effect and its numbers, in a form that only the library reads.
    std::string state{};
};

/// What makes one of a `saved_actor`'s summons a summon.
struct saved_summon {
    npc_id kind{};
    /// The `id` of the saved actor, or of a summon earlier in its list.
    actor_id owner{};
    /// With none, it has no limit.
    std::optional<duration> left{};
    std::int32_t rank = 1;
    /// Its kind's definition as it then was, in a form that only the library reads.
    std::string definition{};
};

/// A skill's rank and proficiency in a `saved_actor`.
struct saved_skill {
    skill_id id{};
    std::optional<std::int32_t> rank{};
    std::int32_t proficiency = 0;
};

/// A school's lockout, or a diminishing group's count, which has no time while a status holds it.
struct saved_timer {
    std::string key{};
    std::optional<duration> left{};
    std::int32_t count = 0;
};

/// A trigger's cooldown.
struct saved_trigger {
    status_id status{};
    std::int32_t place = 0;
    duration left{};
    /// For a `per_source` status or a `per_target` trigger: whether it is for one actor, and which,
    /// as a `saved_status` says its source.
    bool per_source = false;
    actor_id source{};
    bool own = false;
};

/// An actor, apart from any world, clock or release of the content. It has no cast, press, hold or
/// walk.
struct saved_actor {
    std::int64_t team = 1;
    std::int32_t level = 1;
    std::int64_t experience = 0;
    std::int32_t health = 100;
    /// These two are before modifiers, and the speed is before scale.
    std::int32_t max_health = 100;
    fixed speed = 5;
    /// With its scale counted in.
    distance radius{};
    fixed scale = 1;
    position at{};
    direction facing{};
    std::string character_class{};
    std::string race{};
    std::string faction{};
    std::int32_t worth = 0;
    bool has_book = false;
    bool fully_trained = false;
    std::vector<saved_skill> skills{};
    std::vector<item_id> gear{};
    std::vector<saved_number> attributes{};
    std::vector<saved_number> standings{};
    std::vector<saved_resource> resources{};
    std::vector<saved_cooldown> cooldowns{};
    std::vector<saved_group> groups{};
    std::vector<saved_status> statuses{};
    std::vector<saved_timer> lockouts{};
    std::vector<saved_timer> diminishing{};
    std::vector<saved_trigger> triggers{};
    /// Set it before loading, if the game's numbers do not outlast a run.
    std::uint64_t entity = 0;
    /// Whether `max_health` is the progression's for its level, and changes with that.
    bool health_follows_level = false;
    /// What rounding has left over, or added: from pulses, repeated hits and the periods of others'
    /// statuses.
    fixed damage_carried{};
    fixed healing_carried{};
    std::vector<saved_delay> delays{};
    /// Those that would leave with it, and theirs, oldest first. They have no summons of their own
    /// in this list.
    std::vector<saved_actor> summons{};
    /// Set for each of those.
    std::optional<saved_summon> summon{};
    /// The id that it had, if any of the above needs to name it.
    actor_id id{};
    /// Those that the game has given it.
    std::vector<std::string> tags{};
    /// Of the items whose count has been changed.
    std::vector<saved_count> counts{};
};

} // namespace windup
