#pragma once

// Joins a game's own Space and Rules to a world's state.

#include <windup/detail/combat/hooks.hpp>
#include <windup/sim/any_world.hpp>

namespace windup::detail {

template <class Space>
void reset_clock_of([[maybe_unused]] Space& space, [[maybe_unused]] instant now) {
    if constexpr (requires { space.reset_clock(now); }) {
        space.reset_clock(now);
    }
}

template <class Space>
concept gives_body_of = requires(const Space& space) {
    space.body_of(actor_id{}, instant{});
};

template <class Rules>
concept has_rule_of_sight = requires {
    &Rules::sees;
}
|| requires(Rules& rules, const sighting& asked) {
    rules.sees(asked);
};

template <class World>
struct binding {
    static auto& space(any_world& any) { return static_cast<World&>(any).space(); }
    static auto& space(const any_world& any) { return static_cast<const World&>(any).space(); }
    static auto& rules(any_world& any) { return static_cast<World&>(any).rules(); }
    static auto& rules(const any_world& any) { return static_cast<const World&>(any).rules(); }

    static body body_of(const any_world& any, actor_id id, [[maybe_unused]] distance radius,
                        [[maybe_unused]] instant now) {
        if constexpr (gives_body_of<std::remove_reference_t<decltype(space(any))>>) {
            return space(any).body_of(id, now);
        } else {
            return {space(any).position_of(id), radius};
        }
    }

    static bool is_blocked([[maybe_unused]] const any_world& any, [[maybe_unused]] position at) {
        if constexpr (requires { space(any).is_blocked(at); }) {
            return bool{space(any).is_blocked(at)};
        } else {
            return false;
        }
    }

    /// One with the wrong signature is still called, so that it fails to compile and hides nothing
    /// in silence.
    template <class Rules>
    static constexpr decltype(rules_hooks::sees) sight_hook() {
        if constexpr (has_rule_of_sight<Rules>) {
            return [](const any_world& any, const sighting& asked) {
                return bool{rules(any).sees(asked)};
            };
        } else {
            return nullptr;
        }
    }

    /// Returns whether the effect is one of those.
    template <class Own>
    static bool perform_as(any_world& any, const own_effect& action, const effect_scene& shared) {
        if (action.keyword != Own::keyword) {
            return false;
        }
        basic_effect_scene scene{shared, space(std::as_const(any))};
        const Own& data = *static_cast<const Own*>(action.data.get());
        constexpr bool can_perform = requires {
            rules(any).perform(data, scene);
        };
        static_assert(
            can_perform,
            "for each of their effects, Rules need: void perform(const the_effect&, auto& scene)");
        if constexpr (can_perform) {
            rules(any).perform(data, scene);
        }
        return true;
    }

    template <class... Own>
    static bool perform(own_effects<Own...> /*known*/, [[maybe_unused]] any_world& any,
                        [[maybe_unused]] const own_effect& action,
                        [[maybe_unused]] const effect_scene& scene) {
        return (perform_as<Own>(any, action, scene) || ...);
    }
};

/// Null for the grid space. A wrong type has none either, so that its messages are the only ones.
template <class World, class Space>
const space_hooks* hooks_of_space() {
    if constexpr (std::is_same_v<Space, grid_space> || !actor_space<Space>) {
        return nullptr;
    } else {
        using of = binding<World>;
        static constexpr space_hooks hooks{
            gives_body_of<Space>,
            [](const any_world& any, actor_id id, instant now) {
                return of::body_of(any, id, {}, now).at;
            },
            of::body_of,
            [](any_world& any, const search& area, function_ref<void(actor_id)> visit) {
                of::space(any).for_each_near(area, [&](actor_id id) { visit(id); });
            },
            [](const any_world& any, position from, position to, distance radius) {
                return std::optional<distance>{of::space(any).obstruction(from, to, radius)};
            },
            [](any_world& any, actor_id id, const body& shape, instant now) {
                of::space(any).add(id, shape, now);
            },
            [](any_world& any, actor_id id) { of::space(any).remove(id); },
            [](any_world& any, actor_id id, position at, instant now) {
                of::space(any).place(id, at, now);
            },
            [](any_world& any, actor_id id, offset by, instant now) {
                of::space(any).push(id, by, now);
            },
            [](any_world& any, actor_id id, velocity moving, instant now) {
                of::space(any).set_velocity(id, moving, now);
            },
            [](any_world& any, actor_id id, instant now) { of::space(any).catch_up(id, now); },
            [](any_world& any, instant now) { of::space(any).end_step(now); },
            of::is_blocked,
            [](any_world& any, instant now) { reset_clock_of(of::space(any), now); },
            [](any_world& any, std::size_t actors) { of::space(any).reserve(actors); }};
        return &hooks;
    }
}

/// Null for the default rules, and for a wrong type.
template <class World, class Rules>
const rules_hooks* hooks_of_rules() {
    if constexpr (std::is_same_v<Rules, default_rules> || !combat_rules<Rules>) {
        return nullptr;
    } else {
        using of = binding<World>;
        static constexpr rules_hooks hooks{
            [](const any_world& any, team_id ours, team_id theirs) {
                return bool{of::rules(any).hostile(ours, theirs)};
            },
            [](any_world& any, const attempt& tried) {
                return outcome{of::rules(any).roll(tried)};
            },
            [](any_world& any, const blow& dealt) {
                return static_cast<std::int64_t>(of::rules(any).damage_of(dealt));
            },
            [](any_world& any, const own_effect& action, const effect_scene& scene) {
                return of::perform(typename Rules::effects{}, any, action, scene);
            },
            effects_of<Rules>(),
            of::template sight_hook<Rules>()};
        return &hooks;
    }
}

} // namespace windup::detail
