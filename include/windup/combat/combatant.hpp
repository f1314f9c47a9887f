#pragma once

#include <windup/combat/progression/progression.hpp>
#include <windup/combat/state/simulation.hpp>
#include <windup/combat/stats/stats.hpp>
#include <windup/combat/statuses/statuses.hpp>
#include <windup/combat/targeting/targeting.hpp>

#include <windup/core/config.hpp>

#include <optional>
#include <string_view>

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
/// assigned to. After that, reading it asserts.
class combatant {
public:
    combatant(const detail::simulation& sim, const detail::actor_record& actor)
        : sim_{&sim}, actor_{&actor}, epoch_{sim.actors.views.count()} {}

    [[nodiscard]] actor_id id() const { return record().id; }
    /// The game's own number for it, or 0.
    [[nodiscard]] std::uint64_t entity() const {
        return sim_->actors.get<detail::character>(record()).entity;
    }
    [[nodiscard]] team_id team() const { return record().team; }
    [[nodiscard]] std::int32_t level() const { return record().level; }
    [[nodiscard]] bool alive() const { return record().alive(); }
    [[nodiscard]] std::int32_t health() const { return record().health; }
    [[nodiscard]] std::int32_t max_health() const { return record().max_health; }
    [[nodiscard]] distance radius() const { return record().radius; }
    [[nodiscard]] direction facing() const {
        return direction::between({}, detail::at_height(record().facing.way(), {}));
    }
    /// In metres a second.
    [[nodiscard]] fixed speed() const { return fixed::from_millionths(record().speed); }

    /// Nothing for an unknown key.
    [[nodiscard]] std::optional<std::int32_t> resource(std::string_view key) const {
        const std::uint32_t index = names().find<resource_def>(key);
        return index == detail::no_index
                   ? std::nullopt
                   : std::optional{detail::resource_of(*sim_, record(), index)};
    }

    /// With its modifiers, and with those for that skill. Nothing for an unknown key.
    [[nodiscard]] std::optional<fixed> attribute(std::string_view key, skill_id used = {}) const {
        const std::uint32_t index = names().find<attribute_name>(key);
        if (index == detail::no_index || detail::is_skills_own(index)) {
            return std::nullopt;
        }
        return detail::attribute_of(*sim_, record(), index, sim_->content.find(used));
    }

    /// Of all of its statuses with this key, tag or school.
    [[nodiscard]] std::int32_t stacks(std::string_view label) const {
        return detail::stacks_of(*sim_, record(), names().find<status_label>(label));
    }

    /// 0 for a skill that is unknown or not learned.
    [[nodiscard]] std::int32_t rank(skill_id id) const {
        const skill* found = sim_->content.find(id);
        return found == nullptr ? 0 : detail::rank_of(*sim_, record(), *found);
    }

    [[nodiscard]] std::int32_t proficiency(skill_id id) const {
        const skill* found = sim_->content.find(id);
        return found == nullptr ? 0 : detail::proficiency_of(*sim_, record(), *found);
    }

    [[nodiscard]] fixed scale() const {
        return sim_->actors.get<detail::character>(record()).scale;
    }
    /// Null unless it is a summon that has an owner.
    [[nodiscard]] actor_id owner() const {
        return sim_->actors.get<detail::summon_state>(record()).owner;
    }

    /// Which of the content's NPCs it is, if it is a summon, or else null.
    [[nodiscard]] npc_id summoned_as() const {
        return sim_->actors.get<detail::summon_state>(record()).kind;
    }

    /// Null if it is unarmed.
    [[nodiscard]] const item_def* weapon() const { return detail::weapon_of(*sim_, record()); }
    /// Null if it is in none.
    [[nodiscard]] const faction_def* faction() const {
        const std::uint32_t index = sim_->actors.get<detail::character>(record()).faction;
        return index == detail::no_index ? nullptr : &sim_->tables().def.factions[index];
    }
    /// Nothing for an unknown key.
    [[nodiscard]] std::optional<std::int32_t> standing(std::string_view faction_key) const {
        const std::uint32_t index = names().find<faction_def>(faction_key);
        return index == detail::no_index
                   ? std::nullopt
                   : std::optional{detail::standing_of(*sim_, record(), index)};
    }
    /// Whether stealth lets it see the other, who is in the same world.
    [[nodiscard]] WINDUP_INLINE bool can_see(const combatant& other) const {
        return detail::can_see(record(), other.record());
    }

    /// Calls `visit(status_info)` for each, oldest first.
    template <class Visit>
    void for_each_status(Visit visit) const {
        for (const detail::status_instance& held : sim_->actors.statuses(record())) {
            const detail::status& kind = sim_->status_of(held);
            visit(status_info{kind.def->id, held.stacks, held.from.source,
                              detail::time_until(held.ends, sim_->now), held.shield,
                              kind.is_marker ? std::optional{held.spot} : std::nullopt});
        }
    }

protected:
    [[nodiscard]] WINDUP_INLINE const detail::actor_record& record() const {
        WINDUP_ASSERT(
            epoch_ == sim_->actors.views.count(),
            "a view was kept across a step, a spawn or a despawn: keep the id, and find it again");
        return *actor_;
    }

    const detail::simulation* sim_;

private:
    [[nodiscard]] const detail::catalogue& names() const { return sim_->tables().names; }

    const detail::actor_record* actor_;
    [[maybe_unused]] std::uint32_t epoch_;
};

namespace detail {

WINDUP_INLINE std::optional<combatant> find_combatant(const simulation& sim, actor_id id) {
    const actor_record* found = sim.actors.find(id);
    return found == nullptr ? std::nullopt : std::optional{combatant{sim, *found}};
}

} // namespace detail
} // namespace windup
