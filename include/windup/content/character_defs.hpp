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
    /// Its members have them.
    std::vector<std::string> tags{};
};

/// A race, which offers skills as a class does.
struct race_def {
    static constexpr std::string_view noun = "race";

    std::string key{};
    std::string name{};
    std::vector<skill_terms> skills{};
    std::string description{};
    game_data data{};
    std::vector<std::string> tags{};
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
    /// With either, each use of one of its skills spends one. An actor starts with `count`, or else
    /// with `charges`, and never has more than `charges`.
    std::optional<std::int32_t> count{};
    std::optional<std::int32_t> charges{};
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
    /// If it has a leash, it is reset when it gives up a fight, unless this is false.
    std::optional<bool> evades{};
    std::string description{};
    game_data data{};
    std::vector<std::string> tags{};
    /// It is a stone, a lantern or a ball. It never thinks, and only what asks for objects finds
    /// it.
    bool object = false;
};

namespace detail {

constexpr auto keywords(type_tag<grudge_mode> /*type*/) {
    return word_list("threat", "last_attacker");
}

} // namespace detail

} // namespace windup
