#pragma once

#include <windup/net/seen.hpp>
#include <windup/view/hotbar.hpp>

namespace windup {

/// What a cast bar shows.
struct cast_bar {
    std::string name{};
    /// From 0 to 1: of the cast, or of the charge while it is charging up.
    float progress = 0;
    duration left{};
    bool charging = false;
};

/// Nothing if the actor is not casting.
std::optional<cast_bar> cast_bar_of(const seen_actor& actor, const content& definitions);

/// A buff's or a debuff's icon.
struct status_icon {
    status_id id{};
    std::string name{};
    std::string icon{};
    std::int32_t stacks = 1;
    /// Rounded up. Nothing if it lasts until removed.
    std::optional<std::int64_t> seconds{};
};

/// Oldest first. Several instances of one status share an icon, with the time of the last to end.
std::vector<status_icon> status_icons_of(const seen_actor& actor, const content& definitions);

/// The glow of the actor's cast, whose alpha grows from 0 over its first quarter of a second.
colour glow_of(const seen_actor& actor, const content& definitions);

} // namespace windup

#if !defined(WINDUP_COMPILED)
#include <windup/detail/view/bar_definitions.hpp>
#endif
