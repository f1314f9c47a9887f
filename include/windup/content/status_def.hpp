#pragma once

#include <windup/content/effects.hpp>
#include <windup/content/look_def.hpp>

namespace windup {

/// An amount of a resource.
struct resource_cost {
    reference<resource_def> key{};
    number<std::int32_t> value{};
};

/// Changes an attribute by one of `add`, `percent` and `multiply`, once for each stack.
struct modifier_def {
    reference<attribute_name> attribute{};
    std::optional<formula> add{};
    std::optional<formula> percent{};
    std::optional<formula> multiply{};
    /// Of an attribute's modifiers with one group, only the strongest counts.
    std::string group{};
    /// If there are any, it counts only for these skills.
    skill_labels skills{};
    /// It counts only while this is not 0.
    std::optional<formula> when{};
    /// It counts only against effects from its status's source.
    bool against_source = false;
    /// For `skill_cost`: it counts only for costs in these resources, or in `health`.
    reference<resource_label> resource{};
};

/// What the holder of a status does or suffers. The other party is named after each.
enum class trigger_event : std::uint8_t {
    cast,        ///< Starts a cast: its target.
    finish,      ///< Finishes a cast: its target.
    hit,         ///< Deals damage that is not periodic: the victim.
    critical,    ///< Deals critical damage or healing: the one struck.
    damage,      ///< Deals any damage: the victim.
    heal,        ///< Heals: the one healed.
    kill,        ///< The victim.
    damaged,     ///< Survives damage: the attacker.
    healed,      ///< The healer.
    death,       ///< The killer.
    end,         ///< This status ends. The effects go to the holder, from the status's source.
    incoming,    ///< Is about to take damage, which `amount` can replace: the attacker.
    evade,       ///< Evades or resists an effect: its source.
    miss,        ///< Has an effect evaded or resisted: the one who did that.
    status,      ///< Gains or renews a status: its source.
    moved,       ///< Is pushed, pulled or moved, or dashes: who moved it.
    interrupted, ///< Has its cast ended by an effect or a status: its source.
    lethal,      ///< Is about to die of damage that has passed its shields: the attacker.
    reset,       ///< Is an NPC that has just evaded: the holder itself.
    assist,      ///< Has lately hurt someone whom another kills: the victim.
};

/// Gives effects to the other party, from the holder.
struct trigger_def {
    trigger_event on = trigger_event::damaged;
    /// If there are any, one of these skills must be the cause.
    skill_labels skills{};
    std::optional<formula> when{};
    std::optional<formula> chance{};
    number<duration> cooldown{};
    /// Whether its effects may fire more triggers.
    bool chains = false;
    std::vector<effect> effects{};
    /// For `incoming` and `lethal`: replaces the damage.
    std::optional<formula> amount{};
    /// For `status`: if there are any, the status must have one of these labels.
    status_labels statuses{};
    /// The status's source gives the effects, in place of its holder.
    bool as_source = false;
    /// It has a cooldown for each other party.
    bool per_target = false;
};

/// A shield: absorbs damage to the holder. The status ends when it is used up.
struct absorb_def {
    formula amount{};
    /// The share of each hit that it absorbs.
    fixed share = 1;
    /// If there are any, it takes only their damage.
    std::vector<reference<school_def>> schools{};
};

/// How the stacks of a status share their timers.
enum class stacking_mode : std::uint8_t {
    together,   ///< One timer, whose end takes every stack.
    one_by_one, ///< One timer, whose end takes a stack and starts it again.
    separate,   ///< Each stack has a timer and a period. One too many replaces the oldest.
};

/// What ends a status early: its holder moves, takes damage or casts.
enum class break_cause : std::uint8_t { move, damage, cast };

/// Those in the area around the holder have that status.
struct aura_def {
    area_def area{};
    reference<status_def> status{};
    /// How often it is checked.
    duration every = duration::from_us(250'000);
};

/// What a status makes its holder do about its source.
enum class compulsion : std::uint8_t {
    none,
    flee,     ///< Walks away, and cannot cast.
    approach, ///< Walks up to it, and cannot cast.
    target,   ///< Aims at it with every skill that aims at an enemy.
};

/// A press of one skill gives another.
struct skill_swap {
    reference<skill_def> skill{};
    reference<skill_def> becomes{};
    /// It counts only while this is not 0.
    std::optional<formula> when{};
};

/// A buff, a debuff, damage over time, crowd control or a passive.
struct status_def {
    static constexpr std::string_view noun = "status";

    status_id id{};
    std::string key{};
    std::string name{};
    std::vector<std::string> tags{};
    reference<school_def> school{};
    /// With none, it lasts until it is removed.
    std::optional<number<windup::duration>> duration{};
    number<windup::duration> every{};
    /// Given to the holder each period.
    std::vector<effect> effects{};
    /// Gives the effects when first applied, too.
    bool immediate = false;
    /// Paid by the holder each period. The status ends when it cannot pay.
    std::vector<resource_cost> upkeep{};
    number<std::int32_t> max_stacks = 1;
    stacking_mode stacking = stacking_mode::together;
    /// The share of its duration that a new application may carry over.
    fixed carry{};
    /// Each source has an instance of its own.
    bool per_source = false;
    reference<diminishing_def> diminishing{};
    /// Worked out at each application, for the status's other formulas to read.
    formula value{};
    std::vector<modifier_def> modifiers{};
    std::optional<absorb_def> absorb{};
    /// The holder is immune to these statuses, and to the damage of these schools.
    status_labels immune_to{};
    /// Skills that the holder cannot use.
    skill_labels blocks{};
    std::vector<break_cause> breaks_on{};
    /// It does not break while the holder has any of these.
    status_labels unless{};
    std::vector<trigger_def> triggers{};
    look_def look{};
    std::optional<aura_def> aura{};
    /// The holder's statuses with these labels do nothing meanwhile.
    status_labels suppresses{};
    compulsion compels = compulsion::none;
    std::vector<skill_swap> swaps{};
    /// No press can name the holder, and areas, projectiles and touches pass it by.
    bool untargetable = false;
    std::string description{};
    game_data data{};
    /// The holder is on the side of the status's source meanwhile.
    bool converts = false;
};

namespace detail {

constexpr auto keywords(type_tag<trigger_event> /*type*/) {
    return word_list("cast", "finish", "hit", "critical", "damage", "heal", "kill", "damaged",
                     "healed", "death", "end", "incoming", "evade", "miss", "status", "moved",
                     "interrupted", "lethal", "reset", "assist");
}

constexpr auto keywords(type_tag<compulsion> /*type*/) {
    return word_list("none", "flee", "approach", "target");
}

constexpr auto keywords(type_tag<stacking_mode> /*type*/) {
    return word_list("together", "one_by_one", "separate");
}

constexpr auto keywords(type_tag<break_cause> /*type*/) {
    return word_list("move", "damage", "cast");
}

} // namespace detail

} // namespace windup
