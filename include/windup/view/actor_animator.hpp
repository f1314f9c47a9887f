#pragma once

#include <windup/net/seen.hpp>
#include <windup/view/animator.hpp>

namespace windup {

/// The clips that every character has, beside those that the content names.
struct clip_names {
    std::string walk = "Walk";
    std::string death = "Death";
    std::string flinch = "Hit";
};

/// Animates one actor from its state and its events.
class actor_animator {
public:
    /// Give it each event of its actor. A flinch, and the clip of a skill that takes no time, start
    /// at `at` on the clock that the actor is shown by.
    void notice(const event& happened, instant at) {
        if (happened.kind == event_kind::damaged && happened.amount > 0) {
            hurt_at_ = {hurt_at_[1], at};
        } else if (happened.kind == event_kind::cast_started) {
            latest_ = {.skill = happened.skill, .started = at, .ends = at, .number = happened.cast};
        }
    }

    /// For a cue that has turned out to be wrong.
    void withdraw(const event& guessed) {
        if (guessed.kind == event_kind::cast_started && guessed.skill == latest_.skill) {
            latest_ = {};
        }
    }

    /// Call it each frame.
    const pose& update(const seen_actor& actor, const content& definitions, clip_set& clips,
                       duration step, const clip_names& names = {}) {
        const item_def* weapon = definitions.find(actor.weapon);
        const detail::flat um_per_s{actor.moving.x_um_per_s, actor.moving.z_um_per_s};
        const std::optional<instant> hurt = hurt_at_[hurt_at_[1] > actor.now ? 0 : 1];
        // A larger figure takes longer strides.
        const fixed speed = fixed::from_millionths(
                                actor.shoved ? 0 : detail::square_root(detail::squared(um_per_s))) /
                            actor.scale;
        animation_input input{clips.find(weapon == nullptr ? "" : weapon->look.stance),
                              clips.find(names.walk), speed};
        if (actor.cast && actor.cast->charging) {
            last_charging_ = actor.now;
        }
        if (actor.health == 0) {
            input.action = {clips.find(names.death), UINT64_MAX};
        } else {
            input.action = action_of(actor, definitions, clips);
            input.flinch = clips.find(names.flinch);
            input.since_hurt = hurt ? std::optional{actor.now - *hurt} : std::nullopt;
        }
        if (input.action && input.action->clip == clip_set::idle) {
            input.action.reset();
        }
        // One who is dead when first seen has fallen already.
        const bool is_corpse =
            !std::exchange(has_begun_, true) && input.action && actor.health == 0;
        state_ = animate(state_, clips, input, is_corpse ? limits::longest_time : step);
        return state_.pose;
    }

private:
    /// One of the weapon's, by what every client knows of the cast, or else the skill's own.
    static std::string_view clip_for(const seen_actor& actor, const skill& used, std::uint32_t cast,
                                     const content& definitions) {
        const item_def* weapon = definitions.find(actor.weapon);
        if (weapon == nullptr || weapon->look.attacks.empty() ||
            weapon->attack.index() != used.index) {
            return used.def->look.clip;
        }
        return weapon->look.attacks[detail::as_size(hasher{}.add(actor.id, cast).value() %
                                                    weapon->look.attacks.size())];
    }

    /// A clip runs on the skill's own timeline, which the cast's rate has stretched.
    [[nodiscard]] duration time_in(const seen_cast& cast, const skill& used, instant now) const {
        const std::optional<charge_up_def>& charge = used.def->charge_up;
        const instant start =
            charge ? detail::most(cast.started + charge->shortest.at(1), last_charging_)
                   : cast.started;
        const duration length = cast.ends - start;
        // A cast that waits follows its clip, and not the other way round.
        return length <= duration{} || used.has_waits
                   ? now - start
                   : duration::from_us(
                         detail::mul_div((now - start).us(), used.cast.length.us(), length.us()));
    }

    [[nodiscard]] std::optional<one_shot>
    action_of(const seen_actor& actor, const content& definitions, clip_set& clips) const {
        const seen_cast& cast = actor.cast ? *actor.cast : latest_;
        const skill* used = definitions.find(cast.skill);
        if (used == nullptr || (!actor.cast && used->cast.length != duration{})) {
            return std::nullopt;
        }
        const clip_id clip = clips.find(clip_for(actor, *used, cast.number, definitions));
        const duration time = time_in(cast, *used, actor.now);
        if (!actor.cast && (time < duration{} || time >= clips[clip].length)) {
            return std::nullopt;
        }
        return one_shot{clip, cast.number, time, !actor.cast || used->moving == moving_mode::free};
    }

    animation state_;
    /// The last two, since the latest may not be shown yet.
    std::array<std::optional<instant>, 2> hurt_at_;
    seen_cast latest_;
    /// When it was last seen to hold a charge, which is about when it let go.
    instant last_charging_;
    bool has_begun_ = false;
};

} // namespace windup
