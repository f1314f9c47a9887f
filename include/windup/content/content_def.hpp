#pragma once

#include <windup/content/character_defs.hpp>

namespace windup {

/// The content's `rules`: settings that hold for every skill.
struct rules_def {
    /// A press waits for a cooldown that ends within this time, and is otherwise refused.
    duration queue_window{};
    /// The least time between two starts of a held skill.
    duration hold_repeat = duration::from_us(10'000);
    /// The basic attack, which everyone has, and which a weapon replaces with its own.
    reference<skill_def> attack{};
    /// Proficiency is at most this times the level.
    std::int32_t proficiency_per_level = 5;
    /// That a finished cast adds a point of proficiency.
    formula proficiency_chance = 1;
};

/// Something that skills cost, such as mana. Every actor has each.
struct resource_def {
    static constexpr std::string_view noun = "resource";

    std::string key{};
    std::int32_t maximum = 0;
    fixed regen_per_s{};
    /// What an actor spawns with. With none, it is full.
    std::optional<std::int32_t> start{};
    std::string description{};
    game_data data{};
};

/// A number that every actor has, for modifiers to change and formulas to read.
struct attribute_def {
    static constexpr std::string_view noun = "attribute";

    std::string key{};
    fixed base{};
    std::string description{};
    game_data data{};
};

/// A kind of damage or magic, and how it is rolled. Chances are from 0 to 1.
struct school_def {
    static constexpr std::string_view noun = "school";

    std::string key{};
    formula miss{};
    formula resist{};
    formula critical{};
    formula critical_factor = 2;
    /// Multiplies all of its damage, as armour does.
    formula damage_factor = 1;
    std::string description{};
    game_data data{};
};

/// Each status from the group lasts the next factor of its time. Past the last, none applies.
struct diminishing_def {
    static constexpr std::string_view noun = "diminishing group";

    std::string key{};
    std::vector<fixed> factors{};
    /// The count starts again this long after the holder's last status of the group has ended.
    duration reset{};
};

/// A number or a list by rank that any formula can name.
struct constant_def {
    using is_map_entry = void;
    static constexpr detail::field value_field{.may_be_negative = true};

    std::string key{};
    by_rank<fixed> value{};
};

/// Everything that designers write. `compile` turns it into `content`.
struct content_def {
    rules_def rules{};
    std::vector<resource_def> resources{};
    std::vector<attribute_def> attributes{};
    std::vector<school_def> schools{};
    std::vector<diminishing_def> diminishing{};
    std::vector<status_def> statuses{};
    std::vector<skill_def> skills{};
    std::vector<class_def> classes{};
    std::vector<race_def> races{};
    std::optional<progression_def> progression{};
    std::vector<item_def> items{};
    std::vector<faction_def> factions{};
    std::vector<npc_def> npcs{};
    std::vector<constant_def> constants{};
};

namespace detail {

void describe(type_tag<rules_def> /*type*/, auto visit) {
    visit(field{"queue_window_ms"}, &rules_def::queue_window);
    visit(field{.name = "hold_repeat_ms", .positive = true}, &rules_def::hold_repeat);
    visit(field{"attack"}, &rules_def::attack);
    visit(field{"proficiency_per_level"}, &rules_def::proficiency_per_level);
    visit(field{.name = "proficiency_chance", .limit = 1}, &rules_def::proficiency_chance);
}

void describe(type_tag<resource_def> /*type*/, auto visit) {
    visit(key_field, &resource_def::key);
    visit(field{.name = "max", .required = true}, &resource_def::maximum);
    visit(field{"regen_per_s"}, &resource_def::regen_per_s);
    visit(field{"start"}, &resource_def::start);
    describe_for_game<resource_def>(visit);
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
}

} // namespace detail
} // namespace windup
