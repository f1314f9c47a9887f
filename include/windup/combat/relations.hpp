#pragma once

#include <windup/combat/attributes.hpp>

namespace windup {

/// How one actor looks on another.
enum class regard : std::uint8_t { hostile, wary, indifferent, friendly };

namespace detail {

constexpr auto keywords(type_tag<regard> /*type*/) {
    return word_list("hostile", "wary", "indifferent", "friendly");
}

/// The one rule of visibility. Distance and walls are no part of it.
WINDUP_INLINE bool can_see(const arena_base& arena, const actor_record& viewer,
                           const actor_record& other) {
    return !has_tag(arena, other, built_in_tag::unseen) || viewer.id == other.id ||
           has_tag(arena, viewer, built_in_tag::sees_unseen);
}

/// A member stands as a friend until something changes that.
inline std::int32_t standing_of(const arena_base& arena, const actor_record& actor,
                                std::uint32_t faction) {
    if (const note* own = arena.actors.extras.find_note(actor, {topic::standing, 0, faction})) {
        return own->count;
    }
    const faction_def& def = arena.tables().def.factions[faction];
    return arena.actors.extras.who(actor).faction == faction ? def.friendly_from : def.standing;
}

/// What the member's faction makes of the other's standing. Nothing if it is in none.
inline std::optional<regard> faction_regard(const arena_base& arena, const actor_record& member,
                                            const actor_record& other) {
    const std::uint32_t faction = arena.actors.extras.who(member).faction;
    if (faction == no_index) {
        return std::nullopt;
    }
    const faction_def& def = arena.tables().def.factions[faction];
    const std::int32_t standing = standing_of(arena, other, faction);
    if (standing < def.hostile_below) {
        return regard::hostile;
    }
    if (standing < def.wary_below) {
        return regard::wary;
    }
    return standing < def.friendly_from ? regard::indifferent : regard::friendly;
}

/// Whether standing makes two actors enemies. Nothing if neither is in a faction.
WINDUP_APART inline std::optional<bool> at_war(const arena_base& arena, actor_id ours,
                                               const actor_record& other) {
    const actor_record* actor = arena.actors.find(ours);
    if (actor == nullptr) {
        return std::nullopt;
    }
    const std::optional<regard> given = faction_regard(arena, *actor, other);
    const std::optional<regard> received = faction_regard(arena, other, *actor);
    return given || received
               ? std::optional{given == regard::hostile || received == regard::hostile}
               : std::nullopt;
}

} // namespace detail

} // namespace windup
