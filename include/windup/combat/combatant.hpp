#pragma once

#include <windup/content/character_defs.hpp>
#include <windup/detail/core/function_ref.hpp>

#include <optional>
#include <string_view>

namespace windup {

namespace detail {
struct actor_record;
struct simulation;
struct view_access;
} // namespace detail

/// How one actor looks on another.
enum class regard : std::uint8_t { hostile, wary, indifferent, friendly };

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
    [[nodiscard]] actor_id id() const;
    /// The game's own number for it, or 0.
    [[nodiscard]] std::uint64_t entity() const;
    [[nodiscard]] team_id team() const;
    [[nodiscard]] std::int32_t level() const;
    [[nodiscard]] bool alive() const;
    [[nodiscard]] std::int32_t health() const;
    [[nodiscard]] std::int32_t max_health() const;
    [[nodiscard]] distance radius() const;
    [[nodiscard]] direction facing() const;
    /// In metres a second.
    [[nodiscard]] fixed speed() const;

    /// Nothing for an unknown key.
    [[nodiscard]] std::optional<std::int32_t> resource(std::string_view key) const;

    /// With its modifiers, and with those for that skill. Nothing for an unknown key.
    [[nodiscard]] std::optional<fixed> attribute(std::string_view key, skill_id used = {}) const;

    /// Of all of its statuses with this key, tag or school. Its own tag, or its NPC's key, counts
    /// as one.
    [[nodiscard]] std::int32_t stacks(std::string_view label) const;

    /// 0 for a skill that is unknown or not learned.
    [[nodiscard]] std::int32_t rank(skill_id id) const;
    [[nodiscard]] std::int32_t proficiency(skill_id id) const;
    [[nodiscard]] fixed scale() const;
    [[nodiscard]] bool is_object() const;
    /// What it has left of an item, worn or not. Nothing for one that is unknown or is not counted.
    [[nodiscard]] std::optional<std::int32_t> count(item_id id) const;
    /// Null unless it is a summon that has an owner.
    [[nodiscard]] actor_id owner() const;

    /// Which of the content's NPCs it is, if it is a summon, or else null.
    [[nodiscard]] npc_id summoned_as() const;

    /// Null if it is unarmed.
    [[nodiscard]] const item_def* weapon() const;
    /// Null if it is in none.
    [[nodiscard]] const faction_def* faction() const;
    /// Nothing for an unknown key.
    [[nodiscard]] std::optional<std::int32_t> standing(std::string_view faction_key) const;
    /// Whether it sees the other, who is in the same world, by stealth and the rules of sight.
    [[nodiscard]] bool can_see(const combatant& other) const;

    /// Calls `visit(status_info)` for each, oldest first.
    template <class Visit>
    void for_each_status(Visit visit) const {
        visit_statuses(visit);
    }

protected:
    friend struct detail::view_access;

    combatant(const detail::simulation& sim, const detail::actor_record& actor);

    [[nodiscard]] const detail::actor_record& record() const;

    const detail::simulation* sim_;

private:
    void visit_statuses(detail::function_ref<void(const status_info&)> visit) const;

    const detail::actor_record* actor_;
    [[maybe_unused]] std::uint32_t epoch_;
};

namespace detail {

constexpr auto keywords(type_tag<regard> /*type*/) {
    return word_list("hostile", "wary", "indifferent", "friendly");
}

} // namespace detail
} // namespace windup
