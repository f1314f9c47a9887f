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

template <class T>
concept hashable = requires(const T& value, hasher& sum) {
    value.hash_into(sum);
};

} // namespace windup::detail
