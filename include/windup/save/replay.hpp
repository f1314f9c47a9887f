#pragma once

#include <windup/save/divergence.hpp>
#include <windup/save/world_save.hpp>

namespace windup {

/// How `replay` runs a recording.
struct replay_options {
    /// In place of the recording's. It may be retuned, but must have the same things in the same
    /// order. A recording whose content holds the game's own effects needs it.
    std::optional<windup::content> content{};
    /// A recording of more game time than this is refused. With none, it is refused once its long
    /// steps have had things to do for an hour, and ten seconds more for each step that it has. So
    /// a small file cannot ask for endless work.
    std::optional<duration> longest{};
    /// Plays on to the end after a step that differs, as for a recording from before a rule was
    /// corrected. The report still names the first difference.
    bool keep_going = false;
};

/// What came of a `replay`.
struct replay_report {
    /// How many were run. It stops at the first that differs, unless it is to `keep_going`.
    std::uint64_t steps = 0;
    std::optional<divergence> difference{};
};

namespace detail {

using world_maker = function_ref<any_world&(const content&, const terrain&)>;
using step_watcher = function_ref<void(std::span<const event>)>;

result<replay_report> replay_in(std::span<const std::uint8_t> file, const replay_options& options,
                                effect_kinds own, world_maker make_world, step_watcher watch);

struct watch_nothing {
    void operator()(const any_world& /*fight*/, std::span<const event> /*happened*/) const {}
};

} // namespace detail

/// Runs a recording again, up to the first step that differs, or to the end with `keep_going`. It
/// calls `watch(world, events)` after each step.
template <class Rules = default_rules, class Watch = detail::watch_nothing>
result<replay_report> replay(std::span<const std::uint8_t> whole,
                             const replay_options& options = {}, const Rules& how = {},
                             Watch watch = {}) {
    std::optional<basic_world<grid_space, Rules>> fight;
    return detail::replay_in(
        whole, options, detail::effects_of<Rules>(),
        [&](const content& definitions, const terrain& ground) -> any_world& {
            return fight.emplace(definitions, ground, world_def{}, how);
        },
        [&](std::span<const event> happened) { watch(std::as_const(*fight), happened); });
}

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/parts/codec.hpp>
#include <windup/detail/parts/images.hpp>
#include <windup/detail/save/digest_definitions.hpp>
#include <windup/detail/save/replay_definitions.hpp>
#endif
