#pragma once

// The attributes and tags that the rules know.

#include <windup/detail/core/arithmetic.hpp>
#include <windup/detail/core/keywords.hpp>

namespace windup::detail {

/// Indices of the built-in attributes. The content's own attributes come after them.
namespace built_in {
enum attribute : std::uint32_t {
    // An actor's own.
    speed,
    max_health,
    cooldown_rate,
    // These can differ from skill to skill.
    cast_rate,
    damage_dealt,
    damage_taken,
    healing_taken,
    // The base of each of these is the skill's own number.
    skill_cost,
    skill_cast_ms,
    skill_cooldown_ms,
    skill_damage,
    attribute_count,
};
} // namespace built_in

inline constexpr auto built_in_attributes =
    word_list("speed", "max_health", "cooldown_rate", "cast_rate", "damage_dealt", "damage_taken",
              "healing_taken", "skill_cost", "skill_cast_ms", "skill_cooldown_ms", "skill_damage");

/// Whether it is the same for all of an actor's skills.
constexpr bool is_actors_own(std::uint32_t attribute) {
    return attribute == built_in::speed || attribute == built_in::max_health;
}

/// In place of a resource's index, for a cost in health.
inline constexpr std::uint32_t health_index = no_index - 1;

/// Whether its base is a number in the skill's definition.
constexpr bool is_skills_own(std::uint32_t attribute) {
    return attribute == built_in::skill_cost || attribute == built_in::skill_cast_ms ||
           attribute == built_in::skill_cooldown_ms || attribute == built_in::skill_damage;
}

/// The tags that the rules act on, in the order of their bits.
inline constexpr auto built_in_tags =
    word_list("stunned", "rooted", "invulnerable", "immovable", "unseen", "sees_unseen");
enum class built_in_tag : std::uint8_t {
    stunned,
    rooted,
    invulnerable,
    immovable,
    unseen,
    sees_unseen,
    /// It has no word, since content may have a tag of that name. A status has a key for it.
    untargetable,
    /// Only an actor can have it.
    object,
};

inline constexpr std::string_view object_tag = "object";

/// A set of one enum's values, each of which has a bit in `Bits`.
template <class Enum, class Bits = std::uint32_t>
class enum_set {
public:
    constexpr void add(Enum value) {
        bits_ |= static_cast<Bits>(1U << static_cast<unsigned>(value));
    }
    constexpr void add(enum_set others) { bits_ |= others.bits_; }
    [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
    [[nodiscard]] constexpr bool has(Enum value) const {
        return (std::uint32_t{bits_} >> static_cast<unsigned>(value) & 1U) != 0;
    }

    [[nodiscard]] constexpr bool has_either(Enum one, Enum other) const {
        return (bits_ & (1U << static_cast<unsigned>(one) | 1U << static_cast<unsigned>(other))) !=
               0;
    }

private:
    Bits bits_ = 0;
};

} // namespace windup::detail
