#pragma once

#include <windup/detail/content/content_fields.hpp>
#include <windup/save/saved_actor.hpp>

namespace windup::detail {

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

void describe(type_tag<saved_count> /*type*/, auto visit) {
    visit(field{.name = "item", .required = true}, &saved_count::item);
    visit(field{"left"}, &saved_count::left);
}

constexpr field any_fixed_named(std::string_view name) {
    return {.name = name, .may_be_negative = true, .limit = INT64_MAX / fixed::scale};
}

void describe(type_tag<saved_bonus> /*type*/, auto visit) {
    visit(field{"skill"}, &saved_bonus::skill);
    visit(any_fixed_named("dealt"), &saved_bonus::dealt);
    visit(any_fixed_named("added"), &saved_bonus::added);
    visit(any_fixed_named("percent"), &saved_bonus::percent);
    visit(field{"school"}, &saved_bonus::school);
    visit(any_fixed_named("healing"), &saved_bonus::healing);
}

void describe(type_tag<saved_source> /*type*/, auto visit) {
    visit(field{"has_side"}, &saved_source::has_side);
    visit(field{"faction"}, &saved_source::faction);
    visit(field{"standings"}, &saved_source::standings);
    visit(field{"has_bonuses"}, &saved_source::has_bonuses);
    visit(field{.name = "bonuses", .limit = limits::skills}, &saved_source::bonuses);
    visit(field{"as_ally"}, &saved_source::as_ally);
    visit(field{"values"}, &saved_source::values);
    visit(field{"cast"}, &saved_source::cast);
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
    visit(field{"tags"}, &saved_actor::tags);
    visit(field{"counts"}, &saved_actor::counts);
}

} // namespace windup::detail
