#pragma once

#include <windup/content/character_defs.hpp>
#include <windup/content/def_list.hpp>

namespace windup {

/// Who shares the experience for a kill, evenly.
enum class experience_share : std::uint8_t {
    killer,
    assists, ///< The killer, and those who assisted.
    allies,  ///< The killer, and its living allies near the victim.
};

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
    /// The chance that a finished cast adds a point of proficiency.
    formula proficiency_chance = 1;
    /// Whether an actor sees its allies while they are unseen.
    bool allies_see_unseen = false;
    /// Whatever a living actor sees within this range, its whole team sees. At 0, nothing is
    /// shared.
    distance shared_sight{};
    /// Whoever has hurt someone within this time of their death has assisted. At 0, nobody has.
    duration assist{};
    experience_share experience_to = experience_share::killer;
    /// How near the victim an ally must be to share.
    distance experience_within = everywhere;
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
    std::vector<std::string> tags{};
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

/// A number or a list by rank that any formula can name. It cannot be a formula itself.
struct constant_def {
    std::string key{};
    formula value{};
};

/// A number of the whole world, which formulas read as `world.key`.
struct global_def {
    static constexpr std::string_view noun = "global";

    std::string key{};
    /// Until an effect or the game sets it.
    fixed value{};
};

/// Everything that designers write. `compile` turns it into `content`.
struct content_def {
    rules_def rules{};
    def_list<resource_def> resources{};
    def_list<attribute_def> attributes{};
    def_list<school_def> schools{};
    def_list<diminishing_def> diminishing{};
    def_list<status_def> statuses{};
    def_list<skill_def> skills{};
    def_list<class_def> classes{};
    def_list<race_def> races{};
    std::optional<progression_def> progression{};
    def_list<item_def> items{};
    def_list<faction_def> factions{};
    def_list<npc_def> npcs{};
    def_list<constant_def> constants{};
    /// The tags that only the game gives to actors.
    std::vector<std::string> tags{};
    def_list<global_def> globals{};
};

namespace detail {

constexpr auto keywords(type_tag<experience_share> /*type*/) {
    return word_list("killer", "assists", "allies");
}

} // namespace detail

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/content/def_list_definitions.hpp>
#include <windup/detail/content/effect_definitions.hpp>
#include <windup/detail/content/number_definitions.hpp>
#endif
