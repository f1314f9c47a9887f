#pragma once

#include <windup/combat/event.hpp>
#include <windup/space/geometry.hpp>

#include <optional>
#include <string_view>

namespace windup {

/// Why a skill cannot start, and what would have to change. What its reason does not use is unset.
/// The keys last as long as the content.
struct refusal_info {
    refusal reason = refusal::none;
    /// For `cost`: the resource that is furthest from being enough, which may be `health`, or the
    /// key of an item that is used up.
    std::string_view resource{};
    /// For `cost`, how much more of that it takes. For `level`, how many more levels.
    std::int32_t short_by = 0;
    /// For `stunned`, `compelled`, `silenced` and `condition`: of the statuses that forbid it, the
    /// one that lasts longest. For `cooldown`, the status of a toggle that is on.
    status_id status{};
    /// For `condition`: the entry of `requires` that is missing, or of `blocked_by` that is there.
    /// It is empty if the skill's `if` forbids it.
    std::string_view label{};
    /// For `cooldown`: the group that holds it back longest. Empty if its own cooldown does.
    std::string_view group{};
    /// For `locked_out`.
    std::string_view school{};
    /// For `out_of_reach` and `too_close`: how far off, along the ground, or else in height.
    distance off_by{};
    /// Until that cause ends by itself. Nothing if it does not, or if that is unknown.
    std::optional<duration> wait{};
    /// For `condition`: which, as in `requires stance` or `if source.rage > 20`.
    std::string_view condition{};
};

} // namespace windup
