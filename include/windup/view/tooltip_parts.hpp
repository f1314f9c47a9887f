#pragma once

#include <windup/sim/world.hpp>

#include <string_view>
#include <vector>

namespace windup {

/// What a `tooltip_part` tells of.
enum class tooltip_kind : std::uint8_t {
    name,        ///< The skill's `key` and `name`.
    description, ///< Its description is in `name`.
    cost,        ///< An `amount` of the resource `key`.
    cast_time,   ///< A `time`, which is 0 for an instant skill.
    cooldown,    ///< A `time`.
    charges,     ///< An `amount`, if it is more than 1.
    reach,       ///< A `length`.
    hit,         ///< Heads a hit that has an `area`, or that lands several `times`.
    effect,      ///< One `effect`, with its `keyword`.
    each_pulse,  ///< Heads a zone's `pulse_effects`.
    on_touch,    ///< Heads the effects of a move's `touch`.
    on_wall,     ///< Heads a move's `on_wall`.
    passive,     ///< The `key` and `name` of that status.
    toggle,      ///< The same.
};

/// One fact of a tooltip, with one actor's numbers, for a game to word in its own way. What its
/// kind does not use is unset. Its text and pointers last as long as the content.
struct tooltip_part {
    tooltip_kind kind{};
    /// It belongs to the nearest part before it whose depth is less.
    std::size_t depth = 0;
    /// Of the skill, status, resource or NPC that it names. With no name, that is the key.
    std::string_view key{};
    std::string_view name{};
    /// Damage, health, a resource or charges, before any roll and against no defences.
    std::optional<std::int64_t> amount{};
    /// How long a status, summon, zone, lockout or delay lasts, or what a cooldown is cut by.
    std::optional<duration> time{};
    /// How far it pushes, pulls, dashes, moves or flies. Nothing if there is no limit.
    std::optional<distance> length{};
    /// Of that, in metres a second. It is 0 if it happens at once.
    fixed speed{};
    std::int32_t times = 1;
    /// For its shape and whom it strikes. Its measurements are in `size`.
    const area_def* area = nullptr;
    area_size size{};
    /// For its `terms`, and whatever else it says.
    const windup::effect* effect = nullptr;
    /// As `do` has it in a file.
    std::string_view keyword{};
};

namespace detail {

constexpr auto keywords(type_tag<tooltip_kind> /*type*/) {
    return word_list("name", "description", "cost", "cast_time", "cooldown", "charges", "reach",
                     "hit", "effect", "each_pulse", "on_touch", "on_wall", "passive", "toggle");
}

} // namespace detail

/// What `tooltip_of` says, in its order, as numbers and keys. Empty for an unknown actor or skill.
std::vector<tooltip_part> tooltip_parts(const any_world& where, actor_id id, skill_id shown);

/// A skill's name, terms, description and effects in English, a line each, with that actor's
/// numbers. Empty for an unknown actor or skill.
std::string tooltip_of(const any_world& where, actor_id id, skill_id shown);

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/view/part_lister.hpp>
#include <windup/detail/view/tooltip_text.hpp>
#endif
