#pragma once

#include <windup/combat/casting/casting.hpp>
#include <windup/combat/combatant.hpp>
#include <windup/combat/effects/effects.hpp>
#include <windup/combat/motion/motion.hpp>
#include <windup/combat/state/game_hooks.hpp>
#include <windup/combat/stats/stats.hpp>
#include <windup/combat/targeting/targeting.hpp>
#include <windup/sim/operations.hpp>

#include <algorithm>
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
/// `State` only gives each kind of world a type of its own.
template <class State>
class basic_actor_view : public combatant {
public:
    basic_actor_view(const detail::simulation& sim, const detail::actor_record& actor)
        : combatant{sim, actor} {}

    /// As last moved.
    [[nodiscard]] WINDUP_INLINE windup::position position() const {
        return detail::position_of(*sim_, id());
    }
    /// What its last move asked for.
    [[nodiscard]] direction walk() const { return record().walk; }
    /// Its speed, or 0 while it may not walk. For a game that moves its own characters.
    [[nodiscard]] fixed allowed_speed() const {
        return fixed::from_millionths(sim_->actors.get<detail::forced_move>(record()).active() ||
                                              record().summary.is_steered
                                          ? 0
                                          : detail::allowed_speed(record()));
    }
    [[nodiscard]] windup::velocity velocity() const { return detail::velocity_of(*sim_, record()); }

    /// 0 for an unknown skill.
    [[nodiscard]] std::int32_t charges(skill_id id) const {
        const skill* found = cooled_by(id);
        return found == nullptr ? 0 : detail::charges_in_hand(*sim_, record(), *found, sim_->now);
    }

    /// Until its cooldown and groups allow the skill. Nothing while that is unknown.
    [[nodiscard]] std::optional<duration> ready_in(skill_id id) const {
        const skill* found = cooled_by(id);
        return detail::time_until(found == nullptr ? detail::never
                                                   : detail::ready_time(*sim_, record(), *found),
                                  sim_->now);
    }

    /// 0 with no charge on its way back. Nothing while that is unknown.
    [[nodiscard]] std::optional<duration> next_charge_in(skill_id id) const {
        const skill* found = cooled_by(id);
        return found == nullptr ? std::nullopt
                                : detail::next_charge_in(timers(), found->cooldown, sim_->now,
                                                         record().cooldown_rate);
    }

    /// Why the skill could not start now if the actor were free, or `refusal::none`.
    [[nodiscard]] refusal why_not(skill_id id, aim target = {}) const {
        const skill* found = sim_->content.find(id);
        const refusal reason = detail::validate_press(*sim_, record(), found);
        return reason != refusal::none
                   ? reason
                   : detail::validate_use(*sim_, record(),
                                          detail::stage_of(*sim_, record(), *found), target)
                         .reason;
    }

    /// The same, with which resource, status or group is the cause, and by how much.
    [[nodiscard]] refusal_info explain(skill_id id, aim target = {}) const {
        return detail::explain_press(*sim_, record(), sim_->content.find(id), target);
    }

    /// The skills that it has learned and can press, by level and then id, but for those left out.
    [[nodiscard]] std::vector<skill_id>
    usable_skills(std::span<const skill_id> left_out = {}) const {
        std::vector<skill_id> usable;
        for (const skill& each : sim_->content.skills()) {
            if (each.pressable && level() >= each.level && rank(each.id) != 0 &&
                std::count(left_out.begin(), left_out.end(), each.id) == 0) {
                usable.push_back(each.id);
            }
        }
        std::stable_sort(usable.begin(), usable.end(), [this](skill_id a, skill_id b) {
            return sim_->content.find(a)->level < sim_->content.find(b)->level;
        });
        return usable;
    }

    /// With its scale counted in. 0 for an unknown skill.
    [[nodiscard]] distance reach(skill_id id) const {
        const skill* found = sim_->content.find(id);
        return found == nullptr
                   ? distance{}
                   : detail::reach_of(*sim_, {record(), detail::stage_of(*sim_, record(), *found)});
    }

    [[nodiscard]] character_totals totals() const { return detail::totals_of(*sim_, record()); }

    /// Whether it is on its way to a place.
    [[nodiscard]] bool has_route() const {
        return sim_->actors.get<detail::route>(record()).active;
    }

    /// The place that it is walking straight to, if it has a route. Routes have no height.
    [[nodiscard]] std::optional<windup::position> waypoint() const {
        if (!has_route()) {
            return std::nullopt;
        }
        const windup::position& goal = sim_->actors.get<detail::route>(record()).goal;
        return windup::position{.x = goal.x, .z = goal.z};
    }

    /// By teams and standing. It is indifferent to someone whom it cannot see.
    [[nodiscard]] regard regard_for(const basic_actor_view& other) const {
        if (!can_see(other)) {
            return regard::indifferent;
        }
        if (detail::relation_to(*sim_, {id(), team()}, other.record()) == detail::relation::enemy) {
            return regard::hostile;
        }
        const regard otherwise = team() == other.team() ? regard::friendly : regard::indifferent;
        const regard given =
            detail::faction_regard(*sim_, record(), other.record()).value_or(otherwise);
        return given == regard::hostile ? regard::wary : given;
    }

    /// What a press of this skill gives now: itself, its weapon's attack, or the next stage of its
    /// combo.
    [[nodiscard]] skill_id next_stage(skill_id id) const {
        const skill* found = sim_->content.find(id);
        return found == nullptr ? id : detail::stage_of(*sim_, record(), *found).id;
    }

    [[nodiscard]] std::optional<cast_info> cast() const {
        if (!record().busy()) {
            return std::nullopt;
        }
        const detail::cast_state& state = record().cast;
        const skill& used = sim_->skill_at(state.skill);
        return cast_info{used.id,
                         state.target,
                         state.began,
                         detail::latest_end(*sim_, record()),
                         state.committed,
                         state.charging && sim_->now < state.timeline.zero,
                         state.wait != detail::wait_stage::none};
    }

    /// The next hit of that cast. Nothing if none is to come, or if it has nowhere to land.
    [[nodiscard]] std::optional<coming_hit> next_hit() const {
        return detail::next_hit_of(*sim_, record());
    }

    /// The skill of that cast, or null.
    [[nodiscard]] skill_id casting() const { return id_of(record().cast.skill); }
    /// Null if no press is waiting.
    [[nodiscard]] skill_id waiting() const { return id_of(record().waiting); }
    /// Null if no skill is held down.
    [[nodiscard]] skill_id held() const {
        return record().holding ? id_of(record().held) : skill_id{};
    }

private:
    /// The skill whose cooldown a key has, which for the attack is the weapon's. Null if unknown.
    [[nodiscard]] const skill* cooled_by(skill_id id) const {
        const skill* found = sim_->content.find(id);
        return found == nullptr ? nullptr : &detail::skill_for_key(*sim_, record(), *found);
    }
    [[nodiscard]] std::span<const detail::cooldown_entry> timers() const {
        return sim_->actors.cooldowns(record());
    }
    [[nodiscard]] skill_id id_of(std::uint32_t index) const {
        return index == detail::no_index ? skill_id{} : sim_->skill_at(index).id;
    }
};

} // namespace windup
