#pragma once

// The parts of a recording.

#include <windup/save/digest.hpp>
#include <windup/save/world_change.hpp>

namespace windup::detail {

constexpr void stored_fields(type_tag<wall> /*type*/, auto visit) {
    visit(stored{1}, &wall::from);
    visit(stored{2}, &wall::to);
}

constexpr void stored_fields(type_tag<obstacle> /*type*/, auto visit) {
    visit(stored{1}, &obstacle::at);
    visit(stored{2}, &obstacle::radius);
}

constexpr void stored_fields(type_tag<blocked_ground> /*type*/, auto visit) {
    visit(stored{1}, &blocked_ground::outline);
    visit(stored{2}, &blocked_ground::outside);
}

constexpr void stored_fields(type_tag<terrain_def> /*type*/, auto visit) {
    visit(stored{1}, &terrain_def::walls);
    visit(stored{2}, &terrain_def::obstacles);
    visit(stored{3}, &terrain_def::blocked);
}

struct recorded_step {
    /// What releases up to 0.2 have in place of `change`: an image that leaves out only
    /// the actors who are as they were. It has no outline, history or commands. One at most.
    std::vector<world_image> edit{};
    /// Those submitted since the last step. One dated at its end runs at once.
    std::vector<future_command> commands{};
    duration length{};
    /// The fields that the step changed.
    digest changed{};
    /// What the game did directly since the last step, if it did anything. One at most.
    std::vector<world_change> change{};
};

constexpr void stored_fields(type_tag<recorded_step> /*type*/, auto visit) {
    visit(stored{1}, &recorded_step::edit);
    visit(stored{2}, &recorded_step::commands);
    visit(always_written({3}), &recorded_step::length);
    visit(stored{4}, &recorded_step::changed);
    visit(stored{5}, &recorded_step::change);
}

/// A run of steps under one content and terrain.
struct reel {
    /// Nothing if it holds one of the game's own effects.
    std::optional<content_def> definitions{};
    terrain_def ground{};
    world_image start{};
    std::vector<recorded_step> steps{};
};

constexpr void stored_fields(type_tag<reel> /*type*/, auto visit) {
    visit(stored{1}, &reel::definitions);
    visit(stored{2}, &reel::ground);
    visit(stored{3}, &reel::start);
    visit(stored{4}, &reel::steps);
}

using recording = std::vector<reel>;

} // namespace windup::detail
