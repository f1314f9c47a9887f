#pragma once

#include <windup/content/skill_def.hpp>

namespace windup {

/// The terms on which a class or a race gives a skill.
struct skill_terms {
    reference<skill_def> skill{};
    /// Never below the skill's own level.
    std::int32_t level = 1;
    /// The most proficiency, and what a learner starts with.
    std::int32_t cap = limits::amount;
    std::int32_t start = 0;
    /// Whether a trainer must teach it.
    bool trained = false;
};

/// A character class: the skills that it offers, and at what levels.
struct class_def {
    static constexpr std::string_view noun = "class";

    std::string key{};
    std::string name{};
    std::vector<skill_terms> skills{};
    std::string description{};
    game_data data{};
};

/// A race, which offers skills as a class does.
struct race_def {
    static constexpr std::string_view noun = "race";

    std::string key{};
    std::string name{};
    std::vector<skill_terms> skills{};
    std::string description{};
    game_data data{};
};

/// In these formulas, `level` is the level in question, and a list goes by level.
struct progression_def {
    /// What it takes to get from this level to the next.
    formula experience{};
    /// The maximum health on reaching this level. With none, it stays as it is.
    std::optional<formula> health{};
    /// Whether a new level fills health.
    bool refill = true;
    std::int32_t highest = limits::level;
    /// Whether experience is kept at the highest level.
    bool banks_experience = true;
};

/// For display.
struct weapon_look {
    /// The clip to stand in, and those to attack with.
    std::string stance{};
    std::vector<std::string> attacks{};
    distance size{};
};

/// A piece of gear. While it is worn, it gives modifiers, skills or a basic attack.
struct item_def {
    static constexpr std::string_view noun = "item";

    item_id id{};
    std::string key{};
    std::string name{};
    /// An actor has one item in each slot.
    std::string slot{};
    std::vector<reference<skill_def>> skills{};
    std::vector<modifier_def> modifiers{};
    /// Makes it a weapon: the content's `attack` gives this skill instead.
    reference<skill_def> attack{};
    weapon_look look{};
    std::string description{};
    game_data data{};
};

/// A group whose members treat each actor by that actor's standing (reputation) with it.
struct faction_def {
    static constexpr std::string_view noun = "faction";

    std::string key{};
    std::string name{};
    /// The standing that everyone starts with.
    std::int32_t standing = 0;
    std::int32_t hostile_below = -700;
    std::int32_t wary_below = 0;
    std::int32_t friendly_from = 100;
    /// Added to the standing of whoever kills a member.
    std::int32_t per_kill = 0;
    std::string description{};
    game_data data{};
};

/// How an NPC picks its target among its attackers.
enum class grudge_mode : std::uint8_t { threat, last_attacker };

/// An NPC's own base for an attribute.
struct attribute_base {
    using is_map_entry = void;
    static constexpr detail::field value_field{.may_be_negative = true};

    reference<attribute_name> key{};
    fixed value{};
};

/// A kind of NPC or summon: its numbers, its skills and how its brain behaves.
struct npc_def {
    static constexpr std::string_view noun = "NPC";

    npc_id id{};
    std::string key{};
    std::string name{};
    std::int32_t team = 2;
    std::int32_t level = 1;
    /// With none, as for an `actor_def` that has none.
    std::optional<std::int32_t> health{};
    distance radius{};
    fixed speed = 5;
    fixed scale = 1;
    reference<class_def> character_class{};
    reference<race_def> race{};
    reference<faction_def> faction{};
    std::vector<reference<item_def>> gear{};
    /// It is taught these, and prefers the earlier. With none, it uses all that its class and race
    /// give.
    std::vector<reference<skill_def>> skills{};
    /// What its killer gets.
    std::int32_t experience = 0;
    /// It attacks enemies whom it sees this near.
    distance sight{};
    /// It pursues nobody who is further than this from its home.
    distance leash = everywhere;
    /// How far from home it strolls.
    distance wander{};
    grudge_mode grudge = grudge_mode::threat;
    /// With none, it stays dead.
    std::optional<duration> respawn{};
    std::vector<attribute_base> attributes{};
    /// When its leash makes it give up a fight, it is healed and rid of what others gave it.
    bool evades = false;
    std::string description{};
    game_data data{};
};

namespace detail {

inline constexpr field level_field{.name = "level", .positive = true, .limit = limits::level};
inline constexpr field scale_field{.name = "scale", .positive = true, .limit = limits::scale};

constexpr field signed_field(std::string_view name) {
    return {.name = name, .may_be_negative = true};
}

constexpr auto keywords(type_tag<grudge_mode> /*type*/) {
    return word_list("threat", "last_attacker");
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
    visit(on_server("evades"), &npc_def::evades);
    describe_for_game<npc_def>(visit);
}

} // namespace detail

} // namespace windup
