#pragma once

// A recording's parts. Their order is part of the save format.

#include <windup/save/digest.hpp>
#include <windup/save/world_save.hpp>

namespace windup::detail {

template <class Archive>
void code_value(Archive& archive, colour& shade) {
    code_all(archive, shade.red, shade.green, shade.blue, shade.alpha);
}

template <class Archive, map_entry Entry>
void code_value(Archive& archive, Entry& entry) {
    code_all(archive, entry.key, entry.value);
}

template <class Archive>
void code_terrain(Archive& archive, terrain_def& ground) {
    code_list(archive, ground.walls, SIZE_MAX,
              [&](wall& each) { code_all(archive, each.from, each.to); });
    code_list(archive, ground.obstacles, SIZE_MAX,
              [&](obstacle& each) { code_all(archive, each.at, each.radius); });
    code_list(archive, ground.blocked, SIZE_MAX,
              [&](blocked_ground& each) { code_all(archive, each.outline, each.outside); });
}

struct recorded_step {
    /// What the game did directly since the last step, if it did anything: an image that leaves out
    /// the actors who are as they were. It has no outline, history or commands. One at most.
    std::vector<world_image> edit{};
    /// Those submitted since the last step. One dated at its end runs at once.
    std::vector<future_command> commands{};
    duration length{};
    /// The fields that the step changed.
    digest changed{};
};

template <class Archive>
void code_value(Archive& archive, recorded_step& step) {
    code_list(archive, step.edit, 1, [&](world_image& image) { code(archive, image); });
    code_all(archive, step.commands, step.length, step.changed);
}

/// A run of steps under one content and terrain.
struct reel {
    /// Nothing if it holds one of the game's own effects.
    std::optional<content_def> definitions{};
    terrain_def ground{};
    world_image start{};
    std::vector<recorded_step> steps{};
};

template <class Archive>
void code_value(Archive& archive, reel& part) {
    code(archive, part.definitions);
    code_terrain(archive, part.ground);
    code_all(archive, part.start, part.steps);
}

using recording = std::vector<reel>;

inline constexpr std::string_view recording_magic = "WUPR";

} // namespace windup::detail
