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
inline std::optional<cast_bar> cast_bar_of(const seen_actor& actor, const content& definitions) {
    const skill* used = actor.cast ? definitions.find(actor.cast->skill) : nullptr;
    if (used == nullptr) {
        return std::nullopt;
    }
    const seen_cast& cast = *actor.cast;
    const duration whole = cast.charging && used->def->charge_up ? used->def->charge_up->full
                                                                 : cast.ends - cast.started;
    return cast_bar{detail::name_of(*used->def),
                    detail::share_of((actor.now - cast.started).us(), whole.us()),
                    detail::most(cast.ends - actor.now, duration{}), cast.charging};
}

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
inline std::vector<status_icon> status_icons_of(const seen_actor& actor,
                                                const content& definitions) {
    std::vector<status_icon> icons;
    for (const seen_status& held : actor.statuses) {
        const status_def* def = definitions.find(held.id);
        const auto seconds =
            held.ends ? std::optional{detail::seconds_up(*held.ends - actor.now)} : std::nullopt;
        const auto same = std::find_if(icons.begin(), icons.end(),
                                       [&](const status_icon& each) { return each.id == held.id; });
        if (same != icons.end()) {
            same->stacks += held.stacks;
            same->seconds =
                same->seconds && seconds ? detail::most(same->seconds, seconds) : std::nullopt;
        } else if (def != nullptr) {
            icons.push_back({held.id, detail::name_of(*def), def->look.icon, held.stacks, seconds});
        }
    }
    return icons;
}

/// The glow of the actor's cast, whose alpha grows from 0 over its first quarter of a second.
inline colour glow_of(const seen_actor& actor, const content& definitions) {
    const skill* used = actor.cast ? definitions.find(actor.cast->skill) : nullptr;
    if (used == nullptr) {
        return {};
    }
    colour glow = used->def->look.glow;
    glow.alpha = static_cast<std::uint8_t>(
        static_cast<float>(glow.alpha) *
        detail::share_of((actor.now - actor.cast->started).us(), 250'000));
    return glow;
}

} // namespace windup
