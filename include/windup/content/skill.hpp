#pragma once

#include <windup/content/skill_def.hpp>
#include <windup/detail/content/skill_facts.hpp>

#include <span>

namespace windup {

/// A skill as the rules read it.
struct skill : detail::skill_facts {
    skill_id id{};
    std::int32_t level = 1;
    distance reach{};
    commit_point commit{};
    moving_mode moving{};
    target_mode target{};
    /// False for a passive skill, a stage of a combo, and one that only effects cast.
    bool pressable = true;
    /// At rank 1, with `cooldown_of` followed. Give it to a `cooldowns`.
    cooldown_spec cooldown{};
    /// Give it to a `cast_timer`.
    cast_spec cast{};
    std::span<const resource_cost> cost{};
    std::span<const hit_def> hits{};
    /// As it was written, with its key, name and look.
    const skill_def* def = nullptr;
};

} // namespace windup
