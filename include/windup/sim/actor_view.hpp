#pragma once

#include <windup/combat/combatant.hpp>
#include <windup/combat/readiness.hpp>
#include <windup/sim/totals.hpp>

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
};

/// Reads one actor: what a `combatant` does, and its place, skills and cast.
template <class Arena>
class basic_actor_view : public combatant {
public:
    basic_actor_view(const Arena& arena, const detail::actor_record& actor)
        : combatant{arena, actor} {}

    /// As last moved.
    [[nodiscard]] WINDUP_INLINE windup::position position() const {
        return arena().space.position_of(id());
    }
    /// What its last move asked for.
    [[nodiscard]] direction walk() const { return actor_->walk; }
    /// Its speed, or 0 while it may not walk. For a game that moves its own characters.
    [[nodiscard]] fixed allowed_speed() const {
        return fixed::from_millionths(
            arena_->actors.extras.is_shoved(*actor_) ? 0 : detail::allowed_speed(*actor_));
    }
    [[nodiscard]] windup::velocity velocity() const {
        return detail::velocity_of(*arena_, *actor_);
    }

    /// 0 for an unknown skill.
    [[nodiscard]] std::int32_t charges(skill_id id) const {
        const skill* found = arena_->content.find(id);
        return found == nullptr ? 0
                                : detail::charges_left(timers(), found->cooldown, arena_->now,
                                                       actor_->cooldown_rate);
    }

    /// Until its cooldown and groups allow the skill. Nothing while that is unknown.
    [[nodiscard]] std::optional<duration> ready_in(skill_id id) const {
        const skill* found = arena_->content.find(id);
        return detail::time_until(found == nullptr ? detail::never
                                                   : detail::ready_at(timers(), found->cooldown),
                                  arena_->now);
    }

    /// 0 with no charge on its way back. Nothing while that is unknown.
    [[nodiscard]] std::optional<duration> next_charge_in(skill_id id) const {
        const skill* found = arena_->content.find(id);
        return found == nullptr ? std::nullopt
                                : detail::next_charge_in(timers(), found->cooldown, arena_->now,
                                                         actor_->cooldown_rate);
    }

    /// Why the skill could not start now if the actor were free, or `refusal::none`.
    [[nodiscard]] refusal why_not(skill_id id, aim target = {}) const {
        const std::uint32_t index = arena_->tables().index_of(id);
        const refusal reason = detail::judge_at_once(*arena_, *actor_, index);
        return reason != refusal::none
                   ? reason
                   : detail::judge(arena(), *actor_, detail::stage_of(*arena_, *actor_, index),
                                   target)
                         .reason;
    }

    /// The skills that it has learned and can press, by level and then id, but for those left out.
    [[nodiscard]] std::vector<skill_id>
    usable_skills(std::span<const skill_id> left_out = {}) const {
        std::vector<skill_id> usable;
        for (const skill& each : arena_->content.skills()) {
            if (each.pressable && level() >= each.level && rank(each.id) != 0 &&
                std::count(left_out.begin(), left_out.end(), each.id) == 0) {
                usable.push_back(each.id);
            }
        }
        std::stable_sort(usable.begin(), usable.end(), [this](skill_id a, skill_id b) {
            return arena_->content.find(a)->level < arena_->content.find(b)->level;
        });
        return usable;
    }

    /// With its scale counted in. 0 for an unknown skill.
    [[nodiscard]] distance reach(skill_id id) const {
        const skill* found = arena_->content.find(id);
        return found == nullptr
                   ? distance{}
                   : detail::reach_of(*arena_, *actor_,
                                      detail::stage_of(*arena_, *actor_, found->inner.index));
    }

    [[nodiscard]] character_totals totals() const { return detail::totals_of(arena(), *actor_); }

    /// Whether it is on its way to a place.
    [[nodiscard]] bool has_route() const {
        return actor_->has_extras && arena_->actors.extras[*actor_].route.active;
    }

    /// The place that it is walking straight to, if it has a route. Routes have no height.
    [[nodiscard]] std::optional<windup::position> waypoint() const {
        if (!has_route()) {
            return std::nullopt;
        }
        const windup::position& goal = arena_->actors.extras[*actor_].route.goal;
        return windup::position{.x = goal.x, .z = goal.z};
    }

    /// By teams and standing. It is indifferent to someone whom it cannot see.
    [[nodiscard]] regard regard_for(const basic_actor_view& other) const {
        if (!can_see(other)) {
            return regard::indifferent;
        }
        if (detail::is_hostile(arena(), {id(), team()}, *other.actor_)) {
            return regard::hostile;
        }
        const regard otherwise = team() == other.team() ? regard::friendly : regard::indifferent;
        return detail::most(
            detail::faction_regard(*arena_, *actor_, *other.actor_).value_or(otherwise),
            regard::wary);
    }

    /// What a press of this skill gives now: itself, its weapon's attack, or the next stage of its
    /// combo.
    [[nodiscard]] skill_id next_stage(skill_id id) const {
        const skill* found = arena_->content.find(id);
        return found == nullptr ? id : detail::stage_of(*arena_, *actor_, found->inner.index).id;
    }

    [[nodiscard]] std::optional<cast_info> cast() const {
        if (!actor_->busy()) {
            return std::nullopt;
        }
        const skill& used = arena_->skill_at(actor_->casting);
        cast_info info{used.id, actor_->cast_aim, detail::cast_began(*arena_, *actor_),
                       actor_->timer.ends(used.cast), actor_->committed};
        if (actor_->planned) {
            const detail::cast_plan& plan = arena_->actors.extras[*actor_].plan;
            info.ends = plan.time_of(used.cast.length, used.cast.length);
            info.charging = plan.charging && arena_->now < plan.zero;
        }
        return info;
    }

    /// The skill of that cast, or null.
    [[nodiscard]] skill_id casting() const { return id_of(actor_->casting); }
    /// Null if no press is waiting.
    [[nodiscard]] skill_id waiting() const { return id_of(actor_->waiting); }
    /// Null if no skill is held down.
    [[nodiscard]] skill_id held() const {
        return actor_->holding ? id_of(arena_->actors.cold(*actor_).held.skill) : skill_id{};
    }

private:
    [[nodiscard]] std::span<const detail::cooldown_entry> timers() const {
        return arena_->actors.cooldowns(*actor_);
    }
    [[nodiscard]] skill_id id_of(std::uint32_t index) const {
        return index == detail::no_index ? skill_id{} : arena_->skill_at(index).id;
    }

    [[nodiscard]] const Arena& arena() const { return static_cast<const Arena&>(*arena_); }
};

} // namespace windup
