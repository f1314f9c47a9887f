#pragma once

#include <windup/content/character_defs.hpp>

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

/// A base attribute, or a standing with a faction.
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
    /// For a `per_source` status: whether it is for one source, and which, as a `saved_status` says
    /// it.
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
};

namespace detail {

inline constexpr field left_field{"left_ms"};
inline constexpr field damage_carried_field{
    .name = "damage_carried", .may_be_negative = true, .limit = 1};
inline constexpr field healing_carried_field{
    .name = "healing_carried", .may_be_negative = true, .limit = 1};

void describe(type_tag<saved_resource> /*type*/, auto visit) {
    visit(key_field, &saved_resource::key);
    visit(field{"amount"}, &saved_resource::amount);
    visit(field{.name = "remainder", .limit = 999'999}, &saved_resource::remainder);
}

void describe(type_tag<saved_cooldown> /*type*/, auto visit) {
    visit(skill_field, &saved_cooldown::skill);
    visit(field{.name = "missing", .positive = true, .limit = limits::charges},
          &saved_cooldown::missing);
    visit(left_field, &saved_cooldown::left);
    visit(field{.name = "remainder", .limit = 9'999}, &saved_cooldown::remainder);
    visit(field{.name = "rate", .limit = limits::rate}, &saved_cooldown::rate);
    visit(field{"length_ms"}, &saved_cooldown::length);
    visit(field{"written_ms"}, &saved_cooldown::written);
}

void describe(type_tag<saved_group> /*type*/, auto visit) {
    visit(id_field, &saved_group::id);
    visit(left_field, &saved_group::left);
}

void describe(type_tag<saved_number> /*type*/, auto visit) {
    visit(key_field, &saved_number::key);
    visit(signed_field("value"), &saved_number::value);
}

constexpr field any_fixed_named(std::string_view name) {
    return {.name = name, .may_be_negative = true, .limit = INT64_MAX / fixed::scale};
}

void describe(type_tag<saved_bonus> /*type*/, auto visit) {
    visit(field{"skill"}, &saved_bonus::skill);
    visit(any_fixed_named("dealt"), &saved_bonus::dealt);
    visit(any_fixed_named("added"), &saved_bonus::added);
    visit(any_fixed_named("percent"), &saved_bonus::percent);
}

void describe(type_tag<saved_source> /*type*/, auto visit) {
    visit(field{"has_side"}, &saved_source::has_side);
    visit(field{"faction"}, &saved_source::faction);
    visit(field{"standings"}, &saved_source::standings);
    visit(field{"has_bonuses"}, &saved_source::has_bonuses);
    visit(field{.name = "bonuses", .limit = limits::skills}, &saved_source::bonuses);
    visit(field{"as_ally"}, &saved_source::as_ally);
}

void describe(type_tag<saved_status> /*type*/, auto visit) {
    visit(id_field, &saved_status::id);
    visit(stacks_field, &saved_status::stacks);
    visit(field{.name = "left_ms", .limit = 2 * limits::longest_time.us()}, &saved_status::left);
    visit(field{"next_period_ms"}, &saved_status::next_period);
    visit(field{"source"}, &saved_status::source);
    visit(field{"own"}, &saved_status::own);
    visit(field{"team"}, &saved_status::team);
    visit(field{"skill"}, &saved_status::skill);
    visit(level_field, &saved_status::level);
    visit(field{.name = "rank", .limit = limits::rank}, &saved_status::rank);
    visit(any_fixed_named("dealt"), &saved_status::dealt);
    visit(field{.name = "charge", .limit = 1}, &saved_status::charge);
    visit(any_fixed_named("value"), &saved_status::value);
    visit(field{"shield"}, &saved_status::shield);
    visit(field{"spot"}, &saved_status::spot);
    visit(field{"toggle"}, &saved_status::toggle);
    visit(field{"passive"}, &saved_status::passive);
    visit(field{"source_state"}, &saved_status::source_state);
    visit(field{.name = "spread_id", .limit = UINT32_MAX}, &saved_status::spread_id);
    visit(field{"every_ms"}, &saved_status::every);
    visit(field{"length_ms"}, &saved_status::length);
    visit(field{"has_point"}, &saved_status::has_point);
    visit(any_fixed_named("healing"), &saved_status::healing);
    visit(damage_carried_field, &saved_status::damage_carried);
    visit(healing_carried_field, &saved_status::healing_carried);
    visit(field{"passes_on"}, &saved_status::passes_on);
    visit(field{"attacker"}, &saved_status::attacker);
}

void describe(type_tag<saved_delay> /*type*/, auto visit) {
    visit(left_field, &saved_delay::left);
    visit(field{"source"}, &saved_delay::source);
    visit(field{"own"}, &saved_delay::own);
    visit(field{"source_state"}, &saved_delay::source_state);
    visit(field{.name = "state", .required = true}, &saved_delay::state);
}

void describe(type_tag<saved_summon> /*type*/, auto visit) {
    visit(field{.name = "kind", .required = true}, &saved_summon::kind);
    visit(field{"owner"}, &saved_summon::owner);
    visit(left_field, &saved_summon::left);
    visit(field{.name = "rank", .positive = true, .limit = limits::rank}, &saved_summon::rank);
    visit(field{.name = "definition", .required = true}, &saved_summon::definition);
}

void describe(type_tag<saved_skill> /*type*/, auto visit) {
    visit(id_field, &saved_skill::id);
    visit(field{.name = "rank", .limit = limits::rank}, &saved_skill::rank);
    visit(field{"proficiency"}, &saved_skill::proficiency);
}

void describe(type_tag<saved_timer> /*type*/, auto visit) {
    visit(key_field, &saved_timer::key);
    visit(left_field, &saved_timer::left);
    visit(field{"count"}, &saved_timer::count);
}

void describe(type_tag<saved_trigger> /*type*/, auto visit) {
    visit(status_field, &saved_trigger::status);
    visit(field{.name = "place", .limit = limits::list_entries}, &saved_trigger::place);
    visit(left_field, &saved_trigger::left);
    visit(field{"per_source"}, &saved_trigger::per_source);
    visit(field{"source"}, &saved_trigger::source);
    visit(field{"own"}, &saved_trigger::own);
}

void describe(type_tag<saved_actor> /*type*/, auto visit) {
    visit(field{"team"}, &saved_actor::team);
    visit(level_field, &saved_actor::level);
    visit(field{"experience"}, &saved_actor::experience);
    visit(field{"health"}, &saved_actor::health);
    visit(field{.name = "max_health", .positive = true}, &saved_actor::max_health);
    visit(speed_field, &saved_actor::speed);
    visit(radius_field, &saved_actor::radius);
    visit(scale_field, &saved_actor::scale);
    visit(field{"at"}, &saved_actor::at);
    visit(field{"facing"}, &saved_actor::facing);
    visit(field{"class"}, &saved_actor::character_class);
    visit(field{"race"}, &saved_actor::race);
    visit(field{"faction"}, &saved_actor::faction);
    visit(field{"worth"}, &saved_actor::worth);
    visit(field{"has_book"}, &saved_actor::has_book);
    visit(field{"fully_trained"}, &saved_actor::fully_trained);
    visit(field{"skills"}, &saved_actor::skills);
    visit(field{"gear"}, &saved_actor::gear);
    visit(field{"attributes"}, &saved_actor::attributes);
    visit(field{"standings"}, &saved_actor::standings);
    visit(field{"resources"}, &saved_actor::resources);
    visit(field{"cooldowns"}, &saved_actor::cooldowns);
    visit(field{"groups"}, &saved_actor::groups);
    visit(field{.name = "statuses", .limit = limits::statuses_per_actor + 1},
          &saved_actor::statuses);
    visit(field{"lockouts"}, &saved_actor::lockouts);
    visit(field{"diminishing"}, &saved_actor::diminishing);
    visit(field{"triggers"}, &saved_actor::triggers);
    visit(field{"entity"}, &saved_actor::entity);
    visit(field{"health_follows_level"}, &saved_actor::health_follows_level);
    visit(damage_carried_field, &saved_actor::damage_carried);
    visit(healing_carried_field, &saved_actor::healing_carried);
    visit(field{"delays"}, &saved_actor::delays);
    visit(field{.name = "summons", .limit = limits::summons}, &saved_actor::summons);
    visit(field{"summon"}, &saved_actor::summon);
    visit(field{"id"}, &saved_actor::id);
}

} // namespace detail

} // namespace windup
