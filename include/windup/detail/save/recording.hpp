#pragma once

// The parts of a recording.

#include <windup/detail/save/codec.hpp>
#include <windup/detail/save/digest.hpp>
#include <windup/detail/save/world_change.hpp>

namespace windup::detail {

/// A program of release 0.2 that also ran scenarios tagged these by a hash of their names.
constexpr stored or_named(std::uint32_t tag, std::string_view name) {
    return {.tag = tag, .old_tag = number_for(name)};
}

constexpr void stored_fields(type_tag<wall> /*type*/, auto visit) {
    visit(stored{1}, &wall::from);
    visit(stored{2}, &wall::to);
}

constexpr void stored_fields(type_tag<obstacle> /*type*/, auto visit) {
    visit(or_named(1, "at"), &obstacle::at);
    visit(or_named(2, "radius"), &obstacle::radius);
}

constexpr void stored_fields(type_tag<blocked_ground> /*type*/, auto visit) {
    visit(or_named(1, "outline"), &blocked_ground::outline);
    visit(or_named(2, "outside"), &blocked_ground::outside);
}

constexpr void stored_fields(type_tag<terrain_def> /*type*/, auto visit) {
    visit(or_named(1, "walls"), &terrain_def::walls);
    visit(or_named(2, "obstacles"), &terrain_def::obstacles);
    visit(or_named(3, "blocked"), &terrain_def::blocked);
}

template <class Archive>
void code_value(Archive& archive, field_hash& each) {
    code_all(archive, each.actor, each.field, each.value);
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
    /// Whether the game had a `find_path`, and what that answered.
    bool finds_paths = false;
    std::vector<std::vector<position>> paths{};
};

constexpr void stored_fields(type_tag<recorded_step> /*type*/, auto visit) {
    visit(stored{1}, &recorded_step::edit);
    visit(stored{2}, &recorded_step::commands);
    visit(always_written({3}), &recorded_step::length);
    visit(stored{4}, &recorded_step::changed);
    visit(stored{5}, &recorded_step::change);
    visit(stored{6}, &recorded_step::finds_paths);
    visit(stored{7}, &recorded_step::paths);
}

/// A run of steps under one content and terrain.
struct recorded_segment {
    /// Nothing if it holds one of the game's own effects.
    std::optional<content_def> definitions{};
    terrain_def ground{};
    world_image start{};
    std::vector<recorded_step> steps{};
};

constexpr void stored_fields(type_tag<recorded_segment> /*type*/, auto visit) {
    visit(stored{1}, &recorded_segment::definitions);
    visit(stored{2}, &recorded_segment::ground);
    visit(stored{3}, &recorded_segment::start);
    visit(stored{4}, &recorded_segment::steps);
}

using recording = std::vector<recorded_segment>;

} // namespace windup::detail
