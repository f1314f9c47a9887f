#pragma once

#include <windup/detail/actor/cooldown_rules.hpp>
#include <windup/detail/combat/casting/casting.hpp>
#include <windup/detail/combat/effects/effects.hpp>
#include <windup/detail/combat/motion/motion.hpp>
#include <windup/detail/combat/state/game_hooks.hpp>
#include <windup/detail/combat/targeting/targeting.hpp>
#include <windup/detail/sim/operations.hpp>
#include <windup/sim/actor_view.hpp>

#include <algorithm>

namespace windup {

namespace detail {

/// The skill whose cooldown a key has, which for the attack is the weapon's. Null if unknown.
inline const skill* cooled_by(const simulation& sim, const actor_record& actor, skill_id id) {
    const skill* found = sim.tables().find(id);
    return found == nullptr ? nullptr : &skill_for_key(sim, actor, *found);
}

inline skill_id skill_id_at(const simulation& sim, std::uint32_t index) {
    return index == no_index ? skill_id{} : sim.skill_at(index).id;
}

} // namespace detail

WINDUP_HOT_API windup::position actor_view::position() const {
    return detail::position_of(*sim_, id());
}

WINDUP_API std::vector<skill_id>
actor_view::usable_skills(std::span<const skill_id> left_out) const {
    std::vector<skill_id> usable;
    for (const skill& each : sim_->tables().skills) {
        if (each.pressable && level() >= each.level && rank(each.id) != 0 &&
            std::count(left_out.begin(), left_out.end(), each.id) == 0) {
            usable.push_back(each.id);
        }
    }
    std::stable_sort(usable.begin(), usable.end(), [this](skill_id a, skill_id b) {
        return sim_->tables().find(a)->level < sim_->tables().find(b)->level;
    });
    return usable;
}

WINDUP_API direction actor_view::walk() const {
    return record().walk;
}

WINDUP_API fixed actor_view::allowed_speed() const {
    return fixed::from_millionths(sim_->actors.get<detail::forced_move>(record()).active() ||
                                          record().summary.is_steered
                                      ? 0
                                      : detail::allowed_speed(record()));
}

WINDUP_API windup::velocity actor_view::velocity() const {
    return detail::velocity_of(*sim_, record());
}

WINDUP_API std::int32_t actor_view::charges(skill_id id) const {
    const skill* found = detail::cooled_by(*sim_, record(), id);
    return found == nullptr ? 0 : detail::charges_in_hand(*sim_, record(), *found, sim_->now);
}

WINDUP_API std::optional<duration> actor_view::ready_in(skill_id id) const {
    const skill* found = detail::cooled_by(*sim_, record(), id);
    return detail::time_until(
        found == nullptr ? detail::never : detail::ready_time(*sim_, record(), *found), sim_->now);
}

WINDUP_API std::optional<duration> actor_view::next_charge_in(skill_id id) const {
    const skill* found = detail::cooled_by(*sim_, record(), id);
    return found == nullptr
               ? std::nullopt
               : detail::next_charge_in(sim_->actors.cooldowns(record()), found->cooldown,
                                        sim_->now, record().cooldown_rate);
}

WINDUP_API refusal actor_view::why_not(skill_id id, aim target) const {
    const skill* found = sim_->content.find(id);
    const refusal reason = detail::validate_press(*sim_, record(), found);
    return reason != refusal::none
               ? reason
               : detail::validate_use(*sim_, record(), detail::stage_of(*sim_, record(), *found),
                                      target)
                     .reason;
}

WINDUP_API refusal_info actor_view::explain(skill_id id, aim target) const {
    return detail::explain_press(*sim_, record(), sim_->content.find(id), target);
}

WINDUP_API distance actor_view::reach(skill_id id) const {
    const skill* found = sim_->content.find(id);
    return found == nullptr
               ? distance{}
               : detail::reach_of(*sim_, {record(), detail::stage_of(*sim_, record(), *found)});
}

WINDUP_API character_totals actor_view::totals() const {
    return detail::totals_of(*sim_, record());
}

WINDUP_API bool actor_view::has_route() const {
    return sim_->actors.get<detail::route>(record()).active;
}

WINDUP_API std::optional<windup::position> actor_view::waypoint() const {
    if (!has_route()) {
        return std::nullopt;
    }
    const windup::position& goal = sim_->actors.get<detail::route>(record()).goal;
    return windup::position{.x = goal.x, .z = goal.z};
}

WINDUP_API regard actor_view::regard_for(const actor_view& other) const {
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

WINDUP_API skill_id actor_view::next_stage(skill_id id) const {
    const skill* found = sim_->content.find(id);
    return found == nullptr ? id : detail::stage_of(*sim_, record(), *found).id;
}

WINDUP_API std::optional<cast_info> actor_view::cast() const {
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

WINDUP_API std::optional<coming_hit> actor_view::next_hit() const {
    return detail::next_hit_of(*sim_, record());
}

WINDUP_API skill_id actor_view::casting() const {
    return detail::skill_id_at(*sim_, record().cast.skill);
}

WINDUP_API skill_id actor_view::waiting() const {
    return detail::skill_id_at(*sim_, record().waiting);
}

WINDUP_API skill_id actor_view::approaching() const {
    const std::span<const detail::approach> all = sim_->actors.list<detail::approach>(record());
    return all.empty() ? skill_id{} : sim_->skill_at(all.front().skill).id;
}

WINDUP_API skill_id actor_view::held() const {
    return record().holding ? detail::skill_id_at(*sim_, record().held) : skill_id{};
}

WINDUP_API const npc_brain* actor_view::brain() const {
    return record().has<detail::npc_state>() ? &sim_->actors.get<detail::npc_state>(record())
                                             : nullptr;
}

WINDUP_API std::vector<threat_entry> actor_view::threats() const {
    const std::span<const detail::hated_actor> by_id =
        sim_->actors.list<detail::hated_actor>(record());
    std::vector<detail::hated_actor> all{by_id.begin(), by_id.end()};
    detail::sort_range(all.data(), all.data() + all.size(),
                       [](const auto& a, const auto& b) { return a.order < b.order; });
    return {all.begin(), all.end()};
}

} // namespace windup
