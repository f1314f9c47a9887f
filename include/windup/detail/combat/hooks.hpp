#pragma once

// The tables through which the rules call a game's own Space and Rules.

#include <windup/combat/effect_scene.hpp>
#include <windup/combat/rules.hpp>
#include <windup/detail/core/function_ref.hpp>
#include <windup/fwd.hpp>
#include <windup/space/space.hpp>

namespace windup::detail {

/// The calls of `actor_space`.
struct space_hooks {
    bool gives_body_of;
    position (*position_of)(const any_world&, actor_id, instant);
    /// With the radius that the space would not know otherwise.
    body (*body_of)(const any_world&, actor_id, distance radius, instant);
    void (*for_each_near)(any_world&, const search&, function_ref<void(actor_id)>);
    std::optional<distance> (*obstruction)(const any_world&, position, position, distance);
    void (*add)(any_world&, actor_id, const body&, instant);
    void (*remove)(any_world&, actor_id);
    void (*place)(any_world&, actor_id, position, instant);
    void (*push)(any_world&, actor_id, offset, instant);
    void (*set_velocity)(any_world&, actor_id, velocity, instant);
    void (*catch_up)(any_world&, actor_id, instant);
    void (*end_step)(any_world&, instant);
    bool (*is_blocked)(const any_world&, position);
    void (*reset_clock)(any_world&, instant);
    void (*reserve)(any_world&, std::size_t actors);
};

/// The calls of `combat_rules`.
struct rules_hooks {
    bool (*hostile)(const any_world&, team_id, team_id);
    outcome (*roll)(any_world&, const attempt&);
    std::int64_t (*damage_of)(any_world&, const blow&);
    /// Returns whether the rules have that effect.
    bool (*perform)(any_world&, const own_effect&, const effect_scene&);
    effect_kinds effects;
    /// Null if the rules have none.
    bool (*sees)(const any_world&, const sighting&);
};

} // namespace windup::detail
