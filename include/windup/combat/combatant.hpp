#pragma once

#include <windup/combat/relations.hpp>

namespace windup {

/// One instance of a status.
struct status_info {
    status_id id{};
    std::int32_t stacks = 0;
    /// Of the latest application.
    actor_id source{};
    /// Until its timer ends. Nothing if it lasts until removed.
    std::optional<duration> left{};
    /// The damage that it can still absorb.
    std::int32_t shield = 0;
    /// Where it is, if it is a marker.
    std::optional<position> spot{};
};

/// Reads one actor's numbers. It lasts until its world next spawns, despawns, steps, moves or is
/// assigned to.
class combatant {
public:
    combatant(const detail::arena_base& arena, const detail::actor_record& actor)
        : arena_{&arena}, actor_{&actor} {}

    [[nodiscard]] actor_id id() const { return actor_->id; }
    [[nodiscard]] team_id team() const { return actor_->team; }
    [[nodiscard]] std::int32_t level() const { return actor_->level; }
    [[nodiscard]] bool alive() const { return actor_->alive(); }
    [[nodiscard]] std::int32_t health() const { return actor_->health; }
    [[nodiscard]] std::int32_t max_health() const { return actor_->max_health; }
    [[nodiscard]] distance radius() const { return actor_->radius; }
    [[nodiscard]] direction facing() const {
        return direction::between({}, detail::at_height(actor_->facing.way(), {}));
    }
    /// In metres a second.
    [[nodiscard]] fixed speed() const { return fixed::from_millionths(actor_->speed); }

    /// Nothing for an unknown key.
    [[nodiscard]] std::optional<std::int32_t> resource(std::string_view key) const {
        const std::uint32_t index = names().find<resource_def>(key);
        return index == detail::no_index
                   ? std::nullopt
                   : std::optional{detail::resource_of(*arena_, *actor_, index)};
    }

    /// With its modifiers, and with those for that skill. Nothing for an unknown key.
    [[nodiscard]] std::optional<fixed> attribute(std::string_view key, skill_id used = {}) const {
        const std::uint32_t index = names().find<attribute_name>(key);
        if (index == detail::no_index || detail::is_skills_own(index)) {
            return std::nullopt;
        }
        return detail::attribute_of(*arena_, *actor_, index, arena_->content.find(used));
    }

    /// Of all of its statuses with this key, tag or school.
    [[nodiscard]] std::int32_t stacks(std::string_view label) const {
        return detail::stacks_of(*arena_, *actor_, names().find<status_label>(label));
    }

    /// 0 for a skill that is unknown or not learned.
    [[nodiscard]] std::int32_t rank(skill_id id) const {
        const skill* found = arena_->content.find(id);
        return found == nullptr ? 0 : detail::rank_of(*arena_, *actor_, *found);
    }

    [[nodiscard]] std::int32_t proficiency(skill_id id) const {
        const skill* found = arena_->content.find(id);
        return found == nullptr ? 0 : detail::proficiency_of(*arena_, *actor_, *found);
    }

    [[nodiscard]] fixed scale() const { return arena_->actors.extras.who(*actor_).scale; }
    /// Null if it is unarmed.
    [[nodiscard]] const item_def* weapon() const { return detail::weapon_of(*arena_, *actor_); }
    /// Null if it is in none.
    [[nodiscard]] const faction_def* faction() const {
        const std::uint32_t index = arena_->actors.extras.who(*actor_).faction;
        return index == detail::no_index ? nullptr : &arena_->tables().def.factions[index];
    }
    /// Nothing for an unknown key.
    [[nodiscard]] std::optional<std::int32_t> standing(std::string_view faction_key) const {
        const std::uint32_t index = names().find<faction_def>(faction_key);
        return index == detail::no_index
                   ? std::nullopt
                   : std::optional{detail::standing_of(*arena_, *actor_, index)};
    }
    /// Whether stealth lets it see the other, who is in the same world.
    [[nodiscard]] WINDUP_INLINE bool can_see(const combatant& other) const {
        return detail::can_see(*arena_, *actor_, *other.actor_);
    }

    /// Calls `visit(status_info)` for each, oldest first.
    template <class Visit>
    void for_each_status(Visit visit) const {
        for (const detail::status_instance& held : arena_->actors.extras.statuses(*actor_)) {
            const detail::status& kind = arena_->status_of(held);
            visit(status_info{kind.def->id, held.stacks, held.from.source,
                              detail::time_until(held.ends, arena_->now), held.shield,
                              kind.is_marker ? std::optional{held.spot} : std::nullopt});
        }
    }

protected:
    const detail::arena_base* arena_;
    const detail::actor_record* actor_;

private:
    [[nodiscard]] const detail::catalogue& names() const { return arena_->tables().names; }
};

namespace detail {

WINDUP_INLINE std::optional<combatant> find_combatant(const arena_base& arena, actor_id id) {
    const actor_record* found = arena.actors.find(id);
    return found == nullptr ? std::nullopt : std::optional{combatant{arena, *found}};
}

} // namespace detail

} // namespace windup
