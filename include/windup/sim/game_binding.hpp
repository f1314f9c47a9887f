#pragma once

// Joins a game's own Space and Rules to a world's state.

#include <windup/combat/effect_scene.hpp>
#include <windup/combat/rules.hpp>
#include <windup/combat/state/game_hooks.hpp>
#include <windup/combat/state/simulation.hpp>
#include <windup/combat/targeting/targeting.hpp>
#include <windup/content/own_effect.hpp>
#include <windup/sim/world_state.hpp>

#include <optional>
#include <utility>

namespace windup::detail {

template <class Rules, class Effect, class Scene>
void perform_with(Rules& rules, const Effect& data, Scene& scene) {
    constexpr bool can_perform = requires {
        rules.perform(data, scene);
    };
    static_assert(
        can_perform,
        "for each of their effects, Rules need: void perform(const the_effect&, auto& scene)");
    if constexpr (can_perform) {
        rules.perform(data, scene);
    }
}

template <class Space, class Rules>
class bound_state : public world_state {
public:
    bound_state(windup::content definitions, Space where, Rules how)
        : world_state{std::move(definitions)}, space_(keep(std::move(where))),
          rules_(std::move(how)) {
        if constexpr (!in_grid) {
            own_space = &hooks_of_space();
        }
        if constexpr (!std::is_same_v<Rules, default_rules>) {
            static constexpr rules_hooks hooks{hostile, roll, damage_of, perform};
            own_rules = &hooks;
        }
    }

    [[nodiscard]] Space& space() { return space_of(*this); }
    [[nodiscard]] const Space& space() const { return space_of(*this); }
    [[nodiscard]] Rules& rules() { return rules_; }
    [[nodiscard]] const Rules& rules() const { return rules_; }

private:
    static constexpr bool in_grid = std::is_same_v<Space, grid_space>;
    struct kept_in_simulation {};

    static bound_state& self(simulation& sim) { return static_cast<bound_state&>(sim); }
    static const bound_state& self(const simulation& sim) {
        return static_cast<const bound_state&>(sim);
    }

    static auto& space_of(auto& sim) {
        if constexpr (in_grid) {
            return sim.grid;
        } else {
            return self(sim).space_;
        }
    }

    /// The grid space lives in the simulation, where the rules call it directly.
    auto keep(Space where) {
        if constexpr (in_grid) {
            grid = std::move(where);
            return kept_in_simulation{};
        } else {
            return where;
        }
    }

    static body body_in_space(const simulation& sim, actor_id id) {
        if constexpr (requires { space_of(sim).body_of(id, sim.now); }) {
            return space_of(sim).body_of(id, sim.now);
        } else {
            return {space_of(sim).position_of(id), sim.actors[id].radius};
        }
    }

    static bool is_blocked([[maybe_unused]] const simulation& sim, [[maybe_unused]] position at) {
        if constexpr (requires { space_of(sim).is_blocked(at); }) {
            return bool{space_of(sim).is_blocked(at)};
        } else {
            return false;
        }
    }

    static void reset_clock([[maybe_unused]] simulation& sim) {
        if constexpr (requires { space_of(sim).reset_clock(sim.now); }) {
            space_of(sim).reset_clock(sim.now);
        }
    }

    static const space_hooks& hooks_of_space() {
        static constexpr space_hooks hooks{
            [](const simulation& sim, actor_id id) {
                return position{space_of(sim).position_of(id)};
            },
            body_in_space,
            [](simulation& sim, const search& area, const search_request& wanted) {
                space_of(sim).for_each_near(area,
                                            [&](actor_id id) { add_candidate(sim, wanted, id); });
            },
            [](const simulation& sim, position from, position to, distance radius) {
                return std::optional<distance>{space_of(sim).obstruction(from, to, radius)};
            },
            [](simulation& sim, actor_id id, const body& shape) {
                space_of(sim).add(id, shape, sim.now);
            },
            [](simulation& sim, actor_id id) { space_of(sim).remove(id); },
            [](simulation& sim, actor_id id, position at) { space_of(sim).place(id, at, sim.now); },
            [](simulation& sim, actor_id id, offset by) { space_of(sim).push(id, by, sim.now); },
            [](simulation& sim, actor_id id, velocity moving) {
                space_of(sim).set_velocity(id, moving, sim.now);
            },
            [](simulation& sim, actor_id id) { space_of(sim).catch_up(id, sim.now); },
            [](simulation& sim) { space_of(sim).end_step(sim.now); },
            is_blocked,
            reset_clock};
        return hooks;
    }

    static bool hostile(const simulation& sim, team_id ours, team_id theirs) {
        return bool{self(sim).rules_.hostile(ours, theirs)};
    }
    static outcome roll(simulation& sim, const attempt& tried) {
        return outcome{self(sim).rules_.roll(tried)};
    }
    static std::int64_t damage_of(simulation& sim, const blow& dealt) {
        return static_cast<std::int64_t>(self(sim).rules_.damage_of(dealt));
    }

    static bool perform(simulation& sim, const own_effect& action, actor_id receiver,
                        const effect_context& context) {
        basic_effect_scene<bound_state> scene{self(sim), receiver, context};
        return visit_own_effect(typename Rules::effects{}, action, [&](const auto& data) {
            perform_with(self(sim).rules_, data, scene);
        });
    }

    std::conditional_t<in_grid, kept_in_simulation, Space> space_;
    Rules rules_;
};

} // namespace windup::detail
