#pragma once

#include <windup/actor/aim.hpp>
#include <windup/actor/brain.hpp>
#include <windup/combat/combatant.hpp>
#include <windup/combat/coming_hit.hpp>
#include <windup/combat/refusal_info.hpp>
#include <windup/sim/totals.hpp>

#include <optional>
#include <span>
#include <vector>

namespace windup {

/// A cast under way.
struct cast_info {
    skill_id skill{};
    aim target{};
    instant started{};
    instant ends{};
    /// Whether the cost has been paid and the charge spent.
    bool committed = false;
    /// Whether it waits for a release. Then `ends` is the latest that it can end.
    bool charging = false;
    /// Whether a hit waits for `proceed` just now. `ends` counts every wait at its longest.
    bool awaits_proceed = false;
};

/// Reads one actor: what a `combatant` does, and its place, skills and cast.
class actor_view : public combatant {
public:
    /// At the world's `now()`.
    [[nodiscard]] windup::position position() const;
    /// What its last move asked for.
    [[nodiscard]] direction walk() const;
    /// Its speed, or 0 while it may not walk. For a game that moves its own characters.
    [[nodiscard]] fixed allowed_speed() const;
    [[nodiscard]] windup::velocity velocity() const;

    /// 0 for an unknown skill.
    [[nodiscard]] std::int32_t charges(skill_id id) const;

    /// Until its cooldown and groups allow the skill. Nothing while that is unknown.
    [[nodiscard]] std::optional<duration> ready_in(skill_id id) const;

    /// 0 with no charge on its way back. Nothing while that is unknown.
    [[nodiscard]] std::optional<duration> next_charge_in(skill_id id) const;

    /// Why the skill could not start now if the actor were free, or `refusal::none`.
    [[nodiscard]] refusal why_not(skill_id id, aim target = {}) const;

    /// The same, with which resource, status or group is the cause, and by how much.
    [[nodiscard]] refusal_info explain(skill_id id, aim target = {}) const;

    /// The skills that it has learned and can press, by level and then id, but for those left out.
    [[nodiscard]] std::vector<skill_id>
    usable_skills(std::span<const skill_id> left_out = {}) const;

    /// With its scale counted in. 0 for an unknown skill.
    [[nodiscard]] distance reach(skill_id id) const;
    [[nodiscard]] character_totals totals() const;

    /// Whether it is on its way to a place.
    [[nodiscard]] bool has_route() const;

    /// The place that it is walking straight to, if it has a route. Routes have no height.
    [[nodiscard]] std::optional<windup::position> waypoint() const;

    /// By teams and standing. It is indifferent to someone whom it cannot see.
    [[nodiscard]] regard regard_for(const actor_view& other) const;

    /// What a press of this skill gives now: itself, its weapon's attack, or the next stage of its
    /// combo.
    [[nodiscard]] skill_id next_stage(skill_id id) const;
    [[nodiscard]] std::optional<cast_info> cast() const;

    /// The next hit of that cast. Nothing if none is to come, or if it has nowhere to land.
    [[nodiscard]] std::optional<coming_hit> next_hit() const;

    /// The skill of that cast, or null.
    [[nodiscard]] skill_id casting() const;
    /// Null if no press is waiting.
    [[nodiscard]] skill_id waiting() const;
    /// The skill that it is walking into reach for, or null.
    [[nodiscard]] skill_id approaching() const;
    /// Null if no skill is held down.
    [[nodiscard]] skill_id held() const;

    /// Null unless it thinks as an NPC. It lasts as long as the view.
    [[nodiscard]] const npc_brain* brain() const;
    /// An NPC's threat list, in the order that they first gave cause.
    [[nodiscard]] std::vector<threat_entry> threats() const;

private:
    friend struct detail::view_access;

    actor_view(const detail::simulation& sim, const detail::actor_record& actor)
        : combatant{sim, actor} {}
};

} // namespace windup
