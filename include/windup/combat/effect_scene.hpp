#pragma once

#include <windup/actor/aim.hpp>
#include <windup/combat/combatant.hpp>
#include <windup/core/random.hpp>

#include <optional>
#include <vector>

namespace windup {

namespace detail {
struct effect_context;
}

/// What a game's own effect may read and ask for. It lasts for that one call of `perform`.
class effect_scene {
public:
    /// Nothing for an effect from nobody, or from someone who has left.
    [[nodiscard]] std::optional<combatant> source() const;
    /// Whom it is given to. That is someone alive unless the effect's `needs_receiver` is false,
    /// and then it is nothing for a place.
    [[nodiscard]] std::optional<combatant> receiver() const;
    /// Nothing for a stale id.
    [[nodiscard]] std::optional<combatant> find(actor_id id) const;

    /// Where it happens: at its receiver, or else where the projectile, zone or move that gives it
    /// is, or else at what the cast points at, or else at its source. Nothing if there is none.
    [[nodiscard]] std::optional<position> place() const;
    /// What the cast points at: an actor, a point, a direction or nothing.
    [[nodiscard]] windup::aim aim() const;

    /// Those whom a `strike` with this area would strike, in its order. An area that is not valid
    /// finds nobody, and gives a `refused` event.
    [[nodiscard]] std::vector<actor_id> find_in(const area_def& area) const;
    /// The same around that spot, in place of the area's own centre.
    [[nodiscard]] std::vector<actor_id> find_in(area_def area, position centre) const;
    [[nodiscard]] skill_id skill() const;
    [[nodiscard]] instant now() const;
    [[nodiscard]] keyed_dice dice() const;
    [[nodiscard]] fixed evaluate(const formula& amount) const;

    /// Queues an effect from the same source. It is given when `perform` returns. Put it in a
    /// `delayed` to give it later.
    void give(actor_id to, effect given);
    /// The same for a place, as if a cast pointed at it: for a `strike`, a `zone`, a `game_event`
    /// or anything else that needs no receiver.
    void give_at(position at, effect given);

private:
    friend struct detail::view_access;

    effect_scene(detail::simulation& sim, actor_id receiver, const detail::effect_context& context)
        : sim_{sim}, receiver_{receiver}, context_{context} {}

    detail::simulation& sim_;
    actor_id receiver_;
    const detail::effect_context& context_;
};

/// The scene that `perform` is given, which also has the world's space.
template <class Space>
class basic_effect_scene : public effect_scene {
public:
    basic_effect_scene(const effect_scene& scene, const Space& where)
        : effect_scene{scene}, space_{where} {}

    [[nodiscard]] const Space& space() const { return space_; }

private:
    const Space& space_;
};

} // namespace windup
