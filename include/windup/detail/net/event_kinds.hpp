#pragma once

// Who is told of each kind of event, and how.

#include <windup/combat/event.hpp>

namespace windup::detail {

template <event_kind... Kinds>
constexpr bool is_among(event_kind kind) {
    return ((kind == Kinds) || ...);
}

/// Events that only the owner of their actor is told of.
constexpr bool is_private(event_kind kind) {
    using enum event_kind;
    return is_among<refused, restored, limit_reached, learned, improved, gained_experience,
                    threatened, taunted, forgotten, approaching, passed_waypoint, arrived, blocked,
                    count_changed>(kind);
}

/// Events of its own actors that a client may work out for itself. They travel with the owner's
/// state, so that each prediction is settled by the same state that corrects it.
constexpr bool is_predictable(event_kind kind) {
    using enum event_kind;
    return !is_among<damaged, healed, absorbed, evaded, resisted, launched, zone_placed, vanished,
                     game_event, reset, lost_health, assisted>(kind);
}

/// How long one is worth sending to someone who had a part in it, and to a bystander.
inline constexpr duration keeps_own_events = 5_s;
inline constexpr duration keeps_others_events = 1_s;

} // namespace windup::detail
