#pragma once

#include <windup/content/catalogue.hpp>

#include <span>

namespace windup {

/// A skill as the rules read it.
struct skill {
    skill_id id{};
    std::int32_t level = 1;
    distance reach{};
    commit_point commit{};
    moving_mode moving{};
    target_mode target{};
    /// With `cooldown_of` followed. Give it to a `cooldowns`.
    cooldown_spec cooldown{};
    /// Give it to a `cast_timer`.
    cast_spec cast{};
    std::span<const resource_cost> cost{};
    std::span<const hit_def> hits{};
    /// As it was written, with its key, name and look.
    const skill_def* def = nullptr;
};

namespace detail {

/// It points into itself, so it stays where it was built.
struct tables {
    content_def def{};
    catalogue names{};
    std::vector<skill> skills{};
    std::uint64_t hash = 0;
    std::uint64_t client_hash = 0;

    [[nodiscard]] std::uint32_t index_of(skill_id id) const {
        return names.of<skill_def>().by_id.find(id.value);
    }
};

inline skill compile_skill(const skill_def& def, const skill_def& cooldown_owner) {
    skill made{.id = def.id,
               .level = def.level,
               .reach = def.reach,
               .commit = def.commit,
               .moving = def.moving,
               .target = def.target,
               .cooldown = {cooldown_owner.id, cooldown_owner.cooldown, cooldown_owner.charges,
                            cooldown_owner.haste},
               .cast = {def.cast},
               .cost = def.cost,
               .hits = def.hits,
               .def = &def};
    for (const group_time& group : def.groups) {
        made.cooldown.groups.push_back({group_id{number_for(group.key)}, group.value});
    }
    for (const hit_def& hit : def.hits) {
        made.cast.hits.push_back({hit.at, hit.every, hit.times});
    }
    return made;
}

} // namespace detail
} // namespace windup
