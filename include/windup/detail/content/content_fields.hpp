#pragma once

#include <windup/content/content_def.hpp>
#include <windup/detail/content/skill_fields.hpp>

namespace windup::detail {

inline constexpr field level_field{.name = "level", .positive = true, .limit = limits::level};
inline constexpr field scale_field{.name = "scale", .positive = true, .limit = limits::scale};

constexpr field signed_field(std::string_view name) {
    return {.name = name, .may_be_negative = true};
}

void describe(type_tag<skill_terms> /*type*/, auto visit) {
    visit(skill_field, &skill_terms::skill);
    visit(level_field, &skill_terms::level);
    visit(field{"cap"}, &skill_terms::cap);
    visit(field{"start"}, &skill_terms::start);
    visit(field{"trained"}, &skill_terms::trained);
}

template <class Def>
requires std::is_same_v<Def, class_def> || std::is_same_v<Def, race_def>
void describe(type_tag<Def> /*type*/, auto visit) {
    visit(key_field, &Def::key);
    visit(field{"name"}, &Def::name);
    visit(list_field("skills"), &Def::skills);
    describe_for_game<Def>(visit);
    visit(list_field("tags"), &Def::tags);
}

void describe(type_tag<progression_def> /*type*/, auto visit) {
    visit(field{.name = "experience",
                .required = true,
                .positive = true,
                .reads = formula_scope::own_status},
          &progression_def::experience);
    visit(field{.name = "health", .positive = true, .reads = formula_scope::own_status},
          &progression_def::health);
    visit(field{"refill"}, &progression_def::refill);
    visit(field{.name = "highest", .positive = true, .limit = limits::level},
          &progression_def::highest);
    visit(field{"banks_experience"}, &progression_def::banks_experience);
}

void describe(type_tag<weapon_look> /*type*/, auto visit) {
    visit(field{"stance"}, &weapon_look::stance);
    visit(list_field("attacks"), &weapon_look::attacks);
    visit(field{"size"}, &weapon_look::size);
}

void describe(type_tag<item_def> /*type*/, auto visit) {
    visit(id_field, &item_def::id);
    visit(key_field, &item_def::key);
    visit(field{"name"}, &item_def::name);
    visit(field{.name = "slot", .required = true}, &item_def::slot);
    visit(list_field("skills"), &item_def::skills);
    visit(list_field("modifiers"), &item_def::modifiers);
    visit(field{"attack"}, &item_def::attack);
    visit(field{"look"}, &item_def::look);
    describe_for_game<item_def>(visit);
    visit(field{"count"}, &item_def::count);
    visit(field{.name = "charges", .positive = true}, &item_def::charges);
}

void describe(type_tag<faction_def> /*type*/, auto visit) {
    visit(key_field, &faction_def::key);
    visit(field{"name"}, &faction_def::name);
    visit(signed_field("standing"), &faction_def::standing);
    visit(signed_field("hostile_below"), &faction_def::hostile_below);
    visit(signed_field("wary_below"), &faction_def::wary_below);
    visit(signed_field("friendly_from"), &faction_def::friendly_from);
    visit(signed_field("per_kill"), &faction_def::per_kill);
    describe_for_game<faction_def>(visit);
}

void describe(type_tag<npc_def> /*type*/, auto visit) {
    const auto on_server = [](std::string_view name) {
        return field{.name = name, .server_only = true};
    };
    visit(id_field, &npc_def::id);
    visit(key_field, &npc_def::key);
    visit(field{"name"}, &npc_def::name);
    visit(field{"team"}, &npc_def::team);
    visit(level_field, &npc_def::level);
    visit(field{.name = "health", .server_only = true, .positive = true, .was_plain = true},
          &npc_def::health);
    visit(radius_field, &npc_def::radius);
    visit(speed_field, &npc_def::speed);
    visit(scale_field, &npc_def::scale);
    visit(field{"class"}, &npc_def::character_class);
    visit(field{"race"}, &npc_def::race);
    visit(field{"faction"}, &npc_def::faction);
    visit(list_field("gear"), &npc_def::gear);
    visit(list_field("skills"), &npc_def::skills);
    visit(on_server("experience"), &npc_def::experience);
    visit(on_server("sight"), &npc_def::sight);
    visit(on_server("leash"), &npc_def::leash);
    visit(on_server("wander"), &npc_def::wander);
    visit(on_server("grudge"), &npc_def::grudge);
    visit(on_server("respawn_ms"), &npc_def::respawn);
    visit(field{"attributes"}, &npc_def::attributes);
    visit(field{.name = "evades", .server_only = true, .was_plain = true}, &npc_def::evades);
    describe_for_game<npc_def>(visit);
    visit(list_field("tags"), &npc_def::tags);
    visit(field{"object"}, &npc_def::object);
}

constexpr field entry_rule(type_tag<attribute_base> /*type*/) {
    return signed_field({});
}

constexpr field entry_rule(type_tag<global_def> /*type*/) {
    return signed_field({});
}

constexpr field entry_rule(type_tag<constant_def> /*type*/) {
    return {
        .may_be_negative = true, .reads = formula_scope::nothing, .layout = number_layout::list};
}

void describe(type_tag<rules_def> /*type*/, auto visit) {
    visit(field{"queue_window_ms"}, &rules_def::queue_window);
    visit(field{.name = "hold_repeat_ms", .positive = true}, &rules_def::hold_repeat);
    visit(field{"attack"}, &rules_def::attack);
    visit(field{"proficiency_per_level"}, &rules_def::proficiency_per_level);
    visit(field{.name = "proficiency_chance", .limit = 1}, &rules_def::proficiency_chance);
    visit(field{"allies_see_unseen"}, &rules_def::allies_see_unseen);
    visit(field{"shared_sight"}, &rules_def::shared_sight);
    visit(field{.name = "assist_ms", .server_only = true}, &rules_def::assist);
    visit(field{.name = "experience_to", .server_only = true}, &rules_def::experience_to);
    visit(field{.name = "experience_within", .server_only = true}, &rules_def::experience_within);
}

void describe(type_tag<resource_def> /*type*/, auto visit) {
    visit(key_field, &resource_def::key);
    visit(field{.name = "max", .required = true}, &resource_def::maximum);
    visit(field{"regen_per_s"}, &resource_def::regen_per_s);
    visit(field{"start"}, &resource_def::start);
    describe_for_game<resource_def>(visit);
    visit(list_field("tags"), &resource_def::tags);
}

void describe(type_tag<attribute_def> /*type*/, auto visit) {
    visit(key_field, &attribute_def::key);
    visit(field{.name = "base", .may_be_negative = true}, &attribute_def::base);
    describe_for_game<attribute_def>(visit);
}

void describe(type_tag<school_def> /*type*/, auto visit) {
    visit(key_field, &school_def::key);
    visit(field{.name = "miss", .server_only = true, .limit = 1}, &school_def::miss);
    visit(field{.name = "resist", .server_only = true, .limit = 1}, &school_def::resist);
    visit(field{.name = "critical", .server_only = true, .limit = 1}, &school_def::critical);
    visit(field{.name = "critical_factor", .server_only = true}, &school_def::critical_factor);
    visit(field{.name = "damage_factor", .server_only = true}, &school_def::damage_factor);
    describe_for_game<school_def>(visit);
}

void describe(type_tag<diminishing_def> /*type*/, auto visit) {
    visit(key_field, &diminishing_def::key);
    visit(list_field("factors", true), &diminishing_def::factors);
    visit(field{.name = "reset_ms", .required = true}, &diminishing_def::reset);
}

void describe(type_tag<content_def> /*type*/, auto visit) {
    visit(field{"rules"}, &content_def::rules);
    visit(field{.name = "resources", .limit = limits::resources}, &content_def::resources);
    visit(list_field("attributes"), &content_def::attributes);
    visit(standing_in(formula_setting::any_effect, list_field("schools")), &content_def::schools);
    visit(list_field("diminishing"), &content_def::diminishing);
    visit(standing_in(formula_setting::status, {.name = "statuses", .limit = limits::statuses}),
          &content_def::statuses);
    visit(field{.name = "skills", .limit = limits::skills}, &content_def::skills);
    visit(list_field("classes"), &content_def::classes);
    visit(list_field("races"), &content_def::races);
    visit(field{"progression"}, &content_def::progression);
    visit(field{.name = "items", .limit = limits::items}, &content_def::items);
    visit(list_field("factions"), &content_def::factions);
    visit(field{.name = "npcs", .limit = limits::items}, &content_def::npcs);
    visit(field{.name = "constants", .limit = limits::constants}, &content_def::constants);
    visit(list_field("tags"), &content_def::tags);
    visit(list_field("globals"), &content_def::globals);
}

} // namespace windup::detail
