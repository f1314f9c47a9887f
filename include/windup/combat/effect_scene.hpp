#pragma once

#include <windup/combat/combatant.hpp>
#include <windup/combat/effects/effects.hpp>
#include <windup/combat/stats/stats.hpp>

#include <optional>
#include <utility>
#include <vector>

namespace windup {

/// What a game's own effect may read and ask for. It lasts for that one call of `perform`.
template <class State>
class basic_effect_scene {
public:
    basic_effect_scene(State& sim, actor_id receiver, const detail::effect_context& context)
        : sim_{sim}, receiver_{receiver}, context_{context} {}

    /// Nothing for an effect from nobody, or from someone who has left.
    [[nodiscard]] std::optional<combatant> source() const { return find(context_.source); }
    /// The living actor that the effect is given to. An effect whose `needs_receiver` is false asks
    /// `receiver()`.
    [[nodiscard]] combatant target() const {
        WINDUP_ASSERT(receiver().has_value(), "this effect was given to nobody: ask receiver()");
        return *receiver();
    }
    /// Whom it is given to, alive or dead. Nothing if it is given to a place.
    [[nodiscard]] std::optional<combatant> receiver() const { return find(receiver_); }
    /// Nothing for a stale id.
    [[nodiscard]] std::optional<combatant> find(actor_id id) const {
        return detail::find_combatant(sim_, id);
    }

    /// Where it happens: at its receiver, or else where the projectile, zone or move that gives it
    /// is, or else at what the cast points at, or else at its source. Nothing if there is none.
    [[nodiscard]] std::optional<position> place() const {
        return detail::place_of_effect(sim_, sim_.actors.find(receiver_), context_);
    }
    /// What the cast points at: an actor, a point, a direction or nothing.
    [[nodiscard]] windup::aim aim() const { return context_.aimed; }

    /// Those whom a `strike` with this area would strike, in its order. An area that is not valid
    /// finds nobody, and gives a `refused` event.
    [[nodiscard]] std::vector<actor_id> find_in(const area_def& area) const {
        return detail::find_in_area(sim_, area, sim_.actors.find(receiver_), context_);
    }
    /// The same around that spot, in place of the area's own centre.
    [[nodiscard]] std::vector<actor_id> find_in(area_def area, position centre) const {
        area.centre = area_centre::here;
        detail::effect_context there = context_;
        there.here = centre;
        return centre.in_world() ? detail::find_in_area(sim_, area, nullptr, there)
                                 : std::vector<actor_id>{};
    }

    [[nodiscard]] skill_id skill() const { return context_.path.skill; }
    [[nodiscard]] instant now() const { return sim_.now; }
    [[nodiscard]] const auto& space() const { return std::as_const(sim_.space()); }
    [[nodiscard]] keyed_dice dice() const {
        return sim_.dice_for(context_.path.branch(UINT64_MAX));
    }
    [[nodiscard]] fixed evaluate(const formula& amount) const {
        return detail::evaluate(sim_, amount, context_);
    }

    /// Queues an effect from the same source. It is given when `perform` returns. Put it in a
    /// `delayed` to give it later.
    void give(actor_id to, effect given) { sim_.asked.emplace_back(to, std::move(given)); }
    /// The same for a place, as if a cast pointed at it: for a `strike`, a `zone`, a `game_event`
    /// or anything else that needs no receiver.
    void give_at(position at, effect given) { sim_.asked.emplace_back(at, std::move(given)); }

private:
    State& sim_;
    actor_id receiver_;
    const detail::effect_context& context_;
};

} // namespace windup
