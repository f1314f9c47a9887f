#pragma once

#include <windup/combat/readiness.hpp>

namespace windup {

/// A cast under way.
struct cast_info {
    skill_id skill{};
    aim target{};
    instant started{};
    instant ends{};
    /// Whether the cost has been paid and the charge spent.
    bool committed = false;
};

/// Reads one actor. It lasts until its world next spawns, despawns, steps, moves or is assigned to.
template <class Arena>
class basic_actor_view {
public:
    basic_actor_view(const Arena& arena, const detail::actor_record& actor)
        : arena_{&arena}, actor_{&actor} {}

    [[nodiscard]] actor_id id() const { return actor_->id; }
    [[nodiscard]] team_id team() const { return actor_->team; }
    [[nodiscard]] std::int32_t level() const { return actor_->level; }
    [[nodiscard]] bool alive() const { return actor_->alive(); }
    [[nodiscard]] std::int32_t health() const { return actor_->health; }
    [[nodiscard]] std::int32_t max_health() const { return actor_->max_health; }

    /// As last moved.
    [[nodiscard]] windup::position position() const { return arena_->space.position_of(id()); }
    [[nodiscard]] distance radius() const { return actor_->radius; }
    [[nodiscard]] direction facing() const {
        return direction::between({}, detail::at_height(actor_->facing.way(), {}));
    }
    /// What its last move asked for.
    [[nodiscard]] direction walk() const { return actor_->walk; }
    /// In metres a second.
    [[nodiscard]] fixed speed() const { return fixed::from_millionths(actor_->speed); }
    /// Its speed, or 0 while it may not walk. For a game that moves its own characters.
    [[nodiscard]] fixed allowed_speed() const {
        return fixed::from_millionths(detail::allowed_speed(*actor_));
    }
    [[nodiscard]] windup::velocity velocity() const { return detail::velocity_of(*actor_); }

    /// Nothing for an unknown key.
    [[nodiscard]] std::optional<std::int32_t> resource(std::string_view key) const {
        const detail::tables& tables = arena_->tables();
        const std::uint32_t index = tables.names.of<resource_def>().by_key.find(key);
        if (index == detail::no_index) {
            return std::nullopt;
        }
        const detail::resource_pool& pool = arena_->actors.resources(*actor_)[index];
        return static_cast<std::int32_t>(pool.at(tables.def.resources[index], arena_->now).whole);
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
        const detail::intent use{arena_->tables().index_of(id), target};
        const refusal reason = detail::judge_at_once(*arena_, *actor_, use.skill);
        return reason != refusal::none ? reason : detail::judge(*arena_, *actor_, use).reason;
    }

    [[nodiscard]] std::optional<cast_info> cast() const {
        if (!actor_->busy()) {
            return std::nullopt;
        }
        const skill& used = arena_->skill_at(actor_->casting);
        return cast_info{used.id, actor_->cast_aim, actor_->timer.started(),
                         actor_->timer.ends(used.cast), actor_->committed};
    }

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

    const Arena* arena_;
    const detail::actor_record* actor_;
};

} // namespace windup
