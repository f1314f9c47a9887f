#pragma once

#include <windup/combat/rules.hpp>
#include <windup/space/space.hpp>

namespace windup::detail {

/// Fails to compile with one message for each thing that the space lacks.
template <class Space>
constexpr bool explain_space() {
    static_assert(
        requires(const Space& space) { position{space.position_of(actor_id{})}; },
        "a Space needs: windup::position position_of(windup::actor_id) const");
    static_assert(
        requires(Space & space) { space.for_each_near(search{}, any_visitor{}); },
        "a Space needs: void for_each_near(const windup::search&, auto visit)");
    static_assert(
        requires(Space & space) { space.push(actor_id{}, offset{}, instant{}); },
        "a Space needs: void push(windup::actor_id, windup::offset, windup::instant)");
    static_assert(has_optional_parts<Space>,
                  "derive the Space from windup::space_defaults, and match the signature of each "
                  "function of those that it replaces");
    return true;
}

template <class Rules>
constexpr bool explain_rules() {
    static_assert(
        requires { typename Rules::effects; }, "derive the Rules from windup::default_rules");
    if constexpr (requires { typename Rules::effects; }) {
        static_assert(
            requires(const Rules& rules) { bool{rules.hostile(team_id{}, team_id{})}; },
            "Rules need: bool hostile(windup::team_id, windup::team_id) const");
        static_assert(
            requires(const Rules& rules, const attempt& tried) { outcome{rules.roll(tried)}; },
            "Rules need: windup::outcome roll(const windup::attempt&) const");
        static_assert(
            requires(const Rules& rules, const blow& dealt) {
                { rules.damage_of(dealt) } -> std::integral;
            },
            "Rules need: std::int64_t damage_of(const windup::blow&) const");
    }
    return true;
}

/// These take the place of a wrong type, so that its messages are the only ones.
struct stand_in_space : space_defaults {
    stand_in_space(const auto& /*wrong*/) {}
    static position position_of(actor_id /*id*/) { return {}; }
    static void for_each_near(const search& /*area*/, auto /*visit*/) {}
    static void push(actor_id /*id*/, offset /*by*/, instant /*now*/) {}
};

struct stand_in_rules : default_rules {
    stand_in_rules(const auto& /*wrong*/) {}
};

template <class Space>
using space_or_stand_in = std::conditional_t<actor_space<Space>, Space, stand_in_space>;

template <class Rules>
using rules_or_stand_in = std::conditional_t<combat_rules<Rules>, Rules, stand_in_rules>;

} // namespace windup::detail
